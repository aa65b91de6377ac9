//! What each move is worth, and which to play, however many there are.

use std::collections::HashMap;

use indexmap::IndexSet;
use whowins_language::eval::{Batch, Certainty, Engine, Failure, Needs, Position, Referee, Value, Verdict, break_if};
use whowins_language::limits::Budget;
use whowins_language::rules::{Clause, ExprKind};
use whowins_language::text::Severity;

use super::{Listing, Played, Reach, Solver, list_moves};
use crate::study::{Derivation, Method};

/// So many moves are tried before a proof is asked for one.
const MOST_MOVES: usize = 20_000;
/// So many are tried when no proof names one.
const MOST_MOVES_AT_LAST: usize = 1_000_000;
/// Every move of a sum copies all its boards.
const MOST_BOARDS_COPIED: usize = 200_000;
const MANY_BOARDS: usize = 32;
const LONG_LIST_BYTES: usize = 4096;
const FEW_MOVES: usize = 16;
/// A table is not kept between sweeps, so each solves this many positions ahead.
const LOOKAHEAD: usize = 400;
/// What is known is forgotten at this size.
const MOST_KNOWN_BYTES: usize = 32 << 20;

/// A move with its worth.
#[derive(Clone, Debug)]
pub struct Choice {
    pub played: Played,
    /// Of the position that the move leads to.
    pub after: Verdict,
    /// Of the position before it, if this move is made.
    pub value: Verdict,
}

pub struct Advisor<'a, 'r> {
    pub solver: &'a mut Solver<'r>,
    pub referee: Referee<'a>,
    pub budget: Budget,
    /// The least certainty of any verdict so far.
    pub certainty: Certainty,
    /// Of the last verdicts.
    pub derivation: Option<Derivation>,
    needs: Needs,
    known: HashMap<Position, Verdict>,
}

