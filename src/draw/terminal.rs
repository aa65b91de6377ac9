//! A document as lines for a terminal. The styles are ANSI codes, and it reads as well once they are stripped.

use unicode_width::UnicodeWidthStr;
use whowins_language::text::tags::{Tag, printable, stretches};
use whowins_language::text::{Language, Message};

use super::document::{Block, Cell, Document};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const BOLD_YELLOW: &str = "\x1b[1;33m";
pub(super) const RESET: &str = "\x1b[0m";

impl Document {
    pub fn for_terminal(&self, language: Language, width: usize) -> String {
        let list = |items: &[Message], mark: &dyn Fn(usize) -> String| {
            let item = |(index, item): (usize, &Message)| wrapped(&mark(index), &item.render(language), width);
            items.iter().enumerate().map(item).collect::<Vec<_>>().join("\n")
        };
        let block = |block: &Block| match block {
            Block::Title(title) => format!("{BOLD}{}{RESET}", printable(title)),
            Block::Heading(heading) => {
                let heading = untagged(&heading.render(language));
                format!("{BOLD}{heading}{RESET}\n{}", "-".repeat(heading.width()))
            }
            Block::Paragraph(text) => wrapped("", &text.render(language), width),
            Block::Bullets(items) => list(items, &|_| "  - ".into()),
            Block::Steps(items) => list(items, &|index| format!("  {}. ", index + 1)),
            Block::Formula(formula) => format!("    {CYAN}{}{RESET}", printable(formula)),
            Block::Table { rows, is_grid } => aligned(rows, *is_grid, language),
        };
        self.blocks.iter().map(block).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn untagged(text: &str) -> String {
    stretches(text).map(|(_, stretch)| stretch).collect()
}

/// Breaks lines where Unicode allows, but never inside a formula.
fn wrapped(mark: &str, text: &str, width: usize) -> String {
    // Each piece has its styled text and its width; a line may break before any of them.
    let mut pieces: Vec<(String, usize)> = vec![Default::default()];
    let (breaks, mut at): (Vec<usize>, _) =
        (unicode_linebreak::linebreaks(&untagged(text)).map(|it| it.0).collect(), 0);
    let mut add = |styled: &str, plain: &str| {
        match pieces.last_mut() {
            Some(last) if breaks.binary_search(&at).is_err() => {
                last.0 += styled;
                last.1 += plain.width();
            }
            _ => pieces.push((styled.into(), plain.width())),
        }
        at += plain.len();
    };
    for (tag, stretch) in stretches(text) {
        match tag {
            Tag::Plain => stretch.split_inclusive(|_| true).for_each(|letter| add(letter, letter)),
            _ => add(&format!("{CYAN}{stretch}{RESET}"), stretch),
        }
    }
    let (mut lines, mut used) = (mark.to_string(), mark.len());
    for (piece, size) in pieces {
        if used > mark.len() && used + size - usize::from(piece.ends_with(' ')) > width {
            lines.truncate(lines.trim_end().len());
            (lines, used) = (lines + "\n" + &" ".repeat(mark.len()), mark.len());
        }
        (lines, used) = (lines + &piece, used + size);
    }
    lines
}

fn aligned(rows: &[Vec<Cell>], is_grid: bool, language: Language) -> String {
    let text_of = |cell: &Cell| match (cell, untagged(&cell.worded(language))) {
        (Cell::Marked(_), text) => format!("[{text}]"),
        (_, text) if is_grid => text + " ",
        (_, text) => text,
    };
    let texts: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(text_of).collect()).collect();
    let width_of = |column: usize| texts.iter().filter_map(|row| row.get(column)).map(|it| it.width()).max();
    let widths: Vec<usize> = (0..).map_while(width_of).collect();
    let line = |(index, (row, texts)): (usize, (&Vec<Cell>, &Vec<String>))| {
        let mut line = String::new();
        for ((cell, text), width) in row.iter().zip(texts).zip(&widths) {
            let padding = " ".repeat(width - text.width());
            let styled = match cell {
                Cell::Marked(_) => format!("{BOLD_YELLOW}{text}{RESET}"),
                _ if index == 0 => format!("{BOLD}{}{RESET}{}", text.trim_end(), &text[text.trim_end().len()..]),
                _ => text.clone(),
            };
            line += &if is_grid { format!("  {padding}{styled}") } else { format!("  {styled}{padding}") };
        }
        line.trim_end().to_string()
    };
    rows.iter().zip(&texts).enumerate().map(line).collect::<Vec<_>>().join("\n")
}
