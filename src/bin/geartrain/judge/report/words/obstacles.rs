//! Why a solution could not be judged.

use std::path::Path;

use crate::judge::report::excerpt::shortened;
use crate::judge::run::warden::{CannotConfine, CannotStart};
use crate::judge::run::{Obstacle, Resource, Symptom};
use crate::output::lang::{Lang, messages};

messages! { lang;
    obstacle(obstacle: &Obstacle) match obstacle {
        Obstacle::NotAFile(path) => "{path:?} is not a regular file" / "{path:?}: 일반 파일이 아닙니다";
        Obstacle::TooLarge(path) =>
            "{path:?} is over 1 MiB, which is more than a judge takes"
            / "{path:?}: 1 MiB를 넘는 소스는 채점할 수 없습니다";
        Obstacle::UnknownLanguage(path) =>
            "{path:?} is not C, C++, Java, Python, JavaScript or Rust source; give a command after --, such as: geartrain check -- ./solution"
            / "{path:?}: 지원하지 않는 언어입니다. -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution";
        Obstacle::ToolNeedsRights(tool) =>
            "{tool:?} does not work when it is confined; put another on PATH, or pass --unconfined to run everything with your own rights"
            / "{tool:?} 명령은 격리된 상태에서 동작하지 않습니다. PATH에 다른 것을 두거나, --unconfined 옵션으로 모두 내 권한으로 실행하세요.";
        Obstacle::NoTool(tools) =>
            "{tool} is not on PATH; install it from {home}, or build the program yourself and give a command after --, such as: geartrain check -- ./solution"
            / "{tool} 명령이 PATH에 없습니다. {home} 에서 설치하거나, 직접 빌드한 뒤 -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution"
            where tool = tools.names[0], home = tools.home;
        // MinGW and javac cannot work in a folder that the system's code page cannot spell.
        Obstacle::BrokenTool { tool, .. } if cfg!(windows) && !std::env::temp_dir().as_os_str().is_ascii() =>
            "{tool:?} does not work; if it does elsewhere, set TMP to a folder with an ASCII name"
            / "{tool:?} 명령이 동작하지 않습니다. 다른 곳에서는 동작한다면 환경 변수 TMP를 영문 이름의 폴더로 바꾸세요.";
        Obstacle::BrokenTool { tool, symptom, address_space: Some(megabytes), .. } =>
            "{tool:?} does not work, even for an empty program ({symptom}); `ulimit -v` limits each process here to {megabytes} MB of address space, so try again without that limit"
            / "{tool:?} 명령이 빈 프로그램에서도 동작하지 않습니다 ({symptom}). `ulimit -v`가 프로세스마다 주소 공간을 {megabytes} MB로 제한하고 있으니, 제한을 풀고 다시 실행하세요."
            where symptom = lang.symptom_of_a_tool(symptom);
        Obstacle::BrokenTool { tools, tool, symptom, .. } =>
            "{tool:?} does not work, even for an empty program ({symptom}); install {name} from {home}, or give a command after --"
            / "{tool:?} 명령이 빈 프로그램에서도 동작하지 않습니다 ({symptom}). {home} 에서 새로 설치하거나({name}), -- 뒤에 실행 명령을 적으세요."
            where name = tools.names[0], home = tools.home, symptom = lang.symptom_of_a_tool(symptom);
        Obstacle::OldTool { tools, tool, version } =>
            "{tool:?} is version {version}, which is too old; install {oldest} or later from {home}"
            / "{tool:?}의 버전({version})이 너무 낮습니다. {home} 에서 {oldest} 이상을 설치하세요."
            where version = dotted(version), oldest = dotted(tools.oldest), home = tools.home;
        Obstacle::Lacks(Resource::Processes) =>
            "this machine allows no more processes or threads; end some others, or raise `ulimit -u`"
            / "이 컴퓨터에서 프로세스나 스레드를 더 만들 수 없습니다. 다른 프로그램을 끝내거나 `ulimit -u`를 높이세요.";
        Obstacle::Lacks(Resource::Memory) =>
            "this machine is out of memory; end some other programs"
            / "이 컴퓨터의 메모리가 모자랍니다. 다른 프로그램을 끝내세요.";
        Obstacle::Lacks(Resource::Disk) =>
            "the disk that holds {folder:?} is full; make room there, or set TMPDIR (TMP on Windows)"
            / "{folder:?} 폴더가 있는 디스크가 가득 찼습니다. 공간을 비우거나 TMPDIR(Windows는 TMP)을 바꾸세요."
            where folder = std::env::temp_dir();
        Obstacle::NoScratch(folder, why) =>
            "cannot make a temporary folder in {folder:?} ({why}); set TMPDIR (TMP on Windows)"
            / "{folder:?}에 임시 폴더를 만들 수 없습니다 ({why}). TMPDIR(Windows는 TMP)을 바꾸세요."
            where why = lang.io_error(&(*why).into());
        Obstacle::ScratchRunsNothing(folder) =>
            "no program can run from {folder:?}, which is mounted noexec; set TMPDIR to another folder"
            / "{folder:?} 폴더는 noexec로 마운트되어 프로그램을 실행할 수 없습니다. TMPDIR을 다른 폴더로 바꾸세요.";
        Obstacle::ScratchHasColon(folder) =>
            "the path of {folder:?} has a colon, which tools take for the end of a name; set TMPDIR to another folder"
            / "{folder:?} 폴더의 경로에 쌍점(:)이 있어 쓸 수 없습니다. TMPDIR을 다른 폴더로 바꾸세요.";
    }

    symptom_of_a_tool(symptom: &Symptom) match symptom {
        Symptom::NeverEnds => "it does not finish" / "끝나지 않습니다";
        Symptom::Says(line) if line.is_empty() => "it fails with no message" / "아무 메시지 없이 실패합니다";
        Symptom::Says(line) => "{line}" / "{line}" where line = shortened(line);
    }

    in_saved_test(path: &Path, cause: &str) { "in {path:?}: {cause}" / "{path:?}: {cause}" }
    cannot_start(error: &CannotStart) {
        "cannot start {tool:?}: {why}" / "{tool:?} 명령을 실행할 수 없습니다: {why}"
        where tool = &error.program, why = lang.io_error(&error.why)
    }
    lost_warden() {
        "the process that watches the program has ended" / "프로그램을 감시하는 프로세스가 끝나 버렸습니다"
    }
    cannot_start_warden() { "cannot start a second geartrain" / "프로그램을 감시할 프로세스를 시작할 수 없습니다" }

    /// The Korean ends so that what follows from it can come next.
    cannot_confine(why: CannotConfine) match why {
        CannotConfine::System => "only Linux can" / "격리는 Linux에서만 되므로";
        CannotConfine::Processor =>
            "that needs an x86-64 or 64-bit ARM processor" / "격리는 x86-64와 64비트 ARM 프로세서에서만 되므로";
        CannotConfine::OldKernel(major, minor) =>
            "its kernel is Linux {major}.{minor}, and 5.13 is needed"
            / "커널이 Linux {major}.{minor}인데 5.13 이상이 필요하므로";
        CannotConfine::LandlockIsOff =>
            "Landlock is off in its kernel, or a container blocks it"
            / "커널의 Landlock이 꺼져 있거나 컨테이너가 막고 있으므로";
        CannotConfine::SeccompIsOff =>
            "its kernel takes no seccomp filter" / "커널이 seccomp 필터를 지원하지 않으므로";
    }
}

fn dotted(version: &[u32]) -> String {
    Vec::from_iter(version.iter().map(u32::to_string)).join(".")
}
