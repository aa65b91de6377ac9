//! Search on boards: against the reference solver on seeded games, and against published results on larger ones.

use std::collections::BTreeMap;
use std::time::Duration;

use whowins_engines::search::board::Boards;
use whowins_engines::search::solve;
use whowins_language::eval::{Answers, Batch, Engine, Failure, Needs, Referee, reference};
use whowins_language::limits::{Budget, Limits, milliseconds};
use whowins_language::rules::{Player, Rules};
use whowins_language::testing::{Kind, games_per_kind, parse, patient, sample, setup};

const IN_A_LINE: &str = include_str!("../../../benches/versus/cases/in-a-line.game");
const CONNECT_FOUR: &str = include_str!("../../../benches/versus/cases/connect-four.game");
const DOMINEERING: &str = include_str!("../../../games/domineering.game");

fn start(rules: &str, position: &str) -> (Rules, Batch) {
    let rules = parse(rules);
    let setup = setup(&rules, position);
    let batch = Batch::of(&rules, setup.params.clone(), [setup.position()]);
    (rules, batch)
}

#[test]
fn seeded_games_agree_with_the_reference_solver() {
    let mut tally = BTreeMap::<&str, u64>::new();
    let games = games_per_kind(60);
    let of_kind = |kind| (0..if kind == Kind::Board { 8 * games } else { games }).map(move |seed| (kind, seed));
    for (kind, seed) in Kind::ALL.into_iter().flat_map(of_kind) {
        let (sample, budget) = (sample(kind, seed), &patient());
        let (rules, batch, meter) = (&sample.rules, &sample.batch, &mut budget.meter());
        let needs =
            Needs { scores: rules.has_scores() && seed % 2 == 0, grundy: rules.has_grundy_values() && seed % 3 == 0 };
        let (Some(mut boards), Ok(referee)) =
            (Boards::new(rules, batch, needs), Referee::new(rules, &batch.params, meter))
        else {
            continue;
        };
        let Ok(is_symmetric) = meter.within(milliseconds(20), |meter| boards.is_symmetric(&referee, meter)) else {
            *tally.entry(if kind == Kind::Board { "declined board" } else { "declined" }).or_default() += 1;
            continue;
        };
        let Ok(expected) = reference::solve(rules, batch, needs, &budget.at_most(milliseconds(1000))) else { continue };
        let wanted = |answers: &Answers| {
            let each = answers.iter();
            Vec::from_iter(each.map(|it| {
                (it.winner, it.margin, it.total.filter(|_| needs.scores), it.grundy.filter(|_| needs.grundy))
            }))
        };
        if !rules.scoring
            && !needs.grundy
            && rules.endless.is_none()
            && !batch.has_sums()
            && let Ok(answers) = meter.within(milliseconds(20), |meter| boards.short_wins(&referee, meter))
        {
            assert_eq!(wanted(&answers), wanted(&expected), "short wins, {kind:?} {seed}\n{sample}");
            *tally.entry("short wins").or_default() += 1;
        }
        boards.is_eager = true;
        let solved = match boards.solve(&referee, false, meter) {
            Err(Failure::Declined(_)) => continue,
            result => result.unwrap_or_else(|failure| panic!("{failure:?}, {kind:?} {seed}\n{sample}")),
        };
        assert_eq!(wanted(&solved.answers), wanted(&expected), "{kind:?} {seed}\n{sample}");
        let is_drawn = expected.winners().contains(&None);
        let traits =
            [(true, solved.engine.name()), (is_symmetric, "symmetric"), (needs.scores, "scores"), (is_drawn, "drawn")];
        traits.iter().filter(|it| it.0).for_each(|it| *tally.entry(it.1).or_default() += 1);
    }
    println!("{tally:?}");
    for path in ["memo", "symmetric", "scores", "drawn", "short wins"] {
        assert!(tally[path] >= games / 2, "{path} hardly ran: {tally:?}");
    }
    assert!(tally["grundy"] > 0 && tally["retrograde"] > 0, "{tally:?}");
    assert!(tally.get("declined board").is_none_or(|&count| count < games), "{tally:?}");
}

