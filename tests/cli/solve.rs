use crate::{EXAMPLE, ends_quietly_on_a_closed_pipe, geartrain, refuses, with_generated_stream};

const SWEA_CASE: &str =
    "1\n0 1 1 0 0 1 0 0\n1 1 0 1 0 0 0 1\n0 0 1 1 1 0 1 0\n1 0 0 1 0 1 1 1\n2 1\n";

#[track_caller]
fn prints(arguments: &str, input: &str, expected: &str) {
    geartrain(arguments)
        .stdin(input)
        .assert()
        .success()
        .stdout_eq(expected)
        .stderr_eq("");
}

#[test]
fn a_file_or_standard_input_is_solved_with_or_without_the_subcommand() {
    for arguments in ["tests/inputs/example.txt", "solve tests/inputs/example.txt"] {
        prints(arguments, "", "3\n");
    }
    for arguments in ["", "-", "solve", "solve - --format codetree"] {
        prints(arguments, EXAMPLE, "3\n");
    }
}

#[test]
fn each_format_has_its_own_score_unless_another_is_asked_for() {
    prints("", &format!("4\n{EXAMPLE}"), "2\n");
    prints("--score weighted", &format!("4\n{EXAMPLE}"), "3\n");
    prints("--score count", EXAMPLE, "2\n");
    prints("", &format!("2\n{SWEA_CASE}{SWEA_CASE}"), "#1 11\n#2 11\n");
}

#[test]
fn the_final_gears_can_be_printed() {
    prints(
        "--state",
        EXAMPLE,
        "11001000\n11101000\n01110100\n00101111\n",
    );
    prints(
        "--state",
        &format!("1\n{SWEA_CASE}"),
        "#1\n11001000\n11101000\n01110100\n10010111\n",
    );
}

#[test]
fn other_shapes_and_meshes_are_solved() {
    prints(
        "--gears 2 --teeth 3 --mesh 1,2 --state",
        "010 110 1 1 1",
        "001\n101\n",
    );
    prints(
        "--gears 2 --teeth 3 --mesh 1,1 --state",
        "010 110 1 1 1",
        "001\n110\n",
    );
    prints(
        "--mesh 0,0 --state",
        EXAMPLE,
        "11001000\n11010001\n00111010\n10010111\n",
    );
}

#[test]
fn text_after_the_puzzle_gets_a_warning() {
    let run = geartrain("")
        .stdin(format!("{EXAMPLE}\noutput\n3\n"))
        .assert()
        .success();
    run.stdout_eq("3\n")
        .stderr_eq("warning: ignored the text after the puzzle, from line 9\n");
}

#[test]
fn a_short_swea_file_gives_its_answers_and_then_the_error() {
    let run = geartrain("")
        .stdin(format!("10\n{SWEA_CASE}"))
        .assert()
        .code(2);
    run.stdout_eq("#1 11\n")
        .stderr_eq("error: line 8, column 1: [..] (case 2 of 10)\n");
}

#[test]
fn a_refusal_names_the_flag_that_would_help() {
    refuses("", &EXAMPLE[9..], "pass --gears N");
    refuses("", "011001001010\n110100011100\n", "pass --teeth 12");
    refuses(
        "",
        &format!("5\n{EXAMPLE}"),
        "read as boj15662; if it is not, pass --format",
    );
    refuses("--teeth 4", "", "such as --mesh 1,3");
    refuses(
        "--gears 129",
        &("11111111\n".repeat(129) + "9"),
        "pass --score count",
    );
    refuses(
        "",
        &format!("{EXAMPLE}1 1\n"),
        "line 8, column 1: expected no further move",
    );
}

#[test]
fn bad_usage_is_refused() {
    for flags in [
        "--gears 0",
        "--gears 5000001",
        "--teeth 65",
        "--mesh 2",
        "--format boj1",
    ] {
        refuses(flags, EXAMPLE, "invalid value");
    }
    refuses("no-such-file", "", "cannot open \"no-such-file\"");
    refuses("tests", "", "\"tests\"");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    with_generated_stream("--seed 1 --format boj15662 --gears 200000", |input| {
        ends_quietly_on_a_closed_pipe("--state", input);
    });
}

#[test]
fn help_version_and_completions_are_printed() {
    geartrain("--help")
        .assert()
        .success()
        .stdout_eq("...\nExamples:\n...");
    geartrain("--version").assert().success().stdout_eq(concat!(
        "geartrain ",
        env!("CARGO_PKG_VERSION"),
        "\n"
    ));
    geartrain("completions bash")
        .assert()
        .success()
        .stdout_eq("...\n[..]--input-file[..]\n...");
}

#[test]
fn a_solution_in_place_of_an_input_is_pointed_to_check() {
    let help = r#"run: geartrain check "tests/programs/right.py""#;
    for command in ["", "solve", "trace", "judge"] {
        refuses(&format!("{command} tests/programs/right.py"), "", help);
    }
    refuses("chek main.py", "", "a similar subcommand exists: 'check'");
    refuses("trace.txt", "", "cannot open");
}

#[test]
fn a_first_gear_that_lacks_a_tooth_is_not_taken_for_a_gear_count() {
    let input = "1010111\n01111101\n11001110\n00000010\n1\n3 -1\n";
    refuses(
        "",
        input,
        "line 1, column 1: expected gear 1 of 4, with 8 teeth, found \"1010111\" with 7",
    );
    refuses("--format boj15662", input, "gear 4 of 1010111");
}

#[test]
fn solve_speaks_korean_too() {
    let run = geartrain("solve --lang ko")
        .stdin(format!("{EXAMPLE}예제 출력"))
        .assert();
    run.success()
        .stdout_eq("3\n")
        .stderr_eq("경고: 8번째 줄부터는 [..]\n");
}

#[test]
#[cfg(unix)]
fn what_is_pasted_after_a_puzzle_is_not_left_to_the_shell() {
    use std::io::{BufRead, Write};

    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = std::fs::File::from(terminal.master);
    write!(keyboard, "{EXAMPLE}예제 출력 1\n3\n").unwrap();
    let mut command = std::process::Command::new(crate::BINARY);
    let output = command
        .stdin(terminal.slave.try_clone().unwrap())
        .output()
        .unwrap();
    assert_eq!(output.stdout, b"3\n");

    writeln!(keyboard, "typed later").unwrap();
    let mut shell = std::io::BufReader::new(std::fs::File::from(terminal.slave)).lines();
    assert_eq!(shell.next().unwrap().unwrap(), "typed later");
}
