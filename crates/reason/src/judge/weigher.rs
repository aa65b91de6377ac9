//! The first moves of many positions, at a cost that goes with the moves that have to be seen.
//!
//! Search answers a whole batch for the price of its largest position, so the positions that moves lead to are solved in
//! rounds, and each only once. A proof that names the good moves takes over once listing has cost more than it would.

use std::rc::Rc;

use indexmap::IndexSet;
use whowins_language::eval::{Batch, Failure, FirstMoves, Position, Referee, Value, Verdict, break_if};
use whowins_language::limits::{Meter, Stop, milliseconds};
use whowins_language::rules::Player;

use crate::solver::Solver;
use crate::solver::first_moves::{FEW_BYTES, FEW_UNITS, Wanted, is_lost, weigh_first_moves};
use crate::study::Answered;

type Positions = IndexSet<Position, foldhash::fast::FixedState>;

/// A round lists moves for this long, or for as long as the last one took to solve.
const LEAST_ROUND: u64 = milliseconds(20);
/// Reading a position's good moves from a proof costs about so much.
const NAMING: u64 = 200;

#[derive(Default)]
pub struct Weigher {
    /// Whether a proof has named the last position's moves.
    is_named: bool,
    /// The effort that has gone into moves that a proof would have named sooner, and at what sum one is next looked for.
    regret: u64,
    next_try: u64,
}

/// Positions that moves lead to. The first ones are solved.
#[derive(Default)]
struct Reached {
    positions: Positions,
    verdicts: Vec<Verdict>,
    bytes: usize,
}

enum Scan {
    Weighed(Box<FirstMoves>),
    /// What some moves lead to is noted, and not yet solved.
    Waiting,
    TooMany,
}

