//! Fills the table level by level, on one thread or several.

use std::ops::Range;

use rayon::ThreadPool;
use rayon::prelude::*;
use whowins_language::eval::Failure;
use whowins_language::limits::{Budget, Meter};

use super::Table;
use super::row_passes::{Planner, RowPass};
use super::shape::length;
use super::sizes::Sizes;
use super::spans::overlap;
use super::storage::{Painter, Ring, Scratch};
use crate::search::sweep::{Problem, Queue};
use crate::search::vector::OVERFLOW;

/// A tile's rows and the lists that it reads should stay in the second cache. The first holds only rows so short that
/// setting them up costs more than it saves.
const TILE_BYTES: usize = 32_768;
/// Rows of twice this are cut into tiles, so that threads can share them.
const LEAST_TILE_BYTES: usize = 8192;
const TALLEST_BAND: i64 = 384;
/// Below this much work at a time, waking a thread costs more than it saves.
const WORTH_SHARING_NANOSECONDS: f64 = 30_000.0;

/// A part of every row of a band, with a margin that it computes again rather than wait for its neighbours.
#[derive(Default)]
struct Tile<T> {
    ring: Ring<T>,
    scratch: Scratch,
}

pub struct Filler<'a, P: Painter> {
    table: &'a Table,
    painter: P,
    ring: Ring<P::Item>,
    tiles: Vec<Tile<P::Item>>,
    planner: Planner<'a>,
    row_passes: Vec<RowPass<'a>>,
    scratch: Scratch,
    pool: Option<ThreadPool>,
    meter: Meter,
}

impl<'a, P: Painter> Filler<'a, P> {
    const TILE_ITEMS: usize = TILE_BYTES / size_of::<P::Item>();
    const LEAST_TILE_ITEMS: usize = LEAST_TILE_BYTES / size_of::<P::Item>();

    pub fn new(table: &'a Table, painter: P, budget: &Budget) -> Result<Self, Failure> {
        let (shape, program) = (&table.shape, &table.program);
        budget.check_memory(table.bytes(size_of::<P::Item>() as f64 / P::LANES_PER_ITEM as f64) as usize)?;
        // One spare item lets a row of bits be read a word past its end.
        let width = (length(shape.lanes()) / P::LANES_PER_ITEM) as usize + 2;
        let ring = Ring::new(
            shape.levels(),
            program.depth,
            shape.rows() as usize,
            program.layers.len(),
            shape.lanes().start,
            width,
        );
        let (planner, row_passes, meter) = (Planner::new(program, shape), Vec::new(), budget.meter());
        let mut filler = Filler {
            table,
            painter,
            ring,
            tiles: Vec::new(),
            planner,
            row_passes,
            scratch: Scratch::default(),
            pool: None,
            meter,
        };
        let at_once = if shape.rows() > 1.0 { 1 } else { filler.band_height().unwrap_or(0) };
        let work = table.estimate.nanoseconds * (at_once as f64 / length(shape.levels()) as f64).min(0.05);
        if budget.limits().threads > 1 && work > WORTH_SHARING_NANOSECONDS {
            filler.pool = rayon::ThreadPoolBuilder::new().num_threads(budget.limits().threads).build().ok();
        }
        Ok(filler)
    }

    /// The value of each start, or `None` if the cells are too narrow.
    pub fn run(mut self, problem: &Problem) -> Result<Option<Vec<P::Cell>>, Failure> {
        let (shape, program, starts) = (&self.table.shape, &self.table.program, &problem.starts);
        let mut queue = Queue::new(starts.len(), |start| shape.level_of(starts.point(start)));
        let mut values = vec![P::Cell::default(); starts.len()];
        let (mut level, mut size) = (shape.levels().start, Sizes::new(self.table));
        while let Some(wanted) = queue.next_level() {
            let band = self.band_height();
            let height = band.unwrap_or(1).min(wanted + 1 - level);
            let Some(height) = size.make_room::<P>(level, height, &self.ring) else { return Ok(None) };
            match band.zip(program.reach).filter(|_| height > program.depth) {
                Some((_, reach)) => self.fill_band(level..level + height, reach)?,
                None => (level..level + height).try_for_each(|level| self.fill_level(level))?,
            }
            level += height;
            while let Some(start) = queue.take_below(level) {
                let (row, lane) = shape.place_of(starts.point(start));
                let layer = self.ring.layer(level - 1, row, problem.model.plane_of(problem.batch.sides()[start]));
                values[start] = P::read(layer, (lane - self.ring.first_lane) as usize);
            }
            self.meter.advance((level - shape.levels().start) as u64, Some(length(shape.levels()) as u64));
        }
        Ok(Some(values))
    }

    /// How many levels a tile may run ahead, if rows are long enough to be cut into tiles.
    fn band_height(&self) -> Option<i64> {
        let ([down, up], tile_lanes) = (self.table.program.reach?, Self::LEAST_TILE_ITEMS as i64 * P::LANES_PER_ITEM);
        let height = TALLEST_BAND.min(tile_lanes / 6 / down.saturating_add(up).max(1));
        let is_long = self.table.shape.rows() == 1.0 && self.ring.width > 2 * Self::LEAST_TILE_ITEMS;
        (is_long && height / 2 > self.table.program.depth).then_some(height)
    }

