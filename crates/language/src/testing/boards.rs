//! Random games on small boards, in many spellings. Most are symmetric, or would be but for one cell or one line.

use super::{Dice, Written};

const DIRECTIONS: [&str; 5] = [
    "[[0, 1], [1, 0], [1, 1], [1, -1]]",
    "[[0, 1], [1, 0], [1, 1], [1, -1]]",
    "[[0, 1], [1, 0]]",
    "[[0, 1], [1, 0], [1, 1]]",
    "[[0, 1], [1, 1], [1, -1]]",
];

/// A guard that spoils a symmetry in one place, or nothing.
fn flaw(dice: &mut Dice) -> String {
    let flaws = [" if i * w + j != # - 1", " if i + j > 0 or to_move == Bob", " if j > 0 or at(h - 1, w - 1) == 0"];
    let flaw = dice.perhaps(3, &flaws);
    dice.fill(&flaw, &[])
}

/// The declaration, with `at`; the effect that puts `VALUE` at `ROW`, `COLUMN`; and a position with these marks.
fn spelling(dice: &mut Dice, marks: &[i64], w: usize) -> (&'static str, &'static str, String) {
    let numbers = |row: &[i64]| format!("{row:?}").replace(' ', "");
    let letters = |row: &[i64]| row.iter().map(|&mark| b"abc"[mark as usize] as char).collect::<String>();
    let rows = |row: &dyn Fn(&[i64]) -> String| format!("[{}]", marks.chunks(w).map(row).collect::<Vec<_>>().join(","));
    match dice.roll(0..=4) {
        0 => ("state b: list of list of 0..2\nlet at(y, x) = b[y][x]", "b[ROW][COLUMN] = VALUE", rows(&numbers)),
        1 => ("state b: list\nlet at(y, x) = b[y * w + x]", "b[(ROW) * w + COLUMN] = VALUE", numbers(marks)),
        2 => (
            "state b: list of text of \"abc\"\nlet at(y, x) = b[y][x] - 'a'",
            "b[ROW][COLUMN] = \"abc\"[VALUE]",
            rows(&letters),
        ),
        3 => (
            "state b: text\nlet at(y, x) = b[y * w + x] - 'a'",
            "b[q] = \"abc\"[VALUE] for each q in indices(b) if q == (ROW) * w + COLUMN",
            letters(marks),
        ),
        _ => ("state b: list of list\nlet at(y, x) = sum(b[y][x..x])", "b[ROW][COLUMN] = VALUE", rows(&numbers)),
    }
}

