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

/// Takes `cut` out of the spans.
#[inline]
pub fn remove(spans: &mut Spans, cut: &Range<i64>) {
    let pieces = |span: &Range<i64>| [span.start..span.end.min(cut.start), span.start.max(cut.end)..span.end];
    let mut kept = Spans::new();
    spans.iter().flat_map(pieces).filter(|piece| !piece.is_empty()).for_each(|piece| kept.push(piece));
    *spans = kept;
}

/// A condition that is linear in the lane: a slope, and the rest of the term.
pub enum SpanTest {
    AtLeastZero(i64, Term),
    Zero(i64, Term),
    All(Vec<SpanTest>),
    Not(Box<SpanTest>),
}

impl SpanTest {
    pub fn of(condition: &Condition, lane: Variable) -> Option<SpanTest> {
        Some(match condition {
            Condition::AtLeastZero(term) => term.split(lane).map(|(slope, rest)| SpanTest::AtLeastZero(slope, rest))?,
            Condition::Zero(term) => term.split(lane).map(|(slope, rest)| SpanTest::Zero(slope, rest))?,
            Condition::All(parts) => {
                SpanTest::All(parts.iter().map(|it| SpanTest::of(it, lane)).collect::<Option<_>>()?)
            }
            Condition::NonZero(_) | Condition::Any(_) => SpanTest::Not(Box::new(SpanTest::of(&condition.not(), lane)?)),
        })
    }

    /// The conjuncts that are linear in the lane, and the others.
    pub fn split(condition: &Condition, lane: Variable) -> (SpanTest, Condition) {
        let (mut linear, mut others) = (Vec::new(), Vec::new());
        for part in condition.conjuncts() {
            SpanTest::of(part, lane).map_or_else(|| others.push(part.clone()), |test| linear.push(test));
        }
        (SpanTest::All(linear), Condition::all(others))
    }

    /// Keeps the lanes that pass. `None` past 64 bits.
    pub fn filter(&self, spans: &mut Spans, values: &[i64]) -> Option<()> {
        let everything = i64::MIN..i64::MAX;
        let passing = match self {
            SpanTest::All(parts) => return parts.iter().try_for_each(|part| part.filter(spans, values)),
            SpanTest::Not(inner) => {
                let mut failing = spans.clone();
                inner.filter(&mut failing, values)?;
                failing.iter().for_each(|cut| remove(spans, cut));
                return Some(());
            }
            SpanTest::AtLeastZero(slope, rest) => at_least_zero(*slope, rest.evaluate(values)?, everything),
            SpanTest::Zero(slope, rest) => {
                let rest = rest.evaluate(values)?;
                at_least_zero(slope.checked_neg()?, rest.checked_neg()?, at_least_zero(*slope, rest, everything))
            }
        };
        if let [span] = spans.as_mut_slice() {
            *span = overlap(span, &passing);
            if span.start < span.end {
                return Some(());
            }
        }
        spans.retain(|span| {
            *span = overlap(span, &passing);
            span.start < span.end
        });
        Some(())
    }
}
