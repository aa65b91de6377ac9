//! The permutations of a structure's leaves that leave it as it is.
//!
//! Leaves are told apart by refining colours, and a few are singled out until all differ. Each other way to single
//! them out suggests a permutation, which counts only once it has been checked on the whole structure.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use whowins_language::limits::{Meter, Stop};

pub type Vertex = usize;
/// Where each leaf goes.
pub type Permutation = Vec<Vertex>;

/// Vertices with a label and a multiset of children, each in some role. Equal ones are one, and the last is the root.
pub struct Structure {
    /// Only leaves of one colour may change places.
    leaves: Vec<u64>,
    inner: IndexSet<(u64, Vec<(i64, Vertex)>), FixedState>,
    edges: usize,
}

fn mix(one: u64, other: u64) -> u64 {
    FixedState::default().hash_one((one, other))
}

fn classes(colours: &[u64]) -> Vec<u64> {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    sorted
}

/// The colours before a leaf is singled out.
struct Level {
    colours: Vec<u64>,
    chosen: Option<Vertex>,
}

impl Structure {
    pub fn new(leaves: Vec<u64>) -> Structure {
        Structure { leaves, inner: IndexSet::default(), edges: 0 }
    }

    pub fn vertex(&mut self, label: u64, children: impl IntoIterator<Item = (i64, Vertex)>) -> Vertex {
        let mut children: Vec<_> = children.into_iter().collect();
        children.sort_unstable();
        self.edges += 1 + children.len();
        self.leaves.len() + self.inner.insert_full((label, children)).0
    }

    fn keeps(&self, permutation: &Permutation) -> bool {
        let mut images = permutation.clone();
        for (label, children) in &self.inner {
            let mut moved: Vec<_> = children.iter().map(|&(role, child)| (role, images[child])).collect();
            moved.sort_unstable();
            let Some(image) = self.inner.get_index_of(&(*label, moved)) else { return false };
            images.push(self.leaves.len() + image);
        }
        images.last() == Some(&(images.len() - 1))
    }

    /// Colours each leaf by all that is above it, until that tells no more of them apart.
    fn refined(&self, mut colours: Vec<u64>, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let (leaves, mut count) = (self.leaves.len(), 0);
        loop {
            meter.spend(self.edges as u64 / 8 + leaves as u64 / 2)?;
            for (label, children) in &self.inner {
                let below =
                    children.iter().fold(0u64, |sum, &(role, it)| sum.wrapping_add(mix(role as u64, colours[it])));
                colours.push(mix(*label, below));
            }
            let mut above = vec![0u64; colours.len()];
            for (at, (_, children)) in self.inner.iter().enumerate().rev() {
                let own = mix(colours[leaves + at], above[leaves + at]);
                children.iter().for_each(|&(role, it)| above[it] = above[it].wrapping_add(mix(role as u64, own)));
            }
            colours.truncate(leaves);
            colours.iter_mut().zip(above).for_each(|(colour, above)| *colour = mix(*colour, above));
            let now = classes(&colours).chunk_by(u64::eq).count();
            if std::mem::replace(&mut count, now) == now || now == leaves {
                return Ok(colours);
            }
        }
    }

    fn singling_out(&self, leaf: Vertex, colours: &[u64], meter: &mut Meter) -> Result<Vec<u64>, Stop> {
        let mut colours = colours.to_vec();
        colours[leaf] = mix(colours[leaf], 1);
        self.refined(colours, meter)
    }

    /// A symmetry that turns the colours of the first level into these.
    fn extended(&self, levels: &[Level], colours: Vec<u64>, meter: &mut Meter) -> Result<Option<Permutation>, Stop> {
        let own = &levels[0].colours;
        if classes(own) != classes(&colours) {
            return Ok(None);
        }
        let Some(chosen) = levels[0].chosen else {
            meter.spend(self.edges as u64)?;
            let holders: hashbrown::HashMap<u64, Vertex> = colours.into_iter().zip(0..).collect();
            return Ok(Some(own.iter().map(|colour| holders[colour]).collect()).filter(|it| self.keeps(it)));
        };
        // Leaving a leaf where it is gives the plainest symmetries, such as swaps of two items.
        let others = (0..own.len()).filter(|&leaf| leaf != chosen);
        for leaf in [chosen].into_iter().chain(others).filter(|&leaf| colours[leaf] == own[chosen]) {
            let next = self.singling_out(leaf, &colours, meter)?;
            if let Some(found) = self.extended(&levels[1..], next, meter)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Adds symmetries until they generate all. Those that are added before a stop are symmetries all the same.
    pub fn generators(&self, found: &mut Vec<Permutation>, meter: &mut Meter) -> Result<(), Stop> {
        const MOST_LEVELS: usize = 64;
        let (mut levels, mut colours) = (Vec::new(), self.refined(self.leaves.clone(), meter)?);
        loop {
            let sorted = classes(&colours);
            let is_shared = |colour: &u64| sorted.get(sorted.partition_point(|it| it < colour) + 1) == Some(colour);
            let chosen = colours.iter().position(is_shared);
            levels.push(Level { colours: colours.clone(), chosen });
            match chosen {
                Some(_) if levels.len() > MOST_LEVELS => return Ok(()),
                Some(leaf) => colours = self.singling_out(leaf, &colours, meter)?,
                None => break,
            }
        }
        for (at, Level { colours, chosen }) in levels.iter().enumerate().rev() {
            let Some(chosen) = *chosen else { continue };
            for leaf in (0..colours.len()).filter(|&leaf| colours[leaf] == colours[chosen]) {
                if !orbit(chosen, found).contains(&leaf) {
                    let next = self.singling_out(leaf, colours, meter)?;
                    found.extend(self.extended(&levels[at + 1..], next, meter)?);
                }
            }
        }
        Ok(())
    }
}

fn orbit(leaf: Vertex, generators: &[Permutation]) -> IndexSet<Vertex, FixedState> {
    let (mut orbit, mut next) = (IndexSet::from_iter([leaf]), 0);
    while let Some(&reached) = orbit.get_index(next) {
        orbit.extend(generators.iter().map(|it| it[reached]));
        next += 1;
    }
    orbit
}
