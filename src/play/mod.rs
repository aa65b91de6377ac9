//! A game between a person and perfect play.

#[cfg(test)]
mod tests;
mod typed;

use std::collections::HashSet;
use whowins_language::eval::describe_word;

use whowins_language::eval::{Certainty, Failure, Position, Verdict, describe_boards};
use whowins_language::limits::Budget;
use whowins_language::rules::{Clause, Outcome, Player, Quantity, Rules};
use whowins_language::text::{Diagnostic, Message, plain_form};
use whowins_reason::solver::{Advisor, Listing, Played, Reach};

use self::typed::{Typed, find_move};
use crate::board::Scene;
use crate::draw::certainty_word;

const LONGEST_MENU: usize = 30;
/// A drawn board has a spot for each of many more moves.
const ON_A_BOARD: Reach = Reach { longest: 200, hints: &[], most: 3000, board: None };
/// In bytes.
const LARGEST_DRAWN: usize = 4096;
/// With `again`, the program might never give the turn back.
const MOST_MOVES_IN_A_ROW: usize = 10_000;

/// Tells a move from the others in its position.
#[derive(Debug, PartialEq)]
pub struct MoveKey {
    pub board: usize,
    pub rule: usize,
    pub amounts: Vec<i128>,
}

impl MoveKey {
    pub fn of(played: &Played) -> Self {
        MoveKey { board: played.board, rule: played.step.rule, amounts: played.amounts.clone() }
    }
}

pub struct Session<'a, 'r> {
    advisor: Advisor<'a, 'r>,
    rules: &'a Rules,
    person: Player,
    start: Position,
    pub history: Vec<Played>,
    /// The moves on offer to the person.
    pub menu: Vec<Played>,
    /// Set when the menu is only a selection: how one would type a move.
    pub sample: Option<String>,
    /// Whether moves, scores and menus are put in words, or only remarks on them.
    is_narrated: bool,
    /// What has happened since the caller last took these.
    pub said: Vec<Message>,
    /// Set once the game is over. In a scoring game it holds the final scores.
    pub result: Option<Verdict>,
    pub has_quit: bool,
}

