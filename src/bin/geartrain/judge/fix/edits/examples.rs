//! An example for each row of the [rules](super::rules), which no other row would serve as well.

use super::rules::{At, Rule, TABLES, Tables};
use super::tests::{all_hints, source};
use crate::judge::fix::names::Names;
use crate::judge::fix::outline::Outline;
use crate::judge::run::languages::BlockStyle;

/// These are in the order of the rows. Each `«old→new»` is the edit. In a compiled language, a text that
/// defines no function is the body of one.
#[rustfmt::skip]
const EXAMPLES: &[(&str, &str)] = &[
    ("py", "if a «<→<=» b: c()"),
    ("py", "if a «>→>=» b: c()"),
    ("py", "if a «==→!=» b: c()"),
    ("js", "if (a «===→!==» b) c()"),
    ("py", "if a «<→>» b: c()"),
    ("py", "if a «<=→>=» b: c()"),
    ("py", "a = b «+→-» c"),
    ("js", "a«++→--»"),
    ("py", "a «+=→-=» b"),
    ("py", "while a: «break→continue»"),
    ("js", "if (a «&&→||» b) c()"),
    ("py", "if a «and→or» b: c()"),
    ("js", "a = «true→false»"),
    ("py", "a = «True→False»"),
    ("py", "a = «'0'→'1'»"),
    ("py", "a = «\"0\"→\"1\"»"),
    ("js", "if (a «=→==» b) c()"),
    ("py", "a[i] «==→=» True"),
    ("py", "a = 2 «*→**» i"),
    ("py", "a = b «/→//» 2"),
    ("py", "a = b «//→%» 2"),
    ("py", "if a: b()\n«elif→if» c: d()"),
    ("py", "if a: b()\n«if→elif» c: d()"),
    ("js", "if (a «===→==» 1) c()"),
    ("js", "if (a «!==→!=» 1) c()"),
    ("js", "«const→let» a = 0"),
    ("js", "for (a «in→of» b) c()"),
    ("py", "a = b «<<→>>» 1"),
    ("py", "a «<<=→>>=» 1"),
    ("py", "a = b «&→|» c"),
    ("js", "a = b «/→%» c"),
    ("py", "a = 2 «^→<<» i"),
    ("py", "a = b «+→*» c"),
    ("py", "a «=→+=» b"),
    ("py", "a «+=→*=» -1"),
    ("py", "if a «==→<=» b: c()"),
    ("py", "if a «!=→<» b: c()"),
    ("py", "if a «<→>=» b: c()"),
    ("py", "if a «>→<=» b: c()"),
    ("py", "«if→while» a: b()"),
    ("cpp", "a.«push_back→push_front»(b);"),
    ("cpp", "a.«pop_back→pop_front»();"),
    ("cpp", "b = a.«front→back»();"),
    ("cpp", "b = a.«begin→end»();"),
    ("cpp", "b = a.«first→second»;"),
    ("java", "a.«addFirst→addLast»(b);"),
    ("java", "a.«offerFirst→offerLast»(b);"),
    ("java", "a.«pollFirst→pollLast»();"),
    ("java", "a.«removeFirst→removeLast»();"),
    ("java", "b = a.«getFirst→getLast»();"),
    ("java", "b = a.«peekFirst→peekLast»();"),
    ("java", "System.out.«print→println»(a);"),
    ("java", "a = in.«next→nextLine»();"),
    ("js", "a.«push→unshift»(b)"),
    ("js", "a.«pop→shift»()"),
    ("py", "a.«append→appendleft»(b)"),
    ("py", "a.«pop→popleft»()"),
    ("java", "b = «a.get(2) != c[6]→!a.get(2).equals(c[6])»;"),
    ("java", "b = «a.get(2) == c[6]→a.get(2).equals(c[6])»;"),
    ("py", "b = «2 ^ i→1 << i»"),
    ("py", "a = («b << 1→(b << 1) & 255») + c"),
    ("py", "b = 0\n«a <<= 1→a = (a << 1) & 255»"),
    ("py", "gears = 1\nprint(«missing→gears»[0])"),
    ("py", "a = b + «a→b»"),
    ("py", "c = 1\na = «b→c»"),
    ("py", "if a[i] != 0: b(i, «d→a[i]»)"),
    ("py", "if a[«6] != b[2→2] != b[6»]: c()"),
    ("py", "a(«3, 4→4, 3»)"),
    ("py", "a += «i ** 2→2 ** i»"),
    ("py", "a = «1 << b→b << 1»"),
    ("py", "«a, b→b, a» = read()"),
    ("py", "c = «a - b→b - a»"),
    ("py", "if a == «1→'1'»: b()"),
    ("py", "if a == «'0'→0»: b()"),
    ("py", "if a == «'1'→1»: b()"),
    ("c", "a = getchar()«→ - '0'»;"),
    ("c", "a = b[i]«→ - '0'»;"),
    ("java", "int[] b = a«→.clone()»; a[0] = b[1];"),
    ("js", "a = «fs.readFileSync(0)→Number(fs.readFileSync(0))»"),
    ("js", "a = «b→Number(b)»"),
    ("py", "a = «input()→int(input())»"),
    ("py", "a = «b→int(b)»"),
    ("py", "a = list(input()«.split()→»)"),
    ("py", "a = open(«'C:/in.txt'→0»)"),
    ("py", "a[i] = «→-»a[j]"),
    ("py", "a = «-→»b"),
    ("py", "a = b«→ - 1»"),
    ("py", "a = b * «c→(c - 1)»"),
    ("py", "a = b« + 1→»"),
    ("py", "a = b« * c→»"),
    ("py", "a = b[«i + 2→(i + 2) % 8»]"),
    ("py", "a = (a - 1«→ + 8») % 8"),
    ("py", "a = int(input())\n«→a -= 1\n»b()"),
    ("py", "if «not →»a: b()"),
    ("py", "if «→not »a: b()"),
    ("js", "if («→!»a) b()"),
    ("py", "if a« and b > 0→»: c()"),
    ("js", "if (a) b(); «else →»if (c) d()"),
    ("py", "while «→i > 0 and »a[i - 1][2] != a[i][6]: b()"),
    ("c", "if («→i < 3 && »a[i] != a[i + 1]) b();"),
    ("py", "seen[i] = 1\nif a[i] != a[i + 1]«→ and not seen[i + 1]»: b()"),
    ("js", "seen[i] = 1\nif (a[i] != a[i + 1]«→ && !seen[i + 1]») b()"),
    ("py", "if d == 1: a()\n«else→elif d == -1»: b()"),
    ("c", "if (d > 0) a(); else«→ if (d < 0)» b();"),
    ("py", "while a:\n  if b:\n    c()«→\n  else:\n    break»"),
    ("py", "while a:\n  if b:\n    c()\n«→    break\n»d()"),
    ("py", "while i > 0:\n  a(i)\n«→  i -= 1\n»b()"),
    ("c", "memset(a[i], 0, «4 * 1→sizeof(a[i])»);"),
    ("c", "a[0] = 1;\nwhile (b) {\n«→memset(a, 0, sizeof a);\n»c();\nd();\n}"),
    ("cpp", "a[0] = 1;\nwhile (b) {\n«→a.clear();\n»c();\nd();\n}"),
    ("java", "a[0] = 1;\nwhile (b) {\n«→java.util.Arrays.fill(a, 0);\n»c();\nd();\n}"),
    ("js", "a[0] = 1\nwhile (b) {\n«→a.fill(0);\n»c()\nd()\n}"),
    ("py", "a[0] = 1\nwhile b:\n«→  a[:] = [0] * len(a)\n»  c()\n  d()"),
    ("py", "d = 1\nwhile a:\n«→  d = -d\n»  b(d)\n  c()"),
    ("py", "d = 1\nwhile a:\n«→  d = 0\n»  b(d)\n  c()"),
    ("py", "def f(a): b()\n«→c[i] = »f(c[i])"),
    ("cpp", "for (auto «→&»a : b) cin >> a;"),
    ("py", "print(«'score', →»a)"),
    ("py", "a = input(«'gear: '→»)"),
    ("cpp", "int a = 0; cout << a«→ << \"\\n\"»;"),
    ("java", "a = 1; b.append(a«→ + \"\\n\"»);"),
    ("py", "import sys\n«→sys.setrecursionlimit(10**6)\n»a()"),
    ("cpp", "void f(vector<int> «→&»a, int b) { a[b] = 0; }"),
    ("py", "def f():\n«→  global a\n»  a += 1\na = 0"),
    ("py", "a = [0]\ndef f(i):\n«→  a[i] = 1\n»  if not a[i + 1]: f(i + 1)"),
    ("py", "«→import missing\n»a = missing.b"),
    ("js", "«→const missing = require('missing');\n»a = missing.b"),
    ("py", "«→import sys\nsys.setrecursionlimit(10**6)\n»a()"),
];

