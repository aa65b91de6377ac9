//! The turns of the engines that visit only what play reaches: tables for a board, the memo, and the search for a short win.

use whowins_language::eval::{Batch, Engine, Failure, Referee, Solved, reference};
use whowins_language::limits::{Meter, Stop, milliseconds};

use super::Search;
use super::board::{self, Boards};
use super::explore::Explorer;

/// Compiling a board takes more than this, so a search of this length goes first.
pub const BEFORE_COMPILING: u64 = milliseconds(2);
/// Rules that take longer to compile wait until the memo has been tried on a sample of the starts.
const QUICK_COMPILING: u64 = milliseconds(15);
const FOR_A_SAMPLE: u64 = milliseconds(40);
const SAMPLED_STARTS: usize = 32;

/// `None` if the effort was not enough, or the engine does not apply.
fn unless_stopped(result: Result<Solved, Failure>) -> Result<Option<Solved>, Failure> {
    match result {
        Err(failure) if failure.as_stop().is_some() || matches!(failure, Failure::Declined(_)) => Ok(None),
        result => result.map(Some),
    }
}

impl Search<'_> {
    pub(super) fn explore(&mut self, allowance: u64) -> Result<Option<Solved>, Failure> {
        const LEAST_UNITS_PER_START: u64 = 10;
        if allowance <= self.explored || allowance < LEAST_UNITS_PER_START * self.batch.len() as u64 {
            return Ok(None);
        }
        self.explored = allowance;
        unless_stopped(self.explorer(allowance))
    }

    fn plain_explorer<'e>(&'e self, referee: &'e Referee<'e>) -> Explorer<'e> {
        let problem = self.plan.as_ref().and_then(|plan| plan.problem.as_ref());
        Explorer { referee, batch: self.batch, needs: self.needs, problem, board: None }
    }

    /// The memo's answers for a few of the starts, if they come quickly, and what all would cost at that rate.
    fn sample(&self, referee: &Referee, meter: &mut Meter) -> Result<Option<(Solved, u64)>, Failure> {
        let (stride, began) = (self.batch.len().div_ceil(SAMPLED_STARTS), meter.spent());
        let starts = (0..self.batch.len()).step_by(stride).map(|index| self.batch.position(index));
        let batch = &Batch::of(self.rules, self.batch.params.clone(), starts);
        let explorer = if stride == 1 {
            self.plain_explorer(referee)
        } else {
            Explorer { batch, problem: None, ..self.plain_explorer(referee) }
        };
        let solved = unless_stopped(meter.within(FOR_A_SAMPLE, |meter| explorer.run(meter)))?;
        Ok(solved.map(|solved| (solved, (meter.spent() - began) * stride as u64)))
    }

    /// `None` if the game is no board after all, or the memo is likely to be quicker.
    fn on_boards(&mut self, referee: &Referee, may_share: bool, meter: &mut Meter) -> Result<Option<Solved>, Failure> {
        let has_few_starts = self.batch.len() <= SAMPLED_STARTS;
        let Some(boards) = self.boards() else { return Ok(None) };
        let is_quick = has_few_starts && {
            let compiled = meter.within(QUICK_COMPILING, |meter| boards.compile_next(referee, meter));
            !matches!(compiled, Err(Failure::Stopped(Stop::Effort))) && (compiled.is_err() || boards.is_last_group())
        };
        let of_memo = match if is_quick { None } else { self.sample(referee, meter)? } {
            Some((solved, _)) if has_few_starts => return Ok(Some(solved)),
            sample => sample.map(|it| it.1),
        };
        let Some(boards) = self.boards() else { return Ok(None) };
        let result = match of_memo {
            Some(effort) => meter.within(effort / 6, |meter| boards.solve(referee, false, meter)),
            None => boards.solve(referee, may_share, meter),
        };
        match result {
            Err(Failure::Stopped(Stop::Effort)) if of_memo.is_some() => Ok(None),
            Err(Failure::Declined(_)) => {
                self.boards = Some(None);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// Like [`Search::attempt`], but it spends little on a game that is no board.
    pub fn attempt_on_a_board(&mut self, effort: u64) -> Result<Option<Solved>, Failure> {
        let meter = &mut self.budget.meter().with_allowance(effort);
        let referee = &Referee::new(self.rules, &self.batch.params, meter)?;
        self.on_boards(referee, false, meter).transpose().map_or(Ok(None), unless_stopped)
    }

    pub(super) fn explorer(&mut self, allowance: u64) -> Result<Solved, Failure> {
        let (budget, meter) = (self.budget, &mut self.budget.meter().with_allowance(allowance));
        let referee = &Referee::new(self.rules, &self.batch.params, &mut budget.meter())?;
        let may_share = allowance == u64::MAX && budget.is_whole();
        if allowance > BEFORE_COMPILING
            && let Some(solved) = self.on_boards(referee, may_share, meter)?
        {
            return Ok(solved);
        }
        match self.plain_explorer(referee).run(meter) {
            // Only the reference solver holds words, scores past 64 bits, and scores that stand in a cycle.
            Err(Failure::Declined(_)) => {
                reference::solve(self.rules, self.batch, self.needs, &self.budget.at_most(allowance))
                    .map(|answers| Solved { answers, engine: Engine::Reference })
            }
            result => result,
        }
    }

    pub(super) fn short_wins(&mut self, effort: u64) -> Result<Option<Solved>, Failure> {
        let is_plain =
            !(self.rules.scoring || self.needs.grundy || self.rules.endless.is_some() || self.batch.has_sums());
        if !is_plain || !self.budget.is_whole() || self.budget.check().is_err() {
            return Ok(None);
        }
        let meter = &mut self.budget.meter().with_allowance(effort);
        let found = Referee::new(self.rules, &self.batch.params, meter).and_then(|referee| {
            match self.boards().map(|boards| boards.short_wins(&referee, meter)) {
                None | Some(Err(Failure::Declined(_))) => self.plain_explorer(&referee).short_wins(meter),
                Some(result) => result,
            }
        });
        unless_stopped(found.map(|answers| Solved { answers, engine: Engine::Memo }))
    }

    fn boards(&mut self) -> Option<&mut Boards> {
        // A few integers are packed already, unless they are masks. Their moves may be far too many to write out.
        let is_packed =
            self.plan.as_ref().and_then(|plan| plan.problem.as_ref()).is_some_and(|it| it.model.dimensions <= 3);
        let (rules, batch, needs) = (self.rules, self.batch, self.needs);
        let is_suited = || !(is_packed && rules.has_integer_state()) || board::has_masks(rules);
        self.boards.get_or_insert_with(|| is_suited().then(|| Boards::new(rules, batch, needs)).flatten()).as_mut()
    }
}
