//! Depth-first search on a stack of its own, remembering each position's value.

use whowins_language::eval::Failure;
use whowins_language::limits::Meter;

use super::position_map::PositionMap;
use crate::search::forecast::Forecast;
use crate::search::space::{Edge, End, Key, Link, Space};

/// How a position's value follows from those of its moves.
pub trait Valuation {
    type Value: bytemuck::Pod + Default;

    fn over(&self, end: End) -> Result<Self::Value, Failure>;
    /// `values` holds what each edge leads to.
    fn settle(&mut self, edges: &[Edge], values: &[Self::Value]) -> Result<Self::Value, Failure>;
    /// Whether the player to move loses, where that is all there is to know.
    fn is_lost(_value: Self::Value) -> bool {
        false
    }

    /// Whether the other moves need not be looked at.
    fn is_decisive(&self, _edge: &Edge, _after: Self::Value) -> bool {
        false
    }
}

/// A position whose moves, from `start` to the next frame's, are being tried.
struct Frame {
    key: Key,
    start: usize,
    next: usize,
}

pub struct Walk<'a, V: Valuation> {
    pub space: &'a mut dyn Space,
    valuation: V,
    prunes: bool,
    known: PositionMap<V::Value>,
    frames: Vec<Frame>,
    edges: Vec<Edge>,
    values: Vec<V::Value>,
    /// For each label.
    history: Vec<Record>,
    forecast: Forecast,
}

/// A won position is mostly settled by one of its first moves.
const LIKELY_MOVES: usize = 2;
const LABELS: usize = 1 << 10;

/// How often like moves have won.
#[derive(Clone, Copy)]
struct Record {
    wins: f64,
    tries: f64,
    /// Their ratio, ready for sorting.
    promise: u32,
}

impl Record {
    fn add(&mut self, has_won: bool) {
        (self.wins, self.tries) = (self.wins + f64::from(u8::from(has_won)), self.tries + 1.0);
        self.promise = (self.wins / self.tries * f64::from(u32::MAX)) as u32;
    }
}

impl<'a, V: Valuation> Walk<'a, V> {
    pub fn new(space: &'a mut dyn Space, valuation: V, prunes: bool, meter: &Meter) -> Self {
        let history = vec![Record { wins: 1.0, tries: 2.0, promise: u32::MAX / 2 }; if prunes { LABELS } else { 0 }];
        Walk {
            space,
            valuation,
            prunes,
            known: PositionMap::new(V::is_lost),
            frames: Vec::new(),
            edges: Vec::new(),
            values: Vec::new(),
            history,
            forecast: Forecast::new(meter),
        }
    }

    /// The keys of one of the batch's positions.
    pub fn roots(&mut self, index: usize) -> Result<Vec<Key>, Failure> {
        let mut roots = Vec::new();
        self.space.roots(index, &mut roots).map(|()| roots)
    }

    /// Forgets the positions on the stack.
    pub fn abandon(&mut self) {
        self.frames.drain(..).for_each(|frame| self.known.reopen(frame.key));
        self.edges.clear();
        self.values.clear();
    }

    /// `None` once the meter reads `pause_at`. Asked again, it goes on from there.
    pub fn value(&mut self, root: Key, pause_at: u64, meter: &mut Meter) -> Result<Option<V::Value>, Failure> {
        meter.spend(4)?;
        self.forecast.begin((root, 0), meter);
        // The value of the position last looked at; none if it is on top of the stack.
        let mut found = match self.known.get(root) {
            Some(known) => known,
            None => self.enter(root, meter)?,
        };
        loop {
            if found.is_none() && meter.spent() >= pause_at {
                return Ok(None);
            }
            let Some(frame) = self.frames.last_mut() else { return Ok(found) };
            if let Some(value) = found {
                let edge = &self.edges[frame.next];
                self.values[frame.next] = value;
                frame.next += 1;
                if self.prunes {
                    let (is_decisive, record) =
                        (self.valuation.is_decisive(edge, value), &mut self.history[usize::from(edge.label) % LABELS]);
                    record.add(is_decisive);
                    if is_decisive {
                        self.edges.truncate(frame.next);
                    } else if frame.next == frame.start + LIKELY_MOVES {
                        self.known.fetch(self.edges[frame.next..].iter().map(|edge| edge.key));
                    }
                }
            }
            found = match self.edges.get(frame.next).copied() {
                None => Some(self.leave(meter)?),
                Some(edge) if edge.is_finish() => Some(V::Value::default()),
                Some(edge) => match self.known.get(edge.key) {
                    Some(None) => return Err(self.cycle(&edge)),
                    Some(known) => known,
                    None => self.enter(edge.key, meter)?,
                },
            };
        }
    }

    /// Gives the value if it is plain at once; otherwise the position goes on the stack.
    fn enter(&mut self, key: Key, meter: &mut Meter) -> Result<Option<V::Value>, Failure> {
        if self.known.len().is_multiple_of(256) {
            let stacks = 2 * (size_of_val(&*self.frames) + size_of_val(&*self.edges) + size_of_val(&*self.values));
            meter.budget().check_memory(self.known.peak_bytes() + stacks + self.space.bytes())?;
            meter.advance(self.known.len() as u64, None);
        }
        let start = self.edges.len();
        let end = self.space.expand(key, self.prunes, &mut self.edges, meter)?;

        let value = match end {
            Some(end) => Some(self.valuation.over(end)?),
            None if self.prunes => self.shortcut(start)?,
            None => None,
        };
        self.known.set(key, value);
        if value.is_none() {
            let likely = if self.prunes { LIKELY_MOVES } else { usize::MAX };
            self.known.fetch(self.edges[start..].iter().take(likely).map(|edge| edge.key));
            self.values.resize(self.edges.len(), V::Value::default());
            self.frames.push(Frame { key, start, next: start });
        }
        Ok(value)
    }

    /// Looks for a win among the moves whose value is known, and failing that puts the likeliest moves first.
    fn shortcut(&mut self, start: usize) -> Result<Option<V::Value>, Failure> {
        let may_win = |edge: &&Edge| edge.link != Link::Pass || self.known.may_be_lost(edge.key);
        for &edge in self.edges[start..].iter().rev().filter(may_win) {
            let after = if edge.is_finish() { Some(V::Value::default()) } else { self.known.get(edge.key).flatten() };
            if let Some(after) = after.filter(|&after| self.valuation.is_decisive(&edge, after)) {
                self.edges.truncate(start);
                return self.valuation.settle(&[edge], &[after]).map(Some);
            }
        }
        self.edges[start..]
            .sort_by_key(|edge| std::cmp::Reverse(self.history[usize::from(edge.label) % LABELS].promise));
        Ok(None)
    }

    fn leave(&mut self, meter: &Meter) -> Result<V::Value, Failure> {
        let Frame { key, start, next } = self.frames.pop().expect("a position is on the stack");
        let value = self.valuation.settle(&self.edges[start..], &self.values[start..next])?;
        self.edges.truncate(start);
        self.values.truncate(start);
        self.known.set(key, Some(value));
        if self.forecast.is_hopeless(self.frames.len(), meter) {
            Err(self.forecast.refusal(meter.budget()))
        } else {
            Ok(value)
        }
    }

    fn cycle(&self, closing: &Edge) -> Failure {
        let keys = self.frames.iter().map(|frame| frame.key).skip_while(|&key| key != closing.key);
        self.space.cycle(&keys.take(64).collect::<Vec<_>>(), closing.rule as usize)
    }
}
