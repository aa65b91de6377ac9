//! The command line: a file for each command.

mod check;
mod completions;
mod console;
mod emit;
mod explain;
mod files;
mod formula;
mod games;
mod help;
mod interrupt;
mod judge;
mod new;
mod opening;
mod options;
mod play;
mod progress;
mod screen;
mod serve;
mod solve;
mod stress;
mod stress_fields;
mod table;
mod test;
mod value;
mod verify;
mod watchdog;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use whowins_language::text::{Diagnostic, Severity};

use self::console::{Console, say};
use self::options::Common;

#[derive(Parser)]
#[command(name = "whowins", version, about = say(msg!("help-whowins")), after_help = say(msg!("help-examples")))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = say(msg!("help-new")))]
    New(new::Arguments),
    #[command(about = say(msg!("help-test")))]
    Test(test::Arguments),
    #[command(about = say(msg!("help-solve")))]
    Solve(solve::Arguments),
    #[command(about = say(msg!("help-judge")))]
    Judge(judge::Arguments),
    #[command(about = say(msg!("help-table")))]
    Table(table::Arguments),
    #[command(about = say(msg!("help-value")))]
    Value(value::Arguments),
    #[command(about = say(msg!("help-formula")))]
    Formula(formula::Arguments),
    #[command(about = say(msg!("help-check")))]
    Check(check::Arguments),
    #[command(about = say(msg!("help-verify")))]
    Verify(verify::Arguments),
    #[command(about = say(msg!("help-explain")))]
    Explain(explain::Arguments),
    #[command(about = say(msg!("help-emit")))]
    Emit(emit::Arguments),
    #[command(about = say(msg!("help-play")))]
    Play(play::Arguments),
    #[command(about = say(msg!("help-serve")))]
    Serve(serve::Arguments),
    #[command(about = say(msg!("help-games")))]
    Games(games::Arguments),
    #[command(about = say(msg!("help-completions")))]
    Completions(completions::Arguments),
}

const BAD_INPUT: u8 = 2;
const OUT_OF_REACH: u8 = 3;

/// The whole program. It is public only so that the binary can call it.
pub fn run_command_line() -> ExitCode {
    // Windows gives the main thread only 1 MB.
    match cfg!(windows).then(|| std::thread::Builder::new().stack_size(crate::serve::STACK_BYTES).spawn(run)) {
        Some(Ok(thread)) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        _ => run(),
    }
}

fn run() -> ExitCode {
    let matches = help::worded(Arguments::command()).try_get_matches();
    let Arguments { command, common } = match matches.and_then(|it| Arguments::from_arg_matches(&it)) {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            let cause = error.render().to_string();
            let cause = cause.lines().next().unwrap_or_default().trim_start_matches("error: ");
            return fail(&Console::new(true), &Diagnostic::error(msg!("bad-arguments", cause = cause)));
        }
        Err(error) => error.exit(),
    };
    let console = Console::new(common.json);
    if !matches!(command, Command::New(_) | Command::Serve(_)) {
        watchdog::watch(common.options().limits, &console);
    }
    let result = match command {
        Command::New(arguments) => new::run(arguments, &console),
        Command::Test(arguments) => test::run(&arguments, &common, &console),
        Command::Solve(arguments) => solve::run(arguments, &common, &console),
        Command::Judge(arguments) => judge::run(arguments, &common, &console),
        Command::Table(arguments) => table::run(arguments, &common, &console),
        Command::Value(arguments) => value::run(&arguments, &common, &console),
        Command::Formula(arguments) => formula::run(arguments, &common, &console),
        Command::Check(arguments) => check::run(arguments, &common, &console),
        Command::Verify(arguments) => verify::run(&arguments, &common, &console),
        Command::Explain(arguments) => explain::run(arguments, &common, &console),
        Command::Play(arguments) => play::run(arguments, &common, &console),
        Command::Emit(arguments) => emit::run(arguments, &common, &console),
        Command::Serve(arguments) => serve::run(arguments, &common, &console),
        Command::Games(arguments) => games::run(arguments, &console),
        Command::Completions(arguments) => completions::run(&arguments, &console),
    };
    result.unwrap_or_else(|error| fail(&console, &error))
}

fn fail(console: &Console, error: &Diagnostic) -> ExitCode {
    watchdog::rest();
    console.report_error(error);
    ExitCode::from(if error.severity() == Severity::OutOfReach { OUT_OF_REACH } else { BAD_INPUT })
}
