//! A game on a few integers, through its model, with each position packed into its key.

use std::ops::ControlFlow;

use whowins_language::eval::{Failure, Position, Referee, break_if, cycle_error};
use whowins_language::limits::Meter;
use whowins_language::rules::Player;

use super::packing::{Packing, TOO_FAR};
use super::{Edge, End, Grain, Key, Link, Space, add_edge};
use crate::analysis::{Action, Condition, MOST_DIMENSIONS, Model, Payout, Step};
use crate::search::lane_loop::{LaneLoop, Tools};
use crate::search::sweep::Problem;
use crate::search::vector::{OVERFLOW, Outputs};

pub struct Compiled<'a> {
    problem: &'a Problem<'a>,
    referee: &'a Referee<'a>,
    /// 1 if keys hold the player to move.
    side_mask: usize,
    grain: Grain,

    /// For each plane: the moves that win at once, and then the plane's own.
    steps: Vec<[Vec<LaneLoop>; 2]>,
    packing: Packing,
    tools: Tools,
    /// For each piece, the keys of a strip of rounds.
    keys: Vec<Vec<Key>>,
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
        let looped = |step: Step| LaneLoop::new(&step, model.dimensions);
        let both = |plane: usize| [sudden_wins(model, plane), model.planes[plane].steps.clone()];
        Compiled {
            problem,
            referee,
            grain,
            side_mask: usize::from(grain == Grain::Turns || model.planes.len() > 1),
            steps: (0..model.planes.len())
                .map(|plane| both(plane).map(|steps| steps.into_iter().map(looped).collect()))
                .collect(),
            packing: Packing::new(&model.region.bounds(model.dimensions), problem.starts.point(0)),
            tools: Tools::new(model.variables()),
            keys: vec![Vec::new(); model.steps().map(|step| step.action.targets().len()).max().unwrap_or(0)],
            next_start: 0,
        }
    }
}

fn end(payout: &Payout, values: &[i64]) -> Result<Option<End>, Failure> {
    Ok(Some((payout.amount.evaluate(values).ok_or(OVERFLOW)?, payout.is_own)))
}

/// Appends a step's legal moves, each a variation of one edge.
struct Lister<'a> {
    packing: &'a mut Packing,
    keys: &'a mut [Vec<Key>],
    edges: &'a mut Vec<Edge>,
    side: usize,
    is_eager: bool,
}

