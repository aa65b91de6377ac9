//! What `after(…)` and `winning_moves` need: the first move, in file order, that keeps the value, and how many win.

use std::ops::ControlFlow;

use itertools::Itertools;
use whowins_language::eval::{
    After, Batch, Failure, FirstMoves, Local, Locals, Needs, Position, Referee, Sequence, Step, Successor, Value,
    Verdict, break_if,
};
use whowins_language::limits::{Budget, Meter};
use whowins_language::rules::{Clause, Detail, ExprKind, Output, Player, Rules, Slot};

use super::{Reach, Solver, list_moves};
use crate::study::{Answered, Good};

/// Moves that take less memory than this are solved along with the input's own positions.
pub const FEW_BYTES: usize = 8 << 20;
/// A longer loop is better left to a proof, even if its guard lets few moves through.
pub const FEW_UNITS: u64 = 1_000_000;
const MOST_REPLAYED: usize = 20_000;

/// A move, with the values of its clauses.
type FirstMove = (Successor, Locals);

/// What some outputs read of a position and its first moves.
pub struct Wanted {
    needs: Needs,
    turns: bool,
    /// Not only the first of the moves that keep the value.
    every_best: bool,
    counts_winning: bool,
    lists_winning: bool,
    pub reads_results_after: bool,
    unread_state: Vec<usize>,
}

impl Wanted {
    pub fn of(rules: &Rules, outputs: &[Output], every_best: bool) -> Wanted {
        let exprs = || outputs.iter().flat_map(Output::exprs);
        let mut needs = Needs::of(exprs());
        // Which move keeps the value depends on the tie between scores too.
        needs.scores |= rules.scoring && outputs.iter().any(Output::asks_after);
        let reads_results =
            |kind: &ExprKind| matches!(kind, ExprKind::After(it) | ExprKind::Winning(it) if it.reads_results());
        Wanted {
            needs,
            turns: outputs.iter().any(|it| it.asks(Detail::Turns)),
            every_best,
            counts_winning: outputs.iter().any(|it| it.asks(Detail::WinningMoves)),
            lists_winning: outputs.iter().any(Output::lists_winning_moves),
            reads_results_after: exprs().any(|it| it.contains(reads_results)),
            unread_state: (0..rules.state.len())
                .filter(|&at| !exprs().any(|it| it.reads_any(&[Slot::State(at)])))
                .collect(),
        }
    }

    pub fn and_grundy(mut self, is_wanted: bool) -> Wanted {
        self.needs.grundy |= is_wanted;
        self
    }

    pub fn weighs_every_move(&self) -> bool {
        self.every_best || self.counts_winning || self.lists_winning
    }

    /// Thousands of moves must not each keep a copy of a long list.
    fn after(&self, step: Step, locals: Locals, verdict: Verdict) -> After {
        let mut state = step.pieces.into_iter().exactly_one().unwrap_or_default();
        if !state.is_empty() {
            self.unread_state.iter().for_each(|&at| state[at] = Value::Integer(0));
        }
        After { state, to_move: step.to_move, verdict, chosen: Some((step.rule, locals)) }
    }
}

/// Whether every move is as bad as any other.
pub fn is_lost(value: &Verdict) -> bool {
    value.margin.is_none() && value.winner == Some(Player::Second)
}

/// Every move, if they are few; there are none once the game is over.
pub fn first_moves(
    rules: &Rules,
    params: &[Value],
    start: &Position,
    meter: &mut Meter,
) -> Result<Option<Vec<FirstMove>>, Failure> {
    match meter.within(FEW_UNITS, |meter| listed(rules, params, start, FEW_BYTES, meter)) {
        Err(Failure::Stopped(whowins_language::limits::Stop::Effort)) => Ok(None),
        result => result.map(|(moves, is_complete)| is_complete.then_some(moves)),
    }
}

/// Moves until they take more than `most_bytes`, and whether they are all.
fn listed(
    rules: &Rules,
    params: &[Value],
    start: &Position,
    most_bytes: usize,
    meter: &mut Meter,
) -> Result<(Vec<FirstMove>, bool), Failure> {
    let (referee, mut moves, mut bytes) = (Referee::new(rules, params, meter)?, Vec::new(), 0);
    if referee.ending(start, meter)?.is_some() {
        return Ok((moves, true));
    }
    let flow = referee.each_successor(start, meter, &mut |successor, frame| {
        bytes += 2 * (size_of::<FirstMove>() + successor.position.bytes());
        frame.meter.budget().check_memory(bytes)?;
        moves.push((successor, frame.locals.clone()));
        Ok(break_if(bytes > most_bytes))
    })?;
    Ok((moves, flow.is_continue()))
}

