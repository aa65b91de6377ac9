//! Each case's name and input. A name with no `.game` file in `cases/` is a bundled game.

use std::ops::RangeInclusive;

use fastrand::Rng;

/// A count, then that many numbers.
fn list(count: usize, range: RangeInclusive<i64>) -> String {
    let mut random = Rng::with_seed(1);
    (0..count).fold(count.to_string(), |text, _| text + " " + &random.i64(range.clone()).to_string())
}

/// A count, then that many distinct numbers, ascending from 1.
fn set(count: usize, below: i64) -> String {
    let mut items = Rng::with_seed(2).choose_multiple(2..below, count - 1);
    items.sort_unstable();
    items.iter().fold(format!("{count} 1"), |text, item| format!("{text} {item}"))
}

fn grid(side: usize) -> String {
    let mut random = Rng::with_seed(3);
    let mut row = || (0..side).map(|_| if random.bool() { '+' } else { '-' }).collect::<String>();
    (0..side).fold(format!("{side} {side}"), |text, _| text + "\n" + &row())
}

pub fn all() -> Vec<(&'static str, String)> {
    vec![
        ("fraction", "1 9000 12000".into()),
        ("cards", list(50_000, 1..=10_000)),
        ("stone-game-7", list(30_000, 1..=1000)),
        ("game-of-sum", list(1000, -1000..=1000)),
        ("wythoff", "10000 16000".into()),
        ("three-heaps", "400 400 400".into()),
        ("grid", grid(2000)),
        ("sticks", format!("5000000 {}", set(100, 5000))),
        ("squares", "2000000".into()),
        ("stone-game-8", list(1_000_000, -10_000..=10_000)),
        ("take-range", "300 1000 30000000".into()),
        ("grundys-game", "30000".into()),
        ("can-i-win", "20 168".into()),
        ("piles", "6 9 8 10 7 9 11".into()),
        ("wythoff-grundy", "1 700 700".into()),
        ("domineering", "1 6 6".into()),
        ("in-a-line", "4 5 4".into()),
        ("connect-four", "6 4".into()),
        ("clobber", "4 5".into()),
        ("dots-and-boxes", "3 3".into()),
        ("berzerk", format!("7000 {} {}", set(5000, 7000), set(3, 7000))),
    ]
}
