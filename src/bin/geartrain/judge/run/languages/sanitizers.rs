//! Asks GCC or clang for the address and undefined-behaviour sanitizers, and reads what they say.

pub(super) const FLAGS: &str = "-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
                                -D_GLIBCXX_ASSERTIONS";
pub(super) const OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1",
    ),
    // A fault within a library's header is traced to the user's line by the list of calls.
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// What a sanitizer stopped a program for.
pub struct Alarm<'a> {
    pub fault: Fault,
    /// The part of the message that lists the calls which led there.
    pub calls: &'a str,
}

#[derive(Clone, PartialEq)]
pub enum Fault {
    Index {
        index: String,
        length: String,
    },
    OutOfBounds,
    BadAddress,
    DivisionByZero,
    StackOverflow,
    /// The program stopped itself, as it does on an exception that nothing catches.
    Abort,
    /// A container of the standard library was used when this was false.
    FailedCondition(String),
    /// Any other fault, in the sanitizer's own words.
    Other(String),
}

pub fn alarm(stderr: &str) -> Option<Alarm<'_>> {
    if let Some((before, report)) = stderr.split_once(": runtime error: ") {
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let calls = &stderr[line_start..];
        let what = report.lines().next()?;
        let fault = match what {
            _ if what.contains("insufficient space") => Fault::OutOfBounds,
            "division by zero" => Fault::DivisionByZero,
            _ => bad_index(what).unwrap_or_else(|| Fault::Other(what.into())),
        };
        return Some(Alarm { fault, calls });
    }
    let (before, report) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let assertion = before
        .split_once("Assertion '")
        .and_then(|(_, rest)| rest.split_once("' failed"));
    let fault = match (assertion, report.split_whitespace().next()?) {
        (Some((condition, _)), _) if condition.contains('<') && condition.contains("size") => {
            Fault::OutOfBounds
        }
        (Some((condition, _)), _) => Fault::FailedCondition(condition.into()),
        (None, "ABRT" | "ILL") => Fault::Abort,
        (None, "SEGV") => Fault::BadAddress,
        (None, "FPE") => Fault::DivisionByZero,
        (None, "stack-overflow") => Fault::StackOverflow,
        (None, kind) if kind.contains("-buffer-") => Fault::OutOfBounds,
        (None, kind) => Fault::Other(kind.into()),
    };
    // The later lists of calls say where the memory came from.
    let calls = report.split("\n\n").next()?;
    Some(Alarm { fault, calls })
}

fn bad_index(what: &str) -> Option<Fault> {
    let (index, array) = what
        .strip_prefix("index ")?
        .split_once(" out of bounds for type ")?;
    let length = array
        .split(['[', ']'])
        .nth(1)
        .filter(|it| it.parse::<u64>().is_ok());
    Some(length.map_or(Fault::OutOfBounds, |length| Fault::Index {
        index: index.into(),
        length: length.into(),
    }))
}
