//! `input` and `output` lines.

use super::Checked;
use super::scope::{Meaning, Place, Scope};
use crate::rules::syntax::{self, Clause, Name, Node};
use crate::rules::{
    Binder, Expr, ExprKind, InputItem, InputLine, Output, OutputClause, Quantity, Repeat, Slot, Target, Type, suggest,
};
use crate::text::{Diagnostic, Span};

/// The names that stand alone in these items, and so may be counts.
pub fn lone_names(items: &[syntax::InputItem]) -> Vec<&Name> {
    items.iter().flat_map(lone_names_of).collect()
}

fn lone_names_of(item: &syntax::InputItem) -> Vec<&Name> {
    match item {
        syntax::InputItem::One(name) if name.text != "_" => vec![name],
        syntax::InputItem::Boards(items, _) => lone_names(items),
        _ => vec![],
    }
}

/// The first part of `expr` that reads something not among `read`.
fn unread<'a>(expr: &'a Expr, read: &[Target]) -> Option<&'a Expr> {
    expr.find(&|kind| match *kind {
        ExprKind::Count(index) => !read.contains(&Target::Count(index)),
        _ => Slot::read_by(kind).is_some_and(|slot| !read.contains(&Target::Variable(slot))),
    })
}

fn read_too_early(span: Span) -> Diagnostic {
    Diagnostic::error(msg!("not-yet-read")).at(span).hint(msg!("not-yet-read-hint"))
}

impl Scope {
    pub fn inputs(&mut self, lines: &[syntax::Input]) -> Checked<Vec<InputLine>> {
        let (mut checked, mut read) = (Vec::new(), Vec::new());
        let mut sums =
            lines.iter().flat_map(|line| &line.items).filter(|item| matches!(item, syntax::InputItem::Boards(..)));
        if let Some(syntax::InputItem::Boards(_, count)) = sums.nth(1) {
            let error = Diagnostic::error(msg!("repeated-statement", name = "boards"));
            return Err(error.at(count.span).hint(msg!("keep-one")));
        }
        for (number, line) in lines.iter().enumerate() {
            if number + 1 < lines.len() && !matches!(line.repeat, syntax::Repeat::Once) {
                return Err(Diagnostic::error(msg!("early-repeat")).at(line.span).hint(msg!("early-repeat-hint")));
            }
            let mut repeat = match &line.repeat {
                syntax::Repeat::Once => Repeat::Once,
                syntax::Repeat::Cases => Repeat::Cases,
                syntax::Repeat::Times(count) => Repeat::Times(self.length(count, &read)?),
                syntax::Repeat::UntilEof => Repeat::UntilEof,
                syntax::Repeat::Until(condition) => Repeat::Until {
                    condition: self.statement_expr(Place::BeforePlay, condition, Type::Boolean)?,
                    after: 0,
                },
            };
            let mut items = Vec::new();
            for item in &line.items {
                if let Repeat::Until { condition, after } = &mut repeat {
                    *after += usize::from(*after == 0 || unread(condition, &read).is_some());
                }
                items.push(self.input_item(item, false, &mut read)?);
            }
            if let Repeat::Until { condition, .. } = &repeat
                && let Some(missing) = unread(condition, &read)
            {
                return Err(read_too_early(missing.span));
            }
            checked.push(InputLine { repeat, items });
        }
        Ok(checked)
    }

    fn length(&mut self, node: &Node, read: &[Target]) -> Checked<Expr> {
        let length = self.statement_expr(Place::BeforePlay, node, Type::Integer)?;
        unread(&length, read).map_or(Ok(()), |missing| Err(read_too_early(missing.span)))?;
        Ok(length)
    }

    fn input_item(&mut self, item: &syntax::InputItem, in_board: bool, read: &mut Vec<Target>) -> Checked<InputItem> {
        Ok(match item {
            syntax::InputItem::One(name) => InputItem::One(self.target(name, false, in_board, read)?),
            syntax::InputItem::Interleaved(names, length) => {
                let length = self.length(length, read)?;
                let targets = names.iter().map(|name| self.target(name, true, in_board, read));
                InputItem::Interleaved(targets.collect::<Checked<_>>()?, length)
            }
            syntax::InputItem::Boards(items, count) => {
                if !self.rules.can_be_sum() {
                    return Err(crate::rules::not_a_sum().at(count.span));
                }
                let count = self.length(count, read)?;
                let items = items.iter().map(|item| self.input_item(item, true, read));
                InputItem::Boards(items.collect::<Checked<_>>()?, count)
            }
        })
    }

