//! How something is known.

use std::sync::Arc;

use whowins_language::eval::{Certainty, Engine};
use whowins_language::limits::{Budget, Stop};
use whowins_language::scope::Premises;
use whowins_language::text::Message;

use crate::discover::{Conjecture, Evidence};
use crate::prove::{Obstacle, Proof};
use crate::reductions::Reduction;

#[derive(Clone, Debug)]
pub enum Derivation {
    /// With one for each of the reduction's parts.
    Reduced(Arc<dyn Reduction>, Vec<Derivation>),
    Induction(Arc<Proof>),
    /// Of the positions in hand, and no others.
    Searched(Engine),
    /// With one for each quantity that is wanted.
    Guessed(Vec<Arc<Conjecture>>),
}

impl Derivation {
    /// That of its weakest part.
    pub fn certainty(&self) -> Certainty {
        match self {
            Derivation::Reduced(reduction, parts) => {
                let own = if reduction.is_general() { Certainty::Proved } else { Certainty::Exact };
                parts.iter().map(Derivation::certainty).fold(own, Certainty::min)
            }
            Derivation::Induction(_) => Certainty::Proved,
            Derivation::Searched(_) => Certainty::Exact,
            Derivation::Guessed(_) => Certainty::Conjectured,
        }
    }

    /// A step to one other game goes by the name of what solves that.
    pub fn engine(&self) -> Engine {
        match self {
            Derivation::Reduced(_, parts) => {
                let telling = parts.iter().filter(|part| parts.len() == 1 || part.certainty() < Certainty::Proved);
                telling.min_by_key(|part| part.certainty()).map_or(Engine::Theorem, Derivation::engine)
            }
            Derivation::Induction(_) => Engine::Proof,
            Derivation::Searched(engine) => *engine,
            Derivation::Guessed(_) => Engine::Conjecture,
        }
    }

    pub fn is_same(&self, other: &Derivation) -> bool {
        match (self, other) {
            (Derivation::Reduced(own, parts), Derivation::Reduced(other, others)) => {
                Arc::ptr_eq(own, other)
                    && parts.len() == others.len()
                    && parts.iter().zip(others).all(|(a, b)| a.is_same(b))
            }
            (Derivation::Induction(own), Derivation::Induction(other)) => Arc::ptr_eq(own, other),
            (Derivation::Searched(own), Derivation::Searched(other)) => own == other,
            (Derivation::Guessed(own), Derivation::Guessed(other)) => {
                own.iter().map(Arc::as_ptr).eq(other.iter().map(Arc::as_ptr))
            }
            _ => false,
        }
    }

    /// Each step, the outermost first.
    pub fn steps(&self) -> Vec<&Derivation> {
        let parts = if let Derivation::Reduced(_, parts) = self { &parts[..] } else { &[] };
        [self].into_iter().chain(parts.iter().flat_map(Derivation::steps)).collect()
    }

    pub fn reductions(&self) -> impl Iterator<Item = &dyn Reduction> {
        self.steps()
            .into_iter()
            .filter_map(|step| if let Derivation::Reduced(it, _) = step { Some(&**it) } else { None })
    }

    pub fn premises(&self) -> Premises {
        match self {
            Derivation::Reduced(reduction, parts) => {
                parts.iter().map(Derivation::premises).fold(reduction.premises(), Premises::and)
            }
            Derivation::Induction(proof) => proof.premises(),
            Derivation::Searched(_) | Derivation::Guessed(_) => Premises::default(),
        }
    }

    /// What an answer for given positions reports: only a proof goes beyond them.
    pub fn premises_if_proved(&self) -> Premises {
        if self.certainty() == Certainty::Proved { self.premises() } else { Premises::default() }
    }

    /// The formulas that are only conjectured, and the evidence for the weakest.
    pub fn conjectured(&self) -> Option<(String, &Evidence)> {
        let all =
            self.steps().into_iter().flat_map(|step| if let Derivation::Guessed(all) = step { &all[..] } else { &[] });
        let (claims, evidence): (Vec<&str>, Vec<_>) =
            all.map(|it| (it.formula.claim.as_str(), &it.support.evidence)).unzip();
        Some((claims.join(" and "), evidence.into_iter().min_by_key(|it| (it.strength, it.positions()))?))
    }

    /// As automata over the game's own numbers, if it has that form and they are not too large.
    pub fn automata(&self, budget: &Budget) -> Option<Arc<Proof>> {
        match self {
            Derivation::Reduced(reduction, _) => reduction.automata(&mut budget.meter()).map(Arc::new),
            Derivation::Induction(proof) => Some(proof.clone()),
            _ => None,
        }
    }
}

/// Why a way to solve a game gave nothing.
#[derive(Clone, Debug)]
pub enum Declined {
    /// It is for another kind of game, which is not worth a word.
    Unrelated,
    Because(Message),
    /// It may get further with more.
    Stopped(Stop),
}

impl From<Stop> for Declined {
    fn from(stop: Stop) -> Self {
        Declined::Stopped(stop)
    }
}

impl From<Obstacle> for Declined {
    fn from(obstacle: Obstacle) -> Self {
        Declined::Because(match obstacle {
            Obstacle::Stopped(stop) => return stop.into(),
            Obstacle::Unsupported => msg!("unproved-unsupported"),
            Obstacle::MayFail => msg!("unproved-may-fail"),
            Obstacle::MayNotEnd => msg!("unproved-may-not-end"),
            Obstacle::NotInductive => msg!("unproved-no-pattern"),
        })
    }
}
