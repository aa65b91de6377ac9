//! A game on a few integers, through its model, with each position packed into its key.

use std::ops::ControlFlow;

use super::packing::Packing;
use super::{Edge, End, Grain, Key, Link, Space, add_edge};
use crate::analysis::{Action, Condition, Model, Payout, Step, Term};
use crate::eval::{Failure, Position, Referee, break_if};
use crate::limits::Meter;
use crate::rules::Player;
use crate::search::rounds::Rounds;
use crate::search::sweep::Problem;
use crate::search::vector::{Lanes, OVERFLOW};

struct Looped {
    rounds: Rounds,
    step: Step,
    /// In the meter's units, for one round.
    cost: u64,
}

pub struct Compiled<'a> {
    problem: &'a Problem<'a>,
    referee: &'a Referee<'a>,
    /// 1 if keys hold the player to move.
    side_mask: usize,
    /// For each plane: the moves that win at once, and then the plane's own.
    steps: Vec<[Vec<Looped>; 2]>,
    packing: Packing,
    values: Vec<i64>,
    lanes: Lanes,
    /// The gains of a strip of rounds, then each coordinate of each target.
    columns: Vec<i64>,
    /// The starts used so far; `roots` is asked in order.
    next_start: usize,
}

/// A move into an ending that the mover wins, as a step of its own. Trying these first saves visiting their targets.
fn sudden_wins(model: &Model, plane: usize) -> Vec<Step> {
    let mut wins = Vec::new();
    for step in model.planes[plane].steps.iter().filter(|_| !model.is_scoring) {
        let go = match &step.action {
            Action::Go(go) => go,
            Action::Finish { mover_wins: true } => {
                wins.push(step.clone());
                continue;
            }
            _ => continue,
        };
        let mut reached = vec![step.guard.clone()];
        for (condition, payout) in &model.planes[model.plane_after(plane, go.passes)].endings {
            let holds = condition.substitute(&go.target);
            if payout.for_mover() == Some(if go.passes { -1 } else { 1 }) {
                let guard = Condition::all(reached.iter().cloned().chain([holds.clone()]));
                wins.push(Step { guard, action: Action::Finish { mover_wins: true }, ..step.clone() });
            }
            reached.push(holds.not());
        }
    }
    wins
}

impl<'a> Compiled<'a> {
    pub fn new(problem: &'a Problem<'a>, referee: &'a Referee<'a>, grain: Grain) -> Self {
        let model = &problem.model;
        let looped = |step: Step| {
            let size = step.guard.size() + step.action.targets().iter().flatten().map(|term| term.size()).sum::<u64>();
            Looped { rounds: Rounds::new(&step, model.dimensions), cost: 2 + size / 8, step }
        };
        let both = |plane: usize| [sudden_wins(model, plane), model.planes[plane].steps.clone()];
        Compiled {
            problem,
            referee,
            side_mask: usize::from(grain == Grain::Turns || model.planes.len() > 1),
            steps: (0..model.planes.len())
                .map(|plane| both(plane).map(|steps| steps.into_iter().map(looped).collect()))
                .collect(),
            packing: Packing::new(&model.region.bounds(model.dimensions), problem.starts.point(0)),
            lanes: Lanes::default(),
            columns: Vec::new(),
            values: vec![0; model.variables()],
            next_start: 0,
        }
    }
}

fn end(payout: &Payout, values: &[i64]) -> Result<Option<End>, Failure> {
    Ok(Some((payout.amount.evaluate(values).ok_or(OVERFLOW)?, payout.is_own)))
}

