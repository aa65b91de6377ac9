//! Any game at all, through the referee.

use std::ops::ControlFlow;

use whowins_language::eval::{Batch, Board, Failure, List, Position, Referee, Value, Verdict, break_if, cycle_error};
use whowins_language::limits::Meter;
use whowins_language::rules::{ExprKind, Player, Rules, Type};

use super::interner::Interner;
use super::{Edge, End, Grain, Key, Link, Space, add_edge};
use crate::search::vector::OVERFLOW;

pub struct Plain<'a> {
    referee: &'a Referee<'a>,
    batch: &'a Batch,
    grain: Grain,
    keeps_turn: bool,
    interner: Interner,
    /// Long lists of the starts. A long stretch of one is kept as its ends, and not item by item.
    wholes: Vec<Value>,
}

const LONG: usize = 32;
const MOST_WHOLES: usize = 16;

fn offset_in(part: &Value, whole: &Value) -> Option<usize> {
    match (part, whole) {
        (Value::List(part), Value::List(whole)) => part.offset_in(whole),
        (Value::Rows(part), Value::Rows(whole)) => part.offset_in(whole),
        _ => None,
    }
}

impl<'a> Plain<'a> {
    pub fn new(referee: &'a Referee<'a>, batch: &'a Batch, grain: Grain) -> Self {
        let keeps_turn = grain == Grain::Turns || !referee.rules.is_symmetric();
        let (mut wholes, rules) = (Vec::new(), referee.rules);
        let is_sliced = |at| {
            rules
                .writes()
                .all(|it| it.variable != at || it.index.is_none() && matches!(it.value.kind, ExprKind::Slice(..)))
        };
        let sliced: Vec<usize> = (0..rules.state.len()).filter(|&at| is_sliced(at)).collect();
        for value in
            batch.general().iter().flat_map(|it| &it.boards).flat_map(|board| sliced.iter().map(|&at| &board[at]))
        {
            if value.length() > Some(LONG)
                && wholes.len() < MOST_WHOLES
                && wholes.iter().all(|it| offset_in(value, it).is_none())
            {
                wholes.push(value.clone());
            }
        }
        Plain { referee, batch, grain, keeps_turn, interner: Interner::new(), wholes }
    }

    fn position(&self, key: Key) -> Position {
        let mut numbers = self.interner.read(key as usize);
        let head = numbers.next().expect("a key starts with its size") as usize;
        let mut next = || numbers.next().expect("a key holds every variable");
        let mut value = |ty: Type| match next() {
            whole @ ..0 if ty.is_list() => {
                let (from, length) = (next() as usize, next() as usize);
                match &self.wholes[(-1 - whole) as usize] {
                    Value::Rows(rows) => Value::Rows(rows.slice(from, from + length)),
                    list => Value::List(list.as_list().expect("a whole is a list").slice(from, from + length)),
                }
            }
            len if ty.is_nested() => {
                Value::Rows((0..len).map(|_| (0..next()).map(|_| next()).collect::<List>()).collect())
            }
            len if ty.is_list() => Value::List((0..len).map(|_| next()).collect()),
            integer => Value::Integer(integer),
        };
        let board = |_| self.referee.rules.state.iter().map(|variable| value(variable.ty)).collect();
        Position { boards: (0..head / 2).map(board).collect(), to_move: Player::BOTH[head % 2] }
    }

    fn write_list(&mut self, list: &List) -> u64 {
        self.interner.write(list.len() as i64);
        list.iter().for_each(|item| self.interner.write(item));
        list.len() as u64
    }

    /// The key, and the work that it took.
    fn key<'b>(&mut self, boards: impl Iterator<Item = &'b Board>, to_move: Player) -> (Key, u64) {
        let mut boards: smallvec::SmallVec<[_; 8]> = boards.collect();
        boards.sort_unstable();
        self.key_of_sorted(&boards, to_move)
    }

    fn key_of_sorted(&mut self, boards: &[&Board], to_move: Player) -> (Key, u64) {
        let mut items = 0;
        self.interner.write(2 * boards.len() as i64 + i64::from(self.keeps_turn && to_move == Player::Second));
        for value in boards.iter().copied().flatten() {
            let long = value.length().filter(|&length| length > LONG);
            let stretch = long.and_then(|length| {
                (0..)
                    .zip(&self.wholes)
                    .find_map(|(at, it)| Some([-1 - at, offset_in(value, it)? as i64, length as i64]))
            });
            match value {
                _ if let Some(stretch) = stretch => stretch.into_iter().for_each(|number| self.interner.write(number)),
                Value::Integer(value) => self.interner.write(*value),
                Value::List(list) => items += self.write_list(list),
                Value::Rows(rows) => {
                    self.interner.write(rows.len() as i64);
                    rows.iter().for_each(|row| items += self.write_list(&row));
                }
            }
            items += 1;
        }
        (self.interner.finish() as Key, 12 + items / 4)
    }
}

