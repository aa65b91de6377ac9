//! `whowins formula`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use whowins_language::rules::Quantity;
use whowins_language::text::Diagnostic;
use whowins_reason::certify;
use whowins_reason::formula::{ClosedForm, Request};
use whowins_reason::partisan::value_formula;

use super::console::{Console, language, say};
use super::files::{spare_rules, write_whole};
use super::opening::Opening;
use super::options::Common;
use super::verify::Destination;

const MOVE: &str = "move";
const VALUE: &str = "value";

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = say(msg!("help-game")))]
    game: PathBuf,
    #[arg(allow_negative_numbers = true, help = say(msg!("help-params")))]
    params: Vec<String>,
    #[arg(long, value_name = "VALUE", value_parser = PossibleValuesParser::new(Quantity::ALL.map(Quantity::name).into_iter().chain([MOVE, VALUE])), help = say(msg!("help-of")))]
    of: Option<String>,
    #[arg(long, value_name = "FILE", help = say(msg!("help-smtlib")))]
    smtlib: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = say(msg!("help-certificate")))]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    opening: Opening,
}

pub fn run(arguments: Arguments, common: &Common, console: &Console) -> Result<ExitCode, Diagnostic> {
    let game = arguments.opening.load(&arguments.game, console)?;
    let job = common.job(&game, console);
    let (study, budget) = (&mut job.study(), job.budget());
    let value = arguments.of.as_deref().filter(|&value| value != MOVE && value != VALUE);
    let request = Request::read(game.rules(), &arguments.params.join(" "), value, &budget)?;
    if arguments.of.as_deref() == Some(VALUE) {
        if arguments.certificate.is_some() || arguments.smtlib.is_some() {
            return Err(Diagnostic::error(msg!("values-no-certificate")));
        }
        let found =
            value_formula(job.rules, &request.fixed, &budget).map_err(|it| it.into_diagnostic(budget.limits()))?;
        let lines = [found.formula.clone()].into_iter().chain(found.grounds.iter().cloned().map(say));
        return if console.wants_json {
            console.print_json(&found)
        } else {
            console.print(&lines.map(|it| it + "\n").collect::<String>())
        };
    }
    let destination = Destination::new(arguments.certificate.as_deref(), &arguments.game)?;
    if destination.is_some() && value != arguments.of.as_deref() {
        return Err(Diagnostic::error(msg!("certify-of-move")));
    }
    let form = (value == arguments.of.as_deref()).then(|| request.answer(study, &budget)).transpose()?;
    if let Some(path) = &arguments.smtlib {
        spare_rules("--smtlib", path, &arguments.game)?;
        let obligations = request.obligations(study, &budget)?;
        write_whole(path, |file| file.write_all(obligations.as_bytes()))?;
    }
    let Some(form) = form else {
        let found = request.best_move(study, &budget)?;
        let lines = found.report().into_iter().chain(game.rules().opening_note()).map(|line| say(line) + "\n");
        return if console.wants_json { console.print_json(&found) } else { console.print(&lines.collect::<String>()) };
    };
    if let Some(destination) = destination {
        destination.write(&certify::formula(study, &request, &form, &budget)?)?;
    }
    if console.wants_json { console.print_json(&form) } else { console.print(&as_text(&form)) }
}

fn as_text(form: &ClosedForm) -> String {
    let mut lines = Vec::from_iter(form.written());
    lines.extend(form.grounds().into_iter().chain(form.reading(language())).map(say));
    form.automata(language()).into_iter().for_each(|automaton| lines.extend([String::new(), automaton]));
    if let Some((caveat, claim)) = form.unproved() {
        lines.extend([String::new(), say(caveat), claim]);
    }
    lines.join("\n") + "\n"
}
