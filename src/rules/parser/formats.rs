//! `input` and `output` statements.

use super::{Parsed, Parser};
use crate::rules::syntax::{Input, InputItem, Output, Repeat};
use crate::text::Span;

impl Parser<'_> {
    pub(super) fn input(&mut self, start: Span) -> Parsed<Input> {
        let repeat = if self.eat("cases") {
            Repeat::Cases
        } else if self.eat("repeat") {
            Repeat::Times(self.expression()?)
        } else if !self.eat("until") {
            Repeat::Once
        } else if self.eat("eof") {
            Repeat::UntilEof
        } else {
            Repeat::Until(self.expression()?)
        };
        self.expect(":").map_err(|error| error.hint(msg!("input-hint")))?;
        let mut items = vec![self.input_item(true)?];
        while !self.is_at_end() {
            items.push(self.input_item(true)?);
        }
        Ok(Input { repeat, items, span: self.since(start) })
    }

    fn input_item(&mut self, allows_boards: bool) -> Parsed<InputItem> {
        let item = if allows_boards && self.is_at("boards") && self.spelling(1) == "(" {
            self.at += 2;
            InputItem::Boards(self.until_closed(|parser| parser.input_item(false))?, self.bracketed()?)
        } else if self.eat("(") {
            InputItem::Interleaved(self.until_closed(Self::name)?, self.bracketed()?)
        } else {
            let name = self.name()?;
            if self.is_at("[") { InputItem::Interleaved(vec![name], self.bracketed()?) } else { InputItem::One(name) }
        };
        self.eat(",");
        Ok(item)
    }

    fn until_closed<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while items.is_empty() || !self.eat(")") {
            items.push(item(self)?);
            self.eat(",");
        }
        Ok(items)
    }

    pub(super) fn output(&mut self) -> Parsed<Output> {
        let (mut clauses, mut separator) = (Vec::new(), None);
        if self.is_at("for") || self.is_at("let") {
            clauses = self.clauses()?;
            separator = self.eat("sep").then(|| self.plain_text()).transpose()?;
            self.expect(":")?;
        } else {
            // `input:` has a colon, so people write one here too.
            self.eat(":");
        }
        let values = self.separated(Self::expression)?;
        Ok(Output { clauses, separator, values })
    }
}