impl<'a, 'r: 'a> Session<'a, 'r> {
    pub fn new(advisor: Advisor<'a, 'r>, start: Position, person: Player) -> Self {
        Session {
            rules: advisor.referee.rules,
            advisor,
            person,
            start,
            history: Vec::new(),
            menu: Vec::new(),
            sample: None,
            is_narrated: true,
            said: Vec::new(),
            result: None,
            has_quit: false,
        }
    }

    /// Instead of [`Session::open`], for a caller that draws the game itself: repeats these moves, and plays on.
    pub fn resume(&mut self, moves: &[MoveKey]) -> Result<(), Failure> {
        self.is_narrated = false;
        self.advisor.value(&self.start)?;
        for key in moves {
            let played = self.find(key)?;
            self.history.push(played);
        }
        self.play_on()
    }

    fn find(&self, key: &MoveKey) -> Result<Played, Failure> {
        let is_open =
            key.board < self.position().boards.len() && self.history.last().and_then(Played::finish).is_none();
        // The amounts lead straight to the move, unless it chooses among the rows of a list.
        for longest in [0, usize::MAX].into_iter().filter(|_| is_open) {
            let reach = Reach { longest, hints: &key.amounts, most: usize::MAX, board: Some(key.board) };
            if let Some(played) =
                self.advisor.moves(self.position(), reach)?.moves.into_iter().find(|it| MoveKey::of(it) == *key)
            {
                return Ok(played);
            }
        }
        Err(Diagnostic::error(msg!("play-illegal")).into())
    }

    pub fn choose(&mut self, key: &MoveKey) -> Result<(), Failure> {
        self.accept(self.find(key)?)
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            history: &self.history,
            menu: &self.menu,
            ..Scene::of(self.rules, self.advisor.referee.params, &self.start)
        }
    }

    /// Of every verdict so far.
    pub fn certainty(&self) -> Certainty {
        self.advisor.certainty
    }

    /// Plays up to the person's first turn.
    pub fn open(&mut self) -> Result<(), Failure> {
        self.advisor.value(&self.start)?;
        let [you, me] = [self.person, self.person.other()].map(|player| self.rules.player_name(player));
        let position = whowins_language::eval::describe(self.rules, self.advisor.referee.params, &self.start.boards);
        let welcome = msg!("play-welcome", you = you, me = me, position = position);
        self.said.push(welcome.with_message("certainty", certainty_word(self.advisor.certainty)));
        self.said.push(msg!("play-commands"));
        self.play_on()
    }

    /// Acts on a line that the person typed. Each line has a budget of its own, so waiting costs nothing.
    pub fn respond(&mut self, line: &str, budget: Budget) -> Result<(), Failure> {
        self.advisor.budget = budget;
        match line.chars().map(plain_form).collect::<String>().trim().to_lowercase().as_str() {
            "" => Ok(()),
            word if let Some(played) = self.menu.iter().find(|it| it.name == word && word.parse::<i128>().is_err()) => {
                self.accept(played.clone())
            }
            "hint" | "h" | "提示" => self.hint(),
            "undo" | "u" | "悔棋" => self.undo(),
            "help" | "?" | "帮助" => self.tell(msg!("play-commands")),
            "quit" | "q" | "exit" | "退出" => {
                self.has_quit = true;
                Ok(())
            }
            _ if self.result.is_some() => self.tell(msg!("solve-over")),
            // Only a menu that is read out has numbers.
            _ => match find_move(&self.advisor, self.position(), self.is_narrated.then_some(&self.menu), line)? {
                Typed::Move(played) => self.accept(*played),
                Typed::Illegal => self.tell(msg!("play-illegal")),
                Typed::Ambiguous(one, other) => self.tell(msg!("play-ambiguous", one = one, other = other)),
            },
        }
    }

    fn tell(&mut self, message: Message) -> Result<(), Failure> {
        self.said.push(message);
        Ok(())
    }

    fn narrate(&mut self, message: Message) {
        self.said.extend(self.is_narrated.then_some(message));
    }

    pub fn position(&self) -> &Position {
        self.history.last().map_or(&self.start, |played| &played.position)
    }

    /// What a position's value means for the whole game, once the gains so far are counted.
    fn overall(&self, ahead: Verdict) -> Result<Verdict, Failure> {
        // Without gains, only the last move can bear on it.
        let mut moves = self.history.iter().rev().take(if self.rules.has_gains() { usize::MAX } else { 1 });
        let whole = moves.try_fold(ahead, |after, played| played.step.back_up(played.player, &after));
        Ok(whole.ok_or_else(|| Diagnostic::error(msg!("overflow")))?)
    }

    fn accept(&mut self, played: Played) -> Result<(), Failure> {
        let before = self.advisor.value(&self.position().clone())?;
        let after = self.advisor.weigh(vec![played.clone()])?.pop().map_or(before.clone(), |choice| choice.value);
        let loss = before.appeal_to(self.person).0.abs_diff(after.appeal_to(self.person).0);
        let has_margins = self.rules.has_gains() && !before.is_endless() && !after.is_endless();
        let worse = describe_word(self.rules, &after).filter(|_| after.compare(&before, self.person).is_lt());
        let [before, after] = [self.overall(before)?.winner, self.overall(after)?.winner];
        self.make(played);
        self.said.extend(worse.map(|value| msg!("play-result-lost", value = value)));
        if before != after && self.rules.wish.is_none() {
            self.said.push(if before == Some(self.person) { msg!("play-win-lost") } else { msg!("play-draw-lost") });
        }
        if has_margins && loss > 0 {
            self.said.push(msg!("play-margin-lost", loss = loss));
        }
        self.play_on()
    }

    fn make(&mut self, played: Played) {
        let (player, name) = (self.rules.player_name(played.player), &played.name);
        self.narrate(match self.rules.has_gains() {
            true => msg!("play-move-gaining", player = player, name = name, gain = played.gain),
            false => msg!("play-move", player = player, name = name),
        });
        self.history.push(played);
    }

    fn play_on(&mut self) -> Result<(), Failure> {
        (self.result, self.menu, self.sample) = (None, Vec::new(), None);
        let mut seen = indexmap::IndexSet::new();
        for _ in 0..MOST_MOVES_IN_A_ROW {
            let position = self.position().clone();
            if let Some(verdict) = self.history.last().and_then(Played::finish) {
                return self.end(verdict);
            }
            // The program would go round the same way for ever, without giving the turn back.
            if let Some(outcome) = self.rules.endless.as_ref().filter(|_| !seen.insert(position.clone())) {
                let winner = if let Outcome::Win(who) = outcome { Some(who.resolve(position.to_move)) } else { None };
                self.said.push(msg!("play-endless"));
                let verdict =
                    if self.rules.scores_stand() { Verdict::scored(0, None) } else { Verdict::won_by(winner) };
                return self.end(self.rules.endless_scorer().map_or(verdict, Verdict::endless));
            }
            let is_drawn = !self.is_narrated && position.bytes() <= LARGEST_DRAWN;
            let listing =
                self.advisor.moves(&position, if is_drawn { ON_A_BOARD } else { Reach::up_to(LONGEST_MENU) })?;
            if position.to_move == self.person && !listing.moves.is_empty() {
                self.offer(listing);
                return Ok(());
            }
            let Some(choice) = Advisor::pick(self.advisor.best_moves(&position)?.0) else {
                let verdict = self.advisor.value(&position)?;
                return self.end(verdict);
            };
            self.make(choice.played);
        }
        Err(Diagnostic::out_of_reach(msg!("play-turn-too-long", most = MOST_MOVES_IN_A_ROW)).into())
    }

    pub fn score(&self, player: Player) -> i128 {
        self.history.iter().filter(|played| played.player == player).fold(0, |sum, it| sum.saturating_add(it.gain))
    }

    fn offer(&mut self, listing: Listing) {
        let is_long = !listing.is_complete || listing.moves.len() > LONGEST_MENU;
        self.sample = listing.moves.last().filter(|_| is_long).map(|last| self.as_typed(last));
        self.menu = listing.moves;
        if self.is_narrated {
            self.read_out_menu();
        }
    }

    fn read_out_menu(&mut self) {
        let boards = &self.position().boards;
        let turn = msg!("play-your-turn", position = describe_boards(self.rules, boards));
        let scores = || msg!("play-scores", yours = self.score(self.person), mine = self.score(self.person.other()));
        let picture = Scene { menu: &[], ..self.scene() }.picture().lines();
        let picture = (!picture.is_empty()).then(|| msg!("play-picture", picture = picture.join("\n")));
        self.said.extend([turn].into_iter().chain(picture).chain(self.rules.has_gains().then(scores)));
        let mut names = HashSet::new();
        for (number, played) in (1..).zip(&self.menu) {
            let is_plain = !self.rules.has_gains() && names.insert(&played.name);
            let (number, after) = (format!("{number:>3}"), describe_boards(self.rules, &played.position.boards));
            self.said.push(match self.rules.has_gains() {
                true => msg!("play-option-gaining", number = number, name = played.name, gain = played.gain),
                false if is_plain => msg!("play-option", number = number, name = played.name),
                false => msg!("play-option", number = number, name = format!("{} ({after})", played.name)),
            });
        }
        self.said.extend(self.sample.iter().map(|sample| msg!("play-more-moves", sample = sample)));
    }

    /// A short way to type this move.
    fn as_typed(&self, played: &Played) -> String {
        let rule = &self.rules.moves[played.step.rule];
        let counters =
            rule.clauses.iter().filter_map(|it| if let Clause::For { name, .. } = it { Some(name) } else { None });
        let words = counters.zip(&played.amounts).map(|(name, amount)| format!("{name}={amount}"));
        let board = (self.position().boards.len() > 1).then(|| format!("#{}", played.board + 1));
        match rule.label {
            None if self.rules.moves.len() == 1 => board.into_iter().chain(words).collect::<Vec<_>>().join(" "),
            _ => played.name.replace('→', "->"),
        }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let Some(choice) = Advisor::pick(self.advisor.best_moves(&self.position().clone())?.0) else { return Ok(()) };
        let (name, outcome) = (&choice.played.name, self.overall(choice.value)?);
        self.said.push(match outcome.winner {
            _ if let Some(value) = describe_word(self.rules, &outcome) => {
                msg!("play-hint-result", name = name, value = value)
            }
            _ if self.rules.has_gains() && !outcome.is_endless() => {
                msg!("play-hint-margin", name = name, margin = outcome.appeal_to(self.person).0)
            }
            Some(winner) if winner == self.person => msg!("play-hint-wins", name = name),
            Some(_) => msg!("play-hint-lost", name = name),
            None => msg!("play-hint-draws", name = name),
        });
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let Some(own) = self.history.iter().rposition(|played| played.player == self.person) else {
            return self.tell(msg!("play-nothing-to-undo"));
        };
        self.said.push(msg!("play-undone", name = self.history[own].name));
        self.history.truncate(own);
        self.play_on()
    }

    fn end(&mut self, last: Verdict) -> Result<(), Failure> {
        let result = self.overall(last)?;
        let mut scores = [Quantity::FirstScore, Quantity::SecondScore].map(|score| result.get(score));
        scores.rotate_left(self.person as usize);
        if let [Some(yours), Some(mine)] = scores
            && self.rules.has_gains()
        {
            self.narrate(msg!("play-scores", yours = yours, mine = mine));
        }
        let position = describe_boards(self.rules, &self.position().boards);
        self.said.push(match result.winner.map(|winner| (winner == self.person, self.rules.player_name(winner))) {
            _ if let Some(value) = describe_word(self.rules, &result) => {
                msg!("play-result", position = position, value = value)
            }
            Some((true, name)) => msg!("play-you-win", position = position, player = name),
            Some((false, name)) => msg!("play-you-lose", position = position, player = name),
            None => msg!("play-drawn", position = position),
        });
        self.result = Some(result);
        Ok(())
    }
}
