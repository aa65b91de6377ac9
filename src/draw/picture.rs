//! A table as a PNG: a square for each position, laid out as in the grid.

use std::io::Write;

use indexmap::IndexSet;

use super::palette::{Colour, Palette};
use super::table::{LONGEST_SIDE, Table};

/// A small table is enlarged to about this many pixels a side.
const USUAL_SIDE: usize = 800;
const LARGEST_SQUARE: usize = 32;
/// Squares from this size on have a line between them.
const SMALLEST_RULED: usize = 10;

pub fn as_png(table: &Table, output: impl Write) -> std::io::Result<()> {
    let (palette, cells) = (Palette::new(table), table.kinds.len());
    let square_side = cells.isqrt().next_multiple_of(10).min(LONGEST_SIDE);
    let mut layout = table.layout(LONGEST_SIDE, square_side);
    if layout.is_wrapped && layout.rows > LONGEST_SIDE {
        let columns = square_side / layout.columns * layout.columns;
        layout.columns = if columns * LONGEST_SIDE >= cells { columns } else { LONGEST_SIDE };
        layout.rows = cells.div_ceil(layout.columns);
    }
    let square = (USUAL_SIDE / layout.rows.max(layout.columns)).clamp(1, LARGEST_SQUARE);
    let (width, height) = (layout.columns * square, layout.rows * square);
    let mut colours: IndexSet<Colour, foldhash::fast::FixedState> = IndexSet::from_iter([super::palette::PAPER]);
    let (mut pixels, mut last) = (vec![0; width * height], (colours[0], 0));
    let painted = square - usize::from(square >= SMALLEST_RULED);
    for cell in 0..cells {
        let colour = palette.colour(cell);
        if colour != last.0 {
            last = (colour, colours.insert_full(colour).0 as u8);
        }
        let corner = (cell / layout.columns * width + cell % layout.columns) * square;
        (0..painted).for_each(|line| pixels[corner + line * width..][..painted].fill(last.1));
    }
    let mut encoder = png::Encoder::new(output, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::Up);
    encoder.set_palette(colours.into_iter().flatten().collect::<Vec<u8>>());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
