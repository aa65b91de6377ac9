//! Answers a judge's input.

mod accepted;
mod batches;
mod early;
mod guessed;
mod printer;
mod questions;
mod tallies;
mod weigher;

pub use accepted::accepts;
pub use guessed::guess_printed;

use std::collections::VecDeque;

use whowins_language::eval::{Certainty, Failure, Locals, Sequence, Unfit};
use whowins_language::input::{self, Case, Culprit, Input, Outlet};
use whowins_language::limits::{Meter, Stop};
use whowins_language::rules::{Expr, ExprKind, Output, Quantity, Rules, Slot};
use whowins_language::text::{Diagnostic, Source};

use self::accepted::Alternatives;
use self::batches::Batches;
use self::printer::{Line, Place, Printed, Printer};
use self::questions::{Gather, Questions, Take, Trouble};
use self::weigher::Weigher;
use crate::discover::Evidence;
use crate::solver::Solver;
use crate::solver::first_moves::Wanted;
use crate::study::Derivation;

/// A judge's output. It serialises as `judge --json` prints it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// All lines, each with its line end.
    pub output: String,
    /// Of the least certain answer.
    pub certainty: Certainty,
    /// The parts of `given` on which the proofs rest. They hold for every case that a proof has answered.
    pub premises: Vec<String>,
    /// For the conjecture, if one was used.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// That input was left over, or which conjecture was used.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    #[serde(skip)]
    alternatives: Alternatives,
}

pub fn judge(solver: &mut Solver, input: &Source) -> Result<Judged, Diagnostic> {
    judge_with(solver, input, false)
}

/// With `wants_alternatives`, it also finds what else the rules accept.
fn judge_with(solver: &mut Solver, source: &Source, wants_alternatives: bool) -> Result<Judged, Diagnostic> {
    let (limits, wants_alternatives) = (*solver.budget.limits(), wants_alternatives && solver.rules.accepts_any_move);
    let run = |solver: &mut Solver| {
        let (rules, meter, is_sparing) = (solver.rules, &mut solver.budget.meter(), tallies::may_skip_boards(solver));
        solver.study.is_for_winners = !rules.all_outputs().flat_map(Output::exprs).any(|it| it.contains(reads_scores));
        let mut run = Run::new(source, solver, wants_alternatives);
        // A guess is made from all cases together, and a long number sends the whole input back.
        let may_stream = !solver.study.allows_conjecture && !wants_alternatives && !rules.allows_long_numbers();
        let mut failure = None;
        let outlet: Outlet = &mut |cases, share_read| {
            run.take_early(solver, cases, share_read).map_err(|it| (failure = Some(it), Stop::Cancelled).1)
        };
        let input = input::read_sparingly(rules, source, is_sparing, may_stream.then_some(outlet), meter);
        failure.map_or(input, Err).map(|input| run.judge_or_guess(solver, input))
    };
    let judged = match run(solver) {
        Err(Failure::Reported(_)) if let Some(long) = solver.rules.with_long_numbers() => solver.with_rules(&long, run),
        judged => judged,
    };
    judged.flatten().map_err(|failure| failure.into_diagnostic(&limits))
}

struct Run<'a> {
    input: &'a Source,
    meter: Meter,
    derivations: Vec<Derivation>,
    wants_alternatives: bool,
    /// The output of the cases that were answered while the input was read, and their number.
    early_output: String,
    answered: usize,
    /// About how many cases are still unread.
    unread: usize,
    /// The effort before the first batch.
    spent_at_first: Option<u64>,
    expected_batches: usize,
    weigher: Weigher,
    /// The effort that has gone into answering early those cases that share their params.
    spent_early: u64,
}

/// One `output` line in one case.
#[derive(Clone, Copy)]
struct Job<'a> {
    line: &'a Line<'a>,
    case: &'a Case,
    number: usize,
    locals: &'a Locals,
}

impl<'a> Run<'a> {
    fn new(input: &'a Source, solver: &Solver, wants_alternatives: bool) -> Self {
        let (derivations, early_output, answered, unread, spent_at_first) = Default::default();
        Run {
            input,
            meter: solver.budget.meter(),
            derivations,
            wants_alternatives,
            early_output,
            answered,
            unread,
            spent_at_first,
            expected_batches: 0,
            spent_early: 0,
            weigher: Weigher::default(),
        }
    }

