//! Statements, and the short ones in full.

use super::{Parsed, Parser};
use crate::rules::suggest;
use crate::rules::syntax::{Declaration, File, Name, Node, NodeKind, Outcome, Range, Shape, Shorthand};
use crate::text::{Diagnostic, Span};

pub const OPENERS: [&str; 17] = [
    "game", "players", "param", "state", "start", "given", "example", "let", "win", "draw", "payoff", "move", "no",
    "endless", "input", "output", "claim",
];

fn set_once<T>(place: &mut Option<T>, value: T, statement: &str, span: Span) -> Parsed<()> {
    match place.replace(value) {
        Some(_) => Err(Diagnostic::error(msg!("repeated-statement", name = statement)).at(span).hint(msg!("keep-one"))),
        None => Ok(()),
    }
}

impl Parser<'_> {
    pub(super) fn statement(&mut self, file: &mut File) -> Parsed<()> {
        let span = self.peek().span;
        if matches!(self.spelling(0), "win" | "draw" | "payoff") {
            let outcome = self.outcome()?;
            self.expect("if").map_err(|error| error.hint(msg!("ending-hint")))?;
            file.endings.push((outcome, self.expression()?));
            return Ok(());
        }
        let opener = self.word().map_err(|_| self.unexpected(msg!("a-statement")))?;
        match opener.text.as_str() {
            "game" => set_once(&mut file.title, self.plain_text()?, "game", span)?,
            "players" => {
                let names = self.separated(Self::name)?;
                let wrong_count = Diagnostic::error(msg!("two-players")).hint(msg!("two-players-hint"));
                let names = names.try_into().map_err(|_| wrong_count.at(self.since(span)))?;
                set_once(&mut file.players, names, "players", span)?;
            }
            "param" => file.params.extend(self.declarations()?),
            "state" => file.state.extend(self.declarations()?),
            "start" => file.starts.extend(self.separated(Self::definition)?),
            "example" => file.example.extend(self.separated(Self::definition)?),
            "given" => file.givens.extend(self.separated(Self::expression)?),
            "claim" => file.claims.push(self.expression()?),
            "let" => file.shorthands.push(self.shorthand()?),
            "move" => file.moves.push(self.move_rule(span)?),
            "no" => {
                self.expect("move")?;
                self.expect(":")?;
                set_once(&mut file.no_move, self.outcome()?, "no move", span)?;
            }
            "endless" => {
                self.expect(":")?;
                set_once(&mut file.endless, self.outcome()?, "endless", span)?;
            }
            "input" => file.inputs.push(self.input(span)?),
            "output" => file.outputs.push(self.output()?),
            unknown => {
                let hint = match unknown {
                    "lose" => Some(msg!("lose-hint")),
                    _ => suggest::choices(unknown, OPENERS),
                };
                return Err(Diagnostic::error(msg!("unknown-statement", name = unknown)).at(span).hint(hint));
            }
        }
        Ok(())
    }

    fn outcome(&mut self) -> Parsed<Outcome> {
        let span = self.peek().span;
        if self.eat("win") {
            if self.is_at("if") || self.is_at_end() {
                return Err(self.unexpected(msg!("a-player")).hint(msg!("outcome-hint")));
            }
            Ok(Outcome::Win(self.word()?))
        } else if self.eat("draw") {
            Ok(Outcome::Draw(span))
        } else if self.eat("payoff") {
            Ok(Outcome::Payoff(self.expression()?))
        } else {
            Err(self.unexpected(msg!("an-outcome")).hint(msg!("outcome-hint")))
        }
    }

    pub(super) fn definition(&mut self) -> Parsed<(Name, Node)> {
        let name = self.name()?;
        self.expect("=")?;
        Ok((name, self.expression()?))
    }

    fn shorthand(&mut self) -> Parsed<Shorthand> {
        let name = self.name()?;
        let mut parameters = None;
        if self.eat("(") {
            parameters = Some(if self.is_at(")") { Vec::new() } else { self.separated(Self::name)? });
            self.expect(")")?;
        }
        self.expect("=")?;
        Ok(Shorthand { name, parameters, body: self.expression()? })
    }

    fn declarations(&mut self) -> Parsed<Vec<Declaration>> {
        let declarations = self.separated(Self::declaration)?;
        for [bare, ranged] in declarations.array_windows() {
            if let (Shape::Integer(None), Shape::Integer(Some(_))) = (&bare.shape, &ranged.shape) {
                let error = Diagnostic::error(msg!("shared-range", bare = bare.name.text, ranged = ranged.name.text));
                return Err(error.at(bare.name.span).hint(msg!("shared-range-hint", name = bare.name.text)));
            }
        }
        Ok(declarations)
    }

    fn declaration(&mut self) -> Parsed<Declaration> {
        let name = self.name()?;
        let shape = if self.eat("in") {
            Shape::Integer(Some(self.declared_range()?))
        } else if self.is_at("=") {
            let error = Diagnostic::error(msg!("value-in-declaration")).at(self.peek().span);
            return Err(error.hint(msg!("value-in-declaration-hint", name = name.text)));
        } else if !self.eat(":") {
            Shape::Integer(None)
        } else if self.eat("list") {
            Shape::List(self.eat("of").then(|| self.declared_range()).transpose()?)
        } else if self.eat("text") {
            Shape::Text(self.eat("of").then(|| self.plain_text()).transpose()?)
        } else {
            return Err(self.unexpected(msg!("list-or-text")).hint(msg!("declaration-hint")));
        };
        Ok(Declaration { name, shape })
    }

    fn declared_range(&mut self) -> Parsed<Range> {
        let node = self.expression()?;
        match node.kind {
            NodeKind::Range(range) if range.low.is_some() => Ok(*range),
            _ => Err(Diagnostic::error(msg!("not-a-range")).at(node.span).hint(msg!("not-a-range-hint"))),
        }
    }
}
