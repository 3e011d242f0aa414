//! What is said of a problem.

use geartrain::Score;

use super::Problem;
use crate::output::lang::{Lang, messages};

messages! { lang;
    shape(problem: &Problem) {
        "Not the judge's own shape: {gears} of {teeth} teeth, mesh {mesh}, {score} score."
        / "원래 문제와 다른 조건: {gears}, 톱니 {teeth}개, 맞닿는 톱니 {mesh}, 점수는 {score}."
        where gears = lang.gear_count(problem.fewest_gears, problem.gears), teeth = problem.teeth,
            mesh = problem.mesh, score = lang.score(problem.score)
    }
    gear_count(fewest: usize, most: usize) match fewest {
        _ if fewest == most => "{most} gears" / "톱니바퀴 {most}개";
        _ => "up to {most} gears" / "톱니바퀴 최대 {most}개";
    }
    score(score: Score) match score {
        Score::Weighted => "weighted" / "1, 2, 4, …점의 합";
        _ => "count" / "S극의 개수";
    }
}
