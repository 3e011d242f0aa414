//! Finds in a message what confinement has refused a program or its compiler.

use super::findings::Refusal;
use super::line::Named;
use crate::judge::run::languages;

pub fn in_message(named: Named<'_>, message: &str) -> Option<Refusal> {
    let is_refusal = |line: &&str| languages::says(line, |it| it.refused);
    let said = message.lines().find(is_refusal)?;
    // The calls come after the refusal, except in Python and Rust.
    let onward = &message[message.find(said)?..];
    let line = [onward, message]
        .into_iter()
        .find_map(|it| named.line_of_crash(it));
    // Rust does not say which path it was refused, but the line may.
    let path = path_in(said).or_else(|| path_in(&line.as_ref()?.text));
    let line = line.map(|line| (line.number, line.text));
    Some(Refusal { path, line })
}

/// The first path that starts at the root or above the program's folder.
fn path_in(text: &str) -> Option<String> {
    text.match_indices([' ', '\'', '"', '`'])
        .find_map(|(at, before)| {
            let rest =
                Some(&text[at + 1..]).filter(|it| it.starts_with('/') || it.starts_with("../"))?;
            let ends = if before == " " {
                [" (", ": "]
            } else {
                [before; 2]
            };
            let end = ends.iter().filter_map(|end| rest.find(end)).min();
            let path = &rest[..end.unwrap_or(rest.len())];
            // A division and a comment start with a slash too.
            (!path.starts_with("/ ") && !path.starts_with("//")).then(|| path.into())
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_tool_names_the_path_that_it_was_refused() {
        for said in [
            "PermissionError: [Errno 13] Permission denied: '/내 폴더/a.txt'",
            "java.io.FileNotFoundException: /내 폴더/a.txt (Permission denied)",
            "java.nio.file.AccessDeniedException: /내 폴더/a.txt",
            "Error: EACCES: permission denied, open '/내 폴더/a.txt'",
            "main.c:1:10: fatal error: /내 폴더/a.txt: Permission denied",
            "error: couldn't read `/내 폴더/a.txt`: Permission denied (os error 13)",
        ] {
            assert_eq!(super::path_in(said).unwrap(), "/내 폴더/a.txt");
        }
        assert_eq!(super::path_in("socket.socket(4 / 2) // why"), None);
    }
}