fn rows() -> Vec<Rule> {
    [
        TABLES.in_statements,
        TABLES.in_definitions,
        TABLES.in_the_file,
    ]
    .concat()
}

/// The rank of an example's edit when only some rows are kept, if it is listed at all.
fn rank((ending, text): (&str, &str), is_kept: impl Fn(usize) -> bool) -> Option<i32> {
    let version = |side: usize| {
        let parts = text.split(['«', '»']).enumerate();
        let code: String = parts
            .map(|(at, it)| it.split('→').nth(side * (at % 2)).unwrap())
            .collect();
        match ["py", "js"].contains(&ending) || code.starts_with("void") {
            true => code,
            false => format!("void f() {{\n{code}\n}}"),
        }
    };
    let mut numbers = 0..;
    let mut kept = |table: &[Rule]| {
        let numbered = table.iter().zip(&mut numbers);
        Vec::from_iter(
            numbered
                .filter(|(_, number)| is_kept(*number))
                .map(|(rule, _)| *rule),
        )
    };
    let tables = Tables {
        in_statements: &kept(TABLES.in_statements),
        in_definitions: &kept(TABLES.in_definitions),
        in_the_file: &kept(TABLES.in_the_file),
    };

    let source = source(ending, version(0));
    let editing = source.language.editing.as_ref().unwrap();
    let outline = Outline::of(&source, editing.block_style);
    let names = Names::of(&outline, editing.block_style == BlockStyle::Indentation);
    let hints = all_hints("RecursionError, and name 'missing' is not defined");
    let edits = super::by_tables(&tables, &source, editing, &outline, &names, &hints, &|| {
        false
    });
    let is_the_example =
        |edit: &&super::Edit| edit.applied_to(&source.bytes) == version(1).as_bytes();
    edits.iter().find(is_the_example).map(|edit| edit.rank)
}

