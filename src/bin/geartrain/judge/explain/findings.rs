//! All that a check can find, as data. Only `report` puts it into words.

use std::path::PathBuf;
use std::time::Duration;

use geartrain::format::Format;
use geartrain::{Direction, Move};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::mistakes::catalogue::Mistake;
use crate::judge::run::languages::sanitizers::Fault;
use crate::judge::run::toolchain::Rejection;
use crate::judge::run::trial::{Trial, Verdict};
use crate::judge::run::warden::CannotConfine;
use crate::problem::Problem;
use crate::problem::site::Host;

pub struct Report {
    /// Nothing is assumed of a program that did not compile, and so could not tell its format.
    pub assumed: Option<Assumed>,
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    /// This is `None` if no fix was looked for.
    pub fix: Option<Fix>,
}

pub enum Fix {
    Found(Fixed),
    NotFound {
        ran_out_of_time: bool,
    },
    /// No edit was run, since this system cannot confine one.
    CannotConfine(CannotConfine),
    /// No edit was run, since the source is past the limits of the search.
    TooLong,
    /// The search itself went wrong.
    Failed(anyhow::Error),
}

/// An edited source that is accepted.
#[derive(Clone)]
pub struct Fixed {
    pub path: PathBuf,
    pub original: Vec<u8>,
    pub edited: Vec<u8>,
    pub tests: usize,
    /// What a sanitizer still finds in the edited source.
    pub note: Option<Note>,
}

/// What the program was judged as.
pub struct Assumed {
    pub problem: Problem,
    pub basis: Basis,
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
}

/// How the format was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Given,
    /// The program answered probes of this format.
    Answers,
    /// The program answered no probe well, but it fails in a way that suggests this format.
    Guess,
    /// The runs told nothing, but the source has the `#` of a case's label.
    Labels,
    Default,
}

pub enum Outcome {
    Accepted {
        tests: usize,
        /// The most that a test took in a process of its own.
        time: Duration,
        memory: Option<u64>,
    },
    Rejected(Rejection),
    Failed(Box<Failure>),
}

pub struct Failure {
    /// How many tests were run, including the one that failed.
    pub tests_run: usize,
    pub time_limit: Duration,
    pub megabytes: u64,
    pub explanation: Explanation,
    pub line: Option<Line>,
    /// A refusal that the program fails by. The explanation then has no finding.
    pub refusal: Option<Refusal>,
    /// The judge's limit on the stack, if the program does not crash with a larger one.
    pub stack_megabytes: Option<u64>,
}

/// Something that confinement kept a program or its compiler from.
#[derive(Clone)]
pub struct Refusal {
    /// A socket or a signal has no path.
    pub path: Option<String>,
    /// The number and the text of the line that asked for it.
    pub line: Option<(usize, String)>,
}

/// The failing trial that a report shows.
#[derive(Clone)]
pub struct Counterexample {
    pub trial: Trial,
    /// Whether shrinking finished within the budget.
    pub is_minimal: bool,
}

impl Counterexample {
    /// Wraps a trial whose test was designed to be as small as it can be.
    pub fn designed(trial: Trial) -> Self {
        let is_minimal = true;
        Self { trial, is_minimal }
    }
}

/// What runs of the program tell of a failure, without its source.
pub struct Explanation {
    pub example: Counterexample,
    /// Whether the program prints the very same each time.
    pub deterministic: bool,
    /// Whether it gives the same answers each time, even if a debug line such as a time changes.
    pub has_steady_answers: bool,
    pub has_debug_lines: bool,
    /// The stages that were not seen to pass, even if they come before the one that fails.
    pub stages_in_doubt: Vec<Stage>,
    /// A crash on one move, if the counterexample is a wrong answer.
    pub crash: Option<Trial>,
    /// There is no finding where the runs tell no stage.
    pub finding: Option<Finding>,
    pub mistake: Option<Mistake>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Accepted { .. } => Verdict::Accepted,
            Outcome::Rejected(_) => Verdict::CompileError,
            Outcome::Failed(failure) => failure.explanation.example.trial.verdict,
        }
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        match &self.outcome {
            Outcome::Failed(failure) => Some(&failure.explanation),
            Outcome::Accepted { .. } | Outcome::Rejected(_) => None,
        }
    }
}

impl Failure {
    pub fn line_number(&self) -> Option<usize> {
        let refused = self.refusal.as_ref().and_then(|it| it.line.as_ref());
        refused
            .map(|line| line.0)
            .or(self.line.as_ref().map(|line| line.number))
    }
}

impl Explanation {
    pub fn stage(&self) -> Option<Stage> {
        self.finding.as_ref()?.stage()
    }

    /// The stages before the one that fails, leaving out any that was not seen to pass.
    pub fn stages_passed(&self) -> impl Iterator<Item = Stage> {
        let problem = self.example.trial.test.problem;
        let applies = move |stage: &Stage| match stage {
            Stage::Contact => problem.gears > 1,
            Stage::Cascade => problem.gears > 2,
            Stage::Cases => problem.site.cases > 1,
            Stage::Output | Stage::Score | Stage::Turn | Stage::Sequence | Stage::Size => true,
        };
        let earlier = Stage::iter().take_while(|&stage| Some(stage) < self.stage());
        earlier
            .filter(applies)
            .filter(|it| !self.stages_in_doubt.contains(it))
    }
}

/// The stages are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Output,
    Score,
    Turn,
    Contact,
    Cascade,
    Sequence,
    Cases,
    Size,
}

