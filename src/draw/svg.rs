//! The few shapes that the pictures are made of. Text stays text.

use unicode_width::UnicodeWidthStr;
use whowins_language::text::tags::printable;

use super::palette::Colour;

/// Lengths in pixels. A letter's width is a generous guess, as the viewer chooses the font.
pub const LETTER: usize = 8;
pub const LINE: usize = 22;
pub const BLACK: Colour = [0; 3];

#[derive(Default)]
pub struct Canvas {
    body: String,
    /// How far to the right anything reaches.
    width: usize,
}

impl Canvas {
    pub fn rectangle(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Colour) {
        self.width = self.width.max(x + width);
        self.body +=
            &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n", hex(colour));
    }

    pub fn line(&mut self, points: &[[usize; 2]], colour: Colour) {
        let points = points.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
        self.body += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{}\" stroke-width=\"3\" shape-rendering=\"auto\"/>\n",
            hex(colour)
        );
    }

    /// `middle` is the height of the middle of the letters.
    pub fn text(&mut self, x: usize, middle: usize, anchor: &str, text: &str, colour: Colour) {
        self.width = self.width.max(x + LETTER * text.width() / if anchor == "start" { 1 } else { 2 });
        let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let text = html_escape::encode_text(&text);
        let (y, fill) = (middle + 5, hex(colour));
        self.body += &format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"{fill}\">{text}</text>\n");
    }

    pub fn finish(self, height: usize) -> String {
        let (width, body) = (self.width + LINE, self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" font-size=\"13\" shape-rendering=\"crispEdges\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{body}</svg>\n"
        )
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
