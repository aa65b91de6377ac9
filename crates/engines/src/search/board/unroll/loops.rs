//! The clauses of a comprehension or a fold, with every binding that some board makes.

use whowins_language::rules::{Clause, Expr, ExprKind};

use super::{Entry, Outcome, Unroller, Value};
use crate::search::board::logic::{ALWAYS, Cell, NEVER, Test};

/// Sees a binding: where it is made at all, and the flag of the state that its last loop has come from.
/// It says whether to go on.
pub(super) type Visit<'v, 'a> = dyn FnMut(&mut Unroller<'a>, Test, Option<Cell>) -> Outcome<bool> + 'v;

impl<'a> Unroller<'a> {
    /// Passes on a list's entries until `take` says to stop.
    pub(super) fn each_item(
        &mut self,
        list: &Expr,
        take: &mut dyn FnMut(&mut Self, Entry) -> Outcome<bool>,
    ) -> Outcome<()> {
        let ExprKind::Comprehension(clauses, item) = &list.kind else {
            for entry in &self.entries_of(list)?.entries {
                if !take(self, entry.clone())? {
                    break;
                }
            }
            return Ok(());
        };
        self.each_binding(clauses, &mut |it, is_present, origin| {
            let item = it.value(item)?;
            take(it, Entry { is_present, item, origin })
        })
    }

    pub(super) fn each_binding(&mut self, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Outcome<()> {
        let forks_left = std::mem::take(&mut self.forks_left);
        let result = self.bindings(clauses, ALWAYS, None, visit);
        self.forks_left = forks_left;
        result.map(drop)
    }

    fn bindings(
        &mut self,
        clauses: &[Clause],
        so_far: Test,
        origin: Option<Cell>,
        visit: &mut Visit<'_, 'a>,
    ) -> Outcome<bool> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(self, so_far, origin) };
        match clause {
            Clause::If(condition) => {
                let test = self.truth(condition)?;
                let so_far = self.logic.and(so_far, test);
                Ok(so_far == NEVER
                    || self.under(test, true, |it| it.bindings(rest, so_far, origin, visit))? != Some(false))
            }
            Clause::Let { slot, value, .. } => {
                self.value(value).map(|value| self.bind(*slot, value))?;
                self.bindings(rest, so_far, origin, visit)
            }
            Clause::For { slot, list, .. } => {
                for entry in &self.entries_of(list)?.entries {
                    self.bind(*slot, entry.item.clone());
                    let (so_far, origin) = (self.logic.and(so_far, entry.is_present), entry.origin.or(origin));
                    if self.assuming(entry.is_present, |it| it.bindings(rest, so_far, origin, visit))? == Some(false) {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    pub(super) fn folded(&mut self, clauses: &[Clause], step: &Expr) -> Outcome<Value> {
        let (slot, mut so_far) = (clauses[0].slot().expect("it is a `let`"), self.value(clauses[0].expr())?);
        // A step is put together with the one before outside its loops, where cells are not narrowed.
        let outside = self.possible.clone();
        self.bind(slot, so_far.clone());
        self.each_binding(&clauses[1..], &mut |it, is_taken, _| {
            it.bind(slot, so_far.clone());
            let next = it.value(step)?;
            let inside = std::mem::replace(&mut it.possible, outside.clone());
            let either = it.either(is_taken, next, so_far.clone());
            it.possible = inside;
            so_far = either?;
            it.bind(slot, so_far.clone());
            Ok(true)
        })?;
        Ok(so_far)
    }
}
