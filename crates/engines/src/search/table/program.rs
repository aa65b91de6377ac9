//! The rules compiled to passes over a row.

use whowins_language::eval::Failure;

use super::layers::{Layer, Leap};
use super::letters::LetterGains;
use super::shape::{Shape, length};
use super::spans::SpanTest;
use crate::analysis::{Action, Atom, Column, Condition, Facts, Payout, Term};
use crate::search::rounds::{Rounds, highest_counters};
use crate::search::sweep::UNBOUNDED;
use crate::search::vector::Kernel;

/// Offers one value to each lane that passes its test: an amount, plus the value of another cell.
pub struct Pass {
    pub test: SpanTest,
    /// Whether part of the guard must be tested lane by lane.
    pub has_mask: bool,
    /// Tests that part, and gives the amount and, if lanes read different rows, the target.
    pub kernel: Kernel,
    /// The amount in the form that the fast loops take, if it has one.
    pub strands: Option<Strands>,
    /// The same for an amount that the letters of a text decide.
    pub letters: Option<LetterGains>,
    /// Whether the amount goes to the player to move.
    pub is_own: bool,
    pub source: Option<Source>,
}

/// An amount that is a term of the row, plus at most two lists that are read in step with the lanes.
pub struct Strands {
    pub uniform: Term,
    /// An index into [`Program::strands`], and the position in it of lane zero.
    pub reads: Vec<(usize, Term)>,
}

#[derive(PartialEq)]
pub struct Strand {
    pub column: Column,
    pub weight: i64,
    pub is_reversed: bool,
}

pub struct Source {
    pub layer: usize,
    pub flips: bool,
    pub target: Vec<Term>,
    /// How far the target's lane is from this one, if all lanes of a row read one other row at one distance.
    pub shift: Option<Term>,
}

pub struct CompiledLayer {
    pub endings: Vec<Pass>,
    pub moves: Vec<(Rounds, Pass)>,
    pub stuck: Pass,
    pub is_hollow: bool,
}

pub struct Program {
    pub layers: Vec<CompiledLayer>,
    pub strands: Vec<Strand>,
    pub variables: usize,
    /// How many levels back a move can read.
    pub depth: i64,
    /// How many lanes down and up a move can read, if it reads whole rows.
    pub reach: Option<[i64; 2]>,
    pub largest_gain: i128,
    pub largest_payout: i128,
}

impl Pass {
    /// Whether the pass needs no evaluation lane by lane.
    pub fn is_plain(&self) -> bool {
        !self.has_mask && self.strands.is_some() && self.source.as_ref().is_none_or(|source| source.shift.is_some())
    }

    /// The gains of a pass that would be plain but for them.
    pub fn letter_gains(&self) -> Option<(&LetterGains, &Source)> {
        self.letters.as_ref().zip(self.source.as_ref()).filter(|(_, source)| !self.has_mask && source.shift.is_some())
    }
}