impl Stage {
    /// The stage of a wrong gear that is this far from the driver.
    pub fn at(distance: usize) -> Self {
        [Self::Turn, Self::Contact, Self::Cascade][distance.min(2)]
    }
}

/// A fact about runs of the program, of which the reported trial is an example.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Output(OutputFault),
    /// The layout is wrong on this input, and right on others.
    OutputAtTimes(OutputFault),
    Score(Scoring),
    /// No answer is in the range of a score, and no move changes one.
    OtherPuzzle,
    WrongGear(WrongGear),
    /// Between solid neighbours, the driver first has a wrong pole on top after so many `times` this move.
    ToothOutOfOrder {
        mv: Move,
        times: usize,
    },
    /// The program crashes in the same way when there is no move at all.
    NoMove,
    /// One move fails, with no wrong gear to show for it.
    OneMove(Circumstances),
    /// `each_is_right` tells that each of its moves was seen to give the right score alone.
    Sequence {
        each_is_right: bool,
    },
    /// Each case of the test passes alone.
    Cases,
    /// The shorter trains that were tried are right.
    Size,
}

impl Finding {
    pub fn is_of_the_output(&self) -> bool {
        matches!(self, Self::Output(_) | Self::OutputAtTimes(_))
    }

    pub fn stage(&self) -> Option<Stage> {
        Some(match self {
            Self::Output(_) => Stage::Output,
            Self::Score(_) => Stage::Score,
            Self::WrongGear(wrong) => wrong.stage,
            Self::ToothOutOfOrder { .. } => Stage::Turn,
            Self::OutputAtTimes(_) | Self::OtherPuzzle | Self::NoMove | Self::OneMove(_) => {
                return None;
            }
            Self::Sequence { .. } => Stage::Sequence,
            Self::Cases => Stage::Cases,
            Self::Size => Stage::Size,
        })
    }
}

/// Why an output is not in the judge's layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputFault {
    Nothing,
    DebugLines,
    /// Several lines are numbers, and none is always the score.
    ManyNumbers,
    BlankLines,
    LabelsFromZero,
    NoNewline,
    NoLabels,
    MissingCase(usize),
    /// The answer is right, but other text stands before it on its line.
    Prompt,
    /// No line is an answer and nothing else.
    Spelling,
}

/// What a program prints for gears that are all north or all south.
#[derive(Debug, PartialEq)]
pub enum Scoring {
    Constant(String),
    North,
    /// What each south gear adds, from the left.
    Weights(Vec<u128>),
    /// The wrong answer depends on the move, which changes no such gear.
    ChangesWithMove,
    Other,
}

#[derive(Debug, PartialEq)]
pub struct WrongGear {
    pub stage: Stage,
    pub index: usize,
    /// What each gear did on the reported input, if the runs agree on that.
    pub observed: Option<Vec<Observed>>,
    /// There are none if the program is right in every situation on other teeth.
    pub circumstances: Option<Circumstances>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observed {
    Turn(Option<Direction>),
    /// No tooth near the top came to the top.
    Other,
}

/// What holds of every single move that was seen to fail.
#[derive(Debug, PartialEq)]
pub struct Circumstances {
    pub driver: Option<usize>,
    pub direction: Option<Direction>,
    /// At least this many gears should follow the driver, on its left and on its right.
    pub fewest_followers: [usize; 2],
    /// How the first gear and the last take part, if they always do.
    pub first_gear: Option<Part>,
    pub last_gear: Option<Part>,
}

/// The part that a gear should play in a cascade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Follows,
    DrivesOrFollows,
}

/// The place in the source where a run goes wrong.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub event: Event,
}

#[derive(Clone)]
pub enum Event {
    /// The message is the runtime's own, such as the name of an exception.
    Crash {
        message: Option<String>,
    },
    Sanitizer(Fault),
}

#[derive(Clone)]
pub enum Note {
    DebugLines,
    ReadsFile(PathBuf),
    WritesFile(PathBuf),
    AbsolutePath {
        path: String,
        line: usize,
    },
    MissingFile,
    Refused(Refusal),
    /// The source imports this file, which is not its student's own.
    OutOfReach(PathBuf),
    /// A confined script could not import a module that is not beside it either.
    NoPackages,
    OtherFormat(Format),
    /// The answer is right, and the exit code is not 0.
    ExitCode {
        is_value_of_main: bool,
    },
    /// The answer is right, and then the program crashes for want of more input.
    ReadsPastTheEnd,
    /// The stack overflowed, on a test with a cascade of this many gears and this many moves.
    Recursion {
        cascade: usize,
        moves: usize,
    },
    /// CPython's recursion ran out on a long cascade, where PyPy's may not. This is the source's path.
    DeeperInPyPy(PathBuf),
    /// Every answer is right, but a sanitizer stopped the program here.
    PassesByLuck(Line),
    /// The slowest test took over half of this time limit.
    NearTheTimeLimit(Duration),
    /// Besides giving a wrong answer, the program crashes on one move, on a train of this many gears.
    AlsoCrashes {
        mv: Move,
        gears: usize,
        line: Option<Line>,
    },
    NotLinked,
    /// The source calls the first of these functions, which only Visual Studio has. The second is standard.
    OnlyInVisualStudio(&'static str, &'static str),
    /// The compiler is clang, and it refuses something that the judge's GCC takes.
    GccTakesIt,
    NotUtf8,
    /// The Java source has a package, or its class has not the name that this judge wants.
    Misnamed(&'static Host),
    RefusedBySwea(&'static str),
    IgnoredText {
        path: PathBuf,
        line: u64,
    },
    OutsideLimits(PathBuf),
}
