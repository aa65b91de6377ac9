//! Every engine against the reference solver, on seeded random games.

use std::collections::BTreeMap;
use std::time::Duration;

use whowins_engines::search::explore::Explorer;
use whowins_engines::search::space::{Grain, Plain};
use whowins_engines::search::*;
use whowins_language::eval::{Answers, Batch, Failure, List, Needs, Position, Referee, Value, Verdict, reference};
use whowins_language::limits::{Budget, Limits};
use whowins_language::rules::Player;
use whowins_language::testing::{Kind, Sample, games_per_kind, parse, patient, sample};

/// Each engine's result, by a name for the tally. An engine that declines is left out.
fn results(sample: &Sample, needs: Needs, budget: &Budget) -> Vec<(String, Result<Answers, Failure>)> {
    let (rules, batch) = (&sample.rules, &sample.batch);
    let referee = &Referee::new(rules, &batch.params, &mut budget.meter()).unwrap();
    let problem = problem(rules, batch, needs, budget);
    let mut results = vec![("chosen".into(), solve(rules, batch, needs, budget).map(|solved| solved.answers))];
    for (name, problem) in
        [("plain", None)].into_iter().chain(problem.as_ref().map(|problem| ("compiled", Some(problem))))
    {
        let solved = Explorer { referee, batch, needs, problem, board: None }.run(&mut budget.meter());
        let engine = solved.as_ref().map_or("failed", |solved| solved.engine.name());
        results.push((format!("{name} {engine}"), solved.map(|solved| solved.answers)));
    }
    if rules.endless.is_none() && !batch.is_taken_apart(rules, needs) {
        let space = &mut Plain::new(referee, batch, Grain::Values);
        results.push(("pruned".into(), memo::minimax(space, batch.sides(), needs, true, &mut budget.meter())));
        let explorer = Explorer { referee, batch, needs, problem: problem.as_ref(), board: None };
        let meter = &mut budget.meter().with_allowance(50_000);
        let found = (!rules.scoring).then(|| explorer.short_wins(meter).ok()).flatten();
        results.extend(found.map(|answers| ("pruned for short wins".into(), Ok(answers))));
    }
    if let Some((problem, sweep)) = problem.as_ref().and_then(|problem| Some((problem, plan_sweep(problem).ok()?)))
        && sweep.estimate().nanoseconds < 1e8
    {
        results.push((format!("{} sweep", sweep.engine().name()), sweep.run(problem, budget)));
    }
    results.retain(|(_, result)| !matches!(result, Err(Failure::Declined(_))));
    results
}

fn compare(kind: Kind, expected_engines: &[&str]) {
    let (mut tally, games) = (BTreeMap::<String, u64>::new(), games_per_kind(150));
    for seed in 0..games {
        let sample = sample(kind, seed);
        let needs = Needs {
            scores: sample.rules.scoring && sample.rules.endless.is_none() && seed % 2 == 0,
            grundy: sample.rules.has_grundy_values() && seed % 3 == 0,
        };
        let budget = Budget::new(Limits::default().with_time(Duration::MAX).with_threads(1 + seed as usize % 3));
        let small = Budget::new(budget.limits().with_memory(64 << 20));
        let wanted = |verdict: Verdict| {
            (
                verdict.winner,
                verdict.margin,
                verdict.total.filter(|_| needs.scores),
                verdict.grundy.filter(|_| needs.grundy),
            )
        };
        let expected = match reference::solve(&sample.rules, &sample.batch, needs, &small) {
            Err(Failure::Stopped(_)) => continue,
            result => result.map(|answers| answers.iter().map(wanted).collect::<Vec<_>>()),
        };
        for (engine, result) in results(&sample, needs, &budget) {
            match (&expected, result) {
                (Ok(expected), Ok(answers)) => {
                    assert_eq!(
                        &answers.iter().map(wanted).collect::<Vec<_>>(),
                        expected,
                        "{engine}, seed {seed}\n{sample}"
                    );
                    *tally.entry(engine).or_default() += 1;
                }
                (Err(_), Err(Failure::Reported(_))) => {}
                // Pruning may pass a fault by.
                (Err(_), Ok(_)) if engine.starts_with("pruned") => {}
                (expected, result) => panic!("{engine}, seed {seed}: {result:?}, not {expected:?}\n{sample}"),
            }
        }
    }
    println!("{kind:?}: {tally:?}");
    for engine in expected_engines {
        assert!(tally.get(*engine).is_some_and(|&count| count >= games / 15), "{engine} hardly ran: {tally:?}");
    }
}

#[test]
fn heaps() {
    compare(
        Kind::Heaps,
        &["table sweep", "line sweep", "compiled memo", "plain memo", "pruned", "pruned for short wins"],
    );
}

#[test]
fn scored_heaps() {
    compare(Kind::ScoredHeaps, &["table sweep", "line sweep", "compiled memo"]);
}

#[test]
fn cycles() {
    compare(Kind::Cycles, &["retrograde sweep", "compiled retrograde", "plain retrograde"]);
}

#[test]
fn sums() {
    compare(Kind::Sums, &["grundy sweep", "compiled grundy", "plain grundy", "plain memo"]);
}

#[test]
fn rows() {
    compare(Kind::Row, &["table sweep", "compiled memo"]);
}

#[test]
fn walks() {
    compare(Kind::Walk, &["table sweep", "line sweep", "compiled memo"]);
}

#[test]
fn sparse() {
    compare(Kind::Sparse, &["compiled memo", "plain memo", "pruned"]);
}

#[test]
fn grids() {
    compare(Kind::Grid, &["table sweep", "compiled memo", "plain memo"]);
}

#[test]
fn graphs() {
    compare(Kind::Graph, &["compiled retrograde", "plain retrograde"]);
}

#[test]
fn rewritten() {
    compare(Kind::Rewritten, &["plain grundy", "plain memo", "compiled memo"]);
}

#[test]
fn selections() {
    compare(Kind::Selections, &["plain memo"]);
}

#[test]
fn a_long_list_that_is_only_sliced_costs_its_positions_and_not_their_items() {
    let rules = parse(
        "state words: list of text, marks: list
move if len(words) > 0: words = words[1..], marks = marks[1..], gain len(words[0])
move if len(words) > 1 and words[0] < words[1]: words = words[2..], marks = marks[2..], gain marks[0]",
    );
    let batch = |count: i64| {
        let word = |at: i64| List::from_iter((0..=at * at % 5).map(|place| 97 + (at + place) % 3));
        let board =
            vec![Value::Rows((0..count).map(word).collect()), Value::List((0..count).map(|at| at % 7).collect())];
        Batch::of(&rules, Vec::new(), [Position::single(board, Player::First)])
    };
    let (needs, budget) = (Needs::default(), patient());
    let expected = reference::solve(&rules, &batch(80), needs, &budget).unwrap().get(0).margin;
    assert_eq!(solve(&rules, &batch(80), needs, &budget).unwrap().answers.get(0).margin, expected);
    // Item by item, its positions would take over 100 MB.
    let small = Budget::new(budget.limits().with_memory(24 << 20));
    assert!(solve(&rules, &batch(10_000), needs, &small).is_ok());
}
