//! Finds, reads and writes the files that the command line names.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use whowins_language::rules::{MAX_RULES_BYTES, suggest, too_large};
use whowins_language::text::{Diagnostic, Source, decode};

use super::console::Console;
use super::interrupt::Leftover;
use crate::api::{BUNDLED, Game};

/// A file, or else a bundled game. Its warnings are shown at once.
pub fn load_game(path: &Path, console: &Console) -> Result<Game, Diagnostic> {
    let name = path.to_string_lossy();
    let game = if path.exists() && !(path.is_dir() && bundled_rules(&name).is_ok()) {
        // UTF-16 takes twice the room of the text that it holds.
        Game::parse(&name, read_file(path, 2 * MAX_RULES_BYTES as u64)?.ok_or_else(|| too_large(&name))?)?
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
    load_bytes(path, most_bytes).and_then(|(name, bytes)| decode(&name, bytes))
}

/// The same as it is stored, with its name.
pub fn load_bytes(path: Option<&Path>, most_bytes: u64) -> Result<(String, Vec<u8>), Diagnostic> {
    // It may be typed, or come slowly down a pipe.
    super::watchdog::rest();
    let (name, bytes) = match path.filter(|path| *path != Path::new("-")) {
        Some(path) => (path.to_string_lossy(), read_file(path, most_bytes)?),
        None => ("input".into(), read_all(std::io::stdin().lock(), "input", most_bytes)?),
    };
    let too_large = || Diagnostic::out_of_reach(msg!("file-too-large", file = name, megabytes = most_bytes >> 20));
    Ok((name.to_string(), bytes.ok_or_else(|| too_large().hint(msg!("raise-memory")))?))
}

/// Refuses an option that would write over the rules.
pub fn spare_rules(option: &str, output: &Path, rules: &Path) -> Result<(), Diagnostic> {
    // Opening a pipe to compare it would wait for a writer.
    if output.is_file() && rules.is_file() && same_file::is_same_file(output, rules).unwrap_or(false) {
        return Err(Diagnostic::error(msg!("over-rules", file = output.display(), option = option)));
    }
    Ok(())
}

/// `None` if it has more bytes than that.
fn read_file(path: &Path, most_bytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| cannot_read(&name, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > most_bytes) {
        Ok(None)
    } else {
        read_all(file, &name, most_bytes)
    }
}

fn read_all(from: impl Read, name: &str, most_bytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    let mut bytes = Vec::new();
    from.take(most_bytes + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(name, &error))?;
    // Growing has left up to as much again unused.
    bytes.shrink_to_fit();
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most_bytes))
}

pub fn cannot_read(name: &str, cause: &std::io::Error) -> Diagnostic {
    Diagnostic::error(msg!("cannot-read", file = name, cause = cause))
}

/// Writes beside the file and then takes its place, so that a failure or Ctrl-C leaves the old one as it was.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    super::watchdog::rest();
    let attempt = || {
        let fill = |file: &File| {
            let mut buffered = BufWriter::new(file);
            write(&mut buffered).and_then(|()| buffered.flush())
        };
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe, such as /dev/stdout, must not be replaced.
            return fill(&File::options().write(true).open(path)?);
        }
        let path = path.canonicalize().unwrap_or(path.into());
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Opened as any file is, since a temporary file's own permissions would keep it private.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let _removed_on_interrupt = Leftover::new(draft.path());
        fill(draft.as_file())?;
        old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(msg!("cannot-write-file", file = path.display(), cause = cause))
}