impl<'a, 'r: 'a> Advisor<'a, 'r> {
    pub fn new(solver: &'a mut Solver<'r>, params: &'a [Value]) -> Result<Self, Failure> {
        let (rules, budget) = (solver.rules, solver.budget.clone());
        let referee = Referee::new(rules, params, &mut budget.meter())?;
        let needs = Needs { scores: rules.scoring, grundy: false };
        Ok(Advisor {
            solver,
            referee,
            budget,
            certainty: Certainty::Proved,
            derivation: None,
            needs,
            known: HashMap::new(),
        })
    }

    pub(super) fn knowing(mut self, position: &Position, verdict: Verdict) -> Self {
        self.known.insert(position.clone(), verdict);
        self
    }

    pub fn value(&mut self, position: &Position) -> Result<Verdict, Failure> {
        if !self.known.contains_key(position) {
            self.learn(IndexSet::from([position.clone()]))?;
        }
        Ok(self.known[position].clone())
    }

    pub fn moves(&self, position: &Position, reach: Reach) -> Result<Listing, Failure> {
        list_moves(&self.referee, position, reach, &mut self.budget.meter())
    }

    /// Solves any positions of this game, with whatever else is needed.
    pub fn solve(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        needs: Needs,
    ) -> Result<Vec<Verdict>, Failure> {
        let batch = Batch::of(self.referee.rules, self.referee.params.to_vec(), positions);
        // Only search tells how far a win is, and where play can go in circles the winner needs that.
        let mut searched = None;
        if self.referee.rules.endless.is_some() && self.solver.study.method == Method::Auto {
            self.solver.study.method = Method::Search;
            searched = self.solver.solve_within(&batch, needs, &self.budget.share(4)).ok();
            self.solver.study.method = Method::Auto;
        }
        let solved = searched.map_or_else(|| self.solver.solve_within(&batch, needs, &self.budget), Ok)?;
        self.certainty = self.certainty.min(solved.derivation.certainty());
        self.derivation = Some(solved.derivation);
        Ok(solved.answers.iter().collect())
    }

    pub fn weigh(&mut self, moves: Vec<Played>) -> Result<Vec<Choice>, Failure> {
        if moves.first().is_some_and(|it| it.position.bytes() * self.known.len() > MOST_KNOWN_BYTES) {
            self.known.clear();
        }
        self.look_ahead(&moves)?;
        let weigh = |played: Played| {
            let after = played.finish().unwrap_or_else(|| self.known[&played.position].clone());
            Some(Choice { value: played.step.back_up(played.player, &after)?, after, played })
        };
        Ok(moves.into_iter().filter_map(weigh).collect())
    }

    /// Moves that keep the position's value, in file order, and whether they are all. None once the game is over.
    pub fn best_moves(&mut self, position: &Position) -> Result<(Vec<Choice>, bool), Failure> {
        let most = (MOST_BOARDS_COPIED / position.boards.len().max(1)).clamp(2, MOST_MOVES);
        // Each move on a long list costs a pass over it, and a reduction may name a good one.
        let is_long = position.bytes() > LONG_LIST_BYTES && position.boards.len() == 1;
        if is_long
            && (self.solver.study.has_proof_over_lists() || self.solver.study.of_rules().iter().any(Result::is_ok))
        {
            let Listing { moves, is_complete } = self.moves(position, Reach::up_to(FEW_MOVES))?;
            let best = if is_complete { Vec::new() } else { self.by_hints(position, None)? };
            let best = if best.is_empty() { self.keeping_value(position, moves)? } else { best };
            if is_complete || !best.is_empty() {
                return Ok((best, is_complete));
            }
        }
        let Listing { mut moves, is_complete } = self.moves(position, Reach::up_to(most))?;
        // Each move would have every board valued again, and the xor tells where to look.
        if !is_complete && position.boards.len() > MANY_BOARDS && self.referee.rules.has_grundy_values() {
            moves.truncate(FEW_MOVES);
        }
        let mut best = self.keeping_value(position, moves)?;
        if best.is_empty() && !is_complete {
            best = self.beyond_the_list(position)?;
        }
        Ok((best, is_complete))
    }

    /// The one of these best moves to play. With cycles, a winner who only keeps the value may never win.
    pub fn pick(best: Vec<Choice>) -> Option<Choice> {
        best.into_iter().min_by_key(|Choice { played, after, .. }| {
            let distance = after.distance.unwrap_or(0);
            // With scores, the player who dreads endless play must make progress, and the other loses nothing by it.
            if after.margin.is_some() || after.winner == Some(played.player) { distance } else { u32::MAX - distance }
        })
    }

    fn by_hints(&mut self, position: &Position, focus: Option<(usize, u64)>) -> Result<Vec<Choice>, Failure> {
        let mut hints = Vec::from_iter(self.by_period_of_range(position, focus));
        for asks_proof in [false, true] {
            if asks_proof {
                let named = self.solver.study.hints(self.referee.params, position, &self.budget.share(2));
                hints = named.into_iter().map(|good| (good.board, good.amounts)).collect();
            }
            for (board, hints) in std::mem::take(&mut hints) {
                let reach = Reach { longest: 0, hints: &hints, most: MOST_MOVES, board: Some(board) };
                let best = self.keeping_value(position, self.moves(position, reach)?.moves)?;
                if !best.is_empty() {
                    return Ok(best);
                }
            }
        }
        Ok(Vec::new())
    }

    fn beyond_the_list(&mut self, position: &Position) -> Result<Vec<Choice>, Failure> {
        let focus = self.board_to_move_on(position)?;
        let hinted = self.by_hints(position, focus)?;
        if !hinted.is_empty() {
            return Ok(hinted);
        }
        let reach = Reach { longest: usize::MAX, hints: &[], most: MOST_MOVES_AT_LAST, board: focus.map(|it| it.0) };
        let best = self.keeping_value(position, self.moves(position, reach)?.moves)?;
        if best.is_empty() {
            Err(whowins_language::text::Diagnostic::out_of_reach(msg!("no-best-move")).into())
        } else {
            Ok(best)
        }
    }

    /// In a sum with Grundy values: a board on which the xor can be made zero, and the value that it is to get.
    fn board_to_move_on(&mut self, position: &Position) -> Result<Option<(usize, u64)>, Failure> {
        if position.boards.len() < 2 || !self.referee.rules.has_grundy_values() {
            return Ok(None);
        }
        let boards = position.boards.iter().map(|board| Position::single(board.clone(), position.to_move));
        let verdicts = self.solve(boards, Needs { grundy: true, scores: false })?;
        let values = || verdicts.iter().filter_map(|verdict| verdict.grundy);
        let xor = values().fold(0, |xor, value| xor ^ value);
        Ok(values().enumerate().find(|(_, value)| value ^ xor < *value).map(|(board, value)| (board, value ^ xor)))
    }

    /// Taking from `low` to `high` items repeats every `low + high`, which a theorem knows without any automaton.
    fn by_period_of_range(&self, position: &Position, focus: Option<(usize, u64)>) -> Option<(usize, Vec<i128>)> {
        let (board, target) = focus.unwrap_or_default();
        let (state, mut hints) = (position.boards.get(board)?, Vec::new());
        for clause in self.referee.rules.moves.iter().filter_map(|rule| rule.clauses.first()) {
            let Clause::For { list, .. } = clause else { continue };
            let ExprKind::Range(low, high) = &list.kind else { continue };
            let ends = self.referee.at(state, position.to_move, &mut self.budget.meter(), |frame| {
                Ok((frame.scalar(low)?, frame.scalar(high)?))
            });
            let (low, high) = ends.ok()?;
            let surplus = |heap: i64| i128::from(heap).checked_sub(low.checked_mul(target.into())?);
            let amount = |heap: &Value| surplus(heap.as_integer()?)?.checked_rem_euclid(low.checked_add(high)?);
            hints.extend(state.iter().filter_map(amount));
        }
        Some((board, hints))
    }

    fn keeping_value(&mut self, position: &Position, moves: Vec<Played>) -> Result<Vec<Choice>, Failure> {
        let (mut choices, mover) = (self.weigh(moves)?, position.to_move);
        let best = self.value(position)?;
        choices.retain(|choice| choice.value.compare(&best, mover).is_eq());
        Ok(choices)
    }

    /// Solves what these moves lead to and, while that is little, what follows.
    fn look_ahead(&mut self, moves: &[Played]) -> Result<(), Failure> {
        let open = moves.iter().filter(|it| it.finish().is_none() && !self.known.contains_key(&it.position));
        let mut wanted: IndexSet<Position> = open.map(|it| it.position.clone()).collect();
        // Alpha-beta proves one value with few of those that follow, so each of them would be new work.
        let saves_nothing = matches!(self.solver.last_engine, Some(Engine::Theorem | Engine::Board));
        let mut next = 0;
        // Looking ahead is a saving, so it gives way where moves are hard to come by.
        let meter = &mut self.budget.meter().with_allowance(100 * LOOKAHEAD as u64);
        while let Some(position) =
            wanted.get_index(next).filter(|_| !saves_nothing && wanted.len() < LOOKAHEAD).cloned()
        {
            next += 1;
            let listed = self.referee.ending(&position, meter).and_then(|ending| match ending {
                Some(_) => Ok(break_if(false)),
                None => self.referee.each_successor(&position, meter, &mut |it, _| {
                    wanted.extend(
                        (it.step.winner.is_none() && !self.known.contains_key(&it.position)).then_some(it.position),
                    );
                    Ok(break_if(wanted.len() >= LOOKAHEAD))
                }),
            });
            match listed {
                Err(Failure::Reported(error)) if error.severity() == Severity::Error => return Err(error.into()),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        self.learn(wanted)
    }

    fn learn(&mut self, wanted: IndexSet<Position>) -> Result<(), Failure> {
        if !wanted.is_empty() {
            let verdicts = self.solve(wanted.iter().cloned(), self.needs)?;
            self.known.extend(wanted.into_iter().zip(verdicts));
        }
        Ok(())
    }
}
