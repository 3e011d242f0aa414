//! Decides whether a source is safe to edit where the kernel cannot confine it.
//!
//! No list of dangerous names could be complete, so this asks the opposite. Every name that the
//! source calls or imports must be its own, or be known to be harmless. A file that it may write
//! must be named by a plain relative literal, and so lie in the folder of its test.

use std::collections::BTreeSet;

use crate::judge::run::languages::Editing;
use crate::judge::run::source::Source;
use crate::judge::scan::{self, Token, TokenKind, is_keyword};

const STANDARD_STREAMS: [&str; 7] = [
    "0",
    "1",
    "2",
    "/dev/stdin",
    "/dev/stdout",
    "/dev/null",
    "System",
];
const HARMLESS_COMMANDS: [&str; 3] = ["pause", "cls", "clear"];

/// The first name in the source that may reach a file of the user's or start a process.
pub fn doubtful_name(source: &Source, rules: &Editing) -> Option<String> {
    if let Some(module) = source.modules.keys().next() {
        return Some(module.display().to_string());
    }
    let tokens = with_required_modules_as_names(source.tokens());

    let (mut own, mut imported, mut code) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for line in scan::lines(&tokens) {
        let words = line[1..].iter().map(|token| token.text);
        match line {
            [from, module, ..] if from.text == "from" && is_in(rules.harmless, module.text) => {
                own.extend(words)
            }
            // A script can pass an imported function on without calling it, so its every use counts.
            _ if is_import(line) => imported.extend(words.filter(|_| source.language.is_script)),
            _ => {
                own.extend(names_bound_in(line));
                code.push(line);
            }
        }
    }
    let own = &own - &imported;

    let mut places = code
        .into_iter()
        .flat_map(|line| (0..line.len()).map(move |at| (line, at)));
    let (line, at) = places.find(|&(line, at)| {
        let (name, next) = (line[at].text, line.get(at + 1).map_or("", |next| next.text));
        let is_used = ["(", ".", "::"].contains(&next) || imported.contains(name);
        let is_name = line[at].kind == TokenKind::Word && !is_keyword(name);
        is_name && !is_safe(line, at, is_used && !own.contains(name), rules)
    })?;
    Some(line[at].text.into())
}

/// Whether the name at this place is safe. `is_foreign` tells that it is used and not the source's own.
fn is_safe(line: &[Token<'_>], at: usize, is_foreign: bool, rules: &Editing) -> bool {
    let text = |index: usize| line.get(index).map_or("", |token| token.text);
    let (name, member, arguments) = (text(at), text(at + 2), arguments_after(line, at));
    let is_member = [".", "->"].contains(&text(at.wrapping_sub(1)));
    if name == "system" && text(at + 1) == "(" {
        let command = literal(arguments[0]).unwrap_or_default().to_lowercase();
        return HARMLESS_COMMANDS.contains(&&*command);
    } else if is_in(rules.file_writers, name) {
        let only_declares = line
            .get(at + 1)
            .is_some_and(|next| next.kind == TokenKind::Word);
        let only_reads = !is_member && only_reads(name, &arguments);
        return arguments
            .first()
            .map_or(only_declares, |file| is_local(file) || only_reads);
    }
    // `os.system` and `fs.writeFileSync` are judged at their second name.
    let is_judged_later =
        text(at + 1) == "." && (member == "system" || is_in(rules.file_writers, member));
    let spellings = [
        name.into(),
        format!("{name}.{member}"),
        format!("{name}/{}", arguments.len()),
    ];
    !is_foreign
        || is_member
        || is_judged_later
        || spellings
            .iter()
            .any(|spelling| is_in(rules.harmless, spelling))
}

fn is_in(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

/// Turns `require('fs').x` into `fs.x`, so that it is judged as any other use of that module.
fn with_required_modules_as_names(mut tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    for at in (0..tokens.len().saturating_sub(4)).rev() {
        if let [call, _, module, _, dot, ..] = tokens[at..]
            && (call.text, dot.text) == ("require", ".")
            && let Some(name) = module.unquoted()
        {
            let text = name.trim_start_matches("node:");
            tokens.splice(at..at + 4, [Token { text, ..call }]);
        }
    }
    tokens
}

fn is_import(line: &[Token<'_>]) -> bool {
    let is_include =
        line[0].is_in_directive && line.get(1).is_some_and(|word| word.text != "define");
    let code = &line[..line.len() - usize::from(line[line.len() - 1].text == ";")];
    let only_requires = matches!(code, [.., call, _, _, _] if call.text == "require");
    is_include || only_requires || ["import", "from", "package", "using"].contains(&line[0].text)
}

/// The names that a line declares, assigns to or takes as parameters.
fn names_bound_in<'t>(line: &[Token<'t>]) -> impl Iterator<Item = &'t str> {
    let text = |index: usize| line.get(index).map_or("", |token| token.text);
    let is_bound = move |&at: &usize| {
        let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
        let follows_a_type = at > 0 && line[at - 1].kind == TokenKind::Word && !is_keyword(before)
            || [">", ">>", "]", "*", "&"].contains(&before);
        let is_a_type = line
            .get(at + 1)
            .is_some_and(|next| next.kind == TokenKind::Word && !is_keyword(next.text));
        let is_listed = ["", "(", ",", "[", "{"].contains(&before)
            && [",", ")", "]", "}", ";"].contains(&after);
        match line[0].is_in_directive {
            true => before == "define",
            false if before == "." => false,
            false => {
                ["def", "function", "class", "as"].contains(&before)
                    || ["=", "=>", "in", "of"].contains(&after)
                    || is_listed
                    || (follows_a_type && !is_a_type)
            }
        }
    };
    (0..line.len()).filter(is_bound).map(text)
}

