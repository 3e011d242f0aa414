//! The one scanner of source text. It splits a source into tokens and drops the comments, for
//! whatever needs to find a class, a file's name or a place to edit. It accepts any text at all.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

/// How a language writes its comments and its strings.
pub struct Syntax {
    pub line_comment: &'static str,
    pub has_block_comments: bool,
    /// The longest come first. Only a string in `"` or `'` ends with its line.
    pub quotes: &'static [&'static str],
    /// Whether a line that starts with `#` is for a preprocessor.
    pub has_directives: bool,
    /// Whether `/` can start a regular expression.
    pub has_patterns: bool,
}

impl Syntax {
    pub const LIKE_C: Self = Self {
        line_comment: "//",
        has_block_comments: true,
        quotes: &["\"", "'"],
        has_directives: false,
        has_patterns: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    /// The offset of the token in the text, in bytes.
    pub start: usize,
    pub starts_line: bool,
    pub is_in_directive: bool,
}

impl<'t> Token<'t> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What stands between the quotes of a string.
    pub fn unquoted(&self) -> Option<&'t str> {
        (self.kind == TokenKind::Quoted).then(|| self.text.trim_matches(['"', '\'', '`']))
    }

    /// The change in depth: 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// The words that are neither a variable nor a type, in any of the languages.
const KEYWORDS: &str = "if else elif for while do in of is not and or return break continue pass new \
                        def global nonlocal import from as with try except lambda del case default \
                        switch using namespace package throws function sizeof typeof delete throw \
                        true false True False None null NULL undefined this self assert";

pub fn is_keyword(word: &str) -> bool {
    static ALL: LazyLock<BTreeSet<&str>> = LazyLock::new(|| KEYWORDS.split_whitespace().collect());
    ALL.contains(word)
}

/// The longest come first.
const LONG_SYMBOLS: &str = ">>>= === !== <<= >>= >>> **= //= ... == != <= >= && || ++ -- += -= *= \
                            /= %= &= |= ^= << >> -> => :: ** // :=";

pub fn tokens<'t>(text: &'t str, syntax: &Syntax) -> Vec<Token<'t>> {
    let mut tokens: Vec<Token<'t>> = Vec::new();
    let mut start = 0;
    let mut starts_line = true;
    let mut is_in_directive = false;
    let mut unclosed = Unclosed::new();
    while let Some(letter) = text[start..].chars().next() {
        let rest = &text[start..];
        if let Some(length) = blank_at_start(rest, syntax) {
            if letter == '\n' {
                starts_line = true;
                is_in_directive = false;
            }
            start += length;
            continue;
        }
        is_in_directive |= syntax.has_directives && starts_line && letter == '#';
        let (kind, length) = token_at_start(rest, tokens.last(), syntax, &mut unclosed);
        tokens.push(Token {
            kind,
            text: &rest[..length],
            start,
            starts_line,
            is_in_directive,
        });
        start += length;
        starts_line = false;
    }
    tokens
}

/// The length of a space, a comment or a line break that a backslash cancels.
fn blank_at_start(text: &str, syntax: &Syntax) -> Option<usize> {
    if text.starts_with(syntax.line_comment) {
        return Some(text.find('\n').unwrap_or(text.len()));
    } else if syntax.has_block_comments && text.starts_with("/*") {
        return Some(text[2..].find("*/").map_or(text.len(), |end| end + 4));
    }
    let joined = ["\\\n", "\\\r\n"]
        .into_iter()
        .find(|it| text.starts_with(it));
    let space = text
        .chars()
        .next()
        .filter(|&it| it.is_whitespace() || it == '\u{FEFF}');
    joined.map(str::len).or(space.map(char::len_utf8))
}

