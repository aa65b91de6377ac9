//! Files as people save them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Diagnostic, Source};

/// The text without a byte-order mark, and with `\n` ending each line.
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    let encoding = Encoding::for_bom(&bytes).map_or_else(|| unmarked(&bytes), |(encoding, _)| encoding);
    let (text, is_malformed) = encoding.decode_with_bom_removal(&bytes);
    if is_malformed || encoding.is_single_byte() && bytes.contains(&0) {
        return Err(Diagnostic::error(msg!("not-text", file = name)).hint(msg!("not-text-hint")));
    }
    let is_guessed = encoding != UTF_8 && Encoding::for_bom(&bytes).is_none();
    let text = match text {
        _ if text.contains('\r') => text.replace("\r\n", "\n").replace('\r', "\n"),
        // A judge's input may be too large to copy.
        Cow::Borrowed(same) if same.len() == bytes.len() => String::from_utf8(bytes).expect("it was borrowed as text"),
        _ => text.into_owned(),
    };
    Ok(Source::new(name, text).guessed_as(is_guessed.then(|| encoding.name())))
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // Such files have to open, and the detector knows no UTF-16.
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        // The detector would take ASCII for the local encoding, and is slow on a judge's input.
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // Without this hint it misreads most files that have only a word or two of GBK.
            detector.guess(Some(b"cn"), Utf8Detection::Deny)
        }
    }
}

/// The ASCII character that an input method or a web page replaced with `c`, or `c` itself.
pub fn plain_form(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '“' | '”' | '„' | '「' | '」' => '"',
        '‘' | '’' | '′' => '\'',
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '×' | '·' | '⋅' | '∙' | '∗' => '*',
        '÷' | '∕' => '/',
        // Formulas on web pages have their own italic letters, with `h` elsewhere.
        '𝐴'..='𝑍' => char::from(b'A' + (c as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (c as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