fn on_a_grid(dice: &mut Dice) -> Written {
    const HEAD: &str = "param h, w, k
let me = if to_move == Alice then 1 else 2
let has(y, x, p) = 0 <= y < h and 0 <= x < w and at(y, x) == p
let marks(p) = count(has(y, x, p) for y in 0..<h for x in 0..<w)
let through(i, j, p) = any(all(t == 0 or has(i + t*d[0], j + t*d[1], p) for t in s..<s + k) for d in ways for s in 1 - k..0)
let line(p) = any(count(has(y + t*d[0], x + t*d[1], p) for t in 0..<k) == k for y in 0..<h for x in 0..<w for d in ways)
let own_line = line(me)
let links(p) = [[y * w + x, (y + d[0]) * w + x + d[1]] for y in 0..<h for x in 0..<w for d in ways if has(y, x, p) and has(y + d[0], x + d[1], p)]
let group(p, cell) = component([e[0] for e in links(p)], [e[1] for e in links(p)], cell)";
    const LINES: [(&str, &str); 11] = [
        ("", "win Alice if len(group(1, # - 1)) > 2\nwin Bob if w - 1 in group(2, 0)\nno move: draw"),
        (", win if through(i, j, me)", "no move: draw"),
        (", win if through(i, j, me)", "no move: win Bob"),
        (", win if own_line'", "no move: draw"),
        (", lose if through(i, j, me)", "no move: draw"),
        (", lose if i + j == #, win if through(i, j, me)", "draw if marks(0) < #"),
        ("", "win opponent if line(3 - me)\nno move: draw"),
        ("", "win Alice if line(1)\nwin Bob if line(2)\ndraw if marks(0) == 0"),
        ("", "draw if marks(0) == 0\nwin opponent if line(1) or line(2)"),
        ("", "win to_move if line(1) or line(2)"),
        (", again if i + j == # - 1", "win Alice if line(1)\nwin Bob if line(2) or at(0, 0) == # + 1\nno move: draw"),
    ];
    const SCORES: [(&str, &str); 5] = [
        (", gain count(has(i + e[0], j + e[1], me) for e in ways)", ""),
        (", gain (i + 1) * #, again if through(i, j, me)", "no move: payoff marks(1)"),
        (", gain if through(i, j, me) then # else 0", "payoff # if line(2)"),
        ("", "no move: pass, then payoff marks(1) * # - marks(2)"),
        (", gain (marks(me) - i) % 3 - 1", "no move: payoff max(at(0, x) for x in 0..<w)"),
    ];
    let (h, w) = *dice.pick(&[(2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (1, 6)]);
    let (shape, mut marks) = (dice.roll(0..=7), vec![0; h * w]);
    for _ in 0..if shape > 5 { h * w } else { 2 * (h * w).saturating_sub(7) } {
        marks[dice.roll(0..=(h * w) as i64 - 1) as usize] = dice.roll(1..=2);
    }
    let (declaration, put, board) = spelling(dice, &marks, w);
    let put = |row, column, value| put.replace("ROW", row).replace("COLUMN", column).replace("VALUE", value);
    let (each, flaw) = ("for i in 0..<h for j in 0..<w", flaw(dice));
    let (effects, ending) = if dice.one_in(3) { *dice.pick(&SCORES) } else { *dice.pick(&LINES) };
    let beside =
        |what| format!("for d in ways for s in [-1, 1] let y = i + s*d[0] let x = j + s*d[1] if has(y, x, {what})");
    let (place, step) = (put("i", "j", "me"), format!("{}, {}", put("i", "j", "0"), put("y", "x", "me")));
    let rule = match shape {
        0..=1 => format!("{each} if at(i, j) == 0{flaw}: {place}"),
        2 => format!("{each} if at(i, j) == 0 for p in 1..2{flaw}: {}", put("i", "j", "p")),
        3 => format!(
            "for j in 0..<w if at(h - 1, j) == 0 let i = first(y for y in 0..<h if at(y, j) == 0){flaw}: {place}"
        ),
        4 => format!("{each} if at(i, j) == 0 {}{flaw}: {place}, {}", beside("0"), put("y", "x", "1")),
        5 => format!(
            "{each} if at(i, j) == 0{flaw}: {}",
            put("i", "j", *dice.pick(&["1 + marks(0) % 2", "if has(i, j + 1, 1) or has(i, j - 1, 1) then 2 else me"]))
        ),
        6 => format!("{each} if at(i, j) == me {}{flaw}: {step}", beside("3 - me")),
        _ => format!(
            "{each} if at(i, j) == me {} if y * w + x {} i * w + j: {step}",
            beside("0"),
            dice.pick(&["<", "!="])
        ),
    };
    let is_scoring = effects.contains("gain") || ending.contains("payoff");
    let endless = if shape == 7 && !is_scoring { "endless: draw" } else { "" };
    let ending = if shape > 3 && !is_scoring && dice.one_in(2) { "" } else { ending };
    let body = dice.fill(&format!("move {rule}{effects}\n{ending}\n{endless}"), &[]);
    Written {
        rules: format!("{HEAD}\nlet ways = {}\n{declaration}\n{body}\n", dice.pick(&DIRECTIONS)),
        positions: vec![format!("h={h} w={w} k={} b={board}", dice.roll(2..=3))],
    }
}

/// Sets and stacks kept as lists or as the digits of a number, and items that are alike.
fn of_items(dice: &mut Dice) -> Written {
    const SHRINKING: [&str; 7] = [
        "move for i in indices(xs) if xs[i] ~ t % 5: remove xs[i], t += xs[i]",
        "move for x in xs: xs = [y for y in xs if x % y != 0]",
        "move for i in 0..<len(xs) - 1 if xs[i] ~ xs[i + 1]: xs = xs[..<i] + xs[i + 2..], t += 1",
        "move for i in indices(xs) for j in i + 1..<len(xs) if xs[i] + xs[j] ~ # + 2: remove xs[i], remove xs[j]",
        "move for i in 1..<len(xs) if xs[i] > 1: xs = xs[..<i - 1] + [xs[i] - 1] + xs[i + 1..]",
        "move if len(xs) > 1 and last(xs) ~ max(xs) - 1: xs = reversed(xs[1..]), t = len(distinct(xs))",
        "move for i in indices(xs) if xs[i] > 1 and i != t: xs[i] -= 1, t = i",
    ];
    const GROWING: [&str; 5] = [
        "move for x in 1..5 if x not in xs: xs = xs + [x], t += x",
        "move for x in 1..6 if all(y % x != 0 for y in xs): xs = sorted(xs + [x])",
        "move for x in 1..2 if len(xs) < 5 and sum(xs) ~ # + x: xs = xs + [x]",
        "move for x in 1..3 if len(xs) < 4 and (len(xs) == 0 or x != last(xs)): xs = xs + [x], t = x",
        "move for x in 2..5 if len(xs) < 3: xs = [x] + xs, t = x",
    ];
    const MASKS: [&str; 4] = [
        "move for x in 0..5 if used >> x & 1 == 0: used = used | 1 << x, t += x",
        "move for x in 0..4 if used & 3 << x == 0: used += 3 << x",
        "move for x in 0..5 if (used & 2 ** x) == 0 and popcount(used) ~ x: used = used xor 1 << x",
        "move for x in 0..4 if used / 2 ** x % 4 == 1: used = used & -1 - (1 << x) | 2 << x, t += 1",
    ];
    const ALIKE: [&str; 4] = [
        "move for i in indices(xs) if i != t: xs[i] -= 1, t = i",
        "move for i in indices(xs) for j in 0..<i if xs[i] ~ xs[j]: xs[i] -= 1, xs[j] -= 1",
        "move for i in indices(xs) for n in 1..2 if i < # + 1 or n == 1: xs[i] -= n",
        "move for some in subsets(indices(xs), 1..2) if xor(xs) != #: xs[i] -= 1 for each i in some",
    ];
    const ENDINGS: [&str; 5] = ["win opponent if t >= # + 4", "draw if t == # + 2", "no move: win to_move", "", ""];
    let (head, patterns): (_, &[&str]) = match dice.roll(0..=4) {
        0 | 1 => ("state xs: list of 1.., t", &SHRINKING),
        2 => ("state xs: list, t", &GROWING),
        3 => ("state used, t", &MASKS),
        _ => ("state xs: list of 0.., t", &ALIKE),
    };
    let mut lines = dice.some_of(patterns);
    if dice.one_in(3) {
        let gains = [", gain t' - t", ", gain # - t % 3, again if t' == #", ", gain 100000000 * #"];
        for line in &mut lines {
            let gain = *dice.pick(&gains);
            *line += &dice.fill(gain, &[]);
        }
    } else {
        let ending = *dice.pick(&ENDINGS);
        lines.push(dice.fill(ending, &[]));
    }
    let (length, count) = (dice.roll(3..=5), dice.roll(1..=3));
    let position = |dice: &mut Dice| match patterns[0] {
        first if first == MASKS[0] => format!("used={} t=0", dice.roll(0..=4)),
        first if first == GROWING[0] => format!("xs={} t=0", dice.pick(&["[]", "[]", "[2]", "[3,1]", "[2,2]"])),
        first if first == ALIKE[0] => format!("xs={} t=-1", dice.items(length.min(4), 0..=3)),
        _ => format!("xs={} t=0", dice.items(length, 1..=4)),
    };
    Written {
        rules: format!("{head}\n{}", dice.shuffled(lines)),
        positions: (0..count).map(|_| position(dice)).collect(),
    }
}

pub fn board(dice: &mut Dice) -> Written {
    if dice.one_in(3) { of_items(dice) } else { on_a_grid(dice) }
}
