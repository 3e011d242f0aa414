//! Draws a trace for a terminal. Its lines and arrows are ASCII, since Korean consoles draw the
//! box characters two columns wide.

use std::io::{self, Write};

use anstyle::Style;
use geartrain::{DynTrain, Gear, Mesh, Move, Score};
use unicode_width::UnicodeWidthStr;

use super::step::{Contact, Part, Role, Scene, Shown, Step};
use super::words::StepLabel;
use super::{Moment, View};
use crate::output::lang::{Lang, centred, left_aligned};
use crate::output::terminal::{BOLD, GOOD, NOTABLE};

const RINGS_A_BAND: usize = 4;
const RING_WIDTH: usize = 11;
const GAP_WIDTH: usize = 8;

pub struct Text<W> {
    out: W,
    score: Score,
    lang: Lang,
    has_legend: bool,
}

impl<W: Write> Text<W> {
    pub fn new(out: W, score: Score, lang: Lang) -> Self {
        Self {
            out,
            score,
            lang,
            has_legend: false,
        }
    }

    fn legend(&mut self, train: &DynTrain) -> io::Result<()> {
        writeln!(self.out, "{}", self.lang.poles_in_text())?;
        writeln!(self.out, "{}", self.lang.rules())?;
        if !has_rings(train.teeth(), train.mesh()) {
            writeln!(self.out, "{}", self.lang.row_marks(train.mesh()))?;
        }
        Ok(())
    }

    pub fn scene(&mut self, scene: &Scene) -> io::Result<()> {
        for part in scene.parts() {
            match part {
                Part::LeftOut(gap) => writeln!(self.out, "\n  ... {}", self.lang.gap(&gap))?,
                Part::Gears(run) if has_rings(run[0].gear.teeth(), scene.mesh) => {
                    run.chunks(RINGS_A_BAND)
                        .try_for_each(|band| self.rings(scene, band))?;
                }
                Part::Gears(run) => {
                    writeln!(self.out)?;
                    run.iter().try_for_each(|shown| self.row(scene, shown))?;
                }
            }
        }
        Ok(())
    }

    /// Where some gears are left out, the others carry their numbers.
    fn after(step: &Step) -> Vec<String> {
        let is_whole = step.after.len() == step.before.gear_count;
        let name = |(shown, gear): (&Shown, &Gear)| match is_whole {
            true => gear.to_string(),
            false => format!("{}:{gear}", shown.index + 1),
        };
        let gears: Vec<String> = step
            .before
            .shown
            .iter()
            .zip(&step.after)
            .map(name)
            .collect();
        let widest = gears.last().map_or(1, String::len);
        let lines = gears.chunks((70 / (widest + 1)).max(1));
        lines.map(|line| line.join(" ")).collect()
    }

    fn rings(&mut self, scene: &Scene, band: &[Shown]) -> io::Result<()> {
        let mut lines: [String; 7] = Default::default();
        for shown in band {
            let style = gear_style(scene, shown.index);
            let ring = self.ring(scene, shown);
            let gap = self.gap(shown.contact);
            let gap_style = shown.contact.map_or(Style::new(), contact_style);
            for ((line, ring), gap) in lines.iter_mut().zip(ring).zip(gap) {
                *line += &padded(&ring, RING_WIDTH, style);
                *line += &padded(&gap, GAP_WIDTH, gap_style);
            }
        }
        writeln!(self.out)?;
        let mut lines = lines
            .iter()
            .map(|line| line.trim_end())
            .filter(|line| !line.is_empty());
        lines.try_for_each(|line| writeln!(self.out, "  {line}"))
    }

    fn ring(&self, scene: &Scene, shown: &Shown) -> [String; 7] {
        let pole: Vec<_> = shown.gear.poles().collect();
        let role = centred(&self.lang.role(scene.role_of(shown.index)), 7);
        let arrow = scene
            .direction_of(shown.index)
            .map(|way| self.lang.arrow(way));
        [
            centred(&self.lang.gear(shown.index), RING_WIDTH),
            centred(&arrow.unwrap_or_default(), RING_WIDTH),
            format!("     {}", pole[0]),
            format!("  {}     {}", pole[7], pole[1]),
            format!("{} {role} {}", pole[6], pole[2]),
            format!("  {}     {}", pole[5], pole[3]),
            format!("     {}", pole[4]),
        ]
    }