impl Space for Compiled<'_> {
    fn roots(&mut self, index: usize, keys: &mut Vec<Key>) -> Result<(), Failure> {
        let (problem, side) = (self.problem, self.problem.batch.sides()[index] as usize & self.side_mask);
        let starts = self.next_start..self.next_start + problem.batch.boards_in(index);
        self.next_start = starts.end;
        keys.extend(starts.map(|start| self.packing.pack(problem.starts.point(start).iter().copied(), side)));
        Ok(())
    }

    fn expand(
        &mut self,
        key: Key,
        is_eager: bool,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<Option<End>, Failure> {
        let (model, side, before) = (&self.problem.model, key as usize & 1, edges.len());
        let (plane, dimensions, values) = (side % model.planes.len(), model.dimensions, &mut self.values);
        self.packing.unpack(key, &mut values[..dimensions]);
        meter.spend(16)?;
        for (condition, payout) in &model.planes[plane].endings {
            if condition.evaluate(values).ok_or(OVERFLOW)? {
                return end(payout, values);
            }
        }
        let (packing, columns, side_mask) = (&mut self.packing, &mut self.columns, self.side_mask);
        let steps = self.steps[plane][usize::from(!is_eager)..].iter().flatten();
        for (number, Looped { rounds, step, cost }) in steps.enumerate() {
            let (targets, passes) = (step.action.targets(), !matches!(&step.action, Action::Go(go) if !go.passes));
            let gain = if let Action::Go(go) = &step.action { &go.gain } else { &Term::default() };
            let terms = || [gain].into_iter().chain(targets.iter().flatten());
            // Adds the legal ones among some rounds, whose terms are evaluated into `columns`.
            let mut add = |mask: &[i64], columns: &[i64], first_label: u16, meter: &mut Meter| {
                meter.spend(cost * mask.len() as u64)?;
                for round in (0..mask.len()).filter(|&round| mask[round] != 0) {
                    if let Action::Finish { mover_wins } = step.action {
                        add_edge(edges, Edge::finish(mover_wins, step.rule), meter)?;
                        return Ok(break_if(is_eager && mover_wins));
                    }
                    for piece in 0..targets.len() {
                        let point =
                            (1..=dimensions).map(|axis| columns[(piece * dimensions + axis) * mask.len() + round]);
                        let key = packing.pack(point, (side ^ usize::from(passes)) & side_mask);
                        let link = if piece + 1 < targets.len() {
                            Link::Piece
                        } else {
                            [Link::Again, Link::Pass][usize::from(passes)]
                        };
                        let (label, rule) = (first_label.wrapping_add(round as u16), step.rule as u32);
                        add_edge(edges, Edge { key, gain: columns[round], link, label, rule }, meter)?;
                    }
                }
                Ok(ControlFlow::Continue(()))
            };
            let flow = if rounds.depth() > 0 {
                rounds.each_strip(values, &mut self.lanes, meter, &mut |lanes, strip, mask, meter| {
                    columns.resize(columns.len().max((1 + targets.len() * dimensions) * mask.len()), 0);
                    for (term, out) in terms().zip(columns.chunks_exact_mut(mask.len())) {
                        lanes.term(term, strip, out).ok_or(OVERFLOW)?;
                    }
                    let counters = strip.values[step.counters(dimensions)].iter();
                    let label =
                        counters.fold(number as u16, |label, &at| label.wrapping_mul(97).wrapping_add(at as u16));
                    add(mask, columns, label, meter)
                })?
            } else if step.guard.evaluate(values).ok_or(OVERFLOW)? {
                columns.clear();
                terms().try_for_each(|term| term.evaluate(values).map(|value| columns.push(value))).ok_or(OVERFLOW)?;
                add(&[1], columns, number as u16, meter)?
            } else {
                continue;
            };
            if flow.is_break() {
                break;
            }
        }
        if edges.len() > before { Ok(None) } else { end(&model.planes[plane].stuck, values) }
    }

    fn position(&self, key: Key) -> Position {
        let mut point = vec![0; self.problem.model.dimensions];
        self.packing.unpack(key, &mut point);
        Position::single(self.problem.starts.layout.board(&point), Player::BOTH[key as usize & 1])
    }

    fn referee(&self) -> &Referee<'_> {
        self.referee
    }

    fn bytes(&self) -> usize {
        self.packing.bytes()
    }
}
