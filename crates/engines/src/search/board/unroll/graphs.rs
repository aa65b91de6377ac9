//! Graphs whose edges are there or not as the board has it, as in games of connection.

use std::collections::BTreeMap;

use whowins_language::rules::Expr;

use super::{Entry, Outcome, Unroller, Value};
use crate::search::board::logic::{ALWAYS, NEVER, Test};

impl Unroller<'_> {
    /// `None` unless only the presence of each edge depends on the board.
    pub(super) fn reachable(&mut self, from: &Expr, to: &Expr, first: &Expr) -> Outcome<Option<Value>> {
        let (from, to, first) = (self.entries_of(from)?, self.entries_of(to)?, self.number(first)?);
        let Some(first) = first.as_constant().filter(|_| from.entries.len() == to.entries.len()) else {
            return Ok(None);
        };
        let mut edges = BTreeMap::<i128, Vec<(i128, Test)>>::new();
        for (from, to) in from.entries.iter().zip(&to.entries) {
            let ends = self.as_number(&from.item)?.as_constant().zip(self.as_number(&to.item)?.as_constant());
            let Some((source, target)) = ends.filter(|_| from.is_present == to.is_present) else { return Ok(None) };
            let is_present = self.narrowed(from.is_present);
            edges.entry(target).or_default().push((source, is_present));
        }
        // No way has more edges than there are nodes to arrive at.
        let mut reached = BTreeMap::from([(first, ALWAYS)]);
        for _ in 0..edges.len() {
            let before = reached.clone();
            for (&target, sources) in edges.iter().filter(|it| *it.0 != first) {
                let mut ways = Vec::new();
                for &(source, is_present) in sources {
                    ways.push(self.logic.and(reached.get(&source).copied().unwrap_or(NEVER), is_present));
                }
                reached.insert(target, self.logic.any(ways));
                self.spend(sources.len())?;
            }
            if reached == before {
                break;
            }
        }
        let entry =
            |(node, is_present): (i128, Test)| Entry { is_present, item: Value::Number(node.into()), origin: None };
        self.list_of(reached.into_iter().map(entry).collect()).map(Some)
    }
}