    fn target(&self, name: &Name, has_length: bool, in_board: bool, read: &mut Vec<Target>) -> Checked<Target> {
        let error = |message, hint| Err(Diagnostic::error(message).at(name.span).hint(hint));
        let (target, ty) = match self.global(&name.text) {
            _ if name.text == "_" => return Ok(Target::Skip),
            Some(Meaning::Variable(slot)) => (Target::Variable(slot), self.rules.variable(slot).ty),
            Some(Meaning::Count(index)) => (Target::Count(index), Type::Integer),
            Some(_) => return error(msg!("not-readable", name = name.text), msg!("choose-another-name")),
            None => return Err(self.unknown(name).hint(msg!("declare-list-hint", name = name.text))),
        };
        match (target, ty, has_length) {
            (_, Type::List, false) => {
                error(msg!("list-needs-length"), msg!("list-needs-length-hint", name = name.text))
            }
            (_, Type::Integer, true) => {
                error(msg!("integer-with-length", name = name.text), msg!("integer-with-length-hint", name = name.text))
            }
            (Target::Variable(Slot::Param(_)), ..) if in_board => {
                error(msg!("param-in-board", name = name.text), msg!("param-in-board-hint"))
            }
            (Target::Variable(_), ..) if read.contains(&target) => {
                error(msg!("read-twice", name = name.text), msg!("skip-hint"))
            }
            _ => {
                read.push(target);
                Ok(target)
            }
        }
    }

    /// Until the end of the file: whatever has no `start` and is not set by every output.
    pub fn default_input(&self) -> InputLine {
        let rules = &self.rules;
        let is_output = |slot| rules.outputs.iter().all(|output| output.bound_slots().any(|bound| bound == slot));
        let items = rules.slots().filter(|&slot| !rules.has_start(slot) && !is_output(slot)).map(|slot| {
            match rules.variable(slot).ty {
                Type::List => InputItem::Counted(slot),
                _ => InputItem::One(Target::Variable(slot)),
            }
        });
        let items: Vec<_> = items.collect();
        InputLine { repeat: if items.is_empty() { Repeat::Once } else { Repeat::UntilEof }, items }
    }

    pub fn output(&mut self, output: &syntax::Output) -> Checked<Output> {
        self.begin_statement(Place::Output);
        let mut clauses = Vec::new();
        for clause in &output.clauses {
            self.place = if matches!(clause, Clause::If(_)) { Place::Output } else { Place::BeforePlay };
            clauses.push(match clause {
                Clause::If(condition) => OutputClause::If(self.typed(condition, Type::Boolean)?),
                Clause::For(name, list) => {
                    let (list, item) = self.list(list)?;
                    OutputClause::For(self.binder(name, Expr { ty: item, ..list.clone() })?, list)
                }
                Clause::Let(name, value) => {
                    let value = self.expr(value)?;
                    OutputClause::Let(self.binder(name, value.clone())?, value)
                }
            });
        }
        self.place = Place::Output;
        let values = output.values.iter().map(|value| self.expr(value)).collect::<Checked<_>>()?;
        Ok(Output { clauses, separator: output.separator.clone().unwrap_or(" ".into()), values })
    }

    fn binder(&mut self, name: &Name, value: Expr) -> Checked<Binder> {
        match self.global(&name.text) {
            Some(Meaning::Variable(slot)) => {
                self.require(value, self.rules.variable(slot).ty)?;
                Ok(Binder::Variable(slot))
            }
            _ => Ok(Binder::Local(self.bind(name, value.ty)?)),
        }
    }

    pub fn default_output(&self) -> Output {
        let (quantity, ty) =
            if self.rules.scoring { (Quantity::Margin, Type::Integer) } else { (Quantity::Winner, Type::Player) };
        let value = Expr::new(ExprKind::Result(quantity), ty, Span::default());
        Output { clauses: Vec::new(), separator: " ".into(), values: vec![value] }
    }

    /// A count that nothing reads is nearly always a variable's name mistyped.
    pub fn check_counts_are_read(&self, lines: &[syntax::Input]) -> Checked<()> {
        let rules = &self.rules;
        let mut readers: Vec<&Expr> = rules.givens.iter().chain(rules.outputs.iter().flat_map(Output::exprs)).collect();
        for line in &rules.inputs {
            readers.extend(line.items.iter().flat_map(InputItem::lengths));
            if let Repeat::Times(expr) | Repeat::Until { condition: expr, .. } = &line.repeat {
                readers.push(expr);
            }
        }
        for name in lines.iter().flat_map(|line| lone_names(&line.items)) {
            if let Some(Meaning::Count(index)) = self.global(&name.text)
                && !readers.iter().any(|expr| expr.contains(|kind| *kind == ExprKind::Count(index)))
            {
                let variables = rules.slots().map(|slot| rules.variable(slot).name.as_str());
                let error = Diagnostic::error(msg!("unread-count", name = name.text)).at(name.span);
                return Err(error.hint(suggest::choices(&name.text, variables)).hint(msg!("skip-hint")));
            }
        }
        Ok(())
    }
}