impl Lister<'_> {
    fn finish(&mut self, step: &Step, meter: &Meter) -> Result<ControlFlow<()>, Failure> {
        let Action::Finish { mover_wins } = step.action else { return Ok(ControlFlow::Continue(())) };
        add_edge(self.edges, Edge::finish(mover_wins, step.rule), meter)?;
        Ok(break_if(self.is_eager && mover_wins))
    }

    fn single(
        &mut self,
        step: &Step,
        edge: Edge,
        values: &[i64],
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Failure> {
        meter.spend(3)?;
        if !step.guard.evaluate(values).ok_or(OVERFLOW)? {
            return Ok(ControlFlow::Continue(()));
        }
        let gain = step.action.gain().map_or(Some(0), |gain| gain.evaluate(values)).ok_or(OVERFLOW)?;
        for (piece, target) in (1..).zip(step.action.targets()) {
            let mut point = [0; MOST_DIMENSIONS];
            for (place, term) in point.iter_mut().zip(target) {
                *place = term.evaluate(values).ok_or(OVERFLOW)?;
            }
            let key = self.packing.pack(&point[..target.len()], self.side);
            let link = if piece < step.action.targets().len() { Link::Piece } else { edge.link };
            add_edge(self.edges, Edge { key, gain, link, ..edge }, meter)?;
        }
        self.finish(step, meter)
    }

    fn strip(
        &mut self,
        lane_loop: &LaneLoop,
        edge: Edge,
        outputs: Outputs,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>, Failure> {
        let (mask, targets) = (outputs.mask(), lane_loop.step.action.targets());
        if targets.is_empty() {
            return if mask.contains(&1) { self.finish(&lane_loop.step, meter) } else { Ok(ControlFlow::Continue(())) };
        }
        meter.spend((mask.len() * targets.len()) as u64 / 2)?;
        let (pieces, dimensions, gains) = (targets.len(), targets[0].len(), lane_loop.gains(outputs));
        for (piece, keys) in self.keys[..pieces].iter_mut().enumerate() {
            self.packing.pack_lanes(|axis| outputs.term(piece * dimensions + axis), self.side, keys);
        }
        // Which rounds are legal no processor can predict, so they are taken from a word of bits.
        for (word, mask) in mask.chunks(64).enumerate() {
            let mut legal = mask.iter().rev().fold(0, |bits, &is_legal| bits << 1 | is_legal as u64);
            while legal != 0 {
                let round = 64 * word + legal.trailing_zeros() as usize;
                legal &= legal - 1;
                for (piece, keys) in self.keys[..pieces].iter().enumerate() {
                    let point = || {
                        (0..dimensions).map(|axis| outputs.term(piece * dimensions + axis)[round]).collect::<Vec<_>>()
                    };
                    let key = if keys[round] < TOO_FAR { keys[round] } else { self.packing.pack(&point(), self.side) };
                    let (link, label) = (
                        if piece + 1 < pieces { Link::Piece } else { edge.link },
                        edge.label.wrapping_add(round as u16),
                    );
                    add_edge(self.edges, Edge { key, gain: gains[round], link, label, ..edge }, meter)?;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Space for Compiled<'_> {
    fn roots(&mut self, index: usize, keys: &mut Vec<Key>) -> Result<(), Failure> {
        let (problem, side) = (self.problem, self.problem.batch.sides()[index] as usize & self.side_mask);
        let starts = self.next_start..self.next_start + problem.batch.boards_in(index);
        self.next_start = starts.end;
        keys.extend(starts.map(|start| self.packing.pack(problem.starts.point(start), side)));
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
        let (plane, dimensions) = (side.min(model.planes.len() - 1), model.dimensions);
        self.packing.unpack(key, &mut self.tools.values[..dimensions]);
        meter.spend(8)?;
        for (condition, payout) in &model.planes[plane].endings {
            if condition.evaluate(&self.tools.values).ok_or(OVERFLOW)? {
                return end(payout, &self.tools.values);
            }
        }
        for (number, lane_loop) in self.steps[plane][usize::from(!is_eager)..].iter().flatten().enumerate() {
            let passes = !matches!(&lane_loop.step.action, Action::Go(go) if !go.passes);
            let side = (side ^ usize::from(passes)) & self.side_mask;
            let (link, rule) = (if passes { Link::Pass } else { Link::Again }, lane_loop.step.rule as u32);
            let mut lister = Lister { packing: &mut self.packing, keys: &mut self.keys, edges, side, is_eager };
            let edge = Edge { key: 0, gain: 0, link, label: (2 * number + plane) as u16, rule };
            let flow = match lane_loop.step.loops.is_empty() {
                true => lister.single(&lane_loop.step, edge, &self.tools.values, meter)?,
                false => lane_loop.each(&mut self.tools, meter, |outputs, values, meter| {
                    let counters = values[lane_loop.step.counters(dimensions)].iter();
                    let label = counters.fold(edge.label, |label, &at| label.wrapping_mul(97).wrapping_add(at as u16));
                    lister.strip(lane_loop, Edge { label, ..edge }, outputs, meter)
                })?,
            };
            if flow.is_break() {
                break;
            }
        }
        if edges.len() > before {
            Ok(None)
        } else if self.grain == Grain::Boards {
            Ok(Some((0, false)))
        } else {
            end(&model.planes[plane].stuck, &self.tools.values)
        }
    }

    fn cycle(&self, keys: &[Key], rule: usize) -> Failure {
        let position = |&key: &Key| {
            let mut point = vec![0; self.problem.model.dimensions];
            self.packing.unpack(key, &mut point);
            Position::single(self.problem.starts.layout.board(&point), Player::BOTH[key as usize & 1])
        };
        cycle_error(self.referee, &keys.iter().map(position).collect::<Vec<_>>(), rule).into()
    }

    fn referee(&self) -> &Referee<'_> {
        self.referee
    }

    fn bytes(&self) -> usize {
        self.packing.bytes()
    }
}
