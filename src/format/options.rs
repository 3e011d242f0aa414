//! The [`Options`] that tell a reader what to expect.

use super::Format;

/// What a [`Reader`](super::Reader) should expect. The default is any format, with eight teeth.
///
/// The shape is never guessed, since a lost line must not become a valid smaller puzzle.
///
/// ```
/// use geartrain::format::Options;
///
/// let six_gears_of_twelve_teeth = Options::default().gears(6).teeth(12);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Options {
    pub(super) format: Option<Format>,
    pub(super) gears: Option<usize>,
    pub(super) teeth: usize,
    pub(super) interactive: bool,
    /// This is cleared only to compare the fast path with the general one.
    pub(crate) plain_lines: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: None,
            gears: None,
            teeth: 8,
            interactive: false,
            plain_lines: true,
        }
    }
}

impl Options {
    /// Fixes the format. Otherwise it is recognised from the first lines, or is
    /// [`Format::Boj14891`] if a gear count or a tooth count other than 8 is set.
    pub fn format(self, format: Format) -> Self {
        let format = Some(format);
        Self { format, ..self }
    }

    /// Sets the gear count, in place of 4. A [`Format::Boj15662`] input must agree with it.
    pub fn gears(self, gears: usize) -> Self {
        let gears = Some(gears);
        Self { gears, ..self }
    }

    /// Sets the tooth count, in place of 8.
    pub fn teeth(self, teeth: usize) -> Self {
        Self { teeth, ..self }
    }

    /// Reads nothing past a case's last move, for a person who is typing and expects an answer
    /// at once. A move too many then goes unnoticed.
    pub fn interactive(self, interactive: bool) -> Self {
        Self {
            interactive,
            ..self
        }
    }
}
