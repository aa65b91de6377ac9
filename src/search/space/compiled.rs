//! A game on a few integers, through its model, with each position packed into its key.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::interner::Interner;
use super::{Edge, End, Grain, Key, Link, Space, add_edge};
use crate::analysis::{Action, Condition, Interval, Model, Payout, Step};
use crate::eval::{Failure, Position, Referee, break_if};
use crate::limits::Meter;
use crate::rules::Player;
use crate::search::rounds::{ONE_LANE, Rounds};
use crate::search::sweep::Problem;
use crate::search::vector::OVERFLOW;

/// The lowest bit is the player to move. A point that does not fit the others is interned, and sets the highest.
struct Packing {
    /// For each coordinate, the value that packs to zero and the number of bits.
    fields: Vec<(i64, u32)>,
    overflow: Interner,
}

const IS_INTERNED: Key = 1 << 63;

impl Packing {
    fn new(bounds: &[Interval]) -> Self {
        const BITS: u32 = 62;
        let needed = |bounds: &Interval| {
            bounds.ends().map_or(BITS, |(low, high)| u64::BITS - high.abs_diff(low).leading_zeros())
        };
        let mut axes: Vec<usize> = (0..bounds.len()).collect();
        axes.sort_by_key(|&axis| needed(&bounds[axis]));
        let (mut fields, mut left) = (vec![(0, 0); bounds.len()], BITS);
        for (done, &axis) in axes.iter().enumerate() {
            let bits = needed(&bounds[axis]).min(left / (bounds.len() - done) as u32);
            let low = bounds[axis].low.and_then(|low| low.try_into().ok());
            (fields[axis], left) = ((low.unwrap_or(-(1 << bits) / 2), bits), left - bits);
        }
        Packing { fields, overflow: Interner::default() }
    }

    #[inline]
    fn pack(&mut self, point: &[i64], side: usize) -> Key {
        let (mut packed, mut excess) = (0, 0);
        for (&(low, bits), &value) in self.fields.iter().zip(point) {
            let offset = value.wrapping_sub(low) as u64;
            (packed, excess) = (packed << bits | offset, excess | offset >> bits);
        }
        if excess != 0 {
            point.iter().for_each(|&value| self.overflow.write(value));
            packed = IS_INTERNED >> 1 | self.overflow.finish() as Key;
        }
        packed << 1 | side as Key
    }

    fn unpack(&self, key: Key, point: &mut [i64]) {
        let mut packed = (key & !IS_INTERNED) >> 1;
        if key & IS_INTERNED != 0 {
            return point.iter_mut().zip(self.overflow.read(packed as usize)).for_each(|(place, value)| *place = value);
        }
        for (place, &(low, bits)) in point.iter_mut().zip(&self.fields).rev() {
            (*place, packed) = (low.wrapping_add((packed & ((1 << bits) - 1)) as i64), packed >> bits);
        }
    }
}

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
            packing: Packing::new(&model.region.bounds(model.dimensions)),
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
        let (plane, dimensions, values) = (side % model.planes.len(), model.dimensions, &mut self.values);
        self.packing.unpack(key, &mut values[..dimensions]);
        meter.spend(6)?;
        for (condition, payout) in &model.planes[plane].endings {
            if condition.evaluate(values).ok_or(OVERFLOW)? {
                return end(payout, values);
            }
        }
        let mut point: SmallVec<[i64; 8]> = SmallVec::from_elem(0, dimensions);
        for (number, Looped { rounds, step, cost }) in
            self.steps[plane][usize::from(!is_eager)..].iter().flatten().enumerate()
        {
            let flow = rounds.each(rounds.depth(), values, ONE_LANE, &mut |values| {
                meter.spend(*cost)?;
                if !rounds.residue.evaluate(values).ok_or(OVERFLOW)? {
                    return Ok(ControlFlow::Continue(()));
                }
                let (gain, passes) = match &step.action {
                    Action::Go(go) => (go.gain.evaluate(values).ok_or(OVERFLOW)?, go.passes),
                    Action::Split(_) => (0, true),
                    &Action::Finish { mover_wins } => {
                        add_edge(edges, Edge::finish(mover_wins, step.rule), meter)?;
                        return Ok(break_if(is_eager && mover_wins));
                    }
                };
                let counters = values[step.counters(dimensions)].iter();
                let label =
                    counters.fold(number as u16, |label, &round| label.wrapping_mul(97).wrapping_add(round as u16));
                let targets = step.action.targets();
                for (index, target) in targets.iter().enumerate() {
                    for (place, term) in point.iter_mut().zip(target) {
                        *place = term.evaluate(values).ok_or(OVERFLOW)?;
                    }
                    let key = self.packing.pack(&point, (side ^ usize::from(passes)) & self.side_mask);
                    let link = if index + 1 < targets.len() {
                        Link::Piece
                    } else if passes {
                        Link::Pass
                    } else {
                        Link::Again
                    };
                    add_edge(edges, Edge { key, gain, link, label, rule: step.rule as u32 }, meter)?;
                }
                Ok(ControlFlow::Continue(()))
            })?;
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
        self.packing.overflow.bytes()
    }
}