#[test]
fn symmetries_are_found_only_where_the_rules_have_them() {
    let one_cell_spoilt = IN_A_LINE.replace("if b[i][j] == 0:", "if b[i][j] == 0 and (i != 0 or j != 1 or me == 1):");
    let alike = "state xs: list of 0..\nmove for i in indices(xs): xs[i] -= 1";
    for (rules, position, is_symmetric) in [
        (IN_A_LINE, "h=4 w=4 k=3", true),
        (CONNECT_FOUR, "w=5 h=4", true),
        (DOMINEERING, "h=3 w=4", true),
        (alike, "xs=[5,6,7,4]", true),
        (&one_cell_spoilt, "h=4 w=4 k=3", false),
        (DOMINEERING, "h=3 w=4 covered=[[0,1,0,0],[0,0,0,0],[0,0,0,0]]", false),
    ] {
        let ((rules, batch), meter) = (start(rules, position), &mut patient().meter());
        let referee = Referee::new(&rules, &batch.params, meter).unwrap();
        let found = Boards::new(&rules, &batch, Needs::default()).unwrap().is_symmetric(&referee, meter).unwrap();
        assert_eq!(found, is_symmetric, "{position}\n{}", rules.source.text());
    }
}

/// Too large for the reference solver. A table of 2 MB has to forget some of what these searches see.
#[test]
fn published_results_hold_with_any_memory_and_threads() {
    let (first, second) = (Some(Player::First), Some(Player::Second));
    for (rules, position, winner) in [
        (DOMINEERING, "h=5 w=5", second),
        (DOMINEERING, "h=6 w=6", first),
        (CONNECT_FOUR, "w=6 h=4", second),
        (CONNECT_FOUR, "w=5 h=4", None),
        (IN_A_LINE, "h=5 w=5 k=4", None),
        (IN_A_LINE, "h=5 w=6 k=4", first),
        (IN_A_LINE, "h=6 w=6 k=4", first),
    ] {
        let (rules, batch) = start(rules, position);
        for (memory, threads) in [(1 << 30, 3), (4 << 20, 1), (4 << 20, 2)] {
            let limits =
                Limits::default().with_time(Duration::from_secs(3600)).with_memory(memory).with_threads(threads);
            let solved = solve(&rules, &batch, Needs::default(), &Budget::new(limits)).unwrap();
            assert_eq!((solved.engine, solved.answers.get(0).winner), (Engine::Board, winner), "{position}");
        }
    }
}

/// The clock is far off, and the plan that of the usual limit.
fn usual() -> Budget {
    Budget::new(Limits::default().with_threads(1)).with_clock(Duration::from_secs(3600))
}

#[test]
fn a_short_win_is_found_on_a_board_too_wide_to_search() {
    let row = |cells: &[(usize, u8)]| {
        (0..15).map(|j| cells.iter().find(|it| it.0 == j).map_or(0, |it| it.1)).collect::<Vec<_>>()
    };
    let mut rows = vec![row(&[]); 15];
    // Playing where the two pairs cross makes two open threes.
    (rows[7], rows[8], rows[9], rows[0]) =
        (row(&[(5, 1), (6, 1)]), row(&[(7, 1)]), row(&[(7, 1)]), row(&[(0, 2), (4, 2), (9, 2), (14, 2)]));
    let (rules, batch) = start(IN_A_LINE, &format!("h=15 w=15 k=5 b={}", format!("{rows:?}").replace(' ', "")));
    let budget = usual();
    assert_eq!(solve(&rules, &batch, Needs::default(), &budget).unwrap().answers.get(0).winner, Some(Player::First));
    assert!(budget.spent() < budget.planned() / 2);
}

#[test]
fn a_short_win_is_found_where_other_lines_have_no_end() {
    let rules = "state n, step
win opponent if step == 3
move for k in 1..9: n = n * 7 % 1000000007 + k, step += step % 2
move if step % 2 == 0: step += 1";
    let (rules, batch) = start(rules, "n=1 step=0");
    let small = Budget::new(usual().limits().with_memory(16 << 20)).with_clock(Duration::from_secs(3600));
    assert_eq!(solve(&rules, &batch, Needs::default(), &small).unwrap().answers.get(0).winner, Some(Player::First));
}

#[test]
fn a_hopeless_search_is_refused_after_a_part_of_the_plan() {
    let ((rules, batch), budget) = (start(DOMINEERING, "h=11 w=11"), usual());
    let Err(Failure::Reported(error)) = solve(&rules, &batch, Needs::default(), &budget) else {
        panic!("it is refused")
    };
    assert!(error.to_string().contains("stopped early"), "{error}");
    assert!(budget.spent() < budget.planned() / 2);
}
