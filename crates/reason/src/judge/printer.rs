//! Writes the judge's output from the answers, taking them in the order in which they were asked for.

use std::collections::VecDeque;
use std::rc::Rc;

use hashbrown::HashMap;
use whowins_language::eval::{Answers, Evaluated, Fault, FirstMoves, Frame, List, Local, Value, Verdict};
use whowins_language::limits::Meter;
use whowins_language::rules::{Expr, ExprKind, Output, OutputClause, Player, Quantity, Rules};

use super::Alternatives;
use super::batches::Batches;
use super::questions::{Question, Trouble};

pub struct Printer<'r> {
    rules: &'r Rules,
    batches: Batches<'r>,
    answers: Vec<Answers>,
    /// For each batch, how many of its answers are used up.
    taken: Vec<usize>,
    /// For a batch: the first moves that are still to be printed.
    first_moves: HashMap<usize, VecDeque<Rc<FirstMoves>>>,
    pub printed: Printed,
}

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// If they are wanted.
    pub alternatives: Option<Alternatives>,
    /// Whether another output wants the values, as `numbers` or as `rows`, instead of a text.
    pub is_gathered: bool,
    pub numbers: Vec<i128>,
    pub rows: Vec<List>,
}

/// One `output` line, with what can be known of it before any case.
pub struct Line<'r> {
    pub output: &'r Output,
    pub asks_after: bool,
    pub is_solved: bool,
    late_conditions: Vec<&'r Expr>,
    /// Whether the winner alone decides what is printed for a run of positions.
    reads_winner_alone: bool,
}

/// The line that is being printed.
pub struct Place<'a> {
    pub line: &'a Line<'a>,
    pub counts: &'a [i64],
    pub case: usize,
    pub is_begun: bool,
    /// The index of the outermost clause that has moved on since the last result that was printed.
    pub moved: usize,
}

impl<'r> Line<'r> {
    pub fn new(output: &'r Output) -> Self {
        let late_conditions: Vec<_> = output.clauses.iter().filter_map(OutputClause::late_condition).collect();
        let varies = |kind: &ExprKind| match kind {
            ExprKind::Result(quantity) => *quantity != Quantity::Winner,
            _ => matches!(kind, ExprKind::State(_) | ExprKind::Detail(_)),
        };
        let reads_winner_alone =
            late_conditions.is_empty() && !output.values.iter().any(|value| value.contains(varies));
        Line {
            output,
            asks_after: output.asks_after(),
            is_solved: output.is_solved(),
            late_conditions,
            reads_winner_alone,
        }
    }

    pub fn print(&self, frame: &mut Frame, text: &mut String) -> Evaluated<()> {
        self.output.values.iter().enumerate().try_for_each(|(index, value)| {
            text.push_str(if index > 0 { " " } else { "" });
            frame.print(value, text)
        })
    }
}

impl Place<'_> {
    #[inline]
    fn separate(&mut self, text: &mut String) {
        let moved = std::mem::replace(&mut self.moved, usize::MAX);
        if std::mem::replace(&mut self.is_begun, true) {
            text.push_str(self.line.output.separator_at(moved));
        }
    }

    fn print(&mut self, frame: &mut Frame, printed: &mut Printed) -> Evaluated<()> {
        for condition in &self.line.late_conditions {
            if !frame.holds(condition)? {
                return Ok(());
            }
        }
        frame.meter.spend(1)?;
        if printed.is_gathered {
            return printed.keep(&self.line.output.values[0], frame);
        }
        self.separate(&mut printed.text);
        frame.meter.budget().check_memory(printed.text.len())?;
        let start = printed.text.len();
        self.line.print(frame, &mut printed.text)?;
        if let Some((alternatives, moves)) = printed.alternatives.as_mut().zip(frame.first_moves) {
            let mut others = vec![String::new(); moves.as_good.len()];
            for (text, after) in others.iter_mut().zip(&moves.as_good) {
                frame.instead = Some(after);
                self.line.print(frame, text)?;
                frame.meter.budget().check_memory(text.len() * moves.as_good.len())?;
            }
            alternatives.add(&printed.text, start, others, self.line.output.clauses.is_empty().then_some(self.case));
        }
        Ok(())
    }
}

