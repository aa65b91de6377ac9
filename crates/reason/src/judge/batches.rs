//! Gathers a whole input's positions by their params, so that one sweep answers many.

use std::hash::BuildHasher;

use hashbrown::{HashMap, HashTable};
use whowins_language::eval::{Batch, Failure, Stretch, Value};
use whowins_language::limits::Meter;
use whowins_language::rules::{Player, Rules};

use super::questions::Question;

pub struct Batches<'r> {
    rules: &'r Rules,
    pub all: Vec<Batch>,
    /// For a batch: boards that are not written out, and which of its positions each stretch belongs to.
    pub skipped: HashMap<usize, (Vec<usize>, Vec<Stretch>)>,
    /// For a batch: the positions whose first moves are asked about.
    pub asked_after: HashMap<usize, Vec<usize>>,
    /// Each with its fingerprint.
    by_params: HashTable<(u64, usize)>,
    has_windows: bool,
    /// Positions share a batch only if they can be points of one model; this tells apart those that can't.
    kinds: Vec<usize>,
    last_used: usize,
    bytes: usize,
}

/// Looks at a list's start alone: a long list shared by many cases must not be read for each.
pub fn fingerprint(params: &[Value], kind: usize) -> u64 {
    let shorten = |value: &Value| match value {
        Value::List(list) => (list.len(), Value::List(list.slice(0, list.len().min(64)))),
        Value::Rows(rows) => (rows.len(), Value::List(rows.flat().slice(0, rows.flat().len().min(64)))),
        integer => (0, integer.clone()),
    };
    let hasher = foldhash::fast::FixedState::default();
    params.iter().fold(kind as u64, |so_far, value| hasher.hash_one((so_far, shorten(value))))
}

impl<'r> Batches<'r> {
    /// With room for so many.
    pub fn new(rules: &'r Rules, count: usize) -> Self {
        Batches {
            rules,
            all: Vec::with_capacity(count),
            skipped: HashMap::new(),
            asked_after: HashMap::new(),
            by_params: HashTable::with_capacity(count),
            has_windows: !rules.has_split() && (0..rules.state.len()).any(|variable| rules.is_only_sliced(variable)),
            kinds: Vec::with_capacity(count),
            last_used: 0,
            bytes: 0,
        }
    }

    /// A list that is only sliced is a window, which cases can't share. Other lists must be of one length.
    fn kind_of(&self, question: &Question) -> usize {
        let lengths = question.setup.state().iter().filter_map(Value::as_list).map(|list| list.len());
        match self.has_windows {
            true => question.case,
            false if self.rules.has_split() => 0,
            false => lengths.fold(0, |kind, len| kind.wrapping_mul(1 << 16).wrapping_add(len)),
        }
    }

    /// The index of the question's batch.
    pub fn index_of(&mut self, question: &Question) -> usize {
        let (params, kind) = (question.setup.params.as_slice(), self.kind_of(question));
        let (all, kinds, next) = (&self.all, &self.kinds, self.all.len());
        let is_match = |at: usize| at < next && kinds[at] == kind && all[at].params == params;
        // The second pass meets the batches in the order in which the first made them.
        if let Some(near) = [self.last_used, self.last_used + 1].into_iter().find(|&at| is_match(at)) {
            self.last_used = near;
        } else {
            let print = fingerprint(params, kind);
            let entry = self.by_params.entry(print, |it| is_match(it.1), |it| it.0);
            self.last_used = entry.or_insert((print, next)).get().1;
            if self.last_used == next {
                self.bytes += 4 * size_of::<Batch>();
                self.kinds.push(kind);
                self.all.push(Batch::new(self.rules, params.to_vec()));
            }
        }
        self.last_used
    }

    pub fn add(
        &mut self,
        question: &Question,
        asks_after: bool,
        stretches: &[usize],
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let (setup, index) = (question.setup, self.index_of(question));
        let batch = &mut self.all[index];
        for &board in stretches {
            let (owners, all) = self.skipped.entry(index).or_default();
            owners.push(batch.len());
            all.push(setup.stretch_after(board));
        }
        let count =
            question.run.as_ref().map_or(1, |run| run.values.end().abs_diff(*run.values.start()).saturating_add(1));
        let bytes_each = size_of::<i64>() * (2 + self.rules.state.len());
        self.bytes = self.bytes.saturating_add(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(bytes_each));
        meter.budget().check_memory(self.bytes)?;
        let integers: Option<smallvec::SmallVec<[i64; 4]>> = setup.state().iter().map(Value::as_integer).collect();
        match (integers.filter(|_| setup.boards.len() == 1), &question.run) {
            (Some(state), Some(run)) => batch.push_run(&state, run.variable, run.values.clone()),
            (Some(state), None) => batch.push_integers(&state, Player::First),
            (None, _) => batch.push(setup.position()),
        }
        if asks_after {
            self.asked_after.entry(index).or_default().push(batch.len() - 1);
        }
        Ok(())
    }
}
