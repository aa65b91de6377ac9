//! Which positions a statement is about: what `given`, `start` and the input's format say of them.

mod bounds;
mod premises;
mod shapes;

pub use bounds::{Bounds, Subject};
pub use premises::Premises;
pub use shapes::{Order, mend_edges, mend_parents};

use crate::rules::{Builtin, Comparison, Expr, ExprKind, InputItem, Output, Repeat, Rules, Slot, Target, Type};
use crate::text::Span;

impl Rules {
    /// The parts of `given` that a position alone decides: those that read no count of the input.
    pub fn givens_of_a_start(&self) -> impl Iterator<Item = &Expr> {
        self.givens.iter().flat_map(Expr::conjuncts).filter(|given| !given.reads_counts())
    }

    pub fn input_items(&self) -> impl Iterator<Item = &InputItem> {
        self.inputs.iter().flat_map(|line| &line.items)
    }

    pub fn is_read_from_input(&self, slot: Slot) -> bool {
        self.input_items().any(|item| !matches!(item, InputItem::Pieces(_)) && item.slots().contains(&slot))
    }

    /// Whether `output for` or `boards {…}` gives it values of its own.
    fn is_rebound(&self, slot: Slot) -> bool {
        self.input_items().any(|item| matches!(item, InputItem::Pieces(_)) && item.slots().contains(&slot))
            || self.outputs.iter().flat_map(Output::bound_slots).any(|bound| bound == slot)
    }

    /// Whether the input or an output sets this, whatever its `start` says.
    pub fn is_given_a_value(&self, slot: Slot) -> bool {
        self.is_read_from_input(slot) || self.is_rebound(slot)
    }

    /// The variables whose values in a position that the input asks about may differ from those that it states.
    fn varying_slots(&self) -> Vec<Slot> {
        let mut varying: Vec<Slot> = self.slots().filter(|&slot| self.is_rebound(slot)).collect();
        for (slot, value) in &self.starts {
            varying.extend(value.reads_any(&varying).then_some(*slot));
        }
        varying
    }

    /// The same game, whose `start` and `given` lines say what holds of every start that an input can state.
    pub fn as_stated(&self) -> Rules {
        let mut stated = self.clone();
        stated.starts.retain(|(slot, _)| !self.is_given_a_value(*slot));
        for line in &self.inputs {
            // What ends the input is no case.
            if let Repeat::Until { condition, .. } = &line.repeat {
                stated.givens.push(crate::rules::notation::negated(condition));
            }
            // No word is empty.
            for item in &line.items {
                if let InputItem::One(Target::Variable(slot)) = *item
                    && self.variable(slot).ty == Type::Text
                {
                    let span = self.variable(slot).span;
                    let length = self.length_of(slot, span);
                    stated.givens.push(Expr::compare(Comparison::GreaterOrEqual, length, Expr::integer(1, span)));
                }
            }
        }
        stated
    }

    /// The same game, whose `start` and `given` lines hold of every position that an input can ask about.
    pub fn as_asked(&self) -> Rules {
        let (mut asked, varying) = (self.as_stated(), self.varying_slots());
        let parts = asked.givens.iter().flat_map(Expr::conjuncts);
        asked.givens = parts.filter(|given| !given.reads_any(&varying)).cloned().collect();
        asked
    }

    pub fn length_of(&self, list: Slot, span: Span) -> Expr {
        Expr::new(ExprKind::Call(Builtin::Len, vec![self.reading(list, span)]), Type::Integer, span)
    }

    /// The lists that the input reads or that `given` measures, each with its length.
    pub fn lengths(&self) -> Vec<(Slot, Expr)> {
        let mut lengths: Vec<(Slot, Expr)> = Vec::new();
        for item in self.input_items() {
            if let InputItem::Interleaved(_, length) = item {
                let lists = item.slots().into_iter().filter(|&slot| self.variable(slot).ty != Type::Text);
                lengths.extend(lists.map(|slot| (slot, length.clone())));
            }
            // A count that is read anew no longer says how long an earlier list is.
            lengths.retain(|(_, length)| {
                !item.counts().iter().any(|&count| length.contains(|it| *it == ExprKind::Count(count)))
            });
        }
        for given in self.givens.iter().flat_map(Expr::conjuncts) {
            let ExprKind::Compare(Comparison::Equal, left, right) = &given.kind else { continue };
            for (len, length) in [(left, right), (right, left)] {
                if let ExprKind::Call(Builtin::Len, lists) = &len.kind
                    && length.reads_counts()
                {
                    lengths.extend(Slot::read_by(&lists[0].kind).map(|slot| (slot, (**length).clone())));
                }
            }
        }
        lengths
    }
}