    fn gap(&self, contact: Option<Contact>) -> [String; 7] {
        let Some(engaged) = contact.map(Contact::is_engaged) else {
            return Default::default();
        };
        let poles = self.lang.poles_of_contact(engaged);
        let effect = self.lang.effect_of_contact(engaged);
        let (line, effect) = if engaged {
            ("========", effect.as_str())
        } else {
            ("||", "")
        };
        ["", "", "", &poles, line, effect, ""].map(|text| centred(text, GAP_WIDTH))
    }

    fn row(&mut self, scene: &Scene, shown: &Shown) -> io::Result<()> {
        let mut teeth = String::new();
        for (tooth, pole) in shown.gear.poles().enumerate() {
            teeth += &match (tooth == scene.mesh.right, tooth == scene.mesh.left) {
                (true, true) => format!("[({pole})]"),
                (true, false) => format!("[{pole}]"),
                (false, true) => format!("({pole})"),
                (false, false) => pole.to_string(),
            };
        }
        let lang = self.lang;
        let width = lang.gear(scene.gear_count - 1).width();
        let name = left_aligned(&lang.gear(shown.index), width);
        let way = scene
            .direction_of(shown.index)
            .map(|way| lang.direction(way));
        let role = lang.role(scene.role_of(shown.index));
        let row = format!("{name}  {teeth}  {role} {}", way.unwrap_or_default());
        writeln!(
            self.out,
            "  {}",
            padded(&row, 0, gear_style(scene, shown.index))
        )?;

        if let Some(contact @ Contact(right, left)) = shown.contact {
            let poles = lang.poles_of_contact(contact.is_engaged());
            let effect = lang.effect_of_contact(contact.is_engaged());
            let text = format!("[{right}] ({left}) {poles}: {effect}");
            let indent = width + 6;
            let text = padded(&text, 0, contact_style(contact));
            writeln!(self.out, "{:indent$}{text}", "")?;
        }
        Ok(())
    }
}

impl<W: Write> View for Text<W> {
    fn start(&mut self, train: &DynTrain, moment: Moment) -> anyhow::Result<()> {
        if !std::mem::replace(&mut self.has_legend, true) {
            self.legend(train)?;
        }
        writeln!(self.out)?;
        if moment.cases.1 > 1 {
            writeln!(
                self.out,
                "{BOLD}{}{BOLD:#}\n",
                self.lang.case_title(moment.cases)
            )?;
        }
        Ok(())
    }

    fn turn(&mut self, train: &mut DynTrain, mv: Move, moment: Moment) -> anyhow::Result<()> {
        let step = Step::play(train, mv, self.score)?;
        let lang = self.lang;
        writeln!(
            self.out,
            "{BOLD}{}{BOLD:#}",
            lang.move_title(mv, moment.moves)
        )?;
        self.scene(&step.before)?;
        writeln!(self.out)?;

        let [left, right] = step.ends.map(|end| vec![lang.end(end)]);
        let values = [left, right, Self::after(&step), vec![step.score]];
        let labels = [
            StepLabel::Left,
            StepLabel::Right,
            StepLabel::After,
            StepLabel::Score,
        ]
        .map(|it| lang.step_label(it));
        let width = labels[2].width();
        for (mut label, lines) in labels.into_iter().zip(values) {
            for line in lines {
                let label = left_aligned(&std::mem::take(&mut label), width);
                writeln!(self.out, "  {label}  {line}")?;
            }
        }
        Ok(writeln!(self.out)?)
    }

    fn finish(&mut self, train: &DynTrain, answer: &str) -> anyhow::Result<()> {
        writeln!(self.out, "{BOLD}{}{BOLD:#}", self.lang.final_gears())?;
        self.scene(&Scene::at_rest(train))?;
        let label = self.lang.answer_label();
        Ok(writeln!(self.out, "\n{BOLD}{label}{BOLD:#} {answer}")?)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether gears are drawn as rings, which needs the touching teeth to face each other.
pub fn has_rings(teeth: usize, mesh: Mesh) -> bool {
    teeth == 8 && mesh == Mesh::default()
}

fn gear_style(scene: &Scene, index: usize) -> Style {
    match scene.role_of(index) {
        Role::Driver => NOTABLE,
        Role::Turns => BOLD,
        Role::Still | Role::AtRest => Style::new(),
    }
}

fn contact_style(contact: Contact) -> Style {
    if contact.is_engaged() {
        GOOD
    } else {
        Style::new().dimmed()
    }
}

/// Styles the text but not its padding, so that the end of a line can be trimmed.
fn padded(text: &str, width: usize, style: Style) -> String {
    let text = text.trim_end();
    let style = if text.is_empty() { Style::new() } else { style };
    format!(
        "{style}{text}{style:#}{:1$}",
        "",
        width.saturating_sub(text.width())
    )
}
