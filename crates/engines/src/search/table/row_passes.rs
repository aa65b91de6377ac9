//! Works out, with scalars alone, which array operations fill one row.

use std::ops::{ControlFlow, Range};

use whowins_language::eval::Failure;
use whowins_language::limits::Meter;

use super::program::{CompiledLayer, Pass, Program, Source};
use super::shape::Shape;
use super::spans::{Spans, overlap, remove, whole};
use crate::search::vector::OVERFLOW;

#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    Set,
    Max,
    /// Only where no move was legal.
    Default,
    /// Marks that no move has been seen yet; nothing is offered.
    Clear,
}

/// A stored row, as a pass reads it.
#[derive(Clone, Copy, Default)]
pub struct Read {
    pub level: i64,
    pub row: usize,
    pub shift: i64,
}

/// One pass over some lanes of one layer.
pub struct RowPass<'p> {
    pub layer: usize,
    pub lanes: Range<i64>,
    pub merge: Merge,
    pub pass: &'p Pass,
    pub read: Read,
    /// The amount's uniform part, and where lane zero lies in each strand.
    pub uniform: i64,
    pub strand_starts: [i64; 2],
    /// The variables, if the pass may have to be evaluated lane by lane.
    pub values: Option<Box<[i64]>>,
}

pub struct Planner<'p> {
    pub program: &'p Program,
    pub shape: &'p Shape,
    values: Vec<i64>,
}

/// The state of one layer's row while it is planned.
struct Cover {
    layer: usize,
    lanes: Range<i64>,
    /// Lanes that no pass has written.
    bare: Spans,
    /// Holds every lane that a mask may have left without a move.
    doubtful: Option<Range<i64>>,
}

impl<'p> Planner<'p> {
    pub fn new(program: &'p Program, shape: &'p Shape) -> Self {
        Planner { program, shape, values: vec![0; program.variables] }
    }

    /// Appends the passes of one row, and gives its lanes.
    pub fn plan(
        &mut self,
        level: i64,
        row: usize,
        row_passes: &mut Vec<RowPass<'p>>,
        meter: &mut Meter,
    ) -> Result<Range<i64>, Failure> {
        let mut values = std::mem::take(&mut self.values);
        let lanes = self.shape.enter(level, row, &mut values).ok_or(OVERFLOW)?;
        for (index, layer) in self.program.layers.iter().enumerate().filter(|_| !lanes.is_empty()) {
            let cover = Cover { layer: index, lanes: lanes.clone(), bare: whole(&lanes), doubtful: None };
            self.plan_layer(layer, cover, &mut values, row_passes, meter)?;
        }
        self.values = values;
        Ok(lanes)
    }

