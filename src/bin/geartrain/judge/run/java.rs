//! Finds the names that `javac` and `java` insist on, which a judge's submission is free to vary.

#[derive(Debug, PartialEq)]
pub struct Names {
    /// What the source file must be called.
    pub file: String,
    /// The class to run, with its package.
    pub main_class: String,
}

/// The class to name on a command line, in order to run this one.
pub fn entry(main_class: &str) -> &str {
    match main_class.is_ascii() {
        true => main_class,
        false => "geartrain.Launcher",
    }
}

pub fn names(source: &str) -> Names {
    let code = without_comments_and_literals(source)
        .replace('{', " { ")
        .replace('}', " } ");
    let in_word = |letter: char| letter.is_alphanumeric() || "_$.{}".contains(letter);
    let words: Vec<&str> = code
        .split(|letter| !in_word(letter))
        .filter(|word| !word.is_empty())
        .collect();

    let (mut package, mut public, mut main) = (String::new(), None, None);
    // The class that each open brace belongs to, if it belongs to one.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for pair in words.windows(2) {
        match (pair[0], pair[1]) {
            ("package", name) => package = format!("{name}."),
            ("public", _) => is_public = open.is_empty(),
            ("class" | "interface" | "enum", name) => declared = Some(name),
            ("record", name) if open.is_empty() => declared = Some(name),
            ("{", _) => {
                public = public.or(declared.filter(|_| is_public));
                open.push(declared.take());
                is_public = false;
            }
            ("}", _) => drop(open.pop()),
            ("void", "main") if main.is_none() || open == [public] => {
                main = Some(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            _ => {}
        }
    }
    let file_class = public.unwrap_or("Main");
    let main = main.filter(|name| !name.is_empty());
    Names {
        file: format!("{file_class}.java"),
        main_class: package + main.as_deref().unwrap_or(file_class),
    }
}

fn without_comments_and_literals(source: &str) -> String {
    const SKIPPED: [(&str, &str); 5] = [
        ("//", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let mut code = String::new();
    let mut rest = source.chars();
    loop {
        let Some((opening, closing)) = SKIPPED
            .iter()
            .find(|(opening, _)| rest.as_str().starts_with(opening))
        else {
            match rest.next() {
                Some(letter) => code.push(letter),
                None => return code,
            }
            continue;
        };
        rest.nth(opening.len() - 1);
        while !rest.as_str().is_empty() && !rest.as_str().starts_with(closing) {
            if rest.next() == Some('\\') && opening == closing {
                rest.next();
            }
        }
        rest.nth(closing.len() - 1);
        code.push(' ');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str) -> (String, String) {
        let Names { file, main_class } = names(source);
        (file, main_class)
    }

    #[test]
    fn the_package_and_any_class_name_are_found() {
        let source = "package boj.gold;\nimport java.util.*;\npublic final class 톱니_14891{public static void main(String[] a){}}";
        assert_eq!(
            found(source),
            ("톱니_14891.java".into(), "boj.gold.톱니_14891".into())
        );
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let source = r#"// package old; C:\
            /* public class Old { */
            class Helper { public int x; char c = '{'; String s = "\" void main }"; }
            class Solution { public static void main(String[] a) {} }"#;
        assert_eq!(found(source), ("Main.java".into(), "Solution".into()));
    }

    #[test]
    fn the_public_class_is_preferred_and_a_nested_one_is_reached() {
        let both = "class A { static void main() {} } public class B { static void main() {} }";
        assert_eq!(found(both), ("B.java".into(), "B".into()));
        let nested = "public class A { public static class B { static void main() {} } }";
        assert_eq!(found(nested), ("A.java".into(), "A$B".into()));
    }
}
