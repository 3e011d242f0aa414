//! The sentences that say why a solution fails, which the text, the JSON and a class's rows share.

use super::excerpt::{quoted, shortened};
use super::words::Condition;
use crate::judge::explain::findings::{
    Circumstances, Failure, Finding, OutputFault, Stage, WrongGear,
};
use crate::judge::run::{Ending, languages};
use crate::output::lang::Lang;
use crate::problem::Test;
use crate::problem::design::{cascade_of, comes_to_top};

/// The sharpest statement of why it fails.
pub fn headline(failure: &Failure, lang: Lang) -> String {
    cause(failure, lang).swap_remove(0)
}

/// All that is known of why it fails, the sharpest statement first.
pub fn cause(failure: &Failure, lang: Lang) -> Vec<String> {
    if let Some(refusal) = &failure.refusal {
        return lang.refusal(refusal).lines().map(String::from).collect();
    } else if let Some(megabytes) = failure.stack_megabytes {
        return vec![lang.out_of_stack(megabytes)];
    }
    let explanation = &failure.explanation;
    let trial = &explanation.example.trial;
    let mut lines = Vec::new();
    if let Some(mistake) = explanation.mistake {
        let symptom = lang.symptom(mistake, &trial.test.problem);
        lines.push(lang.named_mistake(mistake.into(), &symptom));
        lines.push(lang.remedy(mistake, &trial.test.problem));
    }
    if let Some(line) = &failure.line {
        lines.extend([lang.line(line), quoted(line.number, &line.text)]);
    }
    match &trial.run.ending {
        Ending::Clean => {}
        Ending::Failed { .. } if failure.line.is_some() => {}
        Ending::Failed { status, kind } => {
            let message = languages::crash_message(&trial.run.stderr);
            lines.extend(message.map(|message| lang.crash_message(&shortened(&message))));
            lines.push(lang.crash(*kind, status));
        }
        Ending::OutOfTime => lines.push(lang.out_of_time(failure.time_limit)),
        Ending::OutOfMemory => lines.push(lang.out_of_memory(failure.megabytes)),
        Ending::UsedUp(resource) => lines.push(lang.used_up(*resource)),
        Ending::TooMuchOutput => lines.push(lang.flooded()),
    }
    if let Some(finding) = &explanation.finding {
        lines.extend(of_finding(finding, &trial.test, lang).into_iter().flatten());
    }
    if !explanation.deterministic {
        lines.push(lang.non_deterministic());
    }
    if lines.is_empty() {
        lines.extend([lang.untold(), lang.compare_with_trace()]);
    }
    lines
}

/// What was found on this example, and anything that narrows it.
fn of_finding(finding: &Finding, test: &Test, lang: Lang) -> [Option<String>; 2] {
    let case = &test.cases[0];
    let site = test.problem.site;
    let (found, narrowed) = match finding {
        Finding::Output(layout) => {
            let is_layout = *layout != OutputFault::DebugLines;
            (
                lang.layout(*layout),
                is_layout.then(|| lang.right_layout(site.labels_cases)),
            )
        }
        Finding::OutputAtTimes(layout) => {
            (lang.layout(*layout), Some(lang.right_on_other_inputs()))
        }
        Finding::Score(scoring) => (lang.scoring(scoring, test.problem.score), None),
        Finding::WrongGear(WrongGear {
            stage,
            index,
            observed,
            circumstances,
        }) => {
            let turn = cascade_of(case).direction_of(*index);
            let driver = case.moves()[0].driver;
            let does = lang.does(observed.as_ref().map(|all| all[*index]), turn.is_some());
            let found =
                lang.wrong_gear(index + 1, *stage == Stage::Turn, &lang.should(turn), &does);
            // That the gears up to the wrong one should turn has just been said.
            let said = [driver.saturating_sub(*index), index.saturating_sub(driver)];
            let said = said.map(|followers| followers * usize::from(turn.is_some()));
            let narrowed = circumstances
                .as_ref()
                .map(|circumstances| wrong_when(circumstances, said, lang));
            (
                found,
                narrowed.unwrap_or_else(|| Some(lang.depends_on_teeth())),
            )
        }
        Finding::OtherPuzzle => (lang.other_puzzle(), None),
        &Finding::ToothOutOfOrder { mv, times } => {
            let teeth = test.problem.teeth;
            let tooth = comes_to_top(Some(mv.direction), teeth) * times % teeth;
            (
                lang.out_of_order(mv.direction),
                Some(lang.first_out_of_order(mv.driver + 1, times, tooth)),
            )
        }
        Finding::NoMove => (lang.crashes_with_no_move(), None),
        Finding::OneMove(circumstances) => (
            lang.one_move_is_enough(),
            wrong_when(circumstances, [0, 0], lang),
        ),
        Finding::Sequence { each_is_right } => {
            (lang.sequence(case.moves().len(), *each_is_right), None)
        }
        Finding::Cases => (lang.each_case_is_right(), None),
        Finding::Size => (lang.wrong_with_gears(case.gears().len()), None),
    };
    [Some(found), narrowed]
}

/// Returns `None` if the failures share no more than the followers that are `said` on each side.
fn wrong_when(circumstances: &Circumstances, said: [usize; 2], lang: Lang) -> Option<String> {
    let mut conditions = Vec::from_iter(circumstances.driver.map(Condition::Driver));
    conditions.extend(circumstances.direction.map(Condition::Direction));
    if circumstances.fewest_followers == [1, 1] {
        conditions.push(Condition::BothNeighbours);
    } else {
        let sides = (0..2)
            .zip(circumstances.fewest_followers)
            .filter(|&(side, fewest)| fewest > said[side]);
        conditions.extend(sides.map(|(side, fewest)| Condition::Followers { side, fewest }));
    }
    if circumstances.driver.is_none() {
        conditions.extend(circumstances.first_gear.map(Condition::FirstGear));
        conditions.extend(circumstances.last_gear.map(Condition::LastGear));
    }
    (!conditions.is_empty()).then(|| lang.wrong_when(&conditions))
}