impl Program {
    pub fn compile(layers: &[Layer], shape: &Shape) -> Result<Program, Failure> {
        let mut program = Program {
            layers: Vec::new(),
            strands: Vec::new(),
            variables: shape.inverse.len(),
            depth: 1,
            reach: Some([0, 0]),
            largest_gain: 0,
            largest_payout: 0,
        };
        for layer in layers {
            let (mut open, mut endings) = (shape.facts.clone(), Vec::new());
            for (condition, payout) in &layer.endings {
                let condition = condition.substitute(&shape.inverse);
                endings.push(program.payout(&condition, payout, &open, shape)?);
                open.assume(&condition.not());
            }
            let moves = layer.leaps.iter().map(|leap| program.leap(leap, &open, shape)).collect::<Result<_, _>>()?;
            let stuck = program.payout(&true.into(), &layer.stuck, &open, shape)?;
            program.layers.push(CompiledLayer { endings, moves, stuck, is_hollow: layer.is_hollow });
        }
        Ok(program)
    }

    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.layers
            .iter()
            .flat_map(|layer| layer.endings.iter().chain(layer.moves.iter().map(|it| &it.1)).chain([&layer.stuck]))
    }

    fn payout(&mut self, condition: &Condition, payout: &Payout, open: &Facts, shape: &Shape) -> Result<Pass, Failure> {
        let Payout { amount, is_own } = payout.substitute(&shape.inverse);
        self.largest_payout =
            self.largest_payout.max(open.with(condition).bounds(&amount).magnitude().ok_or(UNBOUNDED)?);
        Ok(self.pass(condition, amount, is_own, None, shape))
    }

    fn leap(&mut self, leap: &Leap, open: &Facts, shape: &Shape) -> Result<(Rounds, Pass), Failure> {
        let (step, dimensions, lane) = (leap.step.substitute(&shape.inverse), shape.inverse.len(), shape.lane());
        let taken = &mut step.taken(dimensions, open);
        self.variables = self.variables.max(step.counters(dimensions).end);
        let rounds = Rounds::across(
            &step,
            dimensions,
            Some(lane),
            &highest_counters(&step, dimensions, taken).ok_or(UNBOUNDED)?,
        );
        let go = match &step.action {
            Action::Go(go) => go,
            Action::Finish { mover_wins } => {
                return Ok((rounds, self.pass(&step.guard, 1.into(), *mover_wins, None, shape)));
            }
            Action::Split(_) => return Err(Failure::Declined("a table has no sums")),
        };
        let target = shape.terms(&go.target);
        let shift = target[lane].minus(&Term::variable(lane));
        let is_whole_row = target[..lane].iter().chain([&shift]).all(|term| !term.depends_on(lane));
        let (levels, drop) = (length(shape.levels()), taken.bounds(&Term::variable(0).minus(&target[0])).upper());
        self.depth = self.depth.max(drop.map_or(levels, |drop| drop.min(levels.into()) as i64));
        let reach = self.reach.zip(taken.bounds(&shift).ends()).filter(|_| is_whole_row);
        self.reach = reach.map(|([down, up], (low, high))| [down.max(low.saturating_neg()), up.max(high)]);
        self.largest_gain = self.largest_gain.max(taken.bounds(&go.gain).magnitude().ok_or(UNBOUNDED)?);
        let source = Source { layer: leap.layer, flips: go.passes, target, shift: is_whole_row.then_some(shift) };
        let pass = self.pass(&step.guard, go.gain.clone(), true, Some(source), shape);
        Ok((rounds, Pass { has_mask: pass.has_mask || leap.may_find_none, ..pass }))
    }

    fn pass(&mut self, guard: &Condition, amount: Term, is_own: bool, source: Option<Source>, shape: &Shape) -> Pass {
        let (test, mask) = SpanTest::split(guard, shape.lane());
        let gathered = source.iter().filter(|source| source.shift.is_none()).flat_map(|source| &source.target);
        let kernel = Kernel::new(shape.lane(), &mask, [&amount].into_iter().chain(gathered));
        // Without a source a pass covers few cells, so only a constant is worth a loop of its own.
        let strands = self.strands_of(&amount, shape).filter(|strands| source.is_some() || strands.reads.is_empty());
        let letters = strands.is_none().then(|| LetterGains::of(&amount, shape.lane())).flatten();
        Pass { test, has_mask: mask.as_constant() != Some(true), kernel, strands, letters, is_own, source }
    }

    fn strands_of(&mut self, amount: &Term, shape: &Shape) -> Option<Strands> {
        let lane = shape.lane();
        let (varying, uniform): (Vec<_>, _) =
            amount.parts.iter().cloned().partition(|(atom, _)| atom.reads(&|it| it == lane));
        let mut read = |(atom, weight): (Atom, i64)| {
            let Atom::Item(column, index) = atom else { return None };
            let (slope, first) = index.split(lane).filter(|(slope, _)| matches!(slope, 1 | -1))?;
            let first = if slope < 0 { first.times(-1).offset(column.len() - 1) } else { first };
            let strand = Strand { column, weight, is_reversed: slope < 0 };
            if !self.strands.contains(&strand) {
                self.strands.push(strand);
                return Some((self.strands.len() - 1, first));
            }
            Some((self.strands.iter().position(|known| *known == strand)?, first))
        };
        let reads = (varying.len() <= 2).then(|| varying.into_iter().map(&mut read).collect::<Option<_>>())??;
        Some(Strands { uniform: Term { constant: amount.constant, parts: uniform }, reads })
    }
}
