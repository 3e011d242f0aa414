//! Lays a trace out as one SVG page. It has its own background, so it reads the same on light and
//! dark sites. No text in it comes from the input.

use std::io;

use anyhow::ensure;
use geartrain::{DynTrain, Move, Score};

use super::step::{Part, Scene, Step};
use super::svg_gear::{self, Geometry};
use super::{Moment, View};
use crate::output::lang::Lang;

/// A judge's longest single puzzle on four gears. It bounds the cases too.
const MOST_MOVES: usize = 100;
const MARGIN: f64 = 24.0;
const LINE: f64 = 22.0;
const LEAST_WIDTH: f64 = 772.0;

pub struct Svg {
    score: Score,
    lang: Lang,
    body: String,
    width: f64,
    height: f64,
    /// The heights of the dividers, which are drawn once the width is known.
    dividers: Vec<f64>,
    moves: usize,
    cases: usize,
}

impl Svg {
    pub fn new(score: Score, lang: Lang) -> Self {
        let body = String::new();
        let width = LEAST_WIDTH;
        let height = MARGIN / 2.0;
        let mut svg = Self {
            score,
            lang,
            body,
            width,
            height,
            dividers: Vec::new(),
            moves: 0,
            cases: 0,
        };
        svg.text("note", &lang.poles_in_picture());
        lang.rules().lines().for_each(|rule| svg.text("note", rule));
        svg
    }

    pub fn page(&self) -> String {
        let width = self.width.ceil();
        let height = (self.height + MARGIN).ceil();
        let body = &self.body;
        let divider = |y: &f64| format!("M{MARGIN} {y:.0}H{}", width - MARGIN);
        let dividers: String = self.dividers.iter().map(divider).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
<style>{}</style>
<rect width="{width}" height="{height}" rx="10" fill="#fbfaf7"/>
<path class="rule" d="{dividers}"/>
{body}</svg>
"##,
            self.lang.picture_title(),
            include_str!("svg.css"),
        )
    }

    fn text(&mut self, class: &str, text: &str) {
        self.height += LINE;
        let y = self.height;
        self.body +=
            &format!("<text class=\"{class}\" x=\"{MARGIN}\" y=\"{y:.0}\">{text}</text>\n");
    }

    fn heading(&mut self, title: &str) {
        self.height += LINE * 0.75;
        self.dividers.push(self.height);
        self.height += LINE * 0.25;
        self.text("title", title);
    }

    fn picture(&mut self, title: &str, scene: &Scene) {
        self.heading(title);
        for part in scene.parts() {
            let run = match part {
                Part::LeftOut(gap) => {
                    self.text("note", &format!("… {}", self.lang.gap(&gap)));
                    continue;
                }
                Part::Gears(run) => run,
            };
            let geometry = Geometry::new(run[0].gear.teeth());
            let mut x = MARGIN + geometry.reach();
            let y = self.height + geometry.reach() + 35.0;
            for shown in run {
                let gear = svg_gear::draw(scene, shown, geometry, self.lang);
                self.body += &format!("<g transform=\"translate({x:.0} {y:.0})\">{gear}</g>\n");
                self.width = self.width.max(x + geometry.reach() + MARGIN);
                x += geometry.pitch();
            }
            self.height = y + geometry.reach() + 24.0;
        }
    }
}

impl View for Svg {
    fn start(&mut self, _: &DynTrain, moment: Moment) -> anyhow::Result<()> {
        self.cases += 1;
        ensure!(self.cases <= MOST_MOVES, self.lang.too_many_cases());
        if moment.cases.1 > 1 {
            self.heading(&self.lang.case_title(moment.cases));
        }
        Ok(())
    }

    fn turn(&mut self, train: &mut DynTrain, mv: Move, moment: Moment) -> anyhow::Result<()> {
        self.moves += 1;
        ensure!(self.moves <= MOST_MOVES, self.lang.too_many_moves());
        let step = Step::play(train, mv, self.score)?;
        self.picture(&self.lang.move_title(mv, moment.moves), &step.before);
        for line in self.lang.step_lines(step.ends, &step.score).lines() {
            self.text("line", line);
        }
        Ok(())
    }

    fn finish(&mut self, train: &DynTrain, answer: &str) -> anyhow::Result<()> {
        self.picture(&self.lang.final_gears(), &Scene::at_rest(train));
        self.text("title", &format!("{} {answer}", self.lang.answer_label()));
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
