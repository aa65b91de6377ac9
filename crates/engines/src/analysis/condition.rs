//! Conditions on terms, with every negation pushed down to the comparisons.

use whowins_language::rules::{Arithmetic, Comparison};

use super::{Atom, Operation, Term, Variable};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    AtLeastZero(Term),
    Zero(Term),
    NonZero(Term),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl From<bool> for Condition {
    fn from(holds: bool) -> Self {
        if holds { Condition::All(Vec::new()) } else { Condition::Any(Vec::new()) }
    }
}

impl Condition {
    /// Terms larger than this keep their `min` and `max`, each of which would double the condition.
    const LARGEST_UNFOLDED: u64 = 12;

    pub fn compare(comparison: Comparison, left: &Term, right: &Term) -> Condition {
        match comparison {
            Comparison::Equal => Condition::zero(left.minus(right)),
            Comparison::NotEqual => Condition::zero(left.minus(right)).not(),
            Comparison::Less => Condition::at_most(&left.offset(1), right),
            Comparison::LessOrEqual => Condition::at_most(left, right),
            Comparison::Greater => Condition::at_most(&right.offset(1), left),
            Comparison::GreaterOrEqual => Condition::at_most(right, left),
        }
    }

    pub fn at_most(low: &Term, high: &Term) -> Condition {
        Condition::at_least_zero(high.minus(low))
    }

    pub fn zero(term: Term) -> Condition {
        term.as_constant().map_or(Condition::Zero(term), |value| (value == 0).into())
    }

    /// Unfolds `min`, `max` and division by a constant, which keeps many guards linear.
    pub fn at_least_zero(term: Term) -> Condition {
        if let Some(value) = term.as_constant() {
            return (value >= 0).into();
        }
        for (atom, weight) in term.parts.iter().filter(|_| term.size() <= Self::LARGEST_UNFOLDED) {
            let Atom::Operation(operation, sides) = atom else { continue };
            let rest = Term { parts: term.parts.iter().filter(|part| part.0 != *atom).cloned().collect(), ..term };
            match (operation, sides[1].as_constant(), weight) {
                (Operation::Min | Operation::Max, ..) => {
                    let each = sides.iter().map(|side| Condition::at_least_zero(rest.plus(&side.times(*weight))));
                    return Condition::joined((*operation == Operation::Min) == (*weight > 0), each);
                }
                (Operation::Arithmetic(Arithmetic::Divide), Some(divisor @ 1..), 1) if rest.is_linear() => {
                    return Condition::at_least_zero(sides[0].plus(&rest.times(divisor)));
                }
                (Operation::Arithmetic(Arithmetic::Divide), Some(divisor @ 1..), -1) if rest.is_linear() => {
                    return Condition::at_most(&sides[0], &rest.times(divisor).offset(divisor - 1));
                }
                _ => {}
            }
        }
        Condition::AtLeastZero(term)
    }

    pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::joined(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::joined(false, parts)
    }

    pub fn joined(is_all: bool, parts: impl IntoIterator<Item = Condition>) -> Condition {
        let mut kept: Vec<Condition> = Vec::new();
        for part in parts {
            let inner = match part {
                Condition::All(inner) if is_all => inner,
                Condition::Any(inner) if !is_all => inner,
                _ if part.as_constant().is_some() => return part,
                _ => vec![part],
            };
            for part in inner {
                if !kept.contains(&part) {
                    kept.push(part);
                }
            }
        }
        match kept.len() {
            1 => kept.remove(0),
            _ if is_all => Condition::All(kept),
            _ => Condition::Any(kept),
        }
    }

    pub fn not(&self) -> Condition {
        match self {
            Condition::AtLeastZero(term) => Condition::AtLeastZero(term.times(-1).offset(-1)),
            Condition::Zero(term) => Condition::NonZero(term.clone()),
            Condition::NonZero(term) => Condition::Zero(term.clone()),
            Condition::All(parts) => Condition::Any(parts.iter().map(Condition::not).collect()),
            Condition::Any(parts) => Condition::All(parts.iter().map(Condition::not).collect()),
        }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Condition::All(parts) if parts.is_empty() => Some(true),
            Condition::Any(parts) if parts.is_empty() => Some(false),
            _ => None,
        }
    }

    pub fn conjuncts(&self) -> &[Condition] {
        if let Condition::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Whether some compared term passes the test.
    pub fn has_term(&self, test: &mut impl FnMut(&Term) -> bool) -> bool {
        match self {
            Condition::AtLeastZero(term) | Condition::Zero(term) | Condition::NonZero(term) => test(term),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| part.has_term(test)),
        }
    }

    pub fn reads(&self, test: &impl Fn(Variable) -> bool) -> bool {
        self.has_term(&mut |term| term.reads(test))
    }

    pub fn depends_on(&self, variable: Variable) -> bool {
        self.reads(&|other| other == variable)
    }

    pub fn substitute(&self, values: &[Term]) -> Condition {
        self.map_terms(&|term| term.substitute(values))
    }

    /// Changes each term that is compared.
    pub fn map_terms(&self, change: &dyn Fn(&Term) -> Term) -> Condition {
        match self {
            Condition::AtLeastZero(term) => Condition::at_least_zero(change(term)),
            Condition::Zero(term) => Condition::zero(change(term)),
            Condition::NonZero(term) => Condition::zero(change(term)).not(),
            Condition::All(parts) => Condition::all(parts.iter().map(|part| part.map_terms(change))),
            Condition::Any(parts) => Condition::any(parts.iter().map(|part| part.map_terms(change))),
        }
    }

    /// `None` past 64 bits.
    pub fn evaluate(&self, values: &[i64]) -> Option<bool> {
        match self {
            Condition::AtLeastZero(term) => Some(term.evaluate(values)? >= 0),
            Condition::Zero(term) => Some(term.evaluate(values)? == 0),
            Condition::NonZero(term) => Some(term.evaluate(values)? != 0),
            Condition::All(parts) | Condition::Any(parts) => {
                let is_all = matches!(self, Condition::All(_));
                for part in parts {
                    if part.evaluate(values)? != is_all {
                        return Some(!is_all);
                    }
                }
                Some(is_all)
            }
        }
    }

    pub fn size(&self) -> u64 {
        let mut size = 0;
        self.has_term(&mut |term| {
            size += 1 + term.size();
            false
        });
        size
    }
}
