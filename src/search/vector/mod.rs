//! Evaluates terms and conditions for many consecutive values of one variable at once.

mod dispatch;

pub use dispatch::level;
pub(crate) use dispatch::vectorised;
use smallvec::SmallVec;

use crate::analysis::{Atom, Column, Condition, Operation, Term, Variable};
use crate::eval::{Failure, Items};
use crate::rules::Arithmetic;

/// The most lanes evaluated at once; a few such buffers fit in the first cache.
pub const STRIP: usize = 512;

pub const OVERFLOW: Failure = Failure::Declined("a value does not fit in 64 bits");

/// Lane `i` has the value `values[variable] + i`; the other variables are the same in every lane.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub values: &'a [i64],
    pub variable: Variable,
}

/// Buffers for intermediate values. Each method returns `None` if a value might not fit in 64 bits.
#[derive(Default)]
pub struct Lanes {
    spare: Vec<Vec<i64>>,
}

/// A bound on the absolute values in a buffer, which spares checking each sum for overflow.
type Size = i64;

impl Lanes {
    /// Lends a buffer of `len` lanes.
    pub fn with_buffer<T>(&mut self, len: usize, work: impl FnOnce(&mut Self, &mut [i64]) -> T) -> T {
        let mut buffer = self.spare.pop().unwrap_or_else(|| vec![0; STRIP]);
        let result = work(self, &mut buffer[..len]);
        self.spare.push(buffer);
        result
    }

    pub fn term(&mut self, term: &Term, strip: Strip, out: &mut [i64]) -> Option<Size> {
        let (first, step, varying) = linear_part(term, strip)?;
        let last = first.checked_add(step.checked_mul(out.len() as i64 - 1)?)?;
        let mut size = first.checked_abs()?.max(last.checked_abs()?);
        if let ([(atom, 1)], 0) = (varying.as_slice(), step) {
            size = size.checked_add(self.atom(atom, strip, out)?)?;
            if first != 0 {
                vectorised!(out.iter_mut().for_each(|lane| *lane += first));
            }
            return Some(size);
        }
        count_up(first, step, out);
        for (atom, weight) in varying {
            self.with_buffer(out.len(), |lanes, other| {
                size = size.checked_add(lanes.atom(atom, strip, other)?.checked_mul(weight.checked_abs()?)?)?;
                match weight {
                    1 => combine(out, other, |sum, value| sum + value),
                    -1 => combine(out, other, |sum, value| sum - value),
                    _ => combine(out, other, |sum, value| sum + weight * value),
                }
                Some(())
            })?;
        }
        Some(size)
    }

    /// Writes 1 where the condition holds, and 0 elsewhere.
    pub fn mask(&mut self, condition: &Condition, strip: Strip, out: &mut [i64]) -> Option<()> {
        match condition {
            Condition::AtLeastZero(term) => self.term(term, strip, out).map(|_| test(out, |value| value >= 0)),
            Condition::Zero(term) => self.term(term, strip, out).map(|_| test(out, |value| value == 0)),
            Condition::NonZero(term) => self.term(term, strip, out).map(|_| test(out, |value| value != 0)),
            Condition::All(parts) | Condition::Any(parts) => {
                let is_all = matches!(condition, Condition::All(_));
                vectorised!(out.fill(is_all.into()));
                parts.iter().try_for_each(|part| {
                    self.with_buffer(out.len(), |lanes, other| {
                        lanes.mask(part, strip, other)?;
                        if is_all {
                            combine(out, other, |a, b| a & b)
                        } else {
                            combine(out, other, |a, b| a | b)
                        }
                        Some(())
                    })
                })
            }
        }
    }

    fn atom(&mut self, atom: &Atom, strip: Strip, out: &mut [i64]) -> Option<Size> {
        match atom {
            Atom::Variable(_) => unreachable!("variables are in the linear part"),
            Atom::Item(column, index) => self.item(column, index, strip, out),
            Atom::Operation(operation, sides) => {
                let left = self.term(&sides[0], strip, out)?;
                self.with_buffer(out.len(), |lanes, other| {
                    let right = lanes.term(&sides[1], strip, other)?;
                    operate(*operation, (out, left), (other, right), sides[1].as_constant())
                })
            }
            Atom::If(parts) => {
                self.mask(&parts.0, strip, out)?;
                if let (Some(then), Some(otherwise)) = (parts.1.as_constant(), parts.2.as_constant()) {
                    vectorised!(out.iter_mut().for_each(|lane| *lane = if *lane != 0 { then } else { otherwise }));
                    return Some(then.checked_abs()?.max(otherwise.checked_abs()?));
                }
                self.with_buffer(out.len(), |lanes, then| {
                    lanes.with_buffer(out.len(), |lanes, otherwise| {
                        let size = lanes.term(&parts.1, strip, then)?.max(lanes.term(&parts.2, strip, otherwise)?);
                        let branches = out.iter_mut().zip(then.iter().zip(&*otherwise));
                        vectorised!(branches.for_each(|(lane, (&a, &b))| *lane = if *lane != 0 { a } else { b }));
                        Some(size)
                    })
                })
            }
        }
    }

