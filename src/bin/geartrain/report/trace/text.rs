//! Draws a trace for a terminal. It keeps to ASCII, since Korean consoles draw arrows and box
//! characters two columns wide.

use std::io::{self, Write};

use anstyle::Style;
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Score};

use super::step::{Contact, Part, RULES, Scene, Shown, Step, direction_name};
use super::{Progress, View};
use crate::report::terminal::{BOLD, GOOD, NOTABLE};

const RINGS_A_BAND: usize = 4;
const RING_WIDTH: usize = 11;
const GAP_WIDTH: usize = 8;

pub struct Text<W> {
    out: W,
    score: Score,
    has_legend: bool,
}

impl<W: Write> Text<W> {
    pub fn new(out: W, score: Score) -> Self {
        Self {
            out,
            score,
            has_legend: false,
        }
    }

    pub fn left_out(&mut self, sentence: &str) -> io::Result<()> {
        writeln!(self.out, "... {sentence}\n")
    }

    fn legend(&mut self, train: &DynTrain) -> io::Result<()> {
        writeln!(
            self.out,
            "0 is north and 1 is south. Teeth count clockwise from 0, at twelve o'clock."
        )?;
        writeln!(self.out, "{}", RULES.join("\n"))?;
        if !has_rings(train.teeth(), train.mesh()) {
            let Mesh { right, left } = train.mesh();
            writeln!(
                self.out,
                "[Tooth {right}] of a gear touches (tooth {left}) of the gear below it."
            )?;
        }
        writeln!(self.out)
    }

    fn scene(&mut self, scene: &Scene) -> io::Result<()> {
        writeln!(self.out)?;
        for part in scene.parts() {
            match part {
                Part::LeftOut(sentence) => writeln!(self.out, "  ... {sentence}")?,
                Part::Gears(run) if has_rings(run[0].gear.teeth(), scene.mesh) => {
                    for (number, band) in run.chunks(RINGS_A_BAND).enumerate() {
                        write!(self.out, "{}", if number > 0 { "\n" } else { "" })?;
                        self.rings(scene, band)?;
                    }
                }
                Part::Gears(run) => run.iter().try_for_each(|shown| self.row(scene, shown))?,
            }
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Where some gears are left out, the others carry their numbers.
    fn after(&mut self, step: &Step) -> io::Result<()> {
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
        for (number, line) in gears.chunks((72 / (widest + 1)).max(1)).enumerate() {
            let label = if number == 0 { "after" } else { "" };
            writeln!(self.out, "  {label:5}  {}", line.join(" "))?;
        }
        Ok(())
    }

    fn rings(&mut self, scene: &Scene, band: &[Shown]) -> io::Result<()> {
        let mut lines: [String; 7] = Default::default();
        for shown in band {
            let style = gear_style(scene, shown.index);
            let (ring, gap) = (ring(scene, shown), gap(shown.contact));
            let gap_style = shown.contact.map_or(Style::new(), contact_style);
            for ((line, ring), gap) in lines.iter_mut().zip(ring).zip(gap) {
                *line += &padded(&ring, RING_WIDTH, style);
                *line += &padded(gap, GAP_WIDTH, gap_style);
            }
        }
        let lines = lines.iter().map(|line| line.trim_end());
        lines
            .filter(|line| !line.is_empty())
            .try_for_each(|line| writeln!(self.out, "  {line}"))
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
        let width = scene.gear_count.to_string().len();
        let way = scene.direction_of(shown.index).map_or("", direction_name);
        let row = format!(
            "gear {:<width$}  {teeth}  {} {way}",
            shown.index + 1,
            scene.role_of(shown.index)
        );
        writeln!(
            self.out,
            "  {}",
            padded(row.trim_end(), 0, gear_style(scene, shown.index))
        )?;

        if let Some(contact @ Contact(right, left)) = shown.contact {
            let verdict = if contact.is_engaged() {
                "differ: engaged"
            } else {
                "same: not engaged"
            };
            let text = padded(
                &format!("[{right}] ({left}) {verdict}"),
                0,
                contact_style(contact),
            );
            writeln!(self.out, "{:indent$}{text}", "", indent = width + 11)?;
        }
        Ok(())
    }
}

impl<W: Write> View for Text<W> {
    fn start(&mut self, train: &DynTrain, progress: Progress) -> anyhow::Result<()> {
        if !std::mem::replace(&mut self.has_legend, true) {
            self.legend(train)?;
        } else {
            writeln!(self.out)?;
        }
        if let Some(title) = progress.case_title() {
            writeln!(self.out, "{BOLD}{title}{BOLD:#}\n")?;
        }
        Ok(())
    }

    fn turn(&mut self, train: &mut DynTrain, play: Move, progress: Progress) -> anyhow::Result<()> {
        let step = Step::play(train, play, progress.moves, self.score)?;
        writeln!(self.out, "{BOLD}{}{BOLD:#}", step.title)?;
        self.scene(&step.before)?;
        let [left, right] = &step.reasons;
        writeln!(self.out, "  left   {left}\n  right  {right}")?;

        self.after(&step)?;
        Ok(writeln!(self.out, "  score  {}\n", step.score)?)
    }

    fn finish(&mut self, train: &DynTrain, answer: &str) -> anyhow::Result<()> {
        writeln!(self.out, "{BOLD}Final gears{BOLD:#}")?;
        self.scene(&Scene::at_rest(train))?;
        Ok(writeln!(self.out, "{BOLD}Answer:{BOLD:#} {answer}")?)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Only then do the touching teeth of rings face each other.
fn has_rings(teeth: usize, mesh: Mesh) -> bool {
    teeth == 8 && mesh == Mesh::default()
}

fn ring(scene: &Scene, shown: &Shown) -> [String; 7] {
    let pole: Vec<_> = shown.gear.poles().collect();
    let role = scene.role_of(shown.index);
    // The arrow sits above the ring, and points the way that its top tooth goes.
    let arrow = match scene.direction_of(shown.index) {
        Some(Direction::Clockwise) => "cw -->",
        Some(Direction::CounterClockwise) => "<-- ccw",
        None => "",
    };
    [
        format!("{:^RING_WIDTH$}", format!("gear {}", shown.index + 1)),
        format!("{arrow:^RING_WIDTH$}"),
        format!("     {}", pole[0]),
        format!("  {}     {}", pole[7], pole[1]),
        format!("{} {role:^7} {}", pole[6], pole[2]),
        format!("  {}     {}", pole[5], pole[3]),
        format!("     {}", pole[4]),
    ]
}

fn gap(contact: Option<Contact>) -> [&'static str; 7] {
    match contact.map(Contact::is_engaged) {
        Some(true) => ["", "", "", " differ", "========", "engaged", ""],
        Some(false) => ["", "", "", "  same", "   ||", "", ""],
        None => [""; 7],
    }
}

fn gear_style(scene: &Scene, index: usize) -> Style {
    match scene.role_of(index) {
        "driver" => NOTABLE,
        "turns" => BOLD,
        _ => Style::new(),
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
        width.saturating_sub(text.len())
    )
}
