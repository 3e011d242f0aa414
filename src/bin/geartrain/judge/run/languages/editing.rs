//! What the search for a fix needs to know of a language.

pub struct Editing {
    pub block_style: BlockStyle,
    /// How the words that read the input start.
    pub readers: &'static [&'static str],
    /// How the statements that print to standard output start, with no spaces.
    pub printers: &'static [&'static str],
    /// A script needs no switch, since an edit of it needs no build.
    pub switch: Option<Switch>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BlockStyle {
    Braces,
    /// The end of a line can stand for a `;`.
    BracesOrLines,
    Indentation,
}

/// The code that lets one build hold many edits. It reads two numbers from the file
/// `geartrain-edit`: the edit to obey, and how often that may be asked for before the run is ended.
pub struct Switch {
    pub before: &'static str,
    pub after: &'static str,
    /// An expression for the number of the edit.
    pub number: &'static str,
    /// An expression for the same number, which also counts towards the limit.
    pub counting_call: &'static str,
    /// Whether a global variable can get its first value at run time.
    pub reaches_globals: bool,
    /// How much edited code one build may hold.
    pub most_bytes: usize,
}
