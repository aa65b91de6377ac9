//! `whowins emit`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use whowins_emit::{Choices, Judge, Style, Target};
use whowins_language::text::Diagnostic;

use super::console::{Console, say};
use super::files::{spare_rules, write_whole};
use super::opening::Opening;
use super::options::Common;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = say(msg!("help-game")))]
    game: PathBuf,
    #[arg(long, value_parser = target(), help = say(msg!("help-emit-lang")))]
    lang: Target,
    #[arg(long, default_value = "best", value_parser = style(), help = say(msg!("help-emit-style")))]
    style: Style,
    #[arg(long, value_parser = judge(), help = say(msg!("help-emit-judge")))]
    judge: Option<Judge>,
    #[arg(short, long, value_name = "FILE", help = say(msg!("help-emit-output")))]
    output: Option<PathBuf>,
    #[command(flatten)]
    opening: Opening,
}

fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.iter().map(|it| it.name()))
        .map(|name| Target::named(&name).expect("it is listed"))
}

fn judge() -> impl TypedValueParser<Value = Judge> {
    PossibleValuesParser::new(Judge::ALL.iter().map(|it| it.name()))
        .map(|name| Judge::named(&name).expect("it is one of those"))
}

fn style() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|it| it.name()))
        .map(|name| Style::named(&name).expect("it is listed"))
}

pub fn run(arguments: Arguments, common: &Common, console: &Console) -> Result<ExitCode, Diagnostic> {
    arguments.output.iter().try_for_each(|path| spare_rules("-o", path, &arguments.game))?;
    let game = arguments.opening.load(&arguments.game, console)?;
    let emitted = common.job(&game, console).emit_as(Choices {
        target: arguments.lang,
        style: arguments.style,
        judge: arguments.judge,
    })?;
    emitted.diagnostic.iter().for_each(|warning| console.report(warning));
    if let Some(path) = &arguments.output {
        write_whole(path, |file| file.write_all(emitted.code.as_bytes()))?;
    }
    match arguments.output {
        _ if console.wants_json => console.print_json(&emitted),
        Some(path) => {
            let certainty = crate::draw::certainty_word(emitted.certainty);
            console
                .print(&(say(msg!("table-written", file = path.display()).with_message("certainty", certainty)) + "\n"))
        }
        None => console.print_exactly(&emitted.code),
    }
}
