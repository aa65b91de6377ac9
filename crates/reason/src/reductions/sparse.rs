//! Games of taking and breaking with no known period, such as Grundy's. Where few heaps have rare values, a table of
//! Grundy values needs only the splits that leave one of those.

use std::sync::Arc;

use whowins_language::eval::{Answers, Failure};
use whowins_language::rules::Rules;
use whowins_language::text::Message;

use super::heap::Heap;
use super::take_and_break::TakeAndBreak;
use super::{AskPart, Asked, Recognised, Reduction, by_grundy_values};
use crate::study::{Declined, Question};

/// Below the first, the plain table is as quick.
const SIZES: std::ops::Range<i64> = 20_000..1 << 25;

#[derive(Debug)]
pub struct Sparse {
    rules: Arc<Rules>,
}

pub fn recognise(rules: &Arc<Rules>) -> Recognised {
    let fits = rules.state.len() == 1 && rules.has_integer_state() && rules.has_grundy_values() && rules.has_split();
    if fits { Ok(Arc::new(Sparse { rules: rules.clone() })) } else { Err(Declined::Unrelated) }
}

impl Reduction for Sparse {
    fn summary(&self) -> Message {
        msg!("sparse-summary")
    }

    fn lesson(&self) -> Message {
        msg!("sparse-lesson")
    }

    fn is_general(&self) -> bool {
        false
    }

    fn answer(&self, Asked { batch, needs, budget, .. }: Asked, _: &mut AskPart) -> Result<Answers, Failure> {
        const UNFIT: Failure = Failure::Declined("it is no game of taking and breaking, or too large");
        let sizes = batch.positions().flat_map(|it| it.boards).filter_map(|board| board[0].as_integer());
        let largest = sizes.max().filter(|it| SIZES.contains(it)).ok_or(UNFIT)?;
        let question = Question::at(batch.params.iter().cloned().map(Some).collect(), needs);
        let mut heap = Heap::new(&self.rules, &question, budget).map_err(|_| UNFIT)?;
        let mut game =
            TakeAndBreak::recognise(&mut heap).ok().filter(|_| heap.model.assumptions.is_empty()).ok_or(UNFIT)?;
        // It looks at no more splits than any other table would, so it may have all the time.
        game.extend_to(largest as usize + 1, &mut budget.meter())?;
        by_grundy_values(batch, |state| Some(game.values()[state[0] as usize].into()))
    }
}
