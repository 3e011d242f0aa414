//! Why a solution could not be judged.

use crate::judge::run::Obstacle;
use crate::output::lang::{Lang, say};

impl Lang {
    pub fn obstacle(self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::NotAFile(path) => say!(
                self,
                "{path:?} is not a regular file",
                "{path:?}: 일반 파일이 아닙니다"
            ),
            Obstacle::TooLarge(path) => say!(
                self,
                "{path:?} is over 1 MiB, which is more than a judge takes",
                "{path:?}: 1 MiB를 넘는 소스는 채점할 수 없습니다"
            ),
            Obstacle::UnknownLanguage(path) => say!(
                self,
                "{path:?} is not C, C++, Java, Python, JavaScript or Rust source; give a command after --, such as: geartrain check -- ./solution",
                "{path:?}: 지원하지 않는 언어입니다. -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution"
            ),
            Obstacle::LeadsOutside(path) => say!(
                self,
                "{path:?} is a link to a file outside the student's folder",
                "{path:?}: 학생 폴더 밖의 파일을 가리키는 링크입니다"
            ),
            Obstacle::ToolNeedsRights(tool) => say!(
                self,
                "{tool:?} does not work when it is confined; put another on PATH, or pass --unconfined to run everything with your own rights",
                "{tool:?} 명령은 격리된 상태에서 동작하지 않습니다. PATH에 다른 것을 두거나, --unconfined 옵션으로 모두 내 권한으로 실행하세요."
            ),
            Obstacle::NoTool(tools) => {
                let (tool, home) = (tools.names[0], tools.home);
                say!(
                    self,
                    "{tool} is not on PATH; install it from {home}, or build the program yourself and give a command after --, such as: geartrain check -- ./solution",
                    "{tool} 명령이 PATH에 없습니다. {home} 에서 설치하거나, 직접 빌드한 뒤 -- 뒤에 실행 명령을 적으세요. 예: geartrain check -- ./solution"
                )
            }
            // MinGW and javac cannot work in a folder that the system's code page cannot spell.
            Obstacle::BrokenTool { tool, .. }
                if cfg!(windows) && !std::env::temp_dir().as_os_str().is_ascii() =>
            {
                say!(
                    self,
                    "{tool:?} does not work; if it does elsewhere, set TMP to a folder with an ASCII name",
                    "{tool:?} 명령이 동작하지 않습니다. 다른 곳에서는 동작한다면 환경 변수 TMP를 영문 이름의 폴더로 바꾸세요."
                )
            }
            Obstacle::BrokenTool { tools, tool } => {
                let (name, home) = (tools.names[0], tools.home);
                say!(
                    self,
                    "{tool:?} does not work; install {name} from {home}, or give a command after --",
                    "{tool:?} 명령이 동작하지 않습니다. {home} 에서 새로 설치하거나({name}), -- 뒤에 실행 명령을 적으세요."
                )
            }
            Obstacle::OldTool {
                tools,
                tool,
                version,
            } => {
                let dotted = |numbers: &[u32]| {
                    numbers
                        .iter()
                        .map(u32::to_string)
                        .collect::<Vec<_>>()
                        .join(".")
                };
                let (version, oldest, home) = (dotted(version), dotted(tools.oldest), tools.home);
                say!(
                    self,
                    "{tool:?} is version {version}, which is too old; install {oldest} or later from {home}",
                    "{tool:?}의 버전({version})이 너무 낮습니다. {home} 에서 {oldest} 이상을 설치하세요."
                )
            }
            Obstacle::NoRoom(folder) => say!(
                self,
                "the disk that holds {folder:?} is full; make room there, or set TMPDIR (TMP on Windows)",
                "{folder:?} 폴더가 있는 디스크가 가득 찼습니다. 공간을 비우거나 TMPDIR(Windows는 TMP)을 바꾸세요."
            ),
        }
    }
}
