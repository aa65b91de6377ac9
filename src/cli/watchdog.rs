//! Ends a command that passes its limits by a quarter, whatever it is doing.
//!
//! The engines stop by themselves, and can then say more. This is for all the work that no budget counts.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use whowins_language::limits::{Limits, Stop};
use whowins_language::text::Diagnostic;

use super::console::Console;

const PATROL: Duration = Duration::from_millis(5);
/// What the program needs to start and to say anything.
const OWN_TIME: Duration = Duration::from_millis(100);
const OWN_BYTES: u64 = 24 << 20;
/// Of those, what it may come to need after its start. A system may count far more of its code at once.
const OWN_GROWTH: u64 = 12 << 20;

#[derive(Clone, Copy)]
struct Watch {
    limits: Limits,
    began: Instant,
    wants_json: bool,
}

fn current() -> MutexGuard<'static, Option<Watch>> {
    static WATCH: Mutex<Option<Watch>> = Mutex::new(None);
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock anew.
pub fn watch(limits: Limits, console: &Console) {
    static STARTED: Once = Once::new();
    *current() = Some(Watch { limits, began: Instant::now(), wants_json: console.wants_json });
    // Where no thread can be started, the budgets still hold.
    STARTED.call_once(|| {
        let own_bytes = OWN_BYTES.max(held() + OWN_GROWTH);
        drop(std::thread::Builder::new().stack_size(256 << 10).spawn(move || patrol(own_bytes)))
    });
}

/// Before anything is printed, written or waited for.
pub fn rest() {
    *current() = None;
}

fn held() -> u64 {
    memory_stats::memory_stats().map_or(0, |it| it.physical_mem as u64)
}

fn patrol(own_bytes: u64) {
    loop {
        std::thread::sleep(PATROL);
        // Held to the end, so that the command can't begin to print meanwhile.
        let guard = current();
        let Some(Watch { limits, began, wants_json }) = *guard else { continue };

        let stop = match () {
            _ if began.elapsed() > limits.time.mul_f32(1.25) + OWN_TIME => Stop::Time,
            _ if held() > limits.memory + limits.memory / 4 + own_bytes => Stop::Memory,
            _ => continue,
        };
        Console::unwatched(wants_json).report_error(&Diagnostic::stopped(stop, &limits));
        std::process::exit(super::OUT_OF_REACH.into());
    }
}