impl Printed {
    fn keep(&mut self, value: &Expr, frame: &mut Frame) -> Evaluated<()> {
        match frame.local(value)? {
            Local::Scalar(number) => self.numbers.push(number),
            Local::Sequence(row) => self.rows.push(frame.stored(row, value.span)?),
        }
        let row_bytes = self.rows.last().map_or(0, |row| 128 + 16 * row.len());
        Ok(frame.meter.budget().check_memory(2 * size_of_val(&self.numbers[..]) + self.rows.len() * row_bytes)?)
    }
}

impl<'r> Printer<'r> {
    pub fn new(
        rules: &'r Rules,
        batches: Batches<'r>,
        answers: Vec<Answers>,
        first_moves: HashMap<usize, VecDeque<Rc<FirstMoves>>>,
        printed: Printed,
    ) -> Self {
        Printer { rules, batches, taken: vec![0; answers.len()], answers, first_moves, printed }
    }

    fn take(&mut self, batch: usize) -> Verdict {
        self.taken[batch] += 1;
        self.answers[batch].get(self.taken[batch] - 1)
    }

    pub fn print(&mut self, question: &Question, place: &mut Place, meter: &mut Meter) -> Result<(), Trouble> {
        let (rules, setup, counts, case) = (self.rules, question.setup, place.counts, place.case);
        place.moved = place.moved.min(question.moved);
        let print = |state: &[Value],
                     verdict,
                     first_moves: Option<&FirstMoves>,
                     meter: &mut Meter,
                     place: &mut Place,
                     printed: &mut Printed| {
            let frame = &mut Frame::new(rules, &setup.params, state, meter);
            (frame.counts, frame.case, frame.verdict, frame.first_moves) = (counts, case, verdict, first_moves);
            question.locals.iter().for_each(|local| frame.locals.push(local.clone()));
            place.print(frame, printed)
        };
        if !place.line.is_solved {
            return Ok(print(setup.state(), Verdict::default(), None, meter, place, &mut self.printed)?);
        }
        let batch = self.batches.index_of(question);
        let Some(mut run) = question.run.clone() else {
            let verdict = self.take(batch);
            let after = place.line.asks_after.then(|| self.first_moves.get_mut(&batch)?.pop_front()).flatten();
            return Ok(print(setup.state(), verdict, after.as_deref(), meter, place, &mut self.printed)?);
        };
        let mut state = setup.state().to_vec();
        if !place.line.reads_winner_alone || self.printed.is_gathered {
            return run.values.try_for_each(|value| {
                state[run.variable] = Value::Integer(value);
                Ok(print(&state, self.take(batch), None, meter, place, &mut self.printed)?)
            });
        }
        let winners = &self.answers[batch].winners()[self.taken[batch]..][..run.values.size_hint().0];
        self.taken[batch] += winners.len();
        let index = |winner: &Option<Player>| winner.map_or(2, |player| player as usize);
        // Without an early exit, a long run is searched a vector at a time.
        let occurs =
            |wanted| winners.chunks(4096).any(|some| some.iter().fold(false, |found, &it| found | (it == wanted)));
        // Each text comes with the separator before it.
        let (separator, mut texts) = (&place.line.output.separator, <[Printed; 3]>::default());
        let mut are_letters = true;
        for (winner, text) in [Some(Player::First), Some(Player::Second), None].into_iter().zip(&mut texts) {
            if occurs(winner) {
                print(
                    &state,
                    Verdict::won_by(winner),
                    None,
                    meter,
                    &mut Place { is_begun: true, moved: usize::MAX, ..*place },
                    text,
                )?;
                are_letters &= text.text.len() == 1;
            }
        }
        let longest = texts.iter().map(|it| it.text.len()).max().unwrap_or(0);
        meter
            .budget()
            .check_memory(self.printed.text.len() + longest.saturating_mul(winners.len()))
            .map_err(Fault::from)?;
        let texts = texts.each_ref().map(|it| it.text.as_str());
        place.separate(&mut self.printed.text);
        let Some((first, later)) = winners.split_first() else { return Ok(()) };
        self.printed.text.push_str(&texts[index(first)][separator.len()..]);
        if are_letters {
            let letters = texts.map(|text| text.bytes().next().unwrap_or(0));
            let bytes: Vec<u8> = later.iter().map(|winner| letters[index(winner)]).collect();
            self.printed.text.push_str(str::from_utf8(&bytes).expect("a text of one byte is ASCII"));
        } else {
            self.printed.text.extend(later.iter().map(|winner| texts[index(winner)]));
        }
        Ok(())
    }
}