#[test]
fn each_row_makes_the_edit_of_its_example_sooner_than_anything_else_does() {
    assert_eq!(EXAMPLES.len(), rows().len());
    let mut unneeded = Vec::new();
    for (row, &example) in EXAMPLES.iter().enumerate() {
        let with_it = rank(example, |other| other == row).unwrap_or(i32::MAX);
        let without_it = rank(example, |other| other != row).unwrap_or(i32::MAX);
        if with_it >= without_it {
            unneeded.push((example, with_it, without_it));
        }
    }
    assert_eq!(unneeded, []);
}

/// The words after each `$`.
fn dollar_names(text: &str) -> impl Iterator<Item = &str> {
    let is_past_the_name = |it: char| !it.is_ascii_alphabetic() && it != '_';
    text.split('$')
        .skip(1)
        .filter_map(move |rest| rest.split(is_past_the_name).next())
}

#[test]
fn each_row_names_only_real_languages_and_puts_only_holes_that_it_has_found() {
    for rule in rows() {
        for &name in rule.languages {
            let language = source(name, "").language;
            assert!(
                language.extensions[0] == name && language.editing.is_some(),
                "{name}"
            );
        }
        let holes = rule.put.iter().flat_map(|put| dollar_names(put));
        for hole in holes.filter(|name| name.starts_with(char::is_lowercase)) {
            let is_found = dollar_names(rule.find).any(|found| found == hole);
            assert!(
                is_found && rule.at == At::Found,
                "${hole} in {:?}",
                rule.put
            );
        }
    }
}

#[test]
fn the_legend_has_every_hole_name_and_condition_of_the_table() {
    let (legend, table) = include_str!("rules.rs").split_once("\nuse ").unwrap();
    for rule in rows() {
        for name in rule
            .put
            .iter()
            .chain([&rule.find])
            .flat_map(|it| dollar_names(it))
        {
            assert!(legend.contains(&format!("`${name}`")), "${name}");
        }
    }
    let table = table.split_once("const IN_STATEMENTS").unwrap().1;
    let before_arrows = table
        .lines()
        .filter_map(|row| row.split_once(" =>")?.0.rsplit('"').next());
    let words = before_arrows.flat_map(|it| it.split([' ', ',']));
    let conditions = Vec::from_iter(words.filter(|word| word.contains('_')));
    assert!(conditions.len() > 50);
    for condition in conditions {
        assert!(legend.contains(&format!("`{condition}`")), "{condition}");
    }
}
