//! Sets of lanes as a few intervals. A linear condition costs the same however long the row is.

use std::ops::Range;

use smallvec::SmallVec;

use crate::analysis::{Condition, Term, Variable};
use crate::search::rounds::at_least_zero;

/// Ascending, disjoint and never empty.
pub type Spans = SmallVec<[Range<i64>; 3]>;

#[inline]
pub fn overlap(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

#[inline]
pub fn whole(lanes: &Range<i64>) -> Spans {
    Spans::from_buf_and_len([lanes.clone(), 0..0, 0..0], 1)
}

/// Takes `cut`, which is not empty, out of the spans.
#[inline]
pub fn remove(spans: &mut Spans, cut: &Range<i64>) {
    let mut at = 0;
    while let Some(span) = spans.get_mut(at).filter(|span| span.start < cut.end) {
        match (span.start < cut.start, cut.end < span.end) {
            (true, true) => {
                let above = cut.end..std::mem::replace(&mut span.end, cut.start);
                return spans.insert(at + 1, above);
            }
            (true, false) => (span.end, at) = (span.end.min(cut.start), at + 1),
            (false, true) => return span.start = cut.end,
            (false, false) => drop(spans.remove(at)),
        }
    }
}

/// A condition that is linear in the lane.
#[derive(Default)]
pub struct SpanTest {
    /// Each a slope and the rest of a term that must be at least zero.
    bounds: Vec<(i64, Term)>,
    /// Tests that must fail.
    excluded: Vec<SpanTest>,
}

impl SpanTest {
    pub fn of(condition: &Condition, lane: Variable) -> Option<SpanTest> {
        let (test, rest) = SpanTest::split(condition, lane);
        (rest.as_constant() == Some(true)).then_some(test)
    }

    /// The conjuncts that are linear in the lane, and the others.
    pub fn split(condition: &Condition, lane: Variable) -> (SpanTest, Condition) {
        let mut test = SpanTest::default();
        let mut include = |part: &Condition| {
            match part {
                Condition::AtLeastZero(term) => test.bounds.push(term.split(lane)?),
                Condition::Zero(term) => test.bounds.extend([term.split(lane)?, term.times(-1).split(lane)?]),
                Condition::All(_) => {
                    test.excluded.push(SpanTest { bounds: Vec::new(), excluded: vec![SpanTest::of(part, lane)?] })
                }
                Condition::NonZero(_) | Condition::Any(_) => test.excluded.push(SpanTest::of(&part.not(), lane)?),
            }
            Some(())
        };
        let others = Condition::all(condition.conjuncts().iter().filter(|part| include(part).is_none()).cloned());
        (test, others)
    }

    /// The lanes that pass the bounds. `None` past 64 bits.
    #[inline(always)]
    pub fn hull(&self, lanes: &Range<i64>, values: &[i64]) -> Option<Range<i64>> {
        let mut range = lanes.clone();
        for (slope, rest) in &self.bounds {
            range = at_least_zero(*slope, rest.evaluate(values)?, range);
            if range.is_empty() {
                break;
            }
        }
        Some(range)
    }

    /// Passes on the lanes that pass, a span at a time.
    #[inline(always)]
    pub fn each(
        &self,
        lanes: &Range<i64>,
        values: &[i64],
        mut take: impl FnMut(Range<i64>) -> Option<()>,
    ) -> Option<()> {
        match self.hull(lanes, values)? {
            hull if hull.is_empty() => Some(()),
            hull if self.excluded.is_empty() => take(hull),
            hull => self.without_excluded(&hull, values)?.into_iter().try_for_each(take),
        }
    }

    pub fn filter(&self, lanes: &Range<i64>, values: &[i64]) -> Option<Spans> {
        let hull = self.hull(lanes, values)?;
        if hull.is_empty() { Some(Spans::new()) } else { self.without_excluded(&hull, values) }
    }

    fn without_excluded(&self, hull: &Range<i64>, values: &[i64]) -> Option<Spans> {
        let mut spans = whole(hull);
        for test in &self.excluded {
            test.filter(hull, values)?.iter().for_each(|cut| remove(&mut spans, cut));
        }
        Some(spans)
    }
}
