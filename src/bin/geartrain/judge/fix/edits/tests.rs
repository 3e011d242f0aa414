//! Lists the edits of small sources, with no compiler.

use std::path::Path;

use super::Edit;
use crate::judge::explain::findings::{Fix, Fixed, Stage};
use crate::judge::explain::mistakes::catalogue::Mistake;
use crate::judge::fix::batch::{batches, candidates};
use crate::judge::fix::change::Change;
use crate::judge::fix::hints::Hints;
use crate::judge::run::languages::Language;
use crate::judge::run::source::Source;
use crate::problem::Problem;
use crate::problem::random::Random;

pub fn source(ending: &str, text: impl Into<Vec<u8>>) -> Source {
    let path = Path::new("main").with_extension(ending);
    Source::new(&path, Language::of(&path).unwrap(), text.into())
}

fn edits(source: &Source, hints: &Hints) -> Vec<Edit> {
    let editing = source.language.editing.as_ref().unwrap();
    let all = batches(candidates(source, editing, hints, &|| false), editing);
    all.into_iter()
        .flatten()
        .map(|candidate| candidate.edit)
        .collect()
}

/// Hints that allow every kind of edit.
pub fn all_hints(message: &str) -> Hints {
    Hints {
        stage: Some(Stage::Output),
        has_debug_lines: true,
        crash: Some((0..0, message.into())),
        ..Hints::none(Problem::standard())
    }
}

/// Each `«old|new»` in the text is a part of one edit.
#[track_caller]
fn assert_lists(ending: &str, message: &str, text: &str) {
    let version = |side: usize| -> String {
        let parts = text.split(['«', '»']).enumerate();
        parts
            .map(|(index, part)| part.split('|').nth(side * (index % 2)).unwrap())
            .collect()
    };
    let source = source(ending, version(0));
    let mut all = edits(&source, &all_hints(message)).into_iter();
    assert!(
        all.any(|edit| edit.applied_to(&source.bytes) == version(1).as_bytes()),
        "{text}"
    );
}

#[test]
fn a_token_is_replaced_swapped_wrapped_or_dropped() {
    for text in [
        "if a[«5|6»] > 0: b()",
        "if a[i][«6|2»] != a[i + 1][«2|6»]: b()",
        "«a, b|b, a» = read()",
        "a += «i ** 2|2 ** i»",
        "a[i] «==|=» True",
        "a = deque(input()«|.strip()»)",
        "a = list(input()«.split()|»)",
        "a[i] = «|-»a[j]",
        "a = b[«i + 2|(i + 2) % 8»]",
        "if a« and b > 0|»: c()",
        "«import missing as m\n|»a()",
        "a = open(«'C:/in.txt'|0»)",
        "for i in «range(7)|reversed(range(7))»: a()",
    ] {
        assert_lists("py", "", text);
    }
    for text in [
        "void f() { a = in.nextInt()«| - 1»; }",
        "void f() { memset(a[i], 0, «4 * 1|sizeof(a[i])»); }",
        "void f() { «int unused = read(); |»a(); }",
        "void f() { a = (a - 1«| + 8») % 8; }",
        "void f() { if (a) b(); «else |»if (c) d(); }",
        "void f() { scanf(\"«%d|%1d»\", &a); }",
        "void f() { for (int i = «0; i < 7; i++|6; i >= 0; i--») a(); }",
        "#define rep(i, n) for (i = 0; i < n; i++)\nauto f() -> void { rep(i, «3|4») a(); }",
    ] {
        assert_lists("cpp", "", text);
    }
}

#[test]
fn an_operator_that_does_not_do_what_it_seems_to_is_replaced() {
    assert_lists(
        "java",
        "",
        "void f() { b = «a.get(2) != c[6]|!a.get(2).equals(c[6])»; }",
    );
    assert_lists("java", "", "void f() { b += «2 ^ i|1 << i»; }");
    assert_lists("py", "", "b = a * «2 ^ i|(1 << i)»");
    assert_lists(
        "c",
        "",
        "void f() { a[i] = («a[i] << 1|(a[i] << 1) & 255») + b; }",
    );
}

#[test]
fn no_edit_is_one_that_a_person_would_never_write() {
    let text =
        "import os, sys\ninput = sys.stdin.readline\na = [0] * (8 * 9)\nif a[b % 8] == 7: b = 1";
    let source = source("py", text);
    let edited = edits(&source, &all_hints("RecursionError")).into_iter();
    let edited: Vec<String> = edited
        .map(|it| String::from_utf8(it.applied_to(&source.bytes)).unwrap())
        .collect();
    assert!(
        edited
            .iter()
            .any(|text| text.starts_with("import os, sys\nsys.setrecursionlimit"))
    );
    for silly in ["input ==", "8 % 9", "% 1001", "== 1001", "import sys"] {
        assert!(edited.iter().all(|text| !text.contains(silly)), "{silly}");
    }
    let late = super::tests::source("py", "sys.exit()\nimport sys");
    let mut all = edits(&late, &all_hints("NameError: name 'sys' is not defined")).into_iter();
    assert!(all.all(|it| {
        !it.applied_to(&late.bytes)
            .starts_with(b"import sys\nsys.exit()\nimport")
    }));
}

