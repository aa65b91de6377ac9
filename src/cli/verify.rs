//! `whowins verify`, and the files that it reads.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use whowins_language::text::Diagnostic;
use whowins_verify::{Certificate, Established, Rejection, verify};

use super::check::REFUTED;
use super::console::{Console, say};
use super::files::{load_bytes, spare_rules, write_whole};
use super::opening::Opening;
use super::options::Common;

/// The most that one byte of a file takes once it is parsed.
const GROWTH: u64 = 32;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = say(msg!("help-game")))]
    game: PathBuf,
    #[arg(help = say(msg!("help-verify-file")))]
    file: PathBuf,
    #[command(flatten)]
    opening: Opening,
}

#[derive(Serialize)]
struct Fields {
    verified: bool,
    #[serde(flatten)]
    established: Option<Established>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(arguments: &Arguments, common: &Common, console: &Console) -> Result<ExitCode, Diagnostic> {
    let game = arguments.opening.load(&arguments.game, console)?;
    let (name, bytes) = load_bytes(Some(&arguments.file), common.options().limits.memory / GROWTH)?;
    let budget = common.job(&game, console).budget();
    let verdict = Certificate::from_json(&bytes, &budget).and_then(|it| verify(game.rules(), &it, &budget));
    let (lines, established, reason) = match verdict {
        Ok(established) => {
            (established.report().into_iter().chain(game.rules().opening_note()).collect(), Some(established), None)
        }
        Err(Rejection::Unproved(cause)) => {
            (vec![msg!("verify-rejected").with_message("cause", cause.clone())], None, Some(say(cause)))
        }
        Err(Rejection::Malformed(cause)) => {
            return Err(Diagnostic::error(msg!("verify-malformed", file = name).with_message("cause", cause)));
        }
        Err(Rejection::Stopped(stop)) => return Err(Diagnostic::stopped(stop, budget.limits())),
    };
    let verified = established.is_some();
    if console.wants_json {
        console.print_json(&Fields { verified, established, reason })?;
    } else {
        console.print(&lines.into_iter().map(|line| say(line) + "\n").collect::<String>())?;
    }
    Ok(if verified { ExitCode::SUCCESS } else { ExitCode::from(REFUTED) })
}

/// Where `--certificate` writes.
pub struct Destination<'p>(&'p Path);

impl<'p> Destination<'p> {
    pub fn new(path: Option<&'p Path>, rules: &Path) -> Result<Option<Self>, Diagnostic> {
        path.map(|path| spare_rules("--certificate", path, rules).map(|()| Destination(path))).transpose()
    }

    pub fn write(self, certificate: &Certificate) -> Result<(), Diagnostic> {
        write_whole(self.0, |file| {
            serde_json::to_writer(&mut *file, certificate)?;
            writeln!(file)
        })
    }
}
