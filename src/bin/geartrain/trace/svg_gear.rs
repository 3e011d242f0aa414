//! Draws one gear in SVG, centred on the origin, with its contact to the next.
//!
//! Poles differ in lightness and letter, and contacts in sign and line, so nothing rests on hue.

use std::f64::consts::TAU;

use geartrain::{Direction, Pole};

use super::step::{Contact, Role, Scene, Shown};
use crate::output::lang::Lang;

const TOOTH_HEIGHT: f64 = 13.0;
const HUB_RADIUS: f64 = 34.0;

#[derive(Clone, Copy)]
pub struct Geometry {
    teeth: f64,
    /// The distance from the centre to the foot of a tooth.
    radius: f64,
}

impl Geometry {
    pub fn new(teeth: usize) -> Self {
        let teeth = teeth as f64;
        Self {
            teeth,
            radius: (teeth * 2.9).max(52.0),
        }
    }

    /// The distance from the centre to the furthest line.
    pub fn reach(self) -> f64 {
        self.radius + TOOTH_HEIGHT + 9.0
    }

    /// The distance from one gear's centre to the next.
    pub fn pitch(self) -> f64 {
        2.0 * self.reach() + 44.0
    }
}

pub fn draw(scene: &Scene, shown: &Shown, geometry: Geometry, lang: Lang) -> String {
    let mut svg = String::new();
    for (index, pole) in shown.gear.poles().enumerate() {
        svg += &tooth(index as f64 / geometry.teeth, pole, geometry);
    }
    let role = scene.role_of(shown.index);
    let class = match role {
        Role::Driver => "driver",
        Role::Turns => "turns",
        Role::Still => "still",
        Role::AtRest => "",
    };
    let role = lang.role(role);
    let hub = geometry.radius - (52.0 - HUB_RADIUS);
    svg += &format!(
        r#"<circle class="hub {class}" r="{hub:.1}"/><text class="role" y="4">{role}</text>"#
    );
    if let Some(direction) = scene.direction_of(shown.index) {
        svg += &arrow(direction, hub - 8.0);
    }
    let above = -geometry.reach() - 7.0;
    let below = geometry.reach() + 16.0;
    svg += &format!(
        r#"<text class="name" y="{above:.0}">{}</text>"#,
        lang.gear(shown.index)
    );
    if geometry.teeth <= 16.0 {
        svg += &format!(r#"<text class="bits" y="{below:.0}">{}</text>"#, shown.gear);
    }
    if let Some(poles) = shown.contact {
        svg += &contact(scene, poles, geometry, lang);
    }
    svg
}

/// A slice of the rim with one tooth on it, `turns` of a full turn from twelve o'clock.
fn tooth(turns: f64, pole: Pole, geometry: Geometry) -> String {
    let Geometry { teeth, radius } = geometry;
    let slice = 0.5 / teeth;
    let foot = (slice * 0.62).min(0.045);
    let tip = (slice * 0.36).min(0.024);
    let (class, letter) = match pole {
        Pole::North => ("north", 'N'),
        Pole::South => ("south", 'S'),
    };
    let at = |offset: f64, radius: f64| point(turns + offset, radius);
    let top = radius + TOOTH_HEIGHT;
    let (x, y) = position(turns, radius - if teeth <= 16.0 { 4.0 } else { 9.0 });
    format!(
        r#"<path class="{class}" d="M0 0L{}{}L{}L{}L{}{}Z"/><text class="on-{class}" x="{x:.1}" y="{:.1}">{letter}</text>"#,
        at(-slice, radius),
        arc(turns - slice, turns - foot, radius),
        at(-tip, top),
        at(tip, top),
        at(foot, radius),
        arc(turns + foot, turns + slice, radius),
        y + 4.5,
    )
}

fn arrow(direction: Direction, radius: f64) -> String {
    let end = 0.13 * f64::from(direction.sign());
    format!(
        r#"<path class="arrow" d="M{}{}"/><path class="head" d="M{}L{}L{}Z"/>"#,
        point(-end * 1.4, radius),
        arc(-end * 1.4, end * 0.75, radius),
        point(end * 0.7, radius + 6.5),
        point(end * 0.7 + end.signum() * 2.1 / radius, radius),
        point(end * 0.7, radius - 6.5),
    )
}

/// Joins the two touching teeth. One that does not face its neighbour is reached round the rim.
fn contact(scene: &Scene, poles: Contact, geometry: Geometry, lang: Lang) -> String {
    let (class, sign, sign_class) = match poles.is_engaged() {
        true => ("engaged", '≠', "differ"),
        false => ("apart", '=', "same"),
    };
    let word = lang.poles_of_contact(poles.is_engaged());
    let effect = lang.effect_of_contact(poles.is_engaged());
    let middle = geometry.pitch() / 2.0;
    let lead = |tooth: usize, side: f64, radius: f64| {
        let turns = tooth as f64 / geometry.teeth;
        let facing = side + (turns - side).round();
        let tip = point(turns, geometry.radius + TOOTH_HEIGHT);
        format!(
            "M{tip}L{}{}L{}",
            point(turns, radius),
            arc(turns, facing, radius),
            point(side, middle)
        )
    };
    format!(
        r#"<path class="{class}" d="{}"/><path class="{class}" transform="translate({:.1})" d="{}"/><g transform="translate({middle:.1})"><circle class="{class}" r="12"/><text class="sign {sign_class}" y="5.5">{sign}</text><text class="contact" y="-20">{word}</text><text class="contact" y="29">{}</text></g>"#,
        lead(scene.mesh.right, 0.25, geometry.reach()),
        geometry.pitch(),
        lead(scene.mesh.left, 0.75, geometry.reach() - 5.0),
        if poles.is_engaged() { &effect } else { "" },
    )
}

/// An arc of up to half a turn around the origin.
fn arc(from: f64, to: f64, radius: f64) -> String {
    format!(
        "A{radius:.1} {radius:.1} 0 0 {} {}",
        u8::from(to > from),
        point(to, radius)
    )
}

fn point(turns: f64, radius: f64) -> String {
    let (x, y) = position(turns, radius);
    format!("{x:.1} {y:.1}")
}

/// The point is rounded, and has no negative zero, so that every platform writes the same file.
fn position(turns: f64, radius: f64) -> (f64, f64) {
    let (sine, cosine) = (turns * TAU).sin_cos();
    let rounded = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
    (rounded(radius * sine), rounded(-radius * cosine))
}