#[test]
fn a_variable_is_replaced_with_an_expression_from_nearby() {
    assert_lists("py", "", "if a[i] != 0: b(i, «d|a[i]»)");
    assert_lists("py", "", "if a[i][2]: b[i + 1] = -«d|b[i]»");
    assert_lists(
        "java",
        "",
        "void f() { b(a[i + 1]); c[i] = -c[«n|i + 1»]; }",
    );
}

#[test]
fn a_change_to_a_copy_is_kept() {
    assert_lists("py", "", "def f(a): b()\n«|c[i] = »f(c[i])");
    assert_lists("cpp", "", "void f(vector<int> «|&»a, int b) { a[b] = 0; }");
    assert_lists("cpp", "", "void f() { for (auto «|&»a : b) cin >> a; }");
    assert_lists(
        "java",
        "",
        "void f(int[] a) { int[] b = a«|.clone()»; a[0] = b[1]; }",
    );
    assert_lists("py", "", "def f():\n«|  global a\n»  a += 1\na = 0");
}

#[test]
fn an_endless_walk_gets_its_step_or_its_mark() {
    assert_lists("py", "", "while i > 0:\n  a(i)\n«|  i -= 1\n»");
    assert_lists(
        "cpp",
        "",
        "void f() {\n while (!a.empty()) {\n  b();\n«|  a.pop();\n» }\n}",
    );
    assert_lists(
        "java",
        "",
        "boolean[] a;\nvoid f(int i) {\n«|  a[i] = true;\n»  if (!a[i + 1]) f(i + 1);\n}",
    );
}

#[test]
fn no_edit_renames_a_variable_where_it_is_declared() {
    let text = "void f(int n) { int j = g(n, n), k; for (int i = 0; i < n; i++) a(i, j, k); }";
    let source = source("c", text);
    let edited: Vec<String> = edits(&source, &all_hints(""))
        .iter()
        .map(|edit| String::from_utf8(edit.applied_to(&source.bytes)).unwrap())
        .collect();
    assert!(edited.iter().any(|text| text.contains("g(n, -n)")));
    for text in edited {
        assert!(text.contains(", k;"), "{text}");
        assert_eq!(
            text.matches("for (").count(),
            text.matches("for (int i ").count(),
            "{text}"
        );
    }
}

#[test]
fn a_condition_gets_the_guard_that_it_lacks() {
    assert_lists("py", "", "if d == 1: a()\n«else|elif d == -1»: b()");
    assert_lists(
        "c",
        "",
        "void f() { if (d > 0) a(); else«| if (d < 0)» b(); }",
    );
    assert_lists("py", "", "while «|i > 0 and »a[i - 1][2] != a[i][6]: b()");
    assert_lists(
        "c",
        "",
        "void f() { if («|i < 3 && »a[i] != a[i + 1]) b(); }",
    );
    assert_lists(
        "js",
        "",
        "seen[i] = 1\nif (a[i] != a[i + 1]«| && !seen[i + 1]») b()",
    );
}

#[test]
fn what_is_printed_is_edited_within_its_string() {
    assert_lists("py", "", "for a in b: print(f'#{a«| + 1»} {c}')");
    assert_lists("py", "", "print(f'#{a}«:| »{c}')");
    assert_lists("py", "", "print(«'score', |»a)");
    assert_lists("js", "", "let a = 0\nconsole.log(`#${a«| + 1»} ${c}`)");
    assert_lists("java", "", "void f() { a = 1; b.append(a«| + \"\\n\"»); }");
    assert_lists("java", "", "void f(int a){b(\"#\"+a«|+\" \"»+c);}");
    assert_lists("c", "", "void f() { printf(\"#%d %d«|\\n»\", a, b); }");
    assert_lists(
        "cpp",
        "",
        "void f() { int a = 0; cout << a«| << \"\\n\"»; }",
    );
}

#[test]
fn a_copied_slip_is_fixed_in_all_its_places() {
    assert_lists(
        "py",
        "",
        "a = [0]\nif b: a[i - 1] = «|-»a[i]\nif c: a[i + 1] = «|-»a[i]\nd = a[0]",
    );
    assert_lists("py", "", "if a == «1|-1»: b()\nif a == «-1|1»: c()");
    assert_lists("c", "", "int a[«100|1001»][8]; char b[«100|1001»];");
    assert_lists(
        "py",
        "",
        "def f(a):\n«    a.turn()\n|»    f(a)\n«|    a.turn()\n»def g(a):\n«    a.turn()\n|»    g(a)\n«|    a.turn()\n»",
    );
}

