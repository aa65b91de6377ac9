//! The value of a number in one case.

use crate::automata::Track;
use crate::prove::{Linear, Obstacle};

/// A linear form, and perhaps a multiple of the space's modulus: the one product of unknowns that can be followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub linear: Linear,
    /// Stands for `weight * quotient * modulus`. The quotient is unsigned and the weight is not 0.
    pub multiple: Option<(Track, i128)>,
}

impl<T: Into<Linear>> From<T> for Term {
    fn from(linear: T) -> Self {
        Term { linear: linear.into(), multiple: None }
    }
}

impl Term {
    pub fn as_constant(&self) -> Option<i128> {
        self.linear.as_constant().filter(|_| self.multiple.is_none())
    }

    pub fn into_linear(self) -> Result<Linear, Obstacle> {
        if self.multiple.is_none() { Ok(self.linear) } else { Err(Obstacle::Unsupported) }
    }

    pub fn plus(&self, other: &Term) -> Result<Term, Obstacle> {
        let multiple = match (self.multiple, other.multiple) {
            (None, only) | (only, None) => only,
            (Some((quotient, left)), Some((same, right))) if quotient == same => {
                Some((quotient, left.checked_add(right).ok_or(Obstacle::Unsupported)?))
            }
            _ => return Err(Obstacle::Unsupported),
        };
        Ok(Term { linear: self.linear.clone() + &other.linear, multiple: multiple.filter(|&(_, weight)| weight != 0) })
    }

    pub fn minus(&self, other: &Term) -> Result<Term, Obstacle> {
        self.plus(&other.times(-1)?)
    }

    pub fn times(&self, factor: i128) -> Result<Term, Obstacle> {
        let multiple = match self.multiple.filter(|_| factor != 0) {
            Some((quotient, weight)) => {
                let weight = weight.checked_mul(factor).filter(|weight| weight.unsigned_abs() < 1 << 32);
                Some((quotient, weight.ok_or(Obstacle::Unsupported)?))
            }
            None => None,
        };
        Ok(Term { linear: self.linear.clone() * factor, multiple })
    }
}
