//! Finds and reads the files that the command line names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::console::Console;
use crate::api::{BUNDLED, Game};
use crate::rules::{MAX_RULES_BYTES, suggest};
use crate::text::{Diagnostic, Source, decode};

/// A file, or else a bundled game. Its warnings are shown at once.
pub fn load_game(path: &Path, console: &Console) -> Result<Game, Diagnostic> {
    let name = path.to_string_lossy();
    let game = if path.exists() && !(path.is_dir() && bundled_rules(&name).is_ok()) {
        // UTF-16 takes twice the room of the text that it holds.
        Game::parse(&name, read_file(path, 2 * MAX_RULES_BYTES as u64)?)?
    } else {
        let with_extension = path.with_extension("game");
        let near_file = with_extension.is_file().then(|| msg!("did-you-mean", name = with_extension.display()));
        Game::parse(&name, bundled_rules(&name).map_err(|error| error.hint(near_file))?)?
    };
    game.warnings().iter().for_each(|warning| console.report(warning));
    Ok(game)
}

pub fn bundled_rules(name: &str) -> Result<&'static str, Diagnostic> {
    BUNDLED.iter().find(|(known, _)| *known == name).map(|(_, rules)| *rules).ok_or_else(|| {
        let hint = suggest::choices(name, BUNDLED.iter().map(|(known, _)| *known));
        Diagnostic::error(msg!("no-such-game", name = name)).hint(hint)
    })
}

/// A file, or standard input for none or `-`.
pub fn load_input(path: Option<&Path>, most_bytes: u64) -> Result<Source, Diagnostic> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => decode(&path.to_string_lossy(), read_file(path, most_bytes)?),
        None => decode("input", read_all(std::io::stdin().lock(), "input", most_bytes)?),
    }
}

fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    let name = path.to_string_lossy();
    read_all(File::open(path).map_err(|error| cannot_read(&name, &error))?, &name, most_bytes)
}

fn read_all(from: impl Read, name: &str, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    from.take(most_bytes + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(name, &error))?;
    if bytes.len() as u64 > most_bytes {
        return Err(Diagnostic::out_of_reach(msg!("file-too-large", file = name, megabytes = most_bytes >> 20)));
    }
    Ok(bytes)
}

fn cannot_read(name: &str, cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error(msg!("cannot-read", file = name, cause = cause))
}
