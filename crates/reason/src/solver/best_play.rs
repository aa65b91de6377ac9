//! The best moves in a position, and a line of best play from it.

use whowins_language::eval::{Batch, Certainty, Engine, Failure, Needs, Position, Value, Verdict};
use whowins_language::limits::milliseconds;
use whowins_language::text::{Diagnostic, Severity};

use super::{Advisor, Played, Solver};
use crate::study::Derivation;

const LONGEST_LINE: usize = 100;
/// The line is a courtesy: it gets this much, or as much again as the answer took.
const FOR_THE_LINE: u64 = milliseconds(250);

#[derive(Clone, Debug)]
pub struct Analysis {
    pub verdict: Verdict,
    pub derivation: Derivation,
    pub is_over: bool,
    /// The moves that keep the value, in file order.
    pub best_moves: Vec<Played>,
    pub has_all_best_moves: bool,
    pub line: Vec<Played>,
    pub line_reaches_end: bool,
}

pub fn analyse(solver: &mut Solver, params: &[Value], start: &Position) -> Result<Analysis, Diagnostic> {
    let (rules, before) = (solver.rules, solver.budget.spent());
    let batch = Batch::of(rules, params.to_vec(), [start.clone()]);
    let needs = Needs { scores: rules.scoring, grundy: false };
    let solved = solver.solve(&batch, needs)?;
    let mut verdict = solved.answers.get(0);
    let extra = (solver.budget.spent() - before).max(FOR_THE_LINE);
    let certainty = solved.derivation.certainty();
    if rules.has_grundy_values() && verdict.grundy.is_none() {
        let with_grundy = solver.study.answer(&batch, Needs { grundy: true, ..needs }, &solver.budget.at_most(extra));
        verdict.grundy = with_grundy
            .ok()
            .filter(|it| it.derivation.certainty() >= certainty.min(Certainty::Exact))
            .and_then(|it| it.answers.get(0).grundy);
    }
    let mut analysis = Analysis {
        verdict: verdict.clone(),
        derivation: solved.derivation,
        is_over: false,
        best_moves: Vec::new(),
        has_all_best_moves: false,
        line: Vec::new(),
        line_reaches_end: false,
    };
    // The threads of a search on a board are not counted, so what it took says little of what its moves will.
    let is_board = analysis.derivation.engine() == Engine::Board;
    let budget = solver.budget.at_most((4 * extra).max(if is_board { solver.budget.planned() / 2 } else { 0 }));
    let is_guess = certainty == Certainty::Conjectured;
    let allowed = std::mem::replace(&mut solver.study.allows_conjecture, is_guess);
    let followed = Advisor::new(solver, params).and_then(|mut advisor| {
        advisor.budget = budget;
        follow(advisor.knowing(start, verdict), start, extra, &mut analysis)
    });
    solver.study.allows_conjecture = allowed;
    match followed {
        Err(Failure::Reported(error)) if error.severity() == Severity::Error => Err(error),
        _ => Ok(analysis),
    }
}

fn follow(mut advisor: Advisor, start: &Position, for_the_line: u64, analysis: &mut Analysis) -> Result<(), Failure> {
    let mut visited = vec![start.clone()];
    loop {
        let (position, earlier) = visited.split_last().expect("the start is there");
        let (best, has_all) = advisor.best_moves(position)?;
        if earlier.is_empty() {
            analysis.best_moves = best.iter().map(|choice| choice.played.clone()).collect();
            (analysis.has_all_best_moves, analysis.is_over) = (has_all, best.is_empty());
            advisor.budget = advisor.budget.at_most(for_the_line);
        }
        let Some(choice) = Advisor::pick(best) else {
            analysis.line_reaches_end = true;
            return Ok(());
        };
        if visited.len() > LONGEST_LINE || earlier.contains(position) {
            return Ok(());
        }
        visited.push(choice.played.position.clone());
        analysis.line_reaches_end = choice.played.finish().is_some();
        analysis.line.push(choice.played);
        if analysis.line_reaches_end {
            return Ok(());
        }
    }
}
