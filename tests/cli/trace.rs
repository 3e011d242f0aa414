use std::fs;

use serde_json::{Value, json};
use snapbox::file;

use crate::{
    EXAMPLE, ends_quietly_on_a_closed_pipe, geartrain, generated, refuses, stdout,
    with_generated_stream,
};

fn trace(flags: &str, input: &str) -> String {
    stdout(
        geartrain(&format!("trace {flags}"))
            .stdin(input)
            .assert()
            .success(),
    )
}

fn json_lines(flags: &str, input: &str) -> Vec<Value> {
    let lines = trace(&format!("--json {flags}"), input);
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_standard_puzzle_is_drawn_as_rings() {
    snapbox::assert_data_eq!(trace("", EXAMPLE), file!["../snapshots/rings.txt"].raw());
}

#[test]
fn another_shape_is_drawn_as_rows() {
    let shape = "--gears 4 --teeth 12 --mesh 3,8";
    let input = generated(&format!("{shape} --count 1 --seed 3"));
    snapbox::assert_data_eq!(trace(shape, &input), file!["../snapshots/rows.txt"].raw());
}

#[test]
fn a_long_train_shows_the_driver_and_the_ends_and_says_what_is_left_out() {
    let input = generated("--format boj15662 --kind runs --count 1 --seed 3");
    snapbox::assert_data_eq!(trace("", &input), file!["../snapshots/long.txt"].raw());
}

#[test]
fn one_case_and_some_moves_can_be_picked() {
    let input = generated("--format swea4013 --seed 1");
    snapbox::assert_data_eq!(
        trace("--case 7 --moves 19..", &input),
        file!["../snapshots/picked.txt"].raw()
    );
    refuses("trace --case 51", &input, "past the last case, which is 50");
    refuses("trace --moves 3", EXAMPLE, "past the last move, which is 2");
    for moves in ["0..1", "2..1", "a"] {
        refuses(&format!("trace --moves {moves}"), EXAMPLE, "such as 3..5");
    }
}

#[test]
fn rings_fit_eighty_columns() {
    for flags in ["", "--format boj15662 --gears 7 --count 50"] {
        let text = trace("", &generated(&format!("{flags} --seed 1")));
        assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80));
    }
}

#[test]
fn colour_is_used_only_when_wanted() {
    let forced = || {
        geartrain("trace")
            .stdin(EXAMPLE)
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
    };
    assert!(stdout(forced().assert()).contains('\x1B'));
    assert_eq!(
        stdout(forced().env("NO_COLOR", "1").assert()),
        trace("", EXAMPLE)
    );
}

#[test]
fn json_gives_the_start_and_the_state_after_each_move() {
    let lines = json_lines("", EXAMPLE);
    assert_eq!(lines.len(), 3);
    let gears: Vec<_> = EXAMPLE.lines().take(4).collect();
    assert_eq!(
        lines[0],
        json!({"case": 1, "step": 0, "move": null, "cascade": null, "gears": gears, "score": 10})
    );
    assert_eq!(
        lines[1],
        json!({
            "case": 1, "step": 1, "move": {"gear": 2, "direction": 1}, "cascade": {"first": 1, "last": 3},
            "gears": ["11001000", "11101000", "01110100", "10010111"], "score": 11,
        })
    );
}

#[test]
fn json_of_some_moves_starts_from_the_state_before_them() {
    let input = generated("--seed 1");
    let (all, some) = (json_lines("", &input), json_lines("--moves 40..42", &input));
    assert_eq!(
        (&some[0]["step"], &some[0]["gears"]),
        (&all[39]["step"], &all[39]["gears"])
    );
    assert_eq!(some[1..], all[40..=42]);
}

#[test]
fn text_and_json_stream_from_an_endless_input() {
    for arguments in ["trace", "trace --json"] {
        with_generated_stream("--seed 1 --count 4000000000", |input| {
            ends_quietly_on_a_closed_pipe(arguments, input)
        });
    }
}

#[test]
fn the_picture_in_the_readme_is_what_the_command_makes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("그림 1.svg");
    geartrain("trace --moves 1 --svg")
        .arg(&path)
        .stdin(EXAMPLE)
        .assert()
        .success()
        .stdout_eq("");
    snapbox::assert_data_eq!(
        fs::read_to_string(path).unwrap(),
        file!["../../docs/trace.svg": Text].raw()
    );
}

#[test]
fn a_picture_keeps_what_its_file_held_and_a_failure_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let draw = |name: &str, input: &str| {
        let command = geartrain("trace --svg").arg(name);
        command.current_dir(folder.path()).stdin(input).assert()
    };
    let too_long = generated("--seed 1 --count 101");
    for (name, input, message) in [
        ("a.svg", &*too_long, "error: [..]--moves[..]\n"),
        ("a.svg", &format!("{EXAMPLE}1 1\n"), "error: line 8[..]\n"),
        ("input.txt", EXAMPLE, "error: [..]is not an .svg file[..]\n"),
    ] {
        fs::write(folder.path().join(name), "mine").unwrap();
        draw(name, input).code(2).stderr_eq(message);
        assert_eq!(read(name), "mine");
    }

    draw("a.svg", EXAMPLE)
        .success()
        .stderr_eq("note: kept the earlier contents as \"a.old-1.svg\"\n");
    let first = read("a.svg");
    draw("a.svg", EXAMPLE).success().stderr_eq("");
    draw("a.svg", &generated("--seed 1 --count 100")).success();
    assert_eq!([read("a.old-1.svg"), read("a.old-2.svg")], ["mine", &first]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_picture_holds_a_hundred_moves_in_any_cases_and_its_dividers_span_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let input = generated("--format swea4013 --gears 6 --count 2 --seed 1");
    let command = geartrain("trace --format swea4013 --gears 6 --svg").arg(&path);
    command.stdin(input).assert().success();
    let page = fs::read_to_string(path).unwrap();
    let width: u32 = page.split('"').nth(3).unwrap().parse().unwrap();
    assert!(width > 1000);
    assert_eq!(page.matches(&format!("H{}", width - 24)).count(), 50 * 4);
}

#[test]
fn gears_too_wide_for_one_line_are_still_shown_after_the_move() {
    let shape = "--gears 6 --teeth 30";
    let input = generated(&format!("{shape} --count 1 --seed 3"));
    let state = stdout(
        geartrain(&format!("--state {shape}"))
            .stdin(&*input)
            .assert(),
    );
    let text = trace(shape, &input);
    let after = &text[text.find("after ").unwrap() + 5..text.find("score").unwrap()];
    assert!(after.split_whitespace().eq(state.lines()));
}