    /// An exact answer gets a short turn, then a guess at the outputs themselves, and then the rest goes to the usual way.
    fn judge_or_guess(&mut self, solver: &mut Solver, mut input: Input) -> Result<Judged, Failure> {
        if !guessed::is_wanted(solver, &input.cases) || input.cases.iter().any(|case| !case.stretches.is_empty()) {
            return self.judge(solver, &mut input);
        }
        let whole = solver.budget.clone();
        (solver.budget, solver.study.allows_conjecture) = (whole.share(12), false);
        let short = Run::new(self.input, solver, self.wants_alternatives)
            .judge(solver, &mut Input { cases: input.cases.clone(), warning: input.warning.clone() });
        (solver.budget, solver.study.allows_conjecture) = (whole, true);
        if short.as_ref().err().is_none_or(|failure| failure.as_stop().is_none()) {
            return short;
        }
        let Some(output) = guessed::output(solver, &input.cases) else { return self.judge(solver, &mut input) };
        let warnings = input.warning.into_iter().chain(solver.conjecture.clone()).collect();
        let (premises, alternatives) = Default::default();
        Ok(Judged {
            output,
            certainty: Certainty::Conjectured,
            premises,
            evidence: solver.evidence.clone(),
            warnings,
            alternatives,
        })
    }

    fn judge(&mut self, solver: &mut Solver, Input { cases, warning }: &mut Input) -> Result<Judged, Failure> {
        let (rules, first) = (solver.rules, self.answered + 1);
        let outputs = tallies::with_counts_as_sums(rules);
        let lines: Vec<Line> = outputs.iter().map(Line::new).collect();
        // An output with clauses completes its own copy for each binding, so it needs the case as it was read.
        let has_clauses = rules.outputs.iter().any(|output| !output.clauses.is_empty());
        let mut as_read = if has_clauses { cases.clone() } else { Vec::new() };
        let shared_starts = starts_apart_from_outputs(rules);
        for (index, case) in as_read.iter_mut().enumerate() {
            case.setup
                .define(rules, &shared_starts, &mut self.meter)
                .map_err(|fault| self.explain(rules, fault.into(), first + index))?;
        }
        if rules.outputs.iter().any(|output| output.clauses.is_empty()) {
            for (index, case) in cases.iter_mut().enumerate() {
                case.setup
                    .complete(rules, &mut self.meter)
                    .map_err(|unfit| self.explain(rules, unfit.into(), first + index))?;
            }
        }
        let (cases, as_read, locals) = (&*cases, &as_read, &Locals::new());
        let jobs = (0..cases.len()).flat_map(|index| {
            lines.iter().map(move |line| {
                let case = if line.output.clauses.is_empty() { &cases[index] } else { &as_read[index] };
                Job { line, case, number: first + index, locals }
            })
        });
        let (text, alternatives) =
            (std::mem::take(&mut self.early_output), self.wants_alternatives.then(Default::default));
        let printed = Printed { text, alternatives, ..Printed::default() };
        let Printed { text, alternatives, .. } = self.answer(solver, &outputs, jobs, printed)?;
        let certainty = self.derivations.iter().map(Derivation::certainty).min().unwrap_or(Certainty::Exact);
        Ok(Judged {
            output: text,
            // The moves of a position that search answered may have needed a conjecture.
            certainty: if solver.conjecture.is_some() { Certainty::Conjectured } else { certainty },
            premises: solver.given_premises(self.derivations.iter()),
            evidence: solver.evidence.clone(),
            warnings: warning.take().into_iter().chain(solver.conjecture.clone()).collect(),
            alternatives: alternatives.unwrap_or_default(),
        })
    }

