//! What is said of an input that cannot be read, and of a file that cannot be read or written.

use std::io::{self, ErrorKind};
use std::path::Path;

use geartrain::Error;
use geartrain::format::{Expected, Format, Found, Remark, SyntaxError};

use super::lang::{Lang, messages};
use super::terminal::Heading;

messages! { lang;
    heading(heading: Heading) match heading {
        Heading::Error => "error" / "오류";
        Heading::Warning => "warning" / "경고";
        Heading::Note => "note" / "참고";
        Heading::Help => "help" / "도움말";
    }

    syntax_error(error: &SyntaxError) {
        "{error}" / "{line}번째 줄 {column}번째 글자: {expected} 하는데, {found}.{remarks}"
        where line = error.line(), column = error.column(),
            expected = lang.expected(error.expected()), found = lang.found(error.found()),
            remarks = String::from_iter(error.remarks().iter().map(|it| format!(" {}", lang.remark(*it))))
    }
    /// The Korean leaves out the ending of its verb.
    expected(expected: Expected) match expected {
        Expected::Puzzle => "{expected}" / "문제의 입력이 있어야";
        Expected::PuzzleAfterTitles => "{expected}" / "제목은 100줄 안에 끝나야";
        Expected::ShorterTitle => "{expected}" / "제목 한 줄은 4,096바이트 이하여야";
        Expected::ShorterToken => "{expected}" / "낱말 하나는 4,096바이트 이하여야";
        Expected::NoNul => "{expected}" / "NUL 문자가 없어야";
        Expected::PuzzleAlone => "{expected}" / "톱니바퀴가 있는 줄에는 다른 글자가 없어야";
        Expected::CaseCount => "{expected}" / "테스트 케이스의 개수(1 이상)가 와야";
        Expected::GearCount => "{expected}" / "톱니바퀴의 개수(1 이상 5,000,000 이하)가 와야";
        Expected::GivenGearCount(gears) => "{expected}" / "톱니바퀴의 개수가 --gears로 지정한 {gears}개여야";
        Expected::UnbrokenCount => "{expected}" / "개수에는 쉼표나 공백이 없어야";
        Expected::Gear(place) =>
            "{expected}" / "톱니바퀴 {gears}개 중 {number}번(톱니 {teeth}개)이 와야"
            where gears = place.gears, number = place.number, teeth = place.teeth;
        Expected::Pole(place) =>
            "{expected}" / "{number}번 톱니바퀴의 톱니 {teeth}개는 모두 0 또는 1이어야"
            where number = place.number, teeth = place.teeth;
        Expected::MoveCount => "{expected}" / "회전 횟수가 와야";
        Expected::WholeMoveCount => "{expected}" / "회전 횟수(0 이상 2^64 - 1 이하의 정수)가 와야";
        Expected::Driver { number, gears } =>
            "{expected}" / "{number}번째 회전의 톱니바퀴 번호(1 이상 {gears} 이하)가 와야";
        Expected::Direction(number) => "{expected}" / "{number}번째 회전의 방향(1 또는 -1)이 와야";
        Expected::NoReversal => "{expected}" / "방향 뒤에는 그 방향을 뒤집는 말이 없어야";
        Expected::NoFurtherMove => "{expected}" / "회전이 더 없어야";
        _ => "{expected}" / "{expected}";
    }
    found(found: &Found) match found {
        Found::EmptyInput => "{found}" / "입력이 비어 있습니다";
        Found::End => "{found}" / "입력이 끝났습니다";
        Found::Text(text) => "{found}" / "입력된 내용은 {text}입니다";
        Found::Gear(text, teeth) => "{found}" / "입력된 내용은 {text}(톱니 {teeth}개)입니다";
        Found::SoftHyphen => "{found}" / "1 앞에 보이지 않는 하이픈(U+00AD)이 있습니다. 지우고 다시 입력하세요";
        _ => "{found}" / "{found}";
    }
    remark(remark: Remark) match remark {
        Remark::MayBeUtf16 => "{remark}" / "BOM이 없는 UTF-16 파일일 수 있으니 UTF-8로 저장하세요.";
        Remark::OnlyTitles => "{remark}" / "톱니바퀴나 개수로 시작하는 줄이 없습니다.";
        Remark::MayBeGearCount => "{remark}" / "톱니바퀴의 개수라고 보기에는 뒤따르는 톱니바퀴가 모자랍니다.";
        Remark::GearCountOnLine(line) => "{remark}" / "톱니바퀴의 개수는 {line}번째 줄에서 읽었습니다.";
        Remark::MoveCount { line, count } => "{remark}" / "{line}번째 줄에 적힌 회전 횟수는 {count}회입니다.";
        Remark::Case { number, cases } => "{remark}" / "케이스 {cases}개 중 {number}번째입니다.";
        _ => "{remark}" / "{remark}";
    }
    /// The reader and the flags rule out every other error of a train.
    train_error(error: &Error) match error {
        Error::MeshDoesNotFit { mesh, teeth } =>
            "{error}" / "맞닿는 톱니가 {mesh}번인데, 톱니가 {teeth}개이면 번호는 0부터 {last}까지입니다"
            where last = teeth - 1;
        Error::ScoreOverflow(gears) =>
            "{error}" / "1, 2, 4, …점의 합은 톱니바퀴 128개까지만 구할 수 있는데, {gears}개가 주어졌습니다";
        _ => "{error}" / "{error}";
    }

    pass_score_count() { "pass --score count" / "S극의 개수를 구하려면 --score count 옵션을 쓰세요." }
    pass_gears() {
        "if the puzzle has another number of gears, pass --gears N"
        / "톱니바퀴의 개수가 다른 문제라면 --gears 옵션으로 개수를 지정하세요."
    }
    pass_teeth(teeth: usize) {
        "if every gear is like this one, pass --teeth {teeth}"
        / "모든 톱니바퀴의 톱니가 {teeth}개라면 --teeth {teeth} 옵션을 쓰세요."
    }
    pass_format(format: Format) {
        "this was read as {format}; if it is not, pass --format"
        / "{format} 형식으로 읽었습니다. 다른 형식이라면 --format 옵션으로 지정하세요."
    }

    io_error(error: &io::Error) match (error.kind()) {
        ErrorKind::NotFound => "{error}" / "그런 파일이나 폴더가 없습니다";
        ErrorKind::PermissionDenied => "{error}" / "권한이 없습니다";
        ErrorKind::AlreadyExists => "{error}" / "같은 이름이 이미 있습니다";
        ErrorKind::IsADirectory => "{error}" / "파일이 아니라 폴더입니다";
        ErrorKind::NotADirectory => "{error}" / "폴더가 아닙니다";
        ErrorKind::ReadOnlyFilesystem => "{error}" / "읽기 전용 디스크입니다";
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "{error}" / "디스크가 가득 찼습니다";
        ErrorKind::InvalidFilename => "{error}" / "쓸 수 없는 이름입니다";
        _ => "{error}" / "시스템 오류입니다 ({error})";
    }
    cannot_open(path: &Path) { "cannot open {path:?}" / "{path:?} 파일을 열 수 없습니다" }
    cannot_read(path: &Path) { "cannot read {path:?}" / "{path:?}의 내용을 읽을 수 없습니다" }
    cannot_write(path: &Path) { "cannot write {path:?}" / "{path:?} 파일에 쓸 수 없습니다" }
    cannot_finish_writing(path: &Path, kept: &Path) {
        "cannot finish writing {path:?}, whose earlier contents are safe in {kept:?}"
        / "{path:?} 파일을 끝까지 쓰지 못했습니다 (이전 내용은 {kept:?} 파일에 있습니다)"
    }
    cannot_back_up(path: &Path) {
        "cannot make a backup of {path:?}, so it was left as it was" / "{path:?} 파일의 백업을 만들 수 없어 그대로 두었습니다"
    }
    cannot_open_to_write(path: &Path, why: &io::Error) {
        "cannot write {path:?}: {why}; if it is open in another program, such as Excel, close it"
        / "{path:?} 파일에 쓸 수 없습니다: {why}. 엑셀 같은 다른 프로그램에서 열려 있다면 닫으세요."
        where why = lang.io_error(why)
    }
    is_read_only(path: &Path) { "cannot write {path:?}: it is read-only" / "{path:?}: 읽기 전용 파일이라 쓸 수 없습니다." }
    is_not_a_regular_file(path: &Path) {
        "cannot write {path:?}: it is not a regular file" / "{path:?}: 일반 파일이 아니라서 쓸 수 없습니다."
    }
    cannot_make_folder(path: &Path) { "cannot make the folder {path:?}" / "{path:?} 폴더를 만들 수 없습니다" }
    cannot_save_in(folder: &Path) { "cannot save in {folder:?}" / "{folder:?} 폴더에 저장할 수 없습니다" }
    is_not_a_folder(folder: &Path, file: &Path) {
        "cannot save in {folder:?}, since {file:?} is not a folder; pass another folder to --save"
        / "{file:?} 경로가 폴더가 아니어서 {folder:?}에 저장할 수 없습니다. --save에 다른 폴더를 지정하세요."
    }
    of_another_kind(path: &Path, flag: &str) {
        "{path:?} exists and is not {article} .{flag} file; --{flag} names the file to write"
        / "{path:?}: 이미 있는데 .{flag} 파일이 아닙니다. --{flag} 뒤에는 저장할 파일의 이름을 적으세요."
        where article = if flag.starts_with('s') { "an" } else { "a" }
    }
    misleading_name(path: &Path, flag: &str) {
        "{path:?} will hold {kind}, though its name does not end in .{flag}"
        / "{path:?} 파일은 확장자가 .{flag} 형식이 아니지만 내용은 {kind} 형식으로 저장합니다."
        where kind = flag.to_uppercase()
    }
    kept(first: &Path, others: usize) match others {
        0 => "kept the earlier contents as {first:?}" / "이전 내용은 {first:?} 파일에 보관했습니다.";
        _ =>
            "kept the earlier contents of {count} files beside them, such as in {first:?}"
            / "파일 {count}개의 이전 내용을 같은 폴더에 보관했습니다. 예: {first:?}"
            where count = others + 1;
    }
}