    fn fill_level(&mut self, level: i64) -> Result<(), Failure> {
        let mut items = self.ring.take(level);
        let (table, painter, ring) = (self.table, &self.painter, &self.ring);
        let fill_row = |planner: &mut Planner<'a>,
                        row_passes: &mut Vec<_>,
                        scratch: &mut Scratch,
                        meter: &mut Meter,
                        (row, out)| {
            row_passes.clear();
            let lanes = planner.plan(level, row, row_passes, meter)?;
            meter.spend(1 + length(&lanes) as u64 * row_passes.len() as u64 / 64)?;
            painter.paint(row_passes, &lanes, out, ring, scratch).ok_or(OVERFLOW)
        };
        match self.pool.as_ref().filter(|_| table.shape.rows() > 1.0) {
            Some(pool) => pool.install(|| {
                let tools = || {
                    (
                        Planner::new(&table.program, &table.shape),
                        Vec::new(),
                        Scratch::default(),
                        self.meter.budget().meter(),
                    )
                };
                let rows = items.par_chunks_exact_mut(ring.row_len()).enumerate().with_min_len(4);
                rows.try_for_each_init(tools, |tools, row| {
                    fill_row(&mut tools.0, &mut tools.1, &mut tools.2, &mut tools.3, row)
                })
            }),
            None => (items.chunks_exact_mut(ring.row_len()).enumerate()).try_for_each(|row| {
                fill_row(&mut self.planner, &mut self.row_passes, &mut self.scratch, &mut self.meter, row)
            }),
        }?;
        self.ring.put(level, items);
        Ok(())
    }

    fn fill_band(&mut self, levels: Range<i64>, [down, up]: [i64; 2]) -> Result<(), Failure> {
        let (table, mut ends, mut live) = (self.table, vec![0], None::<Range<i64>>);
        let kept = |end: i64| table.shape.levels().start.max(end - table.program.depth)..end;
        self.row_passes.clear();
        for level in levels.clone() {
            let lanes = self.planner.plan(level, 0, &mut self.row_passes, &mut self.meter)?;
            self.meter.spend(length(&lanes) as u64 / 16)?;
            ends.push(self.row_passes.len());
            if kept(levels.end).contains(&level) && !lanes.is_empty() {
                live = Some(live.map_or(lanes.clone(), |live| live.start.min(lanes.start)..live.end.max(lanes.end)));
            }
        }
        // From here on, places are counted in items from the start of a row.
        let (origin, per_item, width) = (self.ring.first_lane, P::LANES_PER_ITEM, self.ring.width as i64);
        let live = live.map_or(0..0, |live| (live.start - origin) / per_item..(live.end - 1 - origin) / per_item + 1);
        let count = (length(&live) as usize)
            .div_ceil(Self::TILE_ITEMS)
            .next_multiple_of(self.pool.as_ref().map_or(1, ThreadPool::current_num_threads));
        let core = |tile: usize| [tile, tile + 1].map(|at| live.start + length(&live) * at as i64 / count as i64);
        let margins = [down, up].map(|reach| reach * self.band_height().unwrap_or(0) / per_item + 2);
        self.tiles.resize_with(count.max(self.tiles.len()), || {
            let width = Self::TILE_ITEMS + (margins[0] + margins[1]) as usize;
            let ring = Ring::new(table.shape.levels(), table.program.depth, 1, table.program.layers.len(), 0, width);
            Tile { ring, scratch: Scratch::default() }
        });
        let (painter, shared, row_passes) = (&self.painter, &self.ring, &self.row_passes);
        let fill_tile = |(index, tile): (usize, &mut Tile<P::Item>)| {
            let [start, end] = core(index);
            let held = overlap(&(start - margins[0]..end + margins[1]), &(0..width));
            tile.ring.first_lane = origin + held.start * per_item;
            kept(levels.start)
                .for_each(|level| tile.ring.copy(level, 0, shared, held.start as usize, length(&held) as usize));
            for (level, &[from, to]) in levels.clone().zip(ends.array_windows()) {
                let ahead = levels.end - 1 - level;
                let clip = origin + start * per_item - ahead * down..origin + end * per_item + ahead * up;
                let mut row = tile.ring.take(level);
                painter.paint(&row_passes[from..to], &clip, &mut row, &tile.ring, &mut tile.scratch)?;
                tile.ring.put(level, row);
            }
            Some(())
        };
        let tiles = &mut self.tiles[..count];
        match &self.pool {
            Some(pool) => pool.install(|| tiles.par_iter_mut().enumerate().try_for_each(fill_tile)),
            None => tiles.iter_mut().enumerate().try_for_each(fill_tile),
        }
        .ok_or(OVERFLOW)?;
        for level in kept(levels.end) {
            let row = self.ring.take(level);
            self.ring.put(level, row);
            for (index, tile) in self.tiles[..count].iter().enumerate() {
                let ([start, end], held) = (core(index), (tile.ring.first_lane - origin) / per_item);
                self.ring.copy(level, start as usize, &tile.ring, (start - held) as usize, (end - start) as usize);
            }
        }
        Ok(())
    }
}