    /// Moves are played out on finished positions too, and the endings then written over them.
    fn plan_layer(
        &self,
        layer: &'p CompiledLayer,
        mut cover: Cover,
        values: &mut [i64],
        row_passes: &mut Vec<RowPass<'p>>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        meter.spend(8 * layer.moves.len() as u64)?;
        for (rounds, pass) in &layer.moves {
            if rounds.depth() == 0 {
                self.offer(pass, &mut cover, values, row_passes).ok_or(OVERFLOW)?;
                continue;
            }
            let _ = rounds.each(rounds.depth(), values, &cover.lanes.clone(), &mut |values| {
                meter.spend(8)?;
                meter.budget().check_memory(2 * size_of_val(row_passes.as_slice()))?;
                self.offer(pass, &mut cover, values, row_passes).ok_or(OVERFLOW)?;
                Ok(ControlFlow::Continue(()))
            })?;
        }
        let mut write = |pass: &'p Pass, lanes: Range<i64>, merge| {
            row_passes.push(RowPass { merge, ..self.row_pass(pass, cover.layer, lanes, values)? });
            Some(())
        };
        let mut finish = || {
            let merge = if layer.is_hollow { Merge::Clear } else { Merge::Set };
            cover.bare.iter().try_for_each(|bare| write(&layer.stuck, bare.clone(), merge))?;
            if let Some(doubtful) = cover.doubtful.clone().filter(|_| !layer.is_hollow) {
                write(&layer.stuck, doubtful, Merge::Default)?;
            }
            let mut endings = layer.endings.iter().rev();
            endings.try_for_each(|pass| pass.test.each(&cover.lanes, values, |lanes| write(pass, lanes, Merge::Set)))
        };
        finish().ok_or(OVERFLOW)
    }

    fn offer(
        &self,
        pass: &'p Pass,
        cover: &mut Cover,
        values: &[i64],
        row_passes: &mut Vec<RowPass<'p>>,
    ) -> Option<()> {
        pass.test.each(&cover.lanes.clone(), values, |span| self.offer_span(pass, span, cover, values, row_passes))
    }

    #[inline]
    fn offer_span(
        &self,
        pass: &'p Pass,
        mut span: Range<i64>,
        cover: &mut Cover,
        values: &[i64],
        row_passes: &mut Vec<RowPass<'p>>,
    ) -> Option<()> {
        let mut read = Read::default();
        // A target outside the table belongs to a lane that is masked or finished.
        if let Some(source @ Source { shift: Some(shift), .. }) = &pass.source {
            let (level, shift) = (source.target[0].evaluate(values)?, shift.evaluate(values)?);
            let earliest = self.shape.levels().start.max(values[0] - self.program.depth);
            let row = self.shape.row_at(|place| source.target[1 + place].evaluate(values));
            let is_in_reach = self.program.reach.is_none_or(|[down, up]| (-down..=up).contains(&shift));
            let stored = self.shape.lanes();
            span = overlap(&span, &(stored.start.saturating_sub(shift)..stored.end.saturating_sub(shift)));
            match row {
                Some(row) if (earliest..values[0]).contains(&level) && is_in_reach && !span.is_empty() => {
                    read = Read { level, row, shift }
                }
                _ => return Some(()),
            }
        }
        let RowPass { layer, uniform, strand_starts, values, .. } =
            self.row_pass(pass, cover.layer, span.clone(), values)?;
        let mut push = |lanes: Range<i64>, merge| {
            if !lanes.is_empty() {
                row_passes.push(RowPass {
                    layer,
                    lanes,
                    merge,
                    pass,
                    read,
                    uniform,
                    strand_starts,
                    values: values.clone(),
                });
            }
        };
        let mut written = span.start;
        for fresh in cover.bare.iter().map(|bare| overlap(bare, &span)).filter(|fresh| !fresh.is_empty()) {
            if pass.has_mask {
                let hull = cover.doubtful.take().unwrap_or(fresh.clone());
                cover.doubtful = Some(hull.start.min(fresh.start)..hull.end.max(fresh.end));
                push(fresh, Merge::Clear);
            } else {
                push(std::mem::replace(&mut written, fresh.end)..fresh.start, Merge::Max);
                push(fresh, Merge::Set);
            }
        }
        push(written..span.end, Merge::Max);
        remove(&mut cover.bare, &span);
        Some(())
    }

    #[inline(always)]
    fn row_pass(&self, pass: &'p Pass, layer: usize, lanes: Range<i64>, values: &[i64]) -> Option<RowPass<'p>> {
        let (mut uniform, mut strand_starts, mut is_scalar) = (0, [0; 2], pass.is_plain());
        if let Some(strands) = &pass.strands {
            uniform = strands.uniform.evaluate(values)?;
            for (start, (strand, first)) in strand_starts.iter_mut().zip(&strands.reads) {
                *start = first.evaluate(values)?;
                let len = self.program.strands[*strand].column.len();
                is_scalar &= start.saturating_add(lanes.start) >= 0 && start.saturating_add(lanes.end) <= len;
            }
        }
        let (read, values) = (Read::default(), (!is_scalar).then(|| values.into()));
        Some(RowPass { layer, lanes, merge: Merge::Set, pass, read, uniform, strand_starts, values })
    }
}
