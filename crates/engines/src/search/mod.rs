//! Exhaustive engines, and the choice among them.
//!
//! A sweep fills a whole region at a cost that is known ahead. Exploring visits only what play reaches, at a cost that
//! is not. So exploring gets a share of what the sweep would cost, and the sweep runs if that was not enough.

pub mod board;
mod cell;
pub mod explore;
mod explorers;
mod forecast;
mod lane_loop;
mod line;
pub mod memo;
mod pairs;
mod retrograde;
mod rounds;
mod short_wins;
pub mod space;
pub mod sparse_space;
mod sweep;
mod sweep_choice;
mod table;

pub mod vector;

pub use sweep::{Problem, Shortcut};
pub use sweep_choice::plan_sweep;
pub use vector::{count_in_each, count_shared};

use whowins_language::eval::{Answers, Batch, Engine, Failure, Needs, Referee, Solved};
use whowins_language::limits::{Budget, NANOSECONDS_PER_UNIT, Stop, milliseconds};
use whowins_language::rules::Rules;
use whowins_language::text::Diagnostic;

use self::board::Boards;
use self::explore::Explorer;
use self::explorers::BEFORE_COMPILING;
use self::forecast::rough;
use self::sweep::{Estimate, Sweep};
use self::sweep_choice::is_dense;
use crate::analysis::{self, Starts};

/// Less than the analysis of the rules takes.
const GLANCE_UNITS: u64 = 10_000;
/// For a game too large to sweep, in case its guards leave little of it to reach.
const LAST_HOPE_UNITS: u64 = milliseconds(500);

/// What the search for a short win gets once nothing else is left.
const FOR_SHORT_WINS: u64 = milliseconds(400);

/// Nobody is helped by being told to allow more than this.
const MOST_SECONDS_ADVISED: f64 = 3600.0;
const MOST_MEGABYTES_ADVISED: f64 = 65_536.0;

/// In units of effort.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Known(u64),
    Unknown,
    TooHigh,
}

/// The search of one batch, which its caller may take up in stages.
pub struct Search<'a> {
    rules: &'a Rules,
    batch: &'a Batch,
    needs: Needs,
    budget: &'a Budget,
    plan: Option<Plan<'a>>,
    /// The most that an exploration has been allowed in vain.
    explored: u64,
    /// Once it has been asked for; `None` inside if the game is no board.
    boards: Option<Option<Boards>>,
}

#[derive(Default)]
struct Plan<'a> {
    problem: Option<Problem<'a>>,
    sweep: Option<Box<dyn Sweep>>,
    is_dense: bool,
}

pub fn solve(rules: &Rules, batch: &Batch, needs: Needs, budget: &Budget) -> Result<Solved, Failure> {
    Search::new(rules, batch, needs, budget).finish()
}

