//! Writes a trace as JSON Lines, with every gear on every line.

use std::io::{self, Write};

use geartrain::{Cascade, DynTrain, Move, Score};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Moment, View};

pub struct Json<W> {
    pub out: W,
    pub score: Score,
}

#[derive(Serialize)]
struct Line<'t> {
    case: u64,
    step: u64,
    r#move: Option<Value>,
    cascade: Option<Value>,
    #[serde(serialize_with = "one_by_one")]
    gears: &'t DynTrain,
    score: u128,
}

/// Writes the gears one at a time, so that a long train is never held as text.
fn one_by_one<S: Serializer>(train: &DynTrain, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(train.gears().map(|gear| gear.to_string()))
}

impl<W: Write> Json<W> {
    fn line(
        &mut self,
        train: &DynTrain,
        moment: Moment,
        turn: Option<(Move, Cascade)>,
    ) -> anyhow::Result<()> {
        let ends = turn.map(|(_, cascade)| cascade.gears().into_inner());
        let line = Line {
            case: moment.cases.0,
            step: moment.moves.0,
            r#move: turn
                .map(|(mv, _)| json!({"gear": mv.driver + 1, "direction": mv.direction.sign()})),
            cascade: ends.map(|(first, last)| json!({"first": first + 1, "last": last + 1})),
            gears: train,
            score: train.score(self.score)?,
        };
        serde_json::to_writer(&mut self.out, &line).map_err(io::Error::from)?;
        Ok(writeln!(self.out)?)
    }
}

impl<W: Write> View for Json<W> {
    fn start(&mut self, train: &DynTrain, moment: Moment) -> anyhow::Result<()> {
        self.line(train, moment, None)
    }

    fn turn(&mut self, train: &mut DynTrain, mv: Move, moment: Moment) -> anyhow::Result<()> {
        let cascade = train.turn(mv)?;
        self.line(train, moment, Some((mv, cascade)))
    }

    fn finish(&mut self, _: &DynTrain, _: &str) -> anyhow::Result<()> {
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
