//! Runs a program once, and leaves none of its processes behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::files::Folder;

/// Debugging prints go to standard error, so it may take far more than the answer.
const MOST_ERROR_BYTES: u64 = 256 << 20;
const ERROR_BYTES_KEPT: u64 = 64 << 10;
const LONGEST_NAP: Duration = Duration::from_millis(2);

type Group = Arc<Mutex<Box<dyn ChildWrapper>>>;

static RUNNING: Mutex<Vec<Group>> = Mutex::new(Vec::new());

/// A command line.
#[derive(Clone, Debug)]
pub struct Program {
    pub path: OsString,
    pub arguments: Vec<OsString>,
    /// Where each run gets a folder of its own, and the files in that which hold the input.
    pub home: Option<(PathBuf, Vec<String>)>,
    /// Whether it is a method, which a harness hands the values of each case.
    pub is_a_method: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

#[derive(Clone)]
pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

impl Program {
    pub fn new(path: impl Into<OsString>) -> Self {
        Program { path: path.into(), arguments: Vec::new(), home: None, is_a_method: false }
    }

    pub fn with<T: Into<OsString>>(mut self, arguments: impl IntoIterator<Item = T>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The streams are files, as on a judge: unlike a pipe, a file can't be held open against us by a stray child.
    pub fn run(&self, input: &str, time_limit: Duration, most_bytes: u64) -> io::Result<Run> {
        let [mut stdin, stdout, stderr] = [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let folder = self.home.as_ref().map(|(home, names)| Folder::new(home, names, input)).transpose()?;
        folder.iter().for_each(|folder| _ = command.current_dir(folder.path()));
        let (running, began) = (Running::start(command)?, Instant::now());
        let end = loop {
            let status = locked(&running.0).try_wait()?;
            let written =
                folder.as_ref().and_then(Folder::output).and_then(|file| file.metadata().ok()).map_or(0, |it| it.len());
            if stdout.metadata()?.len().max(written) > most_bytes || stderr.metadata()?.len() > MOST_ERROR_BYTES {
                break End::TooMuchOutput;
            } else if let Some(status) = status {
                break End::Exited(status);
            } else if began.elapsed() > time_limit {
                break End::OutOfTime;
            }
            std::thread::sleep((began.elapsed() / 8).clamp(LONGEST_NAP / 16, LONGEST_NAP));
        };
        let time = began.elapsed();
        drop(running);
        let output = folder.as_ref().and_then(Folder::output).map_or(Ok(stdout), File::open)?;
        Ok(Run { end, output: start_of(output, most_bytes)?, errors: start_of(stderr, ERROR_BYTES_KEPT)?, time })
    }
}

fn start_of(mut file: File, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program and its children. Dropping it stops them all.
struct Running(Group);

impl Running {
    fn start(command: Command) -> io::Result<Running> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = locked(&RUNNING);
        let group = Arc::new(Mutex::new(command.spawn()?));
        running.push(group.clone());
        Ok(Running(group))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        stop(&self.0);
        locked(&RUNNING).retain(|group| !Arc::ptr_eq(group, &self.0));
    }
}

fn stop(group: &Group) {
    let mut group = locked(group);
    // On Windows `kill` also waits for a message from the job, which polling may have taken, or which may never be sent.
    let stopped =
        if cfg!(windows) { group.start_kill().and_then(|()| group.inner_mut().wait().map(drop)) } else { group.kill() };
    // This fails only when every process of the group has already ended.
    drop(stopped);
}

/// For Ctrl-C: stops every program, and lets none start or report while the result is kept.
pub fn stop_all() -> impl Sized {
    let running = locked(&RUNNING);
    running.iter().for_each(stop);
    running
}

/// Judges allow a deep stack, and right programs count on it. Programs inherit this process's limit.
pub fn allow_deep_recursion() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const JUDGES_STACK: u64 = 256 << 20;
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let wanted = JUDGES_STACK.min(maximum.unwrap_or(u64::MAX));
        if current.is_some_and(|current| current < wanted) {
            // Where the system refuses, the usual stack has to do.
            let _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
        }
    }
}
