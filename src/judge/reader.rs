//! Reads a judge's input as the `input` lines describe it.

use super::tokens::{BadNumber, Tokens};
use super::{bad_number, text_value};
use crate::eval::{Failure, Frame, Setup, Value};
use crate::limits::Meter;
use crate::rules::{Expr, InputItem, InputLine, Repeat, Rules, Slot, Target, Type};
use crate::text::{Diagnostic, Message, Source, Span};

/// What the input gives for one case, the lines before it included.
#[derive(Clone)]
pub struct Case {
    pub setup: Setup,
    pub counts: Vec<i64>,
}

pub struct Input {
    pub cases: Vec<Case>,
    pub warning: Option<Diagnostic>,
}

/// A value that proved to be out of range. Cases keep no places, so the input is read again to find it.
pub struct Culprit {
    pub case: usize,
    pub slot: Slot,
    pub item: i64,
}

struct Reader<'a> {
    rules: &'a Rules,
    source: &'a Source,
    tokens: Tokens<'a>,
    meter: &'a mut Meter,
    /// From 1, inside a line that repeats.
    case_number: Option<usize>,
    last_span: Span,
    bytes_held: usize,
    culprit: Option<Culprit>,
    culprit_span: Option<Span>,
}

pub fn read(rules: &Rules, source: &Source, meter: &mut Meter) -> Result<Input, Failure> {
    let mut reader = Reader::new(rules, source, meter);
    let cases = reader.cases()?;
    let warning = reader.tokens.word().map(|(_, span)| {
        Diagnostic::warning(msg!("leftover-input")).at(span).within(source).hint(msg!("leftover-input-hint"))
    });
    Ok(Input { cases, warning })
}

pub fn locate(rules: &Rules, source: &Source, culprit: Culprit, meter: &mut Meter) -> Option<Span> {
    let mut reader = Reader { culprit: Some(culprit), ..Reader::new(rules, source, meter) };
    reader.cases().ok().and(reader.culprit_span)
}

/// A list or a text that is being read.
enum Gathered {
    Integers(Vec<i64>),
    Text(String),
    Nothing,
}

impl<'a> Reader<'a> {
    fn new(rules: &'a Rules, source: &'a Source, meter: &'a mut Meter) -> Self {
        let (tokens, last_span) = (Tokens::new(source.text()), Span::default());
        let bytes_held = source.text().len();
        Reader {
            rules,
            source,
            tokens,
            meter,
            case_number: None,
            last_span,
            bytes_held,
            culprit: None,
            culprit_span: None,
        }
    }

    fn cases(&mut self) -> Result<Vec<Case>, Failure> {
        let mut shared = Case { setup: Setup::new(self.rules), counts: vec![0; self.rules.counts.len()] };
        for line in &self.rules.inputs {
            if !matches!(line.repeat, Repeat::Once) {
                return self.repeated(line, &shared);
            }
            line.items.iter().try_for_each(|item| self.item(item, &mut shared, None))?;
        }
        Ok(vec![shared])
    }