/// `next_verdict` gives, in turn, the value after each move that does not end the game.
pub fn weigh_first_moves(
    start: &Position,
    value: Verdict,
    moves: Vec<FirstMove>,
    wanted: &Wanted,
    mut next_verdict: impl FnMut() -> Verdict,
) -> FirstMoves {
    let (mut best, mut winning, mut winning_count) = (Vec::new(), Vec::new(), 0);
    let wants_all = wanted.every_best && !is_lost(&value);
    for (Successor { step, .. }, locals) in moves {
        let verdict = step.winner.map_or_else(&mut next_verdict, |winner| Verdict::won_by(Some(winner)));
        let Some(worth) = step.back_up(Player::First, &verdict) else { continue };
        let after = wanted.after(step, locals, verdict);
        if (best.is_empty() || wants_all) && worth.compare(&value, Player::First).is_eq() {
            best.push(after.clone());
        }
        if worth.winner == Some(Player::First) {
            winning_count += 1;
            winning.extend(wanted.lists_winning.then_some(after));
        }
    }
    let as_good = best.iter().skip(1).cloned().collect();
    let state = || if start.boards.len() == 1 { start.boards[0].clone() } else { Vec::new() };
    let best = best.into_iter().next().unwrap_or_else(|| After {
        state: state(),
        to_move: Player::First,
        verdict: value,
        chosen: None,
    });
    FirstMoves { best, as_good, winning_count, winning }
}

