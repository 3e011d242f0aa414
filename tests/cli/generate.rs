use std::fs;
use std::path::Path;
use std::process::Stdio;

use geartrain::format::{Options, Reader};
use geartrain::{DynTrain, Mesh, Move};

use crate::{ends_quietly_on_a_closed_pipe, geartrain, generated, refuses, stdout};

const KINDS: [&str; 6] = [
    "uniform",
    "engaged",
    "runs",
    "one-way",
    "back-and-forth",
    "degenerate",
];

fn first_case(text: &str, teeth: usize, mesh: Mesh) -> (DynTrain, Vec<Move>) {
    let options = Options::default()
        .format(geartrain::format::Format::Boj15662)
        .teeth(teeth);
    let mut reader = Reader::new(text.as_bytes(), options).unwrap();
    let case = reader.next_case().unwrap().unwrap();
    (
        DynTrain::new(case.gears(), mesh).unwrap(),
        case.moves().map(Result::unwrap).collect(),
    )
}

fn of_kind(kind: &str, seed: u64) -> (DynTrain, Vec<Move>) {
    first_case(
        &generated(&format!("--format boj15662 --kind {kind} --seed {seed}")),
        8,
        Mesh::default(),
    )
}

/// FNV-1a.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

fn files(folder: &Path) -> Vec<(String, String)> {
    let read = |entry: fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(entry.unwrap()))
        .collect();
    files.sort();
    files
}

/// This snapshot is a promise to users: lines may be added to it, but none may change.
#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let mut pinned = generated("--seed 7 --count 3");
    for format in ["boj14891", "boj15662", "swea4013"] {
        for kind in KINDS {
            let flags = format!("--format {format} --kind {kind} --seed 7");
            pinned += &format!("{:016x} {flags}\n", fingerprint(&generated(&flags)));
        }
        let folder = tempfile::tempdir().unwrap();
        geartrain(&format!("gen --format {format} --out"))
            .arg(folder.path())
            .assert()
            .success();
        // Each release's groups have a line of their own, so a new group changes no earlier line.
        let mut rest = files(folder.path());
        let mut parts = Vec::new();
        for group in ["gear-counts", "totals", "drivers", "out-and-back"] {
            if let Some(start) = rest.iter().position(|(name, _)| name.contains(group)) {
                parts.push((rest.split_off(start), format!(", {group}")));
            }
        }
        parts.push((rest, String::new()));
        for (files, group) in parts.into_iter().rev() {
            let suite: String = files.into_iter().flat_map(<[String; 2]>::from).collect();
            pinned += &format!(
                "{:016x} --format {format} --out{group}\n",
                fingerprint(&suite)
            );
        }
    }
    snapbox::assert_data_eq!(pinned, snapbox::file!["../snapshots/seeds.txt"].raw());
}

#[test]
fn the_default_size_is_the_judges_limit_and_the_bytes_are_clean() {
    for (format, lines) in [
        ("boj14891", 105),
        ("boj15662", 2002),
        ("swea4013", 1 + 50 * 25),
    ] {
        let text = generated(&format!("--format {format} --seed 1"));
        assert_eq!(text.lines().count(), lines);
        assert!(
            text.ends_with('\n')
                && !["\r", " \n", "\n ", "  ", "\n\n"]
                    .iter()
                    .any(|bad| text.contains(bad))
        );
        geartrain("").stdin(text).assert().success().stderr_eq("");
    }
}

#[test]
fn without_a_seed_one_is_picked_and_told() {
    let run = geartrain("gen").assert().success();
    let note = String::from_utf8(run.get_output().stderr.clone()).unwrap();
    let text = stdout(run);
    assert_eq!(generated(&note[note.find("--seed").unwrap()..]), text);
    assert_ne!(generated(""), text);
}

#[test]
fn an_engaged_train_turns_whole_on_every_move_at_any_shape() {
    for (teeth, mesh) in [
        (8, Mesh::default()),
        (1, Mesh::new(0, 0)),
        (7, Mesh::new(5, 4)),
        (64, Mesh::new(63, 10)),
    ] {
        let flags = format!(
            "--format boj15662 --kind engaged --gears 30 --teeth {teeth} --mesh {mesh} --seed 2"
        );
        let (mut train, moves) = first_case(&generated(&flags), teeth, mesh);
        assert!(
            moves
                .into_iter()
                .all(|mv| train.turn(mv).unwrap().gears() == (0..=29))
        );
    }
}