    fn repeated(&mut self, line: &InputLine, shared: &Case) -> Result<Vec<Case>, Failure> {
        let count = match &line.repeat {
            Repeat::Cases => Some(self.natural(|| msg!("the-case-count"))?),
            Repeat::Times(count) => Some(self.length(count, shared, 0)?),
            _ => None,
        };
        let mut cases = Vec::new();
        while count.map_or_else(|| self.tokens.has_more(), |count| cases.len() < count) {
            let (mut case, start) = (shared.clone(), self.tokens.offset());
            self.case_number = Some(cases.len() + 1);
            for (index, item) in line.items.iter().enumerate() {
                self.item(item, &mut case, None)?;
                if let Repeat::Until { condition, after } = &line.repeat
                    && *after == index + 1
                    && self.evaluate(condition, &case, 0)? != 0
                {
                    // The rest of the closing line, such as the second `0` of `0 0`, is no leftover.
                    let line_end = self.source.text()[self.tokens.offset()..].find('\n');
                    let line_end = line_end.map_or(usize::MAX, |length| self.tokens.offset() + length);
                    while self.tokens.has_more() && self.tokens.offset() < line_end {
                        self.tokens.word();
                    }
                    return Ok(cases);
                }
            }
            if self.tokens.offset() == start && count.is_none() {
                break;
            }
            self.hold(2 * size_of::<Case>() + case.setup.bytes())?;
            cases.push(case);
        }
        Ok(cases)
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Failure> {
        self.bytes_held += bytes;
        self.meter.spend(1)?;
        Ok(self.meter.budget().check_memory(self.bytes_held)?)
    }

    fn item(&mut self, item: &InputItem, case: &mut Case, board: Option<usize>) -> Result<(), Failure> {
        let mut store = |case: &mut Case, slot, value| match board {
            Some(board) => case.setup.set_on(slot, board, value),
            None => case.setup.set(slot, value),
        };
        match item {
            InputItem::One(Target::Skip) => self.word(Target::Skip, None).map(drop)?,
            InputItem::One(target @ Target::Count(index)) => case.counts[*index] = self.integer(*target, None)?,
            InputItem::One(target @ Target::Variable(slot)) => match self.rules.variable(*slot).ty {
                Type::Text => self.lists(&[*target], 1, case, &mut store)?,
                _ => store(case, *slot, Value::Integer(self.integer(*target, None)?)),
            },
            InputItem::Interleaved(targets, length) => {
                let length = self.length(length, case, board.unwrap_or(0))?;
                self.lists(targets, length, case, &mut store)?;
            }
            InputItem::Counted(slot) => {
                let name = &self.rules.variable(*slot).name;
                let length = self.natural(|| msg!("the-length-of", name = name))?;
                self.lists(&[Target::Variable(*slot)], length, case, &mut store)?;
            }
            InputItem::Boards(items, count) => {
                let count = self.length(count, case, 0)?;
                for board in 0..count {
                    if board == case.setup.boards.len() {
                        case.setup.add_board();
                        self.hold(size_of::<Value>() * (4 + self.rules.state.len()))?;
                    }
                    items.iter().try_for_each(|item| self.item(item, case, Some(board)))?;
                }
                case.setup.boards.truncate(count);
            }
        }
        Ok(())
    }

    fn lists(
        &mut self,
        targets: &[Target],
        length: usize,
        case: &mut Case,
        store: &mut impl FnMut(&mut Case, Slot, Value),
    ) -> Result<(), Failure> {
        // An item takes two bytes of input, so a false length allocates nothing much.
        let capacity = length.min(self.tokens.bytes_left() / 2 + 1);
        let begin = |target: &Target| match target {
            Target::Variable(slot) if self.rules.variable(*slot).ty == Type::Text => Gathered::Text(String::new()),
            Target::Variable(_) => Gathered::Integers(Vec::with_capacity(capacity)),
            _ => Gathered::Nothing,
        };
        let mut lists: Vec<Gathered> = targets.iter().map(begin).collect();
        self.hold(capacity * targets.len() * size_of::<i64>())?;
        for index in 0..length {
            for (&target, list) in targets.iter().zip(&mut lists) {
                match list {
                    Gathered::Integers(items) => items.push(self.integer(target, Some((index, length)))?),
                    Gathered::Text(text) => text.push_str(self.word(target, Some((index, length)))?),
                    Gathered::Nothing => self.word(target, Some((index, length))).map(drop)?,
                }
            }
        }
        for (target, list) in targets.iter().zip(lists) {
            match (*target, list) {
                (Target::Variable(slot), Gathered::Integers(items)) => store(case, slot, Value::List(items.into())),
                (Target::Variable(slot), Gathered::Text(text)) => store(case, slot, text_value(self.rules, slot, text)),
                _ => {}
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, expr: &Expr, case: &Case, board: usize) -> Result<i128, Failure> {
        let state = case.setup.boards.get(board).map_or(&[][..], Vec::as_slice);
        let mut frame = Frame { counts: &case.counts, ..Frame::new(self.rules, &case.setup.params, state, self.meter) };
        let context = || self.case_number.map(|number| msg!("in-case", number = number));
        frame.scalar(expr).map_err(|fault| fault.reported(&self.rules.source, context))
    }

    fn length(&mut self, expr: &Expr, case: &Case, board: usize) -> Result<usize, Failure> {
        let length = self.evaluate(expr, case, board)?;
        self.non_negative(length, || msg!("quoted", text = self.rules.source.slice(expr.span)))
    }

    fn natural(&mut self, wanted: impl Fn() -> Message) -> Result<usize, Failure> {
        let value = self.number(&wanted)?;
        self.non_negative(value.into(), wanted)
    }

    fn non_negative(&self, value: i128, what: impl Fn() -> Message) -> Result<usize, Failure> {
        if value < 0 {
            let error = Diagnostic::error(msg!("negative-count", value = value).with_message("what", what()));
            return Err(self.placed(error, self.last_span));
        }
        Ok(usize::try_from(value).unwrap_or(usize::MAX))
    }

    #[inline]
    fn number(&mut self, wanted: impl Fn() -> Message) -> Result<i64, Failure> {
        match self.tokens.integer() {
            Some((Ok(value), span)) => {
                self.last_span = span;
                Ok(value)
            }
            Some((Err(fault), span)) => Err(self.not_a_number(fault, span, wanted())),
            None => Err(self.ended(wanted())),
        }
    }

    #[inline]
    fn integer(&mut self, target: Target, item: Option<(usize, usize)>) -> Result<i64, Failure> {
        let rules = self.rules;
        let value = self.number(|| wanted(rules, target, item))?;
        self.watch(target, |item| item == value);
        Ok(value)
    }

    fn word(&mut self, target: Target, item: Option<(usize, usize)>) -> Result<&'a str, Failure> {
        let (word, span) = self.tokens.word().ok_or_else(|| self.ended(wanted(self.rules, target, item)))?;
        self.last_span = span;
        self.watch(target, |item| word.chars().any(|c| i64::from(u32::from(c)) == item));
        Ok(word)
    }

    #[inline]
    fn watch(&mut self, target: Target, holds: impl Fn(i64) -> bool) {
        if let Some(culprit) = &self.culprit
            && target == Target::Variable(culprit.slot)
            && self.case_number.is_none_or(|number| number == culprit.case)
            && holds(culprit.item)
        {
            self.culprit_span.get_or_insert(self.last_span);
        }
    }

    #[cold]
    fn not_a_number(&self, fault: BadNumber, span: Span, wanted: Message) -> Failure {
        self.placed(bad_number(fault, self.source.slice(span), wanted), span)
    }

    #[cold]
    fn ended(&self, wanted: Message) -> Failure {
        let error =
            Diagnostic::error(msg!("input-ended").with_message("wanted", wanted)).hint(msg!("input-ended-hint"));
        self.placed(error, Span::new(self.last_span.end, self.last_span.end))
    }

    fn placed(&self, error: Diagnostic, span: Span) -> Failure {
        let case = self.case_number.map(|number| msg!("in-case", number = number));
        case.into_iter().fold(error.at(span).within(self.source), Diagnostic::note).into()
    }
}

fn wanted(rules: &Rules, target: Target, item: Option<(usize, usize)>) -> Message {
    let name = match target {
        Target::Variable(slot) => &rules.variable(slot).name,
        Target::Count(index) => &rules.counts[index],
        Target::Skip => "_",
    };
    match item {
        Some((index, length @ 2..)) => msg!("item-of", number = index + 1, length = length, name = name),
        _ => msg!("quoted", text = name),
    }
}