impl Solver<'_> {
    pub fn solve_for(&mut self, batch: &Batch, wanted: &Wanted) -> Result<Answered, Failure> {
        let answered = self.solve(batch, wanted.needs)?;
        Ok(if wanted.turns { self.add_distances(batch, answered)? } else { answered })
    }

    /// For a position with too many moves for [`first_moves`].
    pub fn weigh_many_moves(
        &mut self,
        params: &[Value],
        start: &Position,
        value: Verdict,
        wanted: &Wanted,
    ) -> Result<FirstMoves, Failure> {
        if wanted.every_best && !self.offered.is_empty() {
            let as_good = self.good_among_offered(params, start, &value, wanted)?;
            let first = Wanted { every_best: false, unread_state: wanted.unread_state.clone(), ..*wanted };
            return Ok(FirstMoves { as_good, ..self.weigh_many_moves(params, start, value, &first)? });
        }
        if let Some(moves) = self.weigh_named_moves(params, start, &value, wanted, &self.budget.share(2))? {
            return Ok(moves);
        }
        let most_bytes = if is_lost(&value) { 0 } else { usize::MAX };
        let moves = listed(self.rules, params, start, most_bytes, &mut self.budget.meter())?.0;
        self.weighed(params, start, value, moves, wanted)
    }

    /// `None` unless a proof that is found within `effort` names the good moves.
    pub fn weigh_named_moves(
        &mut self,
        params: &[Value],
        start: &Position,
        value: &Verdict,
        wanted: &Wanted,
        effort: &Budget,
    ) -> Result<Option<FirstMoves>, Failure> {
        let (rules, meter, is_won) = (self.rules, &mut self.budget.meter(), value.winner == Some(Player::First));
        // With scores, more moves may win than keep the value.
        let needs_all = rules.as_written.is_some() || rules.scoring && wanted.weighs_every_move();
        let Some(good) =
            (!is_lost(value) && !needs_all).then(|| self.study.good_moves(params, start, effort)).flatten()
        else {
            return Ok(None);
        };
        let (referee, mut named, mut bytes) = (Referee::new(rules, params, meter)?, Vec::new(), 0);
        let each = if is_won && wanted.lists_winning || wanted.every_best { good.len() } else { 1 };
        for good in &good[..each] {
            let after = if wanted.reads_results_after {
                let made = vec![made(&referee, start, good, meter)?];
                self.weighed(params, start, value.clone(), made, wanted)?.best
            } else {
                let (step, locals) = replayed(&referee, start, good, meter)?;
                wanted.after(step, locals, value.clone())
            };
            bytes += 2 * after.bytes();
            meter.budget().check_memory(bytes)?;
            named.push(after);
        }
        let as_good = named.iter().skip(1).filter(|_| wanted.every_best).cloned().collect();
        let best = named[0].clone();
        let winning = if is_won && wanted.lists_winning { named } else { Vec::new() };
        Ok(Some(FirstMoves { best, as_good, winning_count: if is_won { good.len() } else { 0 }, winning }))
    }

    /// An offered number may be what a move takes, or what it leaves.
    fn good_among_offered(
        &mut self,
        params: &[Value],
        start: &Position,
        value: &Verdict,
        wanted: &Wanted,
    ) -> Result<Vec<After>, Failure> {
        let (meter, mut hints) = (&mut self.budget.meter(), self.offered.clone());
        let numbers = start
            .boards
            .iter()
            .flatten()
            .flat_map(|it| it.as_integer().into_iter().chain(it.as_list().into_iter().flat_map(|it| it.iter())));
        hints.extend(
            numbers
                .cartesian_product(&self.offered)
                .take(MOST_REPLAYED)
                .map(|(own, &left)| i128::from(own).saturating_sub(left)),
        );
        hints.extend(self.offered.iter().map(|it| it.saturating_sub(1)));
        let referee = Referee::new(self.rules, params, meter)?;
        let tried =
            list_moves(&referee, start, Reach { longest: 0, hints: &hints, most: MOST_REPLAYED, board: None }, meter)?
                .moves;
        let good = tried.into_iter().map(|it| Good { board: it.board, rule: it.step.rule, amounts: it.amounts });
        let moves = good.filter_map(|good| made(&referee, start, &good, meter).ok()).collect();
        let FirstMoves { best, as_good, .. } = self.weighed(params, start, value.clone(), moves, wanted)?;
        Ok([best].into_iter().chain(as_good).filter(|it| it.chosen.is_some() && !is_lost(value)).collect())
    }

    fn weighed(
        &mut self,
        params: &[Value],
        start: &Position,
        value: Verdict,
        moves: Vec<FirstMove>,
        wanted: &Wanted,
    ) -> Result<FirstMoves, Failure> {
        let open = moves.iter().filter(|(it, _)| it.step.winner.is_none()).map(|(it, _)| it.position.clone());
        let batch = Batch::of(self.rules, params.to_vec(), open);
        let answers = if batch.len() == 0 { Default::default() } else { self.solve_for(&batch, wanted)?.answers };
        let mut verdicts = answers.iter();
        Ok(weigh_first_moves(start, value, moves, wanted, || verdicts.next().expect("each open move is solved")))
    }
}

fn made(referee: &Referee, start: &Position, good: &Good, meter: &mut Meter) -> Result<FirstMove, Failure> {
    let (step, locals) = replayed(referee, start, good, meter)?;
    let boards = [&start.boards[..good.board], &step.pieces, &start.boards[good.board + 1..]].concat();
    Ok((Successor { position: Position { boards, to_move: step.to_move }, step }, locals))
}

/// Makes the move, whose `for` clauses are all over ranges. The referee has the last word on whether it is legal.
pub fn replayed(
    referee: &Referee,
    start: &Position,
    good: &Good,
    meter: &mut Meter,
) -> Result<(Step, Locals), Failure> {
    let (rule, mut amounts) = (&referee.rules.moves[good.rule], good.amounts.iter());
    let made = referee.at(&start.boards[good.board], start.to_move, meter, |frame| {
        for clause in &rule.clauses {
            let is_met = match clause {
                Clause::For { slot, list, .. } => match (frame.sequence(list)?, amounts.next()) {
                    (Sequence::Range { first, len }, Some(&amount)) => {
                        frame.bind(*slot, Local::Scalar(amount));
                        first <= amount && amount <= first + (len - 1)
                    }
                    _ => false,
                },
                _ => frame.each_binding(std::slice::from_ref(clause), &mut |_| Ok(ControlFlow::Break(())))?.is_break(),
            };
            if !is_met {
                return Ok(None);
            }
        }
        Ok(referee.step(good.rule, rule, frame)?.map(|step| (step, frame.locals.clone())))
    })?;
    made.ok_or(Failure::Declined("a proof named an illegal move"))
}