/// Winners, each with the exact number of moves to the end as its distance.
pub fn solve_with_distances(rules: &Rules, batch: &Batch, budget: &Budget) -> Result<Answers, Failure> {
    let (meter, needs) = (&mut budget.meter(), Needs::default());
    let (referee, problem) = (&Referee::new(rules, &batch.params, meter)?, problem(rules, batch, needs, budget));
    Ok(Explorer { referee, batch, needs, problem: problem.as_ref(), board: None }.backwards(meter)?.answers)
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, batch: &'a Batch, needs: Needs, budget: &'a Budget) -> Self {
        Search { rules, batch, needs, budget, plan: None, explored: 0, boards: None }
    }

    /// Solves a tiny game without analysing it.
    pub fn glance(&mut self) -> Result<Option<Solved>, Failure> {
        let is_light =
            self.batch.general().iter().take(GLANCE_UNITS as usize).map(|it| it.bytes()).sum::<usize>() < 1 << 14;
        if is_light { self.explore(GLANCE_UNITS) } else { Ok(None) }
    }

    /// The batch as points of a model, if the rules have one.
    pub fn problem(&mut self) -> Option<&Problem<'a>> {
        self.plan().problem.as_ref()
    }

    fn plan(&mut self) -> &Plan<'a> {
        let (rules, batch, needs, budget) = (self.rules, self.batch, self.needs, self.budget);
        self.plan.get_or_insert_with(|| {
            let Some(problem) = problem(rules, batch, needs, budget) else { return Plan::default() };
            Plan { sweep: plan_sweep(&problem).ok(), is_dense: is_dense(&problem.model), problem: Some(problem) }
        })
    }

    fn estimate(&mut self) -> Option<Estimate> {
        self.plan().sweep.as_ref().map(|sweep| sweep.estimate())
    }

    pub fn cost(&mut self) -> Cost {
        // Estimates are rough and threads may help, so a near miss is still tried.
        const TOLERANCE: f64 = 1.25;
        let (time, memory) = (self.budget.capacity() as f64 * NANOSECONDS_PER_UNIT, self.budget.limits().memory as f64);
        match self.estimate() {
            Some(estimate) if estimate.nanoseconds <= TOLERANCE * time && estimate.bytes <= memory => {
                Cost::Known((estimate.nanoseconds / NANOSECONDS_PER_UNIT) as u64)
            }
            Some(_) if self.plan().is_dense => Cost::TooHigh,
            _ => Cost::Unknown,
        }
    }

    /// Spends about `effort`; `None` if that was not enough.
    pub fn attempt(&mut self, effort: u64) -> Result<Option<Solved>, Failure> {
        match self.cost() {
            Cost::Known(cost) if cost <= effort => match self.sweep_after_probe(cost) {
                Err(Failure::Stopped(_)) => Ok(None),
                result => result,
            },
            Cost::Known(cost) => self.probe(cost, effort),
            Cost::Unknown => self.explore(effort),
            Cost::TooHigh => self.explore(effort.min(LAST_HOPE_UNITS)),
        }
    }

    pub fn finish(mut self) -> Result<Solved, Failure> {
        if let Some(solved) = self.glance()? {
            return Ok(solved);
        }
        let cost = self.cost();
        let solved = match cost {
            Cost::Known(cost) => self.sweep_after_probe(cost)?,
            Cost::Unknown => self.explore(BEFORE_COMPILING)?,
            Cost::TooHigh => self.explore(LAST_HOPE_UNITS)?,
        };
        let failure = match (solved, self.estimate()) {
            (Some(solved), _) => return Ok(solved),
            (None, Some(estimate)) if cost == Cost::TooHigh => self.refusal(estimate).into(),
            _ => match self.explorer(u64::MAX) {
                Err(failure) if failure.as_stop().is_some() => failure,
                result => return result,
            },
        };
        self.short_wins(FOR_SHORT_WINS.min(self.budget.planned() / 12))?.ok_or(failure)
    }

    fn probe(&mut self, sweep_cost: u64, most_units: u64) -> Result<Option<Solved>, Failure> {
        let dimensions = self.problem().map_or(0, |problem| problem.model.dimensions);
        let is_dense = self.plan().is_dense;
        let share = match is_dense {
            // With many coordinates a table's rows are short, and the first winning move cuts off a great deal.
            _ if dimensions > 3 && !self.rules.scoring => 1,
            true => 100,
            false => 8,
        };
        self.explore(most_units.min(sweep_cost / share))
    }

    fn sweep_after_probe(&mut self, cost: u64) -> Result<Option<Solved>, Failure> {
        if let Some(solved) = self.probe(cost, u64::MAX)? {
            return Ok(Some(solved));
        }
        let budget = self.budget;
        let Plan { problem: Some(problem), sweep: Some(sweep), .. } = self.plan() else { return Ok(None) };
        // What threads count depends on their timing, so only a line can be stopped for outrunning its estimate.
        let (is_counted, whole) = (sweep.engine() == Engine::Line, budget.timed(budget.time_left()));
        let own = if is_counted { whole.at_most(cost.max(budget.capacity()).saturating_mul(2)) } else { whole };
        let swept = sweep.run(problem, &own);
        budget.charge(if is_counted { cost.max(own.spent()) } else { cost });
        match swept {
            Ok(answers) => Ok(Some(Solved { answers, engine: sweep.engine() })),
            Err(Failure::Declined(_)) => {
                self.plan.iter_mut().for_each(|plan| plan.sweep = None);
                Ok(None)
            }
            Err(failure) => Err(failure),
        }
    }

    fn refusal(&self, estimate: Estimate) -> Diagnostic {
        let (limits, seconds, megabytes) =
            (self.budget.limits(), estimate.nanoseconds / 1e9, estimate.bytes / f64::from(1 << 20));
        let stop = if estimate.bytes > limits.memory as f64 { Stop::Memory } else { Stop::Time };
        let forecast = msg!(
            "forecast",
            positions = rough(estimate.positions),
            seconds = rough(seconds),
            megabytes = rough(megabytes)
        );
        let mut options = Vec::new();
        options
            .extend((seconds > limits.time.as_secs_f64()).then(|| format!("--time-limit {:.0}", 2.0 * seconds.ceil())));
        options.extend((stop == Stop::Memory).then(|| format!("--memory-limit {:.0}", 1.25 * megabytes.ceil())));
        let would_help = seconds <= MOST_SECONDS_ADVISED && megabytes <= MOST_MEGABYTES_ADVISED && !options.is_empty();
        let hint = would_help.then(|| msg!("raise-limits-to", options = options.join(" ")));
        Diagnostic::stopped(stop, limits).without_hints().note(forecast).hint(hint)
    }
}

pub fn problem<'a>(rules: &'a Rules, batch: &'a Batch, needs: Needs, budget: &Budget) -> Option<Problem<'a>> {
    /// Hundreds of times what usual rules need.
    const LONGEST_ANALYSIS: u64 = milliseconds(1000);
    let (starts, meter) = (
        Starts::of(rules, batch).filter(|_| !rules.is_for_a_word())?,
        &mut budget.meter().with_allowance(LONGEST_ANALYSIS.max(budget.planned() / 10)),
    );
    let model = analysis::model(&Referee::new(rules, &batch.params, meter).ok()?, &starts, meter).ok()?;
    Some(Problem { rules, batch, starts, model, needs })
}
