//! `whowins value`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use whowins_language::eval::{Certainty, Failure, describe};
use whowins_language::rules::{Player, Rules};
use whowins_language::text::Diagnostic;
use whowins_reason::partisan::{Appraisal, LONGEST_TEXT, Valuer, has_values, sides};
use whowins_values::Thermograph;

use super::console::{Console, language, say};
use super::files::{spare_rules, write_whole};
use super::opening::Opening;
use super::options::Common;
use super::screen::Start;
use crate::draw::as_thermograph;

const MOST_PARTS_SHOWN: usize = 16;
const LONGEST_PART: usize = 200;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    #[arg(short, long, value_name = "FILE", help = say(msg!("help-value-output")))]
    output: Option<PathBuf>,
    #[command(flatten)]
    opening: Opening,
}

struct Valued {
    position: String,
    whole: Appraisal,
    /// The first few.
    parts: Vec<Appraisal>,
    count: usize,
}

#[derive(Serialize)]
struct Fields<'a> {
    value: Option<&'a str>,
    outcome: char,
    mean: String,
    temperature: Option<String>,
    stops: [String; 2],
    winner: &'a str,
    certainty: Certainty,
}

pub fn run(arguments: &Arguments, common: &Common, console: &Console) -> Result<ExitCode, Diagnostic> {
    let game = arguments.opening.load(&arguments.start.game, console)?;
    let (job, rules) = (common.job(&game, console), game.rules());
    has_values(rules)?;
    arguments.output.iter().try_for_each(|path| check_destination(path, &arguments.start.game))?;
    let budget = job.budget();
    let work = || -> Result<Valued, Failure> {
        let setup = arguments.start.position().setup(job.rules, &budget)?;
        let mut valuer = Valuer::new(job.rules.clone(), setup.params.clone(), budget.meter());
        let games = valuer.values_of_parts(&setup.boards)?;
        let whole = valuer.sum(games.iter().copied()).and_then(|sum| valuer.appraise(sum, LONGEST_TEXT))?;
        let parts = games.iter().take(MOST_PARTS_SHOWN).map(|&it| valuer.appraise(it, LONGEST_PART));
        let position = describe(rules, &setup.params, &setup.boards);
        Ok(Valued { position, whole, parts: parts.collect::<Result<_, _>>()?, count: games.len() })
    };
    let valued = work().map_err(|it| {
        let hint = it.as_stop().map(|_| msg!("values-solve-instead"));
        it.into_diagnostic(budget.limits()).hint(hint)
    })?;
    let Appraisal { texts, outcome, thermograph } = &valued.whole;
    if texts.is_none() {
        console.report(&Diagnostic::warning(msg!("values-too-long", most = LONGEST_TEXT)));
    }
    if let Some(path) = &arguments.output {
        write_whole(path, |file| file.write_all(as_thermograph(rules, &valued.whole, language()).as_bytes()))?;
    }
    if !console.wants_json {
        return console.print(&as_text(rules, &valued, arguments.output.as_deref()));
    }
    let [left, right] = sides(rules);
    let winner = outcome.winner(Player::BOTH[usize::from(left != Player::First)]);
    console.print_json(&Fields {
        value: texts.as_ref().map(|[plain, _]| plain.as_str()),
        outcome: outcome.letter(),
        mean: thermograph.mean.to_string(),
        temperature: thermograph.temperature.as_ref().map(ToString::to_string),
        stops: thermograph.stops().map(ToString::to_string),
        winner: rules.player_name([left, right][winner as usize]),
        certainty: Certainty::Exact,
    })
}

fn check_destination(path: &Path, game: &Path) -> Result<(), Diagnostic> {
    if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")) {
        Err(Diagnostic::error(msg!("value-bad-extension", file = path.display())))
    } else {
        spare_rules("-o", path, game)
    }
}

fn as_text(rules: &Rules, Valued { position, whole, parts, count }: &Valued, file: Option<&Path>) -> String {
    let ([left, right], Thermograph { mean, temperature, .. }) =
        (sides(rules).map(|it| rules.player_name(it)), &whole.thermograph);
    let mut lines: Vec<String> = rules.title.iter().cloned().collect();
    lines.extend([say(msg!("value-position", position = position, left = left, right = right)), String::new()]);
    let shown: Vec<&str> = parts.iter().map(Appraisal::in_books).chain((parts.len() < *count).then_some("…")).collect();
    let facts = [
        Some(msg!("value-is", value = whole.in_books())),
        (*count > 1).then(|| msg!("value-parts", count = count, values = shown.join(" + "))),
        Some(whole.verdict(rules)),
        temperature.as_ref().map(|_| msg!("value-mean", mean = mean)),
        Some(
            temperature.as_ref().map_or(msg!("value-no-temperature"), |it| msg!("value-temperature", temperature = it)),
        ),
        file.map(|file| msg!("value-written", file = file.display())),
    ];
    lines.extend(facts.into_iter().flatten().map(say));
    lines.join("\n") + "\n"
}