impl Weigher {
    /// Solves the batch, and weighs the first moves of the positions at these indices.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        batch: &Batch,
        asked: &[usize],
        wanted: &Wanted,
    ) -> Result<(Answered, Vec<Rc<FirstMoves>>), Failure> {
        let (meter, mut starts, mut indices) = (&mut solver.budget.meter(), Positions::default(), Vec::new());
        let mut number = |&index: &usize| {
            let (number, is_new) = starts.insert_full(batch.position(index));
            indices.extend(is_new.then_some(index));
            number
        };
        let numbers: Vec<usize> = asked.iter().map(&mut number).collect();
        let (referee, mut reached) = (&Referee::new(solver.rules, &batch.params, meter)?, Reached::default());
        if !self.is_named {
            self.look_ahead(referee, wanted, starts.iter().map(|it| (it, None)), &mut reached, LEAST_ROUND, meter)?;
        }
        let (mut whole, before) = (batch.clone(), solver.budget.spent());
        reached.positions.iter().for_each(|position| whole.push(position.clone()));
        let answered = solver.solve_for(&whole, wanted)?;
        reached.verdicts.extend((batch.len()..whole.len()).map(|index| answered.answers.get(index)));

        let (mut round, mut weighed, mut bytes) = (solver.budget.spent() - before, Vec::new(), 0);
        let valued = |number: usize| (&starts[number], answered.answers.get(indices[number]));
        while weighed.len() < starts.len() {
            let (start, value) = valued(weighed.len());
            let scan = match self.named(solver, &batch.params, start, &value, wanted)? {
                Some(moves) => Scan::Weighed(moves.into()),
                None => self.scan(referee, wanted, start, Some(&value), &mut reached, meter)?,
            };
            let moves = match scan {
                Scan::Weighed(moves) => *moves,
                Scan::TooMany => {
                    self.next_try = self.regret;
                    solver.weigh_many_moves(&batch.params, start, value, wanted)?
                }
                Scan::Waiting => {
                    if solver.budget.check_memory(4 * reached.bytes).is_err() {
                        reached = Reached::default();
                    }
                    let later = (weighed.len()..starts.len()).map(valued).map(|(start, value)| (start, Some(value)));
                    self.look_ahead(referee, wanted, later, &mut reached, round.max(LEAST_ROUND), meter)?;
                    let (open, before) = (reached.positions[reached.verdicts.len()..].iter(), solver.budget.spent());
                    let open = Batch::of(solver.rules, batch.params.clone(), open.cloned());
                    if open.len() > 0 {
                        reached.verdicts.extend(solver.solve_for(&open, wanted)?.answers.iter());
                    }
                    round = solver.budget.spent() - before;
                    continue;
                }
            };
            bytes += moves.bytes();
            solver.budget.check_memory(bytes)?;
            weighed.push(Rc::new(moves));
        }
        Ok((answered, numbers.into_iter().map(|number| weighed[number].clone()).collect()))
    }

    fn named(
        &mut self,
        solver: &mut Solver,
        params: &[Value],
        start: &Position,
        value: &Verdict,
        wanted: &Wanted,
    ) -> Result<Option<FirstMoves>, Failure> {
        if is_lost(value) || !self.is_named && self.regret < self.next_try.max(LEAST_ROUND / 2) {
            return Ok(None);
        }
        let effort = solver.budget.at_most(self.regret.max(LEAST_ROUND));
        let named = solver.weigh_named_moves(params, start, value, wanted, &effort)?;
        (self.is_named, self.next_try) = (named.is_some(), 2 * self.regret.max(LEAST_ROUND));
        Ok(named)
    }

    /// Notes what the first of these starts needs solved, and what as many of the others do as the effort allows.
    fn look_ahead<'p>(
        &mut self,
        referee: &Referee,
        wanted: &Wanted,
        starts: impl Iterator<Item = (&'p Position, Option<Verdict>)>,
        reached: &mut Reached,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let end = meter.spent().saturating_add(effort);
        for (start, value) in starts {
            self.scan(referee, wanted, start, value.as_ref(), reached, meter)?;
            if meter.spent() >= end || meter.budget().check_memory(3 * reached.bytes).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Goes through the moves in file order, for as long as the outputs need. Without a `value`, that is to the end.
    fn scan(
        &mut self,
        referee: &Referee,
        wanted: &Wanted,
        start: &Position,
        value: Option<&Verdict>,
        reached: &mut Reached,
        meter: &mut Meter,
    ) -> Result<Scan, Failure> {
        let (began, noted, bytes) = (meter.spent(), reached.positions.len(), reached.bytes);
        let lost = value.filter(|value| is_lost(value));
        let (mut kept, mut verdicts, mut is_waiting, mut is_too_large) = (Vec::new(), Vec::new(), false, false);
        let listed = meter.within(FEW_UNITS, |meter| {
            if referee.ending(start, meter)?.is_some() {
                return Ok(());
            }
            let _ = referee.each_successor(start, meter, &mut |successor, frame| {
                let verdict = match (successor.step.winner, lost) {
                    (Some(winner), _) => Some(Verdict::won_by(Some(winner))),
                    (_, Some(lost)) if !wanted.reads_results_after => Some(lost.clone()),
                    _ => reached.look_up(&successor.position),
                };
                is_waiting |= verdict.is_none();
                let worth = verdict.as_ref().and_then(|it| successor.step.back_up(Player::First, it));
                let keeps = worth.as_ref().zip(value).is_some_and(|(it, own)| it.compare(own, Player::First).is_eq());
                if keeps || wanted.weighs_every_move() && worth.is_some_and(|it| it.winner == Some(Player::First)) {
                    verdicts.extend(verdict.filter(|_| successor.step.winner.is_none()));
                    kept.push((successor, frame.locals.clone()));
                }
                is_too_large = reached.bytes - bytes > FEW_BYTES;
                Ok(break_if(is_too_large || lost.is_some() || keeps && !wanted.weighs_every_move()))
            })?;
            Ok(())
        });
        self.regret += (meter.spent() - began).saturating_sub(NAMING);
        match listed {
            Ok(()) if !is_too_large => {}
            Ok(()) | Err(Failure::Stopped(Stop::Effort)) => {
                reached.positions.truncate(noted);
                reached.bytes = bytes;
                return Ok(Scan::TooMany);
            }
            Err(failure) => return Err(failure),
        }
        let Some(value) = value.filter(|_| !is_waiting) else { return Ok(Scan::Waiting) };
        let mut verdicts = verdicts.into_iter();
        let next = || verdicts.next().expect("each open move is solved");
        Ok(Scan::Weighed(weigh_first_moves(start, value.clone(), kept, wanted, next).into()))
    }
}

impl Reached {
    /// A position that is not solved yet is noted for the next round.
    fn look_up(&mut self, position: &Position) -> Option<Verdict> {
        let Some(number) = self.positions.get_index_of(position) else {
            self.bytes += 2 * (position.bytes() + size_of::<Verdict>());
            self.positions.insert(position.clone());
            return None;
        };
        self.verdicts.get(number).cloned()
    }
}