    fn item(&mut self, column: &Column, index: &Term, strip: Strip, out: &mut [i64]) -> Option<Size> {
        fn widen<T: Copy + Into<i64>>(items: &[T], is_reversed: bool, out: &mut [i64]) {
            let copy = |(lane, &item): (&mut i64, &T)| *lane = item.into();
            vectorised!(if is_reversed {
                out.iter_mut().zip(items.iter().rev()).for_each(copy)
            } else {
                out.iter_mut().zip(items).for_each(copy)
            });
        }
        let (first, step, varying) = linear_part(index, strip)?;
        let last = first.checked_add(step.checked_mul(out.len() as i64 - 1)?)?;
        let is_inside = varying.is_empty() && [first, last].iter().all(|end| (0..column.len()).contains(end));
        let in_a_row =
            is_inside.then(|| column.strided(first.min(last) as usize, step.unsigned_abs() as usize, out.len()));
        match in_a_row.flatten() {
            Some(Items::Bytes(items)) => widen(items, step < 0, out),
            Some(Items::Words(items)) => widen(items, step < 0, out),
            None => {
                self.term(index, strip, out)?;
                out.iter_mut().for_each(|lane| *lane = column.at(*lane));
            }
        }
        let (low, high) = column.extremes();
        Some(low.checked_abs()?.max(high.checked_abs()?))
    }
}

type Varying<'t> = SmallVec<[(&'t Atom, i64); 4]>;

/// The value in the first lane, the step from lane to lane, and the atoms that these leave out.
#[inline(always)]
fn linear_part<'t>(term: &'t Term, strip: Strip) -> Option<(i64, i64, Varying<'t>)> {
    let (mut first, mut step, mut varying) = (term.constant, 0, SmallVec::new());
    for (atom, weight) in &term.parts {
        let value = match atom {
            &Atom::Variable(variable) => {
                step = if variable == strip.variable { *weight } else { step };
                strip.values[variable]
            }
            _ if atom.reads(&|variable| variable == strip.variable) => {
                varying.push((atom, *weight));
                continue;
            }
            _ => atom.evaluate(strip.values)?,
        };
        first = first.checked_add(value.checked_mul(*weight)?)?;
    }
    Some((first, step, varying))
}

/// Short strips are common, and a call to the wide code would cost them more than it saves.
#[inline]
fn count_up(first: i64, step: i64, out: &mut [i64]) {
    let is_short = out.len() <= 32;
    let mut write = || {
        out.iter_mut().fold(first, |value, lane| {
            *lane = value;
            value.wrapping_add(step)
        })
    };
    if is_short {
        write()
    } else {
        vectorised!(write())
    };
}

fn test(out: &mut [i64], holds: impl Fn(i64) -> bool) {
    vectorised!(out.iter_mut().for_each(|lane| *lane = holds(*lane).into()));
}

fn combine(out: &mut [i64], other: &[i64], function: impl Fn(i64, i64) -> i64) {
    vectorised!(out.iter_mut().zip(other).for_each(|(lane, &other)| *lane = function(*lane, other)));
}

fn operate(
    operation: Operation,
    (out, left): (&mut [i64], Size),
    (other, right): (&[i64], Size),
    constant: Option<i64>,
) -> Option<Size> {
    use Arithmetic::*;
    let larger = left.max(right);
    let in_bits = larger.checked_mul(2).and_then(|size| size.checked_add(1));
    let power_of_two = constant.filter(|&value| value > 0 && value.count_ones() == 1);
    match (operation, power_of_two) {
        (Operation::Min, _) => Some(larger).inspect(|_| combine(out, other, i64::min)),
        (Operation::Max, _) => Some(larger).inspect(|_| combine(out, other, i64::max)),
        (Operation::Arithmetic(Multiply), _) => left.checked_mul(right).inspect(|_| combine(out, other, |a, b| a * b)),
        (Operation::Arithmetic(BitAnd), _) => in_bits.inspect(|_| combine(out, other, |a, b| a & b)),
        (Operation::Arithmetic(BitOr), _) => in_bits.inspect(|_| combine(out, other, |a, b| a | b)),
        (Operation::Arithmetic(BitXor), _) => in_bits.inspect(|_| combine(out, other, |a, b| a ^ b)),
        (Operation::Arithmetic(Remainder), Some(modulus)) => {
            Some(modulus).inspect(|_| combine(out, other, |a, _| a & (modulus - 1)))
        }
        (Operation::Arithmetic(Divide), Some(divisor)) => {
            Some(left).inspect(|_| combine(out, other, |a, _| a >> divisor.ilog2()))
        }
        (Operation::Arithmetic(ShiftRight), _) => {
            Some(left).inspect(|_| combine(out, other, |a, b| if b < 0 { 0 } else { a >> b.min(63) }))
        }
        (Operation::Arithmetic(ShiftLeft), _) if right < left.leading_zeros().into() => {
            Some(left << right).inspect(|_| combine(out, other, |a, b| if b < 0 { 0 } else { a << b }))
        }
        _ => out.iter_mut().zip(other).try_fold(0, |size: Size, (lane, &other)| {
            *lane = operation.apply(*lane, other)?;
            Some(size.max(lane.checked_abs()?))
        }),
    }
}
