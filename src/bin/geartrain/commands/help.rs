//! Help and usage errors in Korean. clap has words of its own for those, and only in English.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::output::error::Worded;
use crate::output::lang::Lang;
use crate::output::terminal;

/// A flag's help has its Korean beside it, so that neither can be missing.
pub fn either(english: &'static str, korean: &'static str) -> &'static str {
    match Lang::of_the_user() {
        Lang::English => english,
        Lang::Korean => korean,
    }
}

/// Replaces each of clap's own words in the help of the command and of its subcommands.
pub fn in_korean(root: Command) -> Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version);
    let root = root
        .disable_help_subcommand(true)
        .disable_version_flag(true)
        .subcommand_help_heading("명령")
        .mut_subcommands(|command| {
            let usage = usage(&format!("geartrain {}", command.get_name()), &command);
            reworded(command, usage)
        });
    let usage = usage("geartrain", &root) + "\n        geartrain <명령>";
    reworded(root.arg(version.help("버전을 출력합니다")), usage)
}

fn usage(name: &str, command: &Command) -> String {
    let mut usage = format!("{name} [옵션]");
    for argument in command.get_positionals() {
        let dashes = if argument.is_last_set() { "-- " } else { "" };
        let names = argument.get_value_names().unwrap_or_default();
        usage += &format!(" [{dashes}{}]", names.join(" "));
    }
    usage
}

fn reworded(command: Command, usage: String) -> Command {
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help);
    command
        .disable_help_flag(true)
        .arg(help.help("도움말을 출력합니다"))
        .override_usage(usage)
        .help_template("{about-with-newline}\n사용법: {usage}\n\n{all-args}{after-help}")
        .mut_args(with_korean_remarks)
}

fn with_korean_remarks(mut argument: Arg) -> Arg {
    if argument.is_positional() {
        // Under a heading of ours, clap would sort these by name.
        let place = usize::from(argument.is_last_set());
        argument = argument.display_order(place);
    }
    let heading = if argument.is_positional() {
        "인자"
    } else {
        "옵션"
    };
    if !argument.get_action().takes_values() {
        return argument.help_heading(heading);
    }
    let mut help = argument
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    if let [default] = argument.get_default_values() {
        help += &format!(" [기본값: {}]", default.display());
    }
    let values = argument.get_possible_values();
    if values.iter().any(|value| value.get_help().is_some()) {
        for value in &values {
            help += &format!(
                "\n- {}: {}",
                value.get_name(),
                value.get_help().cloned().unwrap_or_default()
            );
        }
    } else if !values.is_empty() {
        let names = Vec::from_iter(values.iter().map(|value| value.get_name()));
        help += &format!(" [가능한 값: {}]", names.join(", "));
    }
    argument
        .help(help)
        .help_heading(heading)
        .hide_default_value(true)
        .hide_possible_values(true)
}

pub fn report_in_korean(error: &clap::Error) {
    let part = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    let earlier = part(ContextKind::PriorArg);
    terminal::error(&match error.kind() {
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: '{argument}'"),
        ErrorKind::InvalidValue if value.is_empty() => format!("'{argument}'에 값이 필요합니다."),
        ErrorKind::InvalidValue | ErrorKind::TooManyValues => {
            format!("'{argument}'에 쓸 수 없는 값입니다: '{value}'")
        }
        ErrorKind::ValueValidation => {
            // A parser that is not ours reads a whole number.
            let ours = std::error::Error::source(error).and_then(|it| it.downcast_ref::<Worded>());
            let why = ours.map_or(Lang::Korean.expected_number(0, u64::MAX), |it| {
                it.text(Lang::Korean).into()
            });
            format!("'{argument}'에 쓸 수 없는 값입니다: '{value}'. {why}")
        }
        ErrorKind::ArgumentConflict if argument == earlier => {
            format!("'{argument}' 옵션은 한 번만 쓸 수 있습니다.")
        }
        ErrorKind::ArgumentConflict => format!("함께 쓸 수 없습니다: '{earlier}', '{argument}'"),
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 빠졌습니다: {argument}"),
        ErrorKind::InvalidUtf8 => "인자에 UTF-8이 아닌 글자가 있습니다.".into(),
        _ => "인자를 이해할 수 없습니다.".into(),
    });
    for (kind, words) in [
        (ContextKind::ValidValue, "가능한 값"),
        (ContextKind::SuggestedValue, "비슷한 값이 있습니다"),
        (ContextKind::SuggestedArg, "비슷한 옵션이 있습니다"),
    ] {
        if !part(kind).is_empty() {
            terminal::help(format_args!("{words}: {}", part(kind)));
        }
    }
    if let Some(ContextValue::StyledStrs(tips)) = error.get(ContextKind::Suggested) {
        let tips = tips
            .iter()
            .filter_map(|tip| tip_in_korean(&tip.to_string()));
        tips.for_each(|tip| terminal::help(terminal::escaped(&tip)));
    }
    terminal::help("사용법을 보려면 --help 옵션을 쓰세요.");
}

/// clap gives these tips only as English sentences, each with its subject in quotes.
fn tip_in_korean(tip: &str) -> Option<String> {
    let subject = tip.split('\'').nth(1)?;
    if tip.starts_with("to pass") {
        Some(format!(
            "'{subject}' 인자가 옵션이 아니라면, 그 값이나 실행할 명령 앞에 '--'를 적으세요."
        ))
    } else {
        let is_of_a_subcommand = tip.ends_with("exists");
        is_of_a_subcommand.then(|| format!("이 옵션은 명령 뒤에 적습니다: geartrain {subject}"))
    }
}