#[test]
fn a_statement_is_added_or_moved_with_its_comment_and_its_indentation() {
    assert_lists(
        "py",
        "",
        "«a = input()  # first\r\n|»b = input()\r\n«|a = input()  # first\r\n»",
    );
    assert_lists("py", "", "d = 1\nwhile a:\n«|  d = -d\n»  b(d)\n  c()");
    assert_lists("py", "", "«sys.stdin = open('/a/b')\n|»a()");
    assert_lists(
        "py",
        "",
        "while a:\n\tif b:\n\t\tc()  # why«|\n\telse:\n\t\tbreak»\n",
    );
    assert_lists(
        "c",
        "",
        "void f() {\n  if (a)«| {»\n    b();\n«  c(); // why|    c(); // why\n  }»\n}",
    );
    assert_lists(
        "c",
        "",
        "void f() {\n  while (a)\n    if (b) c();«| else break;» // why\n}",
    );
    assert_lists(
        "py",
        "NameError: name 'deque' is not defined",
        "«|from collections import deque\n»a = deque()",
    );
    assert_lists(
        "py",
        "NameError: name 'gear' is not defined",
        "gears = 1\nprint(«gear|gears»[0])",
    );
    assert_lists(
        "py",
        "RecursionError",
        "«|import sys\nsys.setrecursionlimit(10**6)\n»a()",
    );
}

#[test]
fn deletions_come_first_and_then_the_edits_for_a_named_mistake() {
    let source = source("py", std::fs::read("tests/programs/one_slip.py").unwrap());
    for (mistake, change) in [
        (Mistake::SmearedShift, Change::Order),
        (Mistake::NoAlternation, Change::Sign),
    ] {
        let hints = Hints {
            mistake: Some(mistake),
            ..Hints::none(Problem::standard())
        };
        let all = edits(&source, &hints);
        let deletions = all.iter().take_while(|edit| {
            edit.replacements
                .iter()
                .all(|it| it.is_whole && it.with.len() < 5)
        });
        let deletions = deletions.count();
        assert!(deletions >= 10 && all[deletions].change == change);
    }
}

#[test]
fn listing_is_bounded_in_bytes_and_stops_when_it_is_late() {
    let source = source(
        "py",
        format!("a = '{}'\n", "x".repeat(60_000)) + &"for i in a:\n b = 1\n".repeat(300),
    );
    let replacements = edits(&source, &all_hints(""))
        .into_iter()
        .flat_map(|edit| edit.replacements);
    assert!(replacements.map(|it| it.with.len()).sum::<usize>() < 16 << 20);
    let editing = source.language.editing.as_ref().unwrap();
    assert!(candidates(&source, editing, &all_hints(""), &|| true).is_empty());
}

#[test]
fn a_damaged_source_still_gets_edits() {
    let random = &mut Random::new(1, 1);
    let mut count = 0;
    for ending in ["c", "java", "js", "py"].repeat(40) {
        let mut bytes = std::fs::read(format!("tests/programs/right.{ending}")).unwrap();
        for _ in 0..random.below(6) {
            let start = random.below(bytes.len() + 1);
            let end = bytes.len().min(start + random.pick(&[0, 1, 9, 9999]));
            bytes.splice(start..end, [random.pick(b"{}()[];:\"'`f-.\n\\/#\xC5 ")]);
        }
        let source = source(ending, bytes);
        let all = edits(&source, &all_hints(""));
        count += all
            .iter()
            .filter(|edit| edit.applied_to(&source.bytes) != source.bytes)
            .count();
    }
    assert!(count > 160 * 200, "{count}");
}

/// Every edit of each right program, as a report would be given it.
pub fn every_fix() -> impl Iterator<Item = Fix> {
    ["c", "java", "js", "py"].into_iter().flat_map(|ending| {
        let source = source(
            ending,
            std::fs::read(format!("tests/programs/right.{ending}")).unwrap(),
        );
        edits(&source, &all_hints("RecursionError"))
            .into_iter()
            .map(move |edit| {
                let path = source.path.clone();
                let original = source.bytes.clone();
                Fix::Found(Fixed {
                    edited: edit.applied_to(&original),
                    path,
                    original,
                    tests: 1,
                    note: None,
                })
            })
    })
}

fn edited_texts(ending: &str, text: &str) -> Vec<String> {
    let source = source(ending, text);
    let all = edits(&source, &Hints::none(Problem::standard())).into_iter();
    all.map(|it| String::from_utf8(it.applied_to(&source.bytes)).unwrap())
        .collect()
}

#[test]
fn no_edit_moves_a_side_effect_to_another_variable_but_in_the_step_of_a_for() {
    let text =
        "void f(int a, int b) { g(a++ % 2, b); --a; a += b; for (b = 0; b < 8; a++) g(a, b); }";
    let edited = edited_texts("c", text);
    for moved in ["g(b++", "--b", "b += "] {
        assert!(edited.iter().all(|it| !it.contains(moved)), "{moved}");
    }
    assert!(edited.iter().any(|it| it.contains("b < 8; b++")));
}

#[test]
fn stripping_a_line_comes_before_deleting_the_quicker_reader() {
    let edited = edited_texts(
        "py",
        "import sys\ninput = sys.stdin.readline\na = list(input())\n",
    );
    let strips = edited.iter().position(|it| it.contains("input().strip()"));
    let deletes = edited
        .iter()
        .position(|it| *it == "import sys\na = list(input())\n");
    assert!(strips.unwrap() < deletes.unwrap());
}
