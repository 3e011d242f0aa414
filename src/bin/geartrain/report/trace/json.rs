//! Writes a trace as JSON Lines, with every gear on every line.

use std::io::{self, Write};

use geartrain::{Cascade, DynTrain, Move, Score};

use super::{Progress, View};

pub struct Json<W> {
    pub out: W,
    pub score: Score,
}

impl<W: Write> Json<W> {
    // Only digits are written, so nothing needs escaping, and a long train streams.
    fn line(
        &mut self,
        train: &DynTrain,
        progress: Progress,
        turn: Option<(Move, Cascade)>,
    ) -> anyhow::Result<()> {
        let score = train.score(self.score)?;
        let out = &mut self.out;
        write!(
            out,
            r#"{{"case":{},"step":{},"#,
            progress.cases.0, progress.moves.0
        )?;
        match turn {
            None => write!(out, r#""move":null,"cascade":null,"#)?,
            Some((play, cascade)) => {
                let (gear, direction) = (play.driver + 1, play.direction.sign());
                write!(out, r#""move":{{"gear":{gear},"direction":{direction}}},"#)?;
                let (first, last) = cascade.gears().into_inner();
                write!(
                    out,
                    r#""cascade":{{"first":{},"last":{}}},"#,
                    first + 1,
                    last + 1
                )?;
            }
        }
        write!(out, r#""gears":["#)?;
        for (index, gear) in train.gears().enumerate() {
            write!(out, r#"{}"{gear}""#, if index == 0 { "" } else { "," })?;
        }
        Ok(writeln!(out, r#"],"score":{score}}}"#)?)
    }
}

impl<W: Write> View for Json<W> {
    fn start(&mut self, train: &DynTrain, progress: Progress) -> anyhow::Result<()> {
        self.line(train, progress, None)
    }

    fn turn(&mut self, train: &mut DynTrain, play: Move, progress: Progress) -> anyhow::Result<()> {
        let cascade = train.turn(play)?;
        self.line(train, progress, Some((play, cascade)))
    }

    fn finish(&mut self, _: &DynTrain, _: &str) -> anyhow::Result<()> {
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