fn end(verdict: Verdict, to_move: Player, rules: &Rules) -> Result<Option<End>, Failure> {
    Ok(Some(match verdict.total {
        Some(payoff) => (payoff.try_into().map_err(|_| OVERFLOW)?, to_move == rules.first_named),
        None => (verdict.winner.is_some().into(), verdict.winner == Some(to_move)),
    }))
}

impl Space for Plain<'_> {
    fn roots(&mut self, index: usize, keys: &mut Vec<Key>) -> Result<(), Failure> {
        let Position { boards, to_move } = self.batch.position(index);
        match self.grain {
            Grain::Boards => keys.extend(boards.iter().map(|board| self.key_of_sorted(&[board], to_move).0)),
            _ => keys.push(self.key(boards.iter(), to_move).0),
        }
        Ok(())
    }

    fn expand(
        &mut self,
        key: Key,
        is_eager: bool,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<Option<End>, Failure> {
        let (referee, position, before) = (self.referee, self.position(key), edges.len());
        let (boards, mover, mut fits) = (&position.boards, position.to_move, true);
        meter.spend(16)?;
        if let Some(verdict) = referee.ending(&position, meter)? {
            return end(verdict, mover, referee.rules);
        }
        // Boards are sorted, and equal ones have equal moves.
        for at in (0..boards.len()).filter(|&at| at == 0 || boards[at - 1] != boards[at]) {
            let flow = referee.each_step(&boards[at], mover, meter, &mut |step, frame| {
                if let Some(winner) = step.winner {
                    add_edge(edges, Edge::finish(winner == mover, step.rule), frame.meter)?;
                    return Ok(break_if(is_eager && winner == mover));
                }
                fits &= i64::try_from(step.gain).is_ok();
                let link = if step.to_move == mover { Link::Again } else { Link::Pass };
                let label = frame.locals.iter().fold(step.rule as u16, |label, local| match local {
                    whowins_language::eval::Local::Scalar(value) => label.wrapping_mul(97).wrapping_add(*value as u16),
                    _ => label,
                });
                let mut add = |(key, work): (Key, u64), link, bytes: usize| {
                    frame.meter.spend(work)?;
                    frame.meter.budget().check_memory(bytes)?;
                    add_edge(
                        edges,
                        Edge { key, gain: step.gain as i64, link, label, rule: step.rule as u32 },
                        frame.meter,
                    )
                };
                if self.grain == Grain::Boards && step.pieces.is_empty() {
                    add((0, 1), Link::Cleared, 0)?;
                } else if self.grain == Grain::Boards {
                    for (index, piece) in step.pieces.iter().enumerate() {
                        let link = if index + 1 < step.pieces.len() { Link::Piece } else { link };
                        add(self.key_of_sorted(&[piece], mover), link, self.bytes())?;
                    }
                } else if let ([_], [piece]) = (&boards[..], &step.pieces[..]) {
                    add(self.key_of_sorted(&[piece], step.to_move), link, self.bytes())?;
                } else {
                    add(
                        self.key(boards[..at].iter().chain(&step.pieces).chain(&boards[at + 1..]), step.to_move),
                        link,
                        self.bytes(),
                    )?;
                }
                Ok(ControlFlow::Continue(()))
            })?;
            if flow.is_break() {
                break;
            }
        }
        match (fits, edges.len() > before) {
            (false, _) => Err(OVERFLOW),
            (true, true) => Ok(None),
            (true, false) if self.grain == Grain::Boards => Ok(Some((0, false))),
            (true, false) => end(referee.stuck(&position, meter)?, mover, referee.rules),
        }
    }

    fn cycle(&self, keys: &[Key], rule: usize) -> Failure {
        cycle_error(self.referee, &keys.iter().map(|&key| self.position(key)).collect::<Vec<_>>(), rule).into()
    }

    fn referee(&self) -> &Referee<'_> {
        self.referee
    }

    fn bytes(&self) -> usize {
        self.interner.bytes()
    }
}
