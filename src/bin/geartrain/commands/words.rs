//! What the commands say on standard error.

use std::path::Path;

use crate::output::lang::{Lang, messages};

messages! { lang;
    waiting_for_input() {
        "waiting for input: type or paste a puzzle, or see geartrain --help"
        / "입력을 기다립니다. 예제를 붙여 넣거나 직접 입력하세요. 도움말: geartrain --help"
    }
    ignored_text(line: u64) {
        "ignored the text after the puzzle, from line {line}"
        / "{line}번째 줄부터는 입력이 끝난 뒤의 내용이라 무시했습니다"
    }
    to_repeat(seed: u64) {
        "to repeat this input, pass --seed {seed}" / "같은 입력을 다시 만들려면 --seed {seed} 옵션을 쓰세요"
    }
    wrote_tests(count: usize, folder: &Path) {
        "wrote {count} tests to {folder:?}" / "테스트 {count}개를 만들었습니다: {folder:?}"
    }
}
