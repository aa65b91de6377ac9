//! Times `whowins judge --method search` against a C++ program written for each game.
//!
//! `cargo bench -- [NAME…] [--threads N]`. Whole processes take turns, and the best of three runs counts.

mod inputs;

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

const RUNS: usize = 3;

/// The seconds that the command took, and the words that it printed.
fn time(command: &mut Command, input: &Path) -> Result<(f64, Vec<String>), Box<dyn Error>> {
    let began = Instant::now();
    let output = command.stdin(File::open(input)?).output()?;
    let seconds = began.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((seconds, String::from_utf8(output.stdout)?.split_whitespace().map(String::from).collect()))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (names, options) = arguments.split_at(arguments.iter().take_while(|it| !it.starts_with("--")).count());
    let (folder, cases) = (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/versus/cases"));
    let (input, program) = (folder.path().join("input"), folder.path().join("baseline"));
    let mut all_agree = true;
    println!("{:14} {:>9} {:>9} {:>7}", "game", "C++", "whowins", "speed");
    for (name, text) in
        inputs::all().into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|it| it == name))
    {
        std::fs::write(&input, text)?;
        let mut compile = Command::new("g++");
        compile.args(["-O2", "-std=c++17", "-w", "-o"]).arg(&program).arg(cases.join(format!("{name}.cpp")));
        time(&mut compile, &input).map_err(|error| format!("the baselines need g++ on the PATH: {error}"))?;
        let game = Some(cases.join(format!("{name}.game"))).filter(|path| path.exists()).unwrap_or(name.into());
        let mut ours = Command::new(env!("CARGO_BIN_EXE_whowins"));
        ours.arg("judge").arg(game).args(["--method", "search"]).args(options);
        let (mut baseline, mut own, mut agrees) = (f64::MAX, f64::MAX, true);
        for _ in 0..RUNS {
            let (expected, got) = (time(&mut Command::new(&program), &input)?, time(&mut ours, &input)?);
            (baseline, own, agrees) = (baseline.min(expected.0), own.min(got.0), agrees && expected.1 == got.1);
        }
        println!(
            "{name:14} {baseline:7.3} s {own:7.3} s {:6.2}x{}",
            baseline / own,
            if agrees { "" } else { "  WRONG" }
        );
        all_agree &= agrees;
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
