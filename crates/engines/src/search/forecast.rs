//! Tells early that a depth-first search will not end in time.
//!
//! Such a search settles positions ever nearer to its start. The effort that the nearest has taken is compared with that
//! of one half as far from the end of play, and carried on to the start as a power of that distance. Most games grow
//! faster than any power, so this errs on the low side.

use whowins_language::eval::Failure;
use whowins_language::limits::{Budget, Meter, NANOSECONDS_PER_UNIT, Stop};
use whowins_language::text::Diagnostic;

/// A search is given up only if it seems to need so many times what it may take.
const MARGIN: f64 = 4.0;

pub fn rough(value: f64) -> String {
    if value < 1e5 { format!("{:.0}", value.ceil()) } else { format!("{value:.0e}") }
}

#[derive(Clone)]
pub struct Forecast {
    /// Tells one search from the next.
    subject: Option<(u64, i32)>,
    began: u64,
    /// The effort after which the forecast is first looked at, and then again and again.
    patience: u64,
    next_look: u64,
    deepest: usize,
    nearest: usize,
    /// Depths, falling, each with the effort that it took to settle a position there. Near ones are left out.
    marks: Vec<(usize, u64)>,
    /// How many moves there are at the start, if positions are too many for the search to meet most of them again.
    pub width: usize,
    expected: f64,
}

impl Forecast {
    pub fn new(meter: &Meter) -> Forecast {
        let (began, patience) = (meter.spent(), meter.budget().planned() / 10);
        let (next_look, marks) = (began.saturating_add(patience), Vec::new());
        Forecast {
            subject: None,
            began,
            patience,
            next_look,
            deepest: 0,
            nearest: usize::MAX,
            marks,
            width: 0,
            expected: 0.0,
        }
    }

    /// One that never gives up.
    pub fn for_a_helper(&self) -> Forecast {
        Forecast { began: 0, patience: u64::MAX, next_look: u64::MAX, marks: Vec::new(), ..*self }
    }

    /// Starts anew, unless the same search is taken up again.
    #[inline]
    pub fn begin(&mut self, subject: (u64, i32), meter: &Meter) {
        if self.subject.replace(subject) != Some(subject) {
            (self.began, self.nearest, self.next_look) =
                (meter.spent(), usize::MAX, meter.spent().saturating_add(self.patience));
            self.marks.clear();
        }
    }

    /// Whether many moves are likely to follow one at this depth.
    #[inline]
    pub fn is_far_from_the_end(&self, depth: usize) -> bool {
        5 * depth < 3 * self.deepest
    }

    /// Notes that a position so many moves from the start has been settled.
    #[inline]
    pub fn is_hopeless(&mut self, depth: usize, meter: &Meter) -> bool {
        self.deepest = self.deepest.max(depth);
        (depth < self.nearest || meter.spent() >= self.next_look) && self.look(depth, meter)
    }

    #[cold]
    fn look(&mut self, depth: usize, meter: &Meter) -> bool {
        let spent = meter.spent() - self.began;
        if depth < self.nearest {
            self.nearest = depth;
            let is_far = self.marks.last().is_none_or(|last| 32 * (last.0 - depth) >= self.deepest - depth);
            self.marks.extend(is_far.then_some((depth, spent)));
        }
        if meter.spent() < self.next_look {
            return false;
        }
        self.next_look = meter.spent().saturating_add(self.patience / 2);
        let height = |depth: usize| (self.deepest + 2).saturating_sub(depth) as f64;
        // The position in hand is one nearer than the nearest, and has taken all the effort.
        let now = height(self.nearest) + 1.0;
        let half = self.marks.iter().rev().find(|mark| 2.0 * height(mark.0) <= now).or(self.marks.first());
        let Some(&(depth, effort)) = half.filter(|_| self.nearest > 1) else { return false };
        let power = (spent as f64 / effort.max(1) as f64).ln() / (now / height(depth)).max(2.0).ln();
        // Every other move on the way there still has all its alternatives to refute; a few of those are counted.
        let alternatives = (self.width as f64).powf((self.nearest as f64 / 12.0).min(2.0));
        self.expected = spent as f64 * (height(0) / now).powf(power).max(alternatives);
        let limits = meter.budget().limits();
        self.expected * NANOSECONDS_PER_UNIT > MARGIN * limits.time.as_nanos() as f64
    }

    pub fn refusal(&self, budget: &Budget) -> Failure {
        let seconds = rough((self.expected * NANOSECONDS_PER_UNIT / 1e9).min(1e30));
        Diagnostic::stopped(Stop::Time, budget.limits()).note(msg!("forecast-of-search", seconds = seconds)).into()
    }
}
