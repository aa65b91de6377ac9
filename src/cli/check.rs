//! `whowins check`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Map, Value as Json, json};

use super::console::{Console, say};
use super::files::load_game;
use super::options::Common;
use super::solve::values_as_json;
use crate::check::{Checked, Checker, Counterexample};
use crate::eval::{Certainty, Needs};
use crate::rules::{Expr, Player, Quantity, Rules, parse_claim};
use crate::text::{Diagnostic, Message, Source};

const REFUTED: u8 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = say(msg!("help-game")))]
    game: PathBuf,
    #[arg(help = say(msg!("help-claim")))]
    claim: Option<String>,
}

pub fn run(arguments: Arguments, common: &Common, console: &Console) -> Result<ExitCode, Diagnostic> {
    let game = load_game(&arguments.game, console)?;
    let rules = game.rules();
    let (source, claims) = match &arguments.claim {
        Some(text) => {
            let source = Source::new("claim", text);
            (source.clone(), vec![parse_claim(rules, &source)?])
        }
        None if rules.claims.is_empty() => {
            let sample = format!("{} wins", rules.player_name(Player::First));
            return Err(Diagnostic::error(msg!("check-no-claim")).hint(msg!("check-no-claim-hint", sample = sample)));
        }
        None => (rules.source.clone(), rules.claims.clone()),
    };
    let (mut checker, budget) = (Checker::new(rules, common.options().method), common.budget(console));
    let (mut reports, mut objects, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (index, claim) in claims.iter().enumerate() {
        let share = budget.at_most(budget.time_left() / (claims.len() - index) as u32);
        let checked = checker.check(claim, &source, &share)?;
        let text = arguments.claim.as_deref().unwrap_or_else(|| written(claim, &source));
        reports.push(as_text(rules, text, claim, &checked));
        objects.push(as_json(rules, text, &checked));
        results.push((checked.holds(), checked.certainty()));
    }
    // The whole is as good as its worst part: the first refuted claim, or else the least certain.
    let worst = (0..results.len()).min_by_key(|&at| results[at]).unwrap_or(0);
    if console.wants_json {
        let mut whole = objects[worst].clone();
        if arguments.claim.is_none() {
            whole["claims"] = objects.into();
        }
        console.print_json(&whole)?;
    } else {
        console.print(&reports.join("\n"))?;
    }
    Ok(if results[worst].0 { ExitCode::SUCCESS } else { ExitCode::from(REFUTED) })
}

/// A claim of the rules file. Its span leaves out the brackets at its ends.
fn written<'s>(claim: &Expr, source: &'s Source) -> &'s str {
    let (before, after) = (&source.text()[..claim.span.start], &source.text()[claim.span.end..]);
    let is_blank = |letter: char| letter == ' ' || letter == '\t';
    let start = before.trim_end_matches(|letter| letter == '(' || is_blank(letter)).len();
    let end = source.text().len() - after.trim_start_matches(|letter| letter == ')' || is_blank(letter)).len();
    source.text()[start..end].trim()
}

fn as_json(rules: &Rules, text: &str, checked: &Checked) -> Json {
    let mut fields = json!({ "claim": text, "holds": checked.holds(), "certainty": checked.certainty().name() });
    if let Some(found) = &checked.counterexample {
        let mut values = values_as_json(&rules.params, &found.opening.params);
        values.extend(values_as_json(&rules.state, &found.opening.board));
        let mut slots: Vec<_> = rules.slots().filter(|&slot| !rules.has_start(slot)).collect();
        slots.sort_by_key(|&slot| rules.variable(slot).span.start);
        let chosen: Map<String, Json> =
            slots.iter().filter_map(|&slot| values.remove_entry(&rules.variable(slot).name)).collect();
        (fields["counterexample"], fields["smallest"]) = (chosen.into(), found.is_smallest.into());
    } else if checked.certainty() != Certainty::Proved {
        fields["positions"] = checked.tried.into();
    }
    if rules.reads_boards() {
        fields["boards"] = 1.into();
    }
    fields
}

fn as_text(rules: &Rules, text: &str, claim: &Expr, checked: &Checked) -> String {
    let mut lines = vec![text.to_string()];
    match (&checked.counterexample, checked.certainty()) {
        (None, Certainty::Proved) => lines.push(say(msg!("check-proved"))),
        (None, Certainty::Exact) => lines.push(say(msg!("check-exact", count = checked.tried))),
        (None, Certainty::Conjectured) => lines.push(say(msg!("check-conjectured", count = checked.tried))),
        (Some(found), _) => {
            lines.push(say(match found.is_smallest {
                true => msg!("check-smallest", position = found.text),
                false => msg!("check-small", position = found.text),
            }));
            lines.extend(truth(rules, Needs::of([claim]), found).into_iter().map(say));
        }
    }
    lines.extend((checked.holds() && rules.reads_boards()).then(|| say(msg!("check-one-board"))));
    lines.join("\n") + "\n"
}

/// What really happens at a counterexample, and the move that shows it.
fn truth(rules: &Rules, needs: Needs, found: &Counterexample) -> Vec<Message> {
    let Some(verdict) = found.verdict else { return Vec::new() };
    let is_shown =
        |quantity: &Quantity| *quantity != Quantity::Winner && (*quantity != Quantity::Grundy || needs.grundy);
    let value = |quantity: Quantity| Some(format!("{} = {}", quantity.name(), verdict.get(quantity)?));
    let values: Vec<String> = Quantity::ALL.into_iter().filter(is_shown).filter_map(value).collect();
    let first = rules.player_name(Player::First);
    let mut messages = vec![match verdict.winner {
        _ if !values.is_empty() => msg!("check-truth-values", values = values.join(", ")),
        Some(winner) => msg!("check-truth-wins", player = rules.player_name(winner)),
        None => msg!("check-truth-draw"),
    }];
    messages.extend(match &found.best_move {
        _ if found.is_over => Some(msg!("solve-over")),
        _ if !rules.scoring && verdict.winner == Some(Player::Second) => {
            Some(msg!("solve-every-move-loses", player = first))
        }
        best_move => best_move.as_ref().map(|name| msg!("check-by-move", player = first, name = name)),
    });
    messages
}
