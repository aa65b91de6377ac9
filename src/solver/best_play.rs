//! The best moves in a position, and a line of best play from it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Solver;
use crate::eval::{
    Batch, Certainty, Engine, Evaluated, Failure, Frame, Needs, Position, Referee, Successor, Value, Verdict, break_if,
    describe_boards, describe_value,
};
use crate::limits::Budget;
use crate::rules::{Player, Rules};
use crate::text::{Diagnostic, Severity};

/// A position with more moves than this has only its first ones tried.
const MOST_MOVES: usize = 20_000;
const LONGEST_LINE: usize = 100;
/// A table is not kept between sweeps, so each solves this many positions ahead.
const LOOKAHEAD: usize = 400;
/// The line is a courtesy: it gets this long, or as long again as the answer took.
const TIME_FOR_LINE: Duration = Duration::from_millis(250);

#[derive(Clone, Debug)]
pub struct Played {
    pub player: Player,
    /// The move's label, or else what it changes.
    pub name: String,
    pub gain: i128,
    pub position: Position,
    pub ends_game: bool,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub verdict: Verdict,
    pub engine: Engine,
    pub is_over: bool,
    /// The moves that keep the value, in file order.
    pub best_moves: Vec<Played>,
    pub has_all_best_moves: bool,
    pub line: Vec<Played>,
    pub line_reaches_end: bool,
}

pub fn analyse(solver: &mut Solver, params: &[Value], start: &Position) -> Result<Analysis, Diagnostic> {
    let (rules, before) = (solver.rules, solver.budget.time_left());
    let batch = Batch::of(rules, params.to_vec(), [start.clone()]);
    let needs = Needs { scores: rules.scoring, grundy: false };
    let solved = solver.solve(&batch, needs)?;
    let mut verdict = solved.answers.get(0);
    let extra = (before - solver.budget.time_left()).max(TIME_FOR_LINE);
    if rules.has_grundy_values() && verdict.grundy.is_none() {
        let with_grundy = solver.solve_within(&batch, Needs { grundy: true, ..needs }, &solver.budget.at_most(extra));
        let is_as_certain = |other: Engine| other.certainty() >= solved.engine.certainty().min(Certainty::Exact);
        verdict.grundy = with_grundy.ok().filter(|it| is_as_certain(it.engine)).and_then(|it| it.answers.get(0).grundy);
    }
    let mut analysis = Analysis {
        verdict,
        engine: solved.engine,
        is_over: false,
        best_moves: Vec::new(),
        has_all_best_moves: false,
        line: Vec::new(),
        line_reaches_end: false,
    };
    let budget = solver.budget.at_most(4 * extra);
    let is_guess = solved.engine == Engine::Conjecture;
    let allowed = std::mem::replace(&mut solver.allows_conjecture, is_guess);
    let followed = Referee::new(rules, params, &mut budget.meter()).and_then(|referee| {
        let known = HashMap::from([(start.clone(), verdict)]);
        Follower { solver, referee, needs, budget, known }.follow(start, extra, &mut analysis)
    });
    solver.allows_conjecture = allowed;
    match followed {
        Err(Failure::Reported(error)) if error.severity() == Severity::Error => Err(error),
        _ => Ok(analysis),
    }
}

struct Follower<'a, 'r> {
    solver: &'a mut Solver<'r>,
    referee: Referee<'a>,
    needs: Needs,
    budget: Budget,
    known: HashMap<Position, Verdict>,
}

