//! Where moves only use cells up, those that have no cell in common are separate games, and more part as play goes on.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;
use whowins_language::eval::{Answers, Board, Failure, Position, Referee, Value, Verdict};
use whowins_language::limits::{Meter, Stop};
use whowins_language::rules::{Player, Rules};
use whowins_language::text::Message;

use super::reading::{Keys, Marks};
use super::stated::listed;
use super::{AskPart, Asked, Recognised, Reduction};
use crate::study::Declined;

/// Some moves of one region.
type Moves = u128;

const TOO_LARGE: Failure = Failure::Declined("a region is too large");

#[derive(Debug)]
pub struct Regions {
    marks: Marks,
}

pub fn recognise(rules: &Arc<Rules>) -> Recognised {
    let has_one_variable = rules.writes().map(|it| it.variable).all_equal();
    let marks = (rules.has_grundy_values() && has_one_variable).then(|| Marks::of(rules)).flatten();
    Ok(Arc::new(Regions { marks: marks.ok_or(Declined::Unrelated)? }))
}

struct Region {
    /// For each move, those that it rules out; itself too.
    spoils: Vec<Moves>,
    /// The same either way round.
    meets: Vec<Moves>,
    known: HashMap<Moves, u8>,
}

fn each(mut moves: Moves) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (moves != 0).then(|| moves.trailing_zeros() as usize).inspect(|_| moves &= moves - 1))
}

impl Region {
    fn new(spoils: Vec<Moves>) -> Region {
        let mut meets = spoils.clone();
        spoils.iter().enumerate().for_each(|(own, &others)| each(others).for_each(|other| meets[other] |= 1 << own));
        Region { spoils, meets, known: HashMap::new() }
    }

    /// Each call has fewer moves than its caller, so they nest no deeper than there are moves.
    fn value(&mut self, mut open: Moves, meter: &mut Meter) -> Result<u8, Stop> {
        let mut xor = 0;
        while open != 0 {
            let (mut part, mut new) = (0, open & open.wrapping_neg());
            while new != 0 {
                part |= new;
                new = each(new).fold(0, |met, it| met | self.meets[it]) & open & !part;
            }
            open &= !part;
            meter.spend(1 + u64::from(part.count_ones()) / 4)?;
            if !self.known.contains_key(&part) {
                let mut options: Moves = 0;
                for own in each(part) {
                    options |= 1 << self.value(part & !self.spoils[own], meter)?;
                }
                meter.budget().check_memory(self.known.len() * 128)?;
                self.known.insert(part, options.trailing_ones() as u8);
            }
            xor ^= self.known[&part];
        }
        Ok(xor)
    }
}

impl Regions {
    /// The cells that each move needs, and those that it marks.
    fn moves_on(&self, params: &[Value], board: &Board, meter: &mut Meter) -> Result<Vec<[Keys; 2]>, Failure> {
        let (referee, mut moves) = (Referee::new(&self.marks.fresh, params, meter)?, Vec::new());
        let flow = referee.each_step(board, Player::First, meter, &mut |step, frame| {
            frame.meter.budget().check_memory(moves.len() * 1024)?;
            // A move that spoils itself can't be made for ever.
            let is_small = |[needs, marks]: &[Keys; 2]| {
                needs.len() + marks.len() <= 256 && needs.iter().any(|it| marks.contains(it))
            };
            let cells = self.marks.touched(step.rule, frame)?.filter(is_small);
            let Some(cells) = cells else { return Ok(ControlFlow::Break(())) };
            moves.push(cells);
            Ok(ControlFlow::Continue(()))
        })?;
        if flow.is_break() { Err(TOO_LARGE) } else { Ok(moves.into_iter().unique().collect()) }
    }

    fn values(&self, params: &[Value], board: &Board, meter: &mut Meter) -> Result<Vec<u8>, Failure> {
        let moves = self.moves_on(params, board, meter)?;
        let mut users: [HashMap<i128, Vec<usize>>; 2] = Default::default();
        for (own, cells) in moves.iter().enumerate() {
            (0..2).for_each(|kind| cells[kind].iter().for_each(|&cell| users[kind].entry(cell).or_default().push(own)));
        }
        let across = |own: usize, kind: usize| {
            let others = &users[1 - kind];
            moves[own][kind].iter().filter_map(move |cell| others.get(cell)).flatten().copied()
        };
        let (mut index, mut values, mut of_shape) = (vec![None; moves.len()], Vec::new(), HashMap::new());
        for first in 0..moves.len() {
            if index[first].is_some() {
                continue;
            }
            let (mut members, mut next) = (vec![first], 0);
            index[first] = Some(0);
            while let Some(&own) = members.get(next) {
                for other in across(own, 0).chain(across(own, 1)) {
                    index[other].get_or_insert_with(|| {
                        members.push(other);
                        members.len() - 1
                    });
                }
                next += 1;
                if members.len() >= Moves::BITS as usize {
                    return Err(TOO_LARGE);
                }
            }
            let spoiled =
                |&own: &usize| across(own, 1).filter_map(|it| index[it]).fold(0, |all: Moves, it| all | 1 << it);
            let spoils: Vec<Moves> = members.iter().map(spoiled).collect();
            if !of_shape.contains_key(&spoils) {
                of_shape.insert(spoils.clone(), Region::new(spoils.clone()).value((1 << members.len()) - 1, meter)?);
            }
            values.push(of_shape[&spoils]);
        }
        Ok(values)
    }
}

impl Reduction for Regions {
    fn summary(&self) -> Message {
        msg!("regions-summary")
    }

    fn lesson(&self) -> Message {
        msg!("regions-lesson")
    }

    fn worked(&self, params: &[Value], position: &Position, meter: &mut Meter) -> Option<Message> {
        let values = position.boards.iter().map(|board| self.values(params, board, meter)).flatten_ok();
        let values: Vec<i128> = values.map_ok(i128::from).try_collect().ok()?;
        let xor = values.iter().fold(0, |xor, it| xor ^ it);
        Some(msg!("regions-here", values = listed(values.into_iter()), xor = xor))
    }

    fn is_general(&self) -> bool {
        false
    }

    fn is_a_search(&self) -> bool {
        true
    }

    /// Search needs no Grundy values, and so may get further on one large region. It keeps half of the effort.
    fn answer(&self, Asked { batch, budget, .. }: Asked, _: &mut AskPart) -> Result<Answers, Failure> {
        let meter = &mut budget.share(2).meter();
        let verdict = |Position { boards, to_move }: &Position| {
            let mut values = boards.iter().map(|board| self.values(&batch.params, board, meter)).flatten_ok();
            values.fold_ok(0, |xor, it| xor ^ it).map(|xor| Verdict::of_grundy(xor.into(), *to_move))
        };
        batch.general().iter().map(verdict).collect::<Result<_, _>>().map_err(|_| TOO_LARGE)
    }
}
