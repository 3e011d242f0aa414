//! Runs each `$ geartrain` line in the documents' `console` blocks. A line `...` skips output.

use std::fs;

use crate::geartrain;

/// The exit code that the manual promises for this output.
fn exit_code(output: &str) -> i32 {
    match output.split([' ', '\n']).next().unwrap() {
        "error:" => 2,
        "WA" | "RE" | "TLE" | "MLE" | "OLE" | "CE" => 1,
        _ => 0,
    }
}

#[test]
fn the_documents_show_what_the_commands_print() {
    assert!(run_examples(|arguments| !arguments.contains(".py")) >= 8);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn the_documents_show_what_is_said_of_a_program_in_python() {
    assert!(run_examples(|arguments| arguments.contains(".py")) >= 2);
}

/// Returns how many examples were picked.
fn run_examples(is_picked: fn(&str) -> bool) -> usize {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut examples = 0;
    for page in pages.chain(["README.md".into()]) {
        for block in fs::read_to_string(page)
            .unwrap()
            .split("```console\n")
            .skip(1)
        {
            for example in block
                .split("```")
                .next()
                .unwrap()
                .split("$ geartrain")
                .skip(1)
            {
                let (arguments, expected) = example.split_once('\n').unwrap();
                let (arguments, input) = arguments.split_once(" <<< ").unwrap_or((arguments, ""));
                if !is_picked(arguments) || (arguments.contains(".rs") && crate::lacks("rustc")) {
                    continue;
                }
                let command = geartrain(arguments).stdin(input.trim_matches('"'));
                let run = command.stderr_to_stdout().assert();
                run.code(exit_code(expected)).stdout_eq(expected);
                examples += 1;
            }
        }
    }
    examples
}
