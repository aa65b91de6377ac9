//! A formula where no proof is in reach: fitted to small positions, and confirmed on more and larger ones.

use super::fit::{Formula, Sample};
use super::openings::{Opening, Openings, solve_all};
use crate::eval::{Failure, Needs, Value, Verdict};
use crate::limits::Budget;
use crate::rules::{Quantity, Rules};

const FIRST_FITTED: usize = 500;

/// The positions that confirm a formula are this many times those that it was fitted to.
const CONFIRMATION: usize = 3;

/// A formula that fails its confirmation is fitted again to everything seen, so many times.
const MOST_REFITS: usize = 2;

pub struct Conjecture {
    pub formula: Formula,
    pub fitted: usize,
    /// How many other positions it was then right at.
    pub confirmed: usize,
    /// Whether those were all the starting positions there are.
    pub is_exhaustive: bool,
}

impl Conjecture {
    pub fn find(
        rules: &Rules,
        fixed: &[Option<Value>],
        quantity: Quantity,
        budget: &Budget,
    ) -> Result<Option<Conjecture>, Failure> {
        let meter = &mut budget.meter();
        let needs = Needs::for_quantity(quantity);
        let mut openings = Openings::new(rules, fixed);
        let mut sample = Sample::for_guess(rules, openings.free.clone(), quantity);
        let solve_more = |openings: &mut Openings, wanted: usize| -> Result<Vec<(Opening, Verdict)>, Failure> {
            let found = openings.more(wanted, &mut budget.meter())?;
            let verdicts = solve_all(rules, &found, needs, false, budget)?;
            Ok(found.into_iter().zip(verdicts).collect())
        };
        sample.extend(solve_more(&mut openings, FIRST_FITTED)?);
        for _ in 0..=MOST_REFITS {
            let Some(formula) = sample.fit(meter)? else { break };
            let fitted = sample.len();
            let unseen = solve_more(&mut openings, CONFIRMATION * fitted.max(FIRST_FITTED))?;
            let mut is_right = |(opening, verdict): &(Opening, Verdict)| {
                opening.evaluate(rules, &formula.statement, *verdict, meter).is_ok_and(|holds| holds == 1)
            };
            if unseen.iter().all(&mut is_right) {
                let is_exhaustive = openings.are_exhausted();
                let is_supported = is_exhaustive || unseen.len() >= fitted;
                return Ok(is_supported.then_some(Conjecture {
                    formula,
                    fitted,
                    confirmed: unseen.len(),
                    is_exhaustive,
                }));
            }
            sample.extend(unseen);
        }
        Ok(None)
    }
}