impl Follower<'_, '_> {
    fn follow(&mut self, start: &Position, time_for_line: Duration, analysis: &mut Analysis) -> Result<(), Failure> {
        let mut visited = vec![start.clone()];
        loop {
            let position = visited[visited.len() - 1].clone();
            let moves = self.moves(&position)?;
            if moves.is_empty() {
                (analysis.is_over, analysis.line_reaches_end) = (visited.len() == 1, true);
                analysis.has_all_best_moves |= analysis.is_over;
                return Ok(());
            }
            if visited.len() > LONGEST_LINE || visited[..visited.len() - 1].contains(&position) {
                return Ok(());
            }
            let (has_all, mover, value) = (moves.len() < MOST_MOVES, position.to_move, self.known[&position]);
            let best = self.keeping_value(moves, mover, value)?;
            if visited.len() == 1 {
                analysis.best_moves = best.iter().map(|(played, _)| played.clone()).collect();
                analysis.has_all_best_moves = has_all;
                self.budget = self.budget.at_most(time_for_line);
            }
            // With cycles, a winner who only keeps the value may never win.
            let haste = |distance: u32| if value.winner == Some(mover) { distance } else { u32::MAX - distance };
            let Some((played, _)) = best.into_iter().min_by_key(|(_, after)| haste(after.distance.unwrap_or(0))) else {
                return Ok(());
            };
            visited.push(played.position.clone());
            analysis.line_reaches_end = played.ends_game;
            analysis.line.push(played);
            if analysis.line_reaches_end {
                return Ok(());
            }
        }
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Successor, String)>, Failure> {
        let (mut moves, mut bytes, meter) = (Vec::new(), 0, &mut self.budget.meter());
        if self.referee.ending(position, meter)?.is_none() {
            let _ = self.referee.each_successor(position, meter, &mut |successor, frame| {
                bytes += 2 * successor.position.bytes();
                frame.meter.budget().check_memory(bytes)?;
                let name = name_of(&successor, position.boards.len() > 1, frame)?;
                moves.push((successor, name));
                Ok(break_if(moves.len() == MOST_MOVES))
            })?;
        }
        Ok(moves)
    }

    /// The moves that keep `value`, each with the verdict after it.
    fn keeping_value(
        &mut self,
        moves: Vec<(Successor, String)>,
        player: Player,
        value: Verdict,
    ) -> Result<Vec<(Played, Verdict)>, Failure> {
        self.solve_from(moves.iter().map(|(successor, _)| successor))?;
        let keeps = |(Successor { step, position, .. }, name): (Successor, String)| {
            let after = step.winner.map_or_else(|| self.known[&position], |winner| Verdict::won_by(Some(winner)));
            let played = Played { player, name, gain: step.gain, position, ends_game: step.winner.is_some() };
            (step.back_up(player, after)?.appeal_to(player) == value.appeal_to(player)).then_some((played, after))
        };
        Ok(moves.into_iter().filter_map(keeps).collect())
    }

    /// Solves what these moves lead to and, while that is little, what follows.
    fn solve_from<'s>(&mut self, moves: impl Iterator<Item = &'s Successor>) -> Result<(), Failure> {
        let is_open = |it: &Successor| it.step.winner.is_none() && !self.known.contains_key(&it.position);
        let mut wanted: indexmap::IndexSet<Position> =
            moves.filter(|it| is_open(it)).map(|it| it.position.clone()).collect();
        let (mut next, meter) = (0, &mut self.budget.meter());
        let lookahead = if self.solver.last_engine == Some(Engine::Theorem) { 0 } else { LOOKAHEAD };
        while let Some(position) = wanted.get_index(next).filter(|_| wanted.len() < lookahead).cloned() {
            next += 1;
            if self.referee.ending(&position, meter)?.is_none() {
                let _ = self.referee.each_successor(&position, meter, &mut |successor, _| {
                    wanted.extend(is_open(&successor).then_some(successor.position));
                    Ok(if wanted.len() < lookahead { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
                })?;
            }
        }
        if !wanted.is_empty() {
            let batch = Batch::of(self.referee.rules, self.referee.params.to_vec(), wanted.iter().cloned());
            let solved = self.solver.solve_within(&batch, self.needs, &self.budget)?;
            self.known.extend(wanted.into_iter().zip(solved.answers.iter()));
        }
        Ok(())
    }
}

fn name_of(successor: &Successor, is_sum: bool, frame: &mut Frame) -> Evaluated<String> {
    let (rules, pieces): (&Rules, _) = (frame.rules, &successor.step.pieces);
    let mut name = if is_sum { format!("#{}: ", successor.board + 1) } else { String::new() };
    let rule = &rules.moves[successor.step.rule];
    match &rule.label {
        Some(label) => frame.print(label, &mut name)?,
        None if rule.is_split || pieces[0] == frame.state => name += &describe_boards(rules, pieces),
        None => {
            let changed =
                rules.state.iter().zip(frame.state.iter().zip(&pieces[0])).filter(|(_, (old, new))| old != new);
            let show = changed
                .map(|(it, (old, new))| format!("{} {}→{}", it.name, describe_value(it, old), describe_value(it, new)));
            name += &show.collect::<Vec<_>>().join(", ");
        }
    }
    Ok(name)
}
