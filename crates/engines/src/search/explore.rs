//! Search of what play reaches, by the engine that suits the kind of game.

use whowins_language::eval::{Answers, Batch, Engine, Failure, Needs, Referee, Solved};
use whowins_language::limits::{Meter, Stop};

use super::board::Searchable;
use super::space::{Compiled, Grain, Plain, Space};
use super::sweep::Problem;
use super::{memo, retrograde, short_wins};

/// A game this small is searched whole, so that a cycle or a fault anywhere in it is reported.
pub const WHOLE_SEARCH_UNITS: u64 = 1_000_000;

pub struct Explorer<'a> {
    pub referee: &'a Referee<'a>,
    pub batch: &'a Batch,
    pub needs: Needs,
    pub problem: Option<&'a Problem<'a>>,
    /// Tables for exactly the batch's positions. With them, what they decline is not tried in another way.
    pub board: Option<&'a dyn Searchable>,
}

impl Explorer<'_> {
    pub fn run(&self, meter: &mut Meter) -> Result<Solved, Failure> {
        let rules = self.referee.rules;
        if rules.is_for_a_word() {
            return Err(Failure::Declined("a value is no number"));
        }
        let is_sudden_sum = rules.sudden_winner().is_some() && (rules.has_split() || self.batch.has_sums());
        if is_sudden_sum || self.batch.is_taken_apart(rules, self.needs) {
            match self.in_space(Grain::Boards, meter, &|space, meter| memo::grundy(space, self.batch, meter)) {
                // The report is of a cycle, which these rules allow, or the search below will make it again.
                Err(Failure::Reported(_)) if rules.endless.is_some() && !self.needs.grundy => {}
                result => return result.map(|answers| Solved { answers, engine: Engine::Grundy }),
            }
        }
        let has_order = self.problem.is_some_and(|problem| problem.model.order.is_some());
        match rules.endless_scorer() {
            _ if rules.endless.is_none() || has_order => {}
            None if rules.scores_stand() => return Err(Failure::Declined("scores stand in a cycle")),
            None => return self.backwards(meter),
            Some(player) => {
                let cheapest =
                    |space: &mut dyn Space, meter: &mut Meter| retrograde::margins(space, self.batch, player, meter);
                if let Some(answers) = self.in_space(Grain::Turns, meter, &cheapest)? {
                    return Ok(Solved { answers, engine: Engine::Retrograde });
                }
            }
        }
        let minimax = |prunes, meter: &mut Meter| {
            self.in_space(Grain::Values, meter, &|space, meter| {
                memo::minimax(space, self.batch.sides(), self.needs, prunes, meter)
            })
        };
        let answers = match has_order || rules.scoring {
            true => minimax(true, meter),
            false => match meter.within(WHOLE_SEARCH_UNITS, |meter| minimax(false, meter)) {
                Err(Failure::Stopped(Stop::Effort | Stop::Memory)) => minimax(true, meter),
                result => result,
            },
        }?;
        Ok(Solved { answers, engine: Engine::Memo })
    }

    /// Each verdict comes with its distance from the end.
    pub fn backwards(&self, meter: &mut Meter) -> Result<Solved, Failure> {
        let answers =
            self.in_space(Grain::Turns, meter, &|space, meter| retrograde::explore(space, self.batch, meter))?;
        Ok(Solved { answers, engine: Engine::Retrograde })
    }

    /// See [`short_wins::search`].
    pub fn short_wins(&self, meter: &mut Meter) -> Result<Answers, Failure> {
        self.in_space(Grain::Turns, meter, &|space, meter| short_wins::search(space, self.batch.sides(), meter))
    }

    fn in_space<T>(
        &self,
        grain: Grain,
        meter: &mut Meter,
        search: &dyn Fn(&mut dyn Space, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if let Some(board) = self.board {
            return search(&mut *board.space(self.referee, self.batch.sides(), grain), meter);
        }
        let is_one_board = !self.referee.rules.has_split() && !self.batch.has_sums();
        if let Some(problem) = self.problem.filter(|_| is_one_board || grain == Grain::Boards) {
            match search(&mut Compiled::new(problem, self.referee, grain), meter) {
                Err(Failure::Declined(_)) => {}
                result => return result,
            }
        }
        search(&mut Plain::new(self.referee, self.batch, grain), meter)
    }
}