fn token_at_start(
    text: &str,
    before: Option<&Token<'_>>,
    syntax: &Syntax,
    unclosed: &mut Unclosed,
) -> (TokenKind, usize) {
    let in_word = |it: char| it.is_ascii_alphanumeric() || "_$".contains(it) || !it.is_ascii();
    let length_while =
        |goes_on: &dyn Fn(char) -> bool| text.find(|it| !goes_on(it)).unwrap_or(text.len());
    let follows_a_value = before.is_some_and(|it| it.kind != TokenKind::Symbol || it.nesting() < 0);
    let pattern = (syntax.has_patterns && !follows_a_value).then_some("/");
    let mut quotes = syntax.quotes.iter().copied().chain(pattern);

    if let Some(length) = quotes.find_map(|quote| quoted_at_start(text, quote, unclosed)) {
        (TokenKind::Quoted, length)
    } else if text.starts_with(|it: char| it.is_ascii_digit()) {
        (
            TokenKind::Number,
            length_while(&|it| in_word(it) || it == '.'),
        )
    } else if text.starts_with(in_word) {
        (TokenKind::Word, length_while(&in_word))
    } else {
        let long = LONG_SYMBOLS
            .split_whitespace()
            .find(|it| text.starts_with(it));
        (TokenKind::Symbol, long.map_or(1, str::len))
    }
}

/// For each quote, how much text was left where the last search for its partner gave up. No search
/// starts again before that place, so a line of many lone quotes is read once.
type Unclosed = BTreeMap<&'static str, usize>;

/// Returns `None` unless the text starts with this quote, and a second one closes it.
fn quoted_at_start(text: &str, quote: &'static str, unclosed: &mut Unclosed) -> Option<usize> {
    let mut rest = text.strip_prefix(quote)?.chars();
    if unclosed.get(quote).is_some_and(|&left| text.len() > left) {
        return None;
    }
    while !rest.as_str().starts_with(quote) {
        match rest.next() {
            Some('\\') => drop(rest.next()),
            Some(letter) if letter != '\n' || !matches!(quote, "\"" | "'" | "/") => {}
            _ => {
                unclosed.insert(quote, rest.as_str().len());
                return None;
            }
        }
    }
    Some(text.len() - rest.as_str().len() + quote.len())
}

/// Whether one of these tokens is one of these words, or a string that holds just that word.
pub fn mentions(tokens: &[Token<'_>], words: &[&str]) -> bool {
    let is_wanted = |token: &Token<'_>| words.contains(&token.unquoted().unwrap_or(token.text));
    tokens.iter().any(is_wanted)
}

/// Splits tokens at each `;` and each new line, except within round brackets.
pub fn lines<'l, 't>(tokens: &'l [Token<'t>]) -> impl Iterator<Item = &'l [Token<'t>]> {
    let mut depth = 0;
    tokens.chunk_by(move |before, next| {
        depth += i32::from(before.text == "(") - i32::from(before.text == ")");
        depth > 0 || (before.text != ";" && !next.starts_line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str, syntax: &Syntax) -> String {
        let texts: Vec<&str> = tokens(text, syntax).iter().map(|it| it.text).collect();
        texts.join("|")
    }

    #[test]
    fn comments_are_dropped_and_strings_are_kept_whole() {
        let text = "\u{FEFF}톱니[i]>>=0x1F; // \"a\n/* b */ f(\"//\\\"\", '{', 'unclosed\n1.5";
        let expected = r#"톱니|[|i|]|>>=|0x1F|;|f|(|"//\""|,|'{'|,|'|unclosed|1.5"#;
        assert_eq!(texts(text, &Syntax::LIKE_C), expected);
    }

    #[test]
    #[ignore = "slow; CI runs it"]
    fn a_long_line_of_lone_quotes_is_read_once() {
        // A search from each of these quotes would take hours.
        let text = r#"\""#.repeat(500_000) + "\n\"closed\"";
        let tokens = tokens(&text, &Syntax::LIKE_C);
        assert_eq!(
            (tokens.len(), tokens[1_000_000].unquoted()),
            (1_000_001, Some("closed"))
        );
    }

    #[test]
    fn a_slash_starts_a_pattern_only_where_a_value_is_due() {
        let syntax = Syntax {
            has_patterns: true,
            ..Syntax::LIKE_C
        };
        assert_eq!(texts("f(/'/, a / b / c)", &syntax), "f|(|/'/|,|a|/|b|/|c|)");
    }

    #[test]
    fn a_directive_lasts_to_the_end_of_its_line() {
        let syntax = Syntax {
            has_directives: true,
            ..Syntax::LIKE_C
        };
        let tokens = tokens("#define A \\\n 1\nint", &syntax);
        let marks: Vec<bool> = tokens.iter().map(|it| it.is_in_directive).collect();
        assert_eq!(marks, [true, true, true, true, false]);
    }
}