/// The arguments of `name(..)`, or of a declaration such as `name out(..)`.
fn arguments_after<'l, 't>(line: &'l [Token<'t>], name: usize) -> Vec<&'l [Token<'t>]> {
    let after = &line[name + 1..];
    let after = &after[usize::from(
        after
            .first()
            .is_some_and(|next| next.kind == TokenKind::Word),
    )..];
    if after
        .first()
        .is_none_or(|next| !["(", "{"].contains(&next.text))
    {
        return Vec::new();
    }
    let mut depth = 0;
    let end = after.iter().position(|token| {
        depth += token.nesting();
        depth == 0
    });
    let is_outer_comma = |token: &Token<'_>| {
        depth += token.nesting();
        depth == 0 && token.text == ","
    };
    after[1..end.unwrap_or(after.len())]
        .split(is_outer_comma)
        .collect()
}

fn literal<'t>(argument: &[Token<'t>]) -> Option<&'t str> {
    argument.first()?.unquoted().filter(|_| argument.len() == 1)
}

/// Whether a writer's argument is a standard stream, another writer, or a name within the folder.
fn is_local(file: &[Token<'_>]) -> bool {
    let texts: Vec<&str> = file
        .iter()
        .map(|token| token.unquoted().unwrap_or(token.text))
        .collect();
    let is_plain = |name: &str| {
        !name.starts_with(['/', '\\', '~']) && !name.contains([':', '$']) && !name.contains("..")
    };
    match texts[..] {
        [stream] | [stream, ".", "out" | "err"] if STANDARD_STREAMS.contains(&stream) => true,
        ["new", class, ..] => class != "String",
        _ => literal(file).is_some_and(is_plain),
    }
}

fn only_reads(name: &str, arguments: &[&[Token<'_>]]) -> bool {
    match arguments.get(1) {
        Some(mode) => {
            name.ends_with("open")
                && literal(mode).is_some_and(|mode| ["r", "rb", "rt"].contains(&mode))
        }
        None => name == "open",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::fix::edits::tests::source;

    fn doubt(ending: &str, text: &str) -> Option<String> {
        let source = source(ending, text);
        doubtful_name(&source, source.language.editing.as_ref().unwrap())
    }

    #[test]
    fn whatever_could_leave_the_folder_is_named() {
        for (ending, text, name) in [
            (
                "py",
                "if LOCAL:\n sys.stdout = open('/a/out.txt', 'w')",
                "open",
            ),
            ("py", "def save(name): open(name, 'w')", "open"),
            ("py", "open('../../../out', 'w')", "open"),
            ("py", "write = open", "open"),
            (
                "py",
                "from os import getcwd, remove\nlist(map(remove, names))",
                "remove",
            ),
            ("py", "import os as tools\ntools.chdir(home)", "tools"),
            ("py", "import os\nprint(os)\nos.remove(name)", "os"),
            ("py", "from pathlib import *\nPath.home()", "Path"),
            ("py", "import os\nos.system('rm a')", "system"),
            (
                "c",
                "#if LOCAL\nfreopen(\"C:\\\\out\", \"w\", stdout);\n#endif",
                "freopen",
            ),
            ("c", "#define CLEAN unlink(name)", "unlink"),
            ("c", "#ifdef LOCAL\nremove(name);", "remove"),
            ("cpp", "ofstream out(home + \"out\");", "ofstream"),
            ("cpp", "ofstream out; out.open(name);", "open"),
            ("cpp", "std::filesystem::remove_all(name);", "filesystem"),
            (
                "java",
                "static ProcessBuilder it = new ProcessBuilder(words);",
                "ProcessBuilder",
            ),
            (
                "java",
                "new PrintWriter(new FileWriter(name));",
                "FileWriter",
            ),
            ("java", "java.nio.file.Files.delete(it);", "java"),
            ("js", "require('node:fs').rmSync(name)", "fs"),
            (
                "js",
                "const { unlinkSync: drop } = require('fs');\ndrop(name)",
                "drop",
            ),
            (
                "js",
                "const fs = require('fs')\nfs.writeFileSync(`${home}/a`, '')",
                "writeFileSync",
            ),
        ] {
            assert_eq!(doubt(ending, text).as_deref(), Some(name), "{text}");
        }
    }

    #[test]
    fn the_usual_habits_are_harmless() {
        for (ending, text) in [
            (
                "py",
                "import os, sys\nsys.stdin = open('/a/in.txt')\nsys.stdout = open('out/a', 'w')\nos.system('pause')",
            ),
            (
                "py",
                "from itertools import chain\npath = list(chain([1]))\npath.remove(1)",
            ),
            (
                "cpp",
                "#include <deque>\nstd::deque<int> gear; queue<pair<int, int>> todo; todo.push({1, 2});",
            ),
            (
                "java",
                "import java.io.IOException;\nimport java.util.Deque;\nDeque<Integer> f() throws IOException { return new ArrayDeque<>(); }",
            ),
            (
                "cpp",
                "system(\"PAUSE\"); vector<int> v(3); v.erase(std::remove(v.begin(), v.end(), 1));",
            ),
            (
                "c",
                "freopen(name, \"r\", stdin); freopen(\"out.txt\", \"w\", stdout);",
            ),
            (
                "java",
                "PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out))); out.flush();",
            ),
            (
                "js",
                "const fs = require('fs');\nconst a = 1; fs.writeFileSync(1, fs.readFileSync(name))",
            ),
        ] {
            assert_eq!(doubt(ending, text), None, "{text}");
        }
        for ending in ["c", "java", "js", "py"] {
            let text = std::fs::read_to_string(format!("tests/programs/right.{ending}")).unwrap();
            assert_eq!(doubt(ending, &text), None);
        }
    }
}