#[test]
fn the_other_kinds_are_what_they_say() {
    for seed in 0..5 {
        let (train, moves) = of_kind("runs", seed);
        let mut runs: Vec<_> = moves
            .iter()
            .map(|&mv| train.cascade(mv).unwrap().gears().into_inner())
            .collect();
        runs.sort_unstable();
        runs.dedup();
        assert!((2..=6).contains(&runs.len()), "{runs:?}");

        let (_, moves) = of_kind("one-way", seed);
        assert!(moves.iter().all(|mv| mv.direction == moves[0].direction));
        assert!(moves.chunk_by(PartialEq::eq).any(|run| run.len() >= 333));

        let (_, moves) = of_kind("back-and-forth", seed);
        let reversal =
            |pair: &&[Move]| pair[1] == Move::new(pair[0].driver, pair[0].direction.opposite());
        assert!(moves.windows(2).filter(reversal).count() > 250);

        let mut souths: Vec<_> = of_kind("degenerate", seed)
            .0
            .gears()
            .map(|gear| gear.bits().count_ones())
            .collect();
        souths.sort_unstable();
        souths.dedup();
        assert_eq!(souths, [0, 1, 8]);
    }
}

#[test]
fn what_cannot_exist_is_refused() {
    refuses(
        "gen --kind engaged --gears 1",
        "",
        "cannot exist with fewer than 2 gears",
    );
    refuses(
        "gen --kind runs --gears 2",
        "",
        "cannot exist with fewer than 3 gears",
    );
    refuses("gen --teeth 5", "", "--mesh");
    refuses("gen --cases 5", "", "needs --out");
    refuses("gen --out unused --count 12", "", "cannot be used with");
    refuses(
        "gen --out unused --gears 5000000",
        "",
        "at most 1,000 gears",
    );
}

#[test]
fn it_streams_at_any_size() {
    ends_quietly_on_a_closed_pipe(
        "gen --seed 1 --gears 5000000 --count 4000000000",
        Stdio::null(),
    );
}

#[test]
fn a_suite_has_right_answers_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let write = || {
        geartrain("gen --format swea4013 --cases 3 --out")
            .arg(folder.path())
            .assert()
    };
    write().success();
    let written = files(folder.path());
    for pair in written.chunks(2).rev().step_by(9) {
        assert_eq!(pair[0].0.replace(".in", ".out"), pair[1].0);
        geartrain("")
            .stdin(pair[0].1.as_str())
            .assert()
            .success()
            .stdout_eq(pair[1].1.as_str());
    }

    let (last, others) = written.split_last().unwrap();
    others
        .iter()
        .for_each(|(name, _)| fs::remove_file(folder.path().join(name)).unwrap());
    write()
        .code(2)
        .stderr_eq("error: [..] exists, so nothing was written[..]\n");
    assert_eq!(files(folder.path()), std::slice::from_ref(last));
}

#[test]
#[cfg(unix)]
fn a_suite_that_fails_part_way_does_not_block_the_retry() {
    // The size limit lets the small tests through. It kills, unless its signal is ignored.
    for ignored in ["XFSZ", "USR1"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "trap '' {ignored}; ulimit -c 0; ulimit -f 4; \"$0\" gen --format boj15662 --out ."
        );
        let shell = snapbox::cmd::Command::new("sh").args(["-c", &script, crate::BINARY]);
        shell.current_dir(folder.path()).assert().failure();
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().count(),
            usize::from(ignored != "XFSZ")
        );
        geartrain("gen --format boj15662 --out")
            .arg(folder.path())
            .assert()
            .success();
    }
}

#[test]
fn a_suite_of_another_shape_has_that_shapes_answers() {
    for shape in [
        "--gears 6 --teeth 12 --mesh 3,9",
        "--gears 1 --teeth 1 --mesh 0,0 --score count --format swea4013",
    ] {
        let folder = tempfile::tempdir().unwrap();
        geartrain(&format!("gen {shape} --out"))
            .arg(folder.path())
            .assert()
            .success();
        for pair in files(folder.path()).chunks(2).step_by(37) {
            geartrain(shape)
                .stdin(pair[0].1.as_str())
                .assert()
                .success()
                .stdout_eq(pair[1].1.as_str());
        }
    }
}

#[test]
fn its_notes_are_in_korean_wherever_the_flag_stands() {
    for arguments in ["gen --lang ko", "--lang ko gen", "--lang=ko gen --count 1"] {
        geartrain(arguments)
            .assert()
            .success()
            .stderr_eq("[..]같은 입력을 다시[..]\n");
    }
}