    /// Goes through the jobs twice: to gather their positions, and once those are solved, to print.
    fn answer<'j>(
        &mut self,
        solver: &mut Solver,
        outputs: &[Output],
        jobs: impl Iterator<Item = Job<'j>> + Clone,
        printed: Printed,
    ) -> Result<Printed, Failure> {
        let rules = solver.rules;
        let (mut batches, mut gathered, mut items) = (Batches::new(rules, self.expected_batches), VecDeque::new(), 0);
        let mut inner = Run::new(self.input, solver, self.wants_alternatives);
        for job in jobs.clone() {
            let gather: &mut Gather = &mut |output, case, locals| {
                let own = Job { line: &Line::new(output), case, locals, ..job };
                let sum = tallies::is_only_summed(job.line.output, output).then(|| inner.summed(solver, own)).flatten();
                let list = sum.map_or_else(|| inner.gather(solver, own), Ok)?;
                items += list.len() as usize + size_of::<Sequence>();
                solver.budget.check_memory(items * size_of::<i64>())?;
                gathered.push_back(list.clone());
                Ok(list)
            };
            self.ask(rules, job, gather, &mut |question, meter| match job.line.is_solved {
                true => {
                    batches.add(&question, job.line.asks_after, &job.case.stretches, meter).map_err(Trouble::Failure)
                }
                false => Ok(()),
            })?;
        }
        inner.derivations.into_iter().for_each(|derivation| self.note(derivation));

        let skipped = std::mem::take(&mut batches.skipped);
        let wanted = &Wanted::of(rules, outputs, printed.alternatives.is_some()).and_grundy(!skipped.is_empty());
        let (mut answers, mut first_moves) = (Vec::with_capacity(batches.all.len()), hashbrown::HashMap::new());
        let before = self.spent_at_first.filter(|_| self.answered > 0).unwrap_or(solver.budget.spent());
        self.spent_at_first = Some(before);
        for (done, batch) in batches.all.iter().enumerate() {
            let (spent, plan) = (solver.budget.spent() - before, solver.budget.planned());
            solver.study.is_hurried |= spent > plan / 20
                && spent / (self.answered + done).max(1) as u64 * (self.unread + batches.all.len() - done) as u64
                    > plan / 2;
            let solved = match batches.asked_after.get(&done) {
                Some(asked) => {
                    let (solved, weighed) = self.weigher.solve(solver, batch, asked, wanted)?;
                    first_moves.insert(done, weighed.into());
                    solved
                }
                None => solver.solve_for(batch, wanted)?,
            };
            self.note(solved.derivation);
            answers.push(match skipped.get(&done) {
                Some(boards) => self.with_skipped_boards(solver, &batch.params, solved.answers, boards)?,
                None => solved.answers,
            });
        }

        let mut printer = Printer::new(rules, batches, answers, first_moves, printed);
        for job @ Job { line, case, number, .. } in jobs {
            let mut place = Place { line, counts: &case.counts, case: number, is_begun: false, moved: 0 };
            let gather: &mut Gather = &mut |_, _, _| Ok(gathered.pop_front().expect("the same are asked for again"));
            self.ask(rules, job, gather, &mut |question, meter| printer.print(&question, &mut place, meter))?;
            printer.printed.text.push_str(if line.output.joins_cases && !case.ends_run {
                &line.output.separator
            } else {
                "\n"
            });
        }
        Ok(printer.printed)
    }

    /// Many cases share a few derivations.
    fn note(&mut self, derivation: Derivation) {
        if !self.derivations.iter().rev().take(16).any(|known| known.is_same(&derivation)) {
            self.derivations.push(derivation);
        }
    }

    fn gather(&mut self, solver: &mut Solver, job: Job) -> Result<Sequence, Failure> {
        let (output, printed) = (job.line.output, Printed { is_gathered: true, ..Printed::default() });
        let Printed { numbers, rows, .. } =
            self.answer(solver, std::slice::from_ref(output), [job].into_iter(), printed)?;
        Ok(if output.values[0].ty.is_list() { Sequence::Rows(rows.into_iter().collect()) } else { numbers.into() })
    }

    fn ask(&mut self, rules: &Rules, job: Job, gather: &mut Gather, take: &mut Take) -> Result<(), Failure> {
        let (Job { case, number, .. }, output) = (job, job.line.output);
        let (meter, locals) = (&mut self.meter, Locals::new());
        let questions = &mut Questions { rules, output, case, number, meter, locals, moved: 0, gather };
        job.locals.iter().for_each(|local| questions.locals.push(local.clone()));
        questions.each(take).map_err(|trouble| self.explain(rules, trouble, number))
    }

    fn explain(&mut self, rules: &Rules, trouble: Trouble, case: usize) -> Failure {
        let unfit = match trouble {
            Trouble::Failure(failure) => return failure,
            Trouble::Unfit(unfit) => unfit,
        };
        let in_input = match &unfit {
            &Unfit::OutOfRange { slot, item, .. } => {
                input::locate(rules, self.input, Culprit { case, slot, item }, &mut self.meter)
            }
            _ => None,
        };
        let hint = matches!(unfit, Unfit::Missing(_)).then(|| msg!("missing-from-input-hint"));
        match unfit.reported(rules, in_input.map(|span| (self.input, span))) {
            Failure::Reported(error) if hint.is_some() => error.hint(hint).into(),
            Failure::Reported(error) => error.note(msg!("in-case", number = case)).into(),
            failure => failure,
        }
    }
}

fn reads_scores(kind: &ExprKind) -> bool {
    match kind {
        ExprKind::Result(quantity) => *quantity != Quantity::Winner,
        _ => matches!(kind, ExprKind::Detail(_) | ExprKind::After(_) | ExprKind::Winning(_)),
    }
}

/// The starting values that no output's clauses bear on, and that all bindings can therefore share.
fn starts_apart_from_outputs(rules: &Rules) -> Vec<(Slot, Expr)> {
    let (mut varying, mut shared) = (Vec::from_iter(rules.outputs.iter().flat_map(Output::bound_slots)), Vec::new());
    for (slot, value) in &rules.starts {
        match varying.contains(slot)
            || value.contains(|kind| Slot::read_by(kind).is_some_and(|read| varying.contains(&read)))
        {
            true => varying.push(*slot),
            false => shared.push((*slot, value.clone())),
        }
    }
    shared
}
