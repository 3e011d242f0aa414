//! What is said of a problem.

use std::path::Path;

use geartrain::format::Format;
use geartrain::{Mesh, Score};

use super::Problem;
use crate::output::lang::{Lang, messages};

messages! { lang;
    shape(problem: &Problem) {
        "Not the judge's own shape: {gears} of {teeth} teeth, mesh {mesh}, {score} score."
        / "원래 문제와 다른 조건: {gears}, 톱니 {teeth}개, 맞닿는 톱니 {mesh}, 점수는 {score}."
        where gears = lang.gear_count(problem.fewest_gears, problem.gears), teeth = problem.teeth,
            mesh = problem.mesh, score = lang.score(problem.score)
    }
    too_long_for_a_suite(gears: usize) {
        "a suite has at most 1,000 gears, not {gears}"
        / "테스트의 톱니바퀴는 1,000개까지만 되는데, {gears}개를 지정했습니다."
    }
    other_format(found: Format, judged_as: Format) {
        "this is a {found} input, but the solution is checked as {judged_as}"
        / "{found} 형식의 입력인데, 풀이는 {judged_as} 형식으로 채점합니다."
    }
    wrong_saved_answer(path: &Path, mesh: Mesh, answer: &str) {
        "{path:?} is wrong: with the mesh {mesh} the answer is {answer:?}"
        / "{path:?} 파일의 답이 틀렸습니다. 맞닿는 톱니가 {mesh}번일 때 정답은 {answer:?}입니다."
    }
    cannot_write_tests(folder: &Path) {
        "cannot write in {folder:?}, so nothing was written" / "{folder:?} 폴더에 쓸 수 없어 아무것도 저장하지 않았습니다"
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
