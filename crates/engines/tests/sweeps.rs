//! Each shortcut of the sweeps against the reference solver, on seeded games that have it and on near misses.

use fastrand::Rng;
use whowins_engines::search::{Shortcut, plan_sweep, problem};
use whowins_language::eval::{Batch, Needs, Position, Value, Verdict, reference};
use whowins_language::limits::Budget;
use whowins_language::rules::{Player, Rules};
use whowins_language::testing::{games_per_kind, parse, patient, setup};

/// Makes each choice `<<a|b>>` of a pattern, and turns each `#` into a digit from 1 to 4.
fn drawn(pattern: &str, random: &mut Rng) -> String {
    let mut text = pattern.to_string();
    while let Some(start) = text.rfind("<<") {
        let end = start + text[start..].find(">>").unwrap();
        let choice = random.choice(text[start + 2..end].split('|').collect::<Vec<_>>()).unwrap().to_string();
        text.replace_range(start..end + 2, &choice);
    }
    text.chars().map(|c| if c == '#' { random.char('1'..='4') } else { c }).collect()
}

fn items(count: usize, pattern: &str, random: &mut Rng) -> String {
    format!("[{}]", (0..count).map(|_| drawn(pattern, random)).collect::<Vec<_>>().join(","))
}

fn batch(rules: &Rules, positions: &[String], random: &mut Rng) -> Batch {
    let setups: Vec<_> = positions.iter().map(|position| setup(rules, position)).collect();
    let positions = setups.iter().map(|it| Position { to_move: Player::BOTH[random.usize(..2)], ..it.position() });
    Batch::of(rules, setups[0].params.clone(), positions)
}

/// The shortcut of the sweep that has given the reference solver's answers.
fn checked(rules: &Rules, batch: &Batch, needs: Needs) -> Option<Shortcut> {
    let (budget, text) = (&patient(), rules.source.text());
    let problem = problem(rules, batch, needs, budget)?;
    let sweep = plan_sweep(&problem).ok()?;
    let wanted =
        |it: Verdict| (it.winner, it.margin, it.total.filter(|_| needs.scores), it.grundy.filter(|_| needs.grundy));
    let (own, expected) =
        (sweep.run(&problem, budget).unwrap(), reference::solve(rules, batch, needs, budget).unwrap());
    for (at, (own, expected)) in own.iter().zip(expected.iter()).enumerate() {
        assert_eq!(wanted(own), wanted(expected), "{text}\n{:?}\n{:?}", batch.params, batch.position(at));
    }
    assert_eq!(own.winners().len(), batch.len());
    sweep.shortcut()
}

/// Every game of the pattern has to take the shortcut, or, without one, just has to be right.
fn compare(pattern: &str, shortcut: Option<Shortcut>, needs: Needs, starts: impl Fn(&Rules, &mut Rng) -> Batch) {
    for seed in 0..games_per_kind(40) {
        let random = &mut Rng::with_seed(seed);
        let rules = parse(&drawn(pattern, random));
        let needs = Needs { scores: rules.has_scores() && seed % 2 == 0, ..needs };
        let taken = checked(&rules, &starts(&rules, random), needs);
        assert!(shortcut.is_none() || taken == shortcut, "{taken:?}\n{}", rules.source.text());
    }
}

const WINNERS: Needs = Needs { scores: false, grundy: false };
const GRUNDY: Needs = Needs { scores: false, grundy: true };

const GRID: &str = "param a: list, b: list of list\nstate t in 0..len(a), r in 0..9, c in 0..10\n";
const ENDS: &str = "<<|, win if b[r'][c'] + c' == 9|, lose if b[r'][c'] == 1|, again if b[r'][c'] == 2>>\n\
    <<|no move: win to_move|no move: draw>>\n<<|draw if b[r][c] == 4 and t == 2|win Bob if r == c + 3>>";
const GAINS: &str =
    "<<, gain b[r'][c']|, gain r' - r + a[t]|, gain 3000 * b[r'][c'] - b[r][c] + 2 * c'>>\n<<|no move: payoff r>>";

fn on_a_grid(rules: &Rules, random: &mut Rng) -> Batch {
    let rows: Vec<String> = (0..10).map(|_| items(11, "#", random)).collect();
    let params = format!("a={} b=[{}]", items(4, "#", random), rows.join(","));
    let some = (0..12).map(|_| (random.i64(0..3), random.i64(0..10), random.i64(0..11)));
    let starts = some
        .chain([(0, 0, 0), (0, 9, 10), (0, 0, 10), (0, 9, 0)])
        .map(|(t, r, c)| format!("{params} t={t} r={r} c={c}"));
    batch(rules, &starts.collect::<Vec<_>>(), random)
}

#[test]
fn rectangles_keep_a_running_best() {
    let filter = "<<| if b[i][j] == a[t]| if b[i][j] != a[t]| if (i + j + t) % 3 != 0>>";
    let loops = [
        "for i in r + 1..9 for j in c + 1..10",
        "for j in 0..<c for i in 0..<r",
        "for i in 0..9 if i > r for j in 0..10 if j < c - 1",
        "for x in 1..9 - r for y in 0..c let i = r + x let j = c - y",
        "for i in r..9 for j in c..10 if <<i != r or j != c|i + j > r + c>>",
        "for x in 1..(9 - r) / 2 for j in c + 1..10 let i = r + 2 * x",
        "for i in r + 1..9 let j = c",
    ];
    let pattern =
        format!("{GRID}move if t < len(a) <<{}>>{filter}: r = i, c = j, t += 1<<{ENDS}|{GAINS}>>", loops.join("|"));
    compare(&pattern, Some(Shortcut::RunningBest), WINNERS, on_a_grid);
}

#[test]
fn loops_that_are_almost_rectangles_are_right() {
    let filters = [
        "b[i][j] > b[r][c]",
        "b[r][j] == a[t]",
        "i - r <= #",
        "i - r != j - c",
        "i - r <= j - c",
        "i + j > r + c + #",
        "i + j <= 12",
        "i > j",
        "b[i][j] >= i",
        "b[i][j] + 4 <= j",
        "(i - r) % 2 == 0",
    ];
    let pattern = format!(
        "{GRID}move if t < len(a) for i in r<<| + 1>>..9 for j in <<c|c + 1|c + 1|0>>..10 if <<{}>>: r = i, c = j, t += 1\
        <<{ENDS}|{GAINS}|, gain (i - r) * j>>",
        filters.join("|")
    );
    compare(&pattern, None, WINNERS, on_a_grid);
}

#[test]
fn the_effort_for_rectangles_follows_the_positions() {
    let rules = parse(
        "param n\nstate t, r, c\nmove if t < n for i in r + 1..n for j in c + 1..n if (i * j + t) % 7 == 0: r = i, c = j, t += 1",
    );
    let (batch, budget) = (batch(&rules, &["n=100 t=0 r=0 c=0".into()], &mut Rng::with_seed(0)), patient());
    let problem = problem(&rules, &batch, WINNERS, &budget).unwrap();
    assert!(plan_sweep(&problem).unwrap().run(&problem, &budget.at_most(3_000_000)).is_ok());
}

fn sums_of_boards(rules: &Rules, random: &mut Rng) -> Batch {
    let top = if rules.state.len() == 2 { [70, 9] } else { [9, 9] };
    let mut board = |first: bool| {
        let coordinate = |at: usize| Value::Integer(if first { top[at.min(1)] } else { random.i64(0..top[at.min(1)]) });
        (0..rules.state.len()).map(coordinate).collect::<Vec<_>>()
    };
    let position =
        |at: usize| Position { boards: (0..=at % 3).map(|_| board(at == 0)).collect(), to_move: Player::BOTH[at % 2] };
    Batch::of(rules, Vec::new(), (0..12).map(position))
}

#[test]
fn rays_keep_a_running_mex() {
    let ray = "move <<for k in 1..a: a -= k|for to in 0..<b: b = to|for k in #..min(a, b): a -= k, b -= k|\
        for k in 1..a: a -= 2 * k, b -= 3 * k|for k in 1..a if b > 0: a -= k, b -= 1|for k in 1..a: a -= 3 * k|\
        for to in 0..<a if (to + b) % 3 != 0: a = to|if a % 2 == 0 for k in 1..b: b -= k|for k in 1..b: a += k, b -= k>>";
    let other = "<<|move: a -= #, b -= #|move if a > b: a /= 2|move for k in 1..12: a -= k|\
        move for k in 1..<b: split {b = k} {b = b - k}|move if a > 3: split {a = a - 1} {a = a - 3}>>";
    let pattern = format!("state a in 0.., b in 0..\n{ray}\n{ray}\n<<|{ray}>>\n{other}");
    compare(&pattern, Some(Shortcut::RunningMex), GRUNDY, sums_of_boards);
    let three = format!("state a in 0.., b in 0.., c in 0..\n{ray}\nmove for k in 1..c: c -= k<<|, a -= k>>\n{other}");
    compare(&three, Some(Shortcut::RunningMex), GRUNDY, sums_of_boards);
}

#[test]
fn loops_that_are_almost_rays_have_the_right_grundy_values() {
    let rule = "move <<for k in 1..a / 2: a -= k|for k in 1..a if k != b: a -= k|for k in 1..b: a -= k|\
        for k in 1..a if k % 3 != 0: a -= k|for i in 0..a for j in 1..b: a -= i, b -= j|for k in 1..b: b -= k * k|: b -= #>>";
    compare(&format!("state a in 0.., b in 0..\n{rule}\n{rule}"), None, GRUNDY, sums_of_boards);
}

fn every_heap_to(last: i64) -> impl Fn(&Rules, &mut Rng) -> Batch {
    move |rules, _| {
        let mut batch = Batch::new(rules, Vec::new());
        batch.push_run(&[0], 0, 3..=last);
        batch
    }
}

const SPLIT: &str = "move <<for a in 1..(n - 1) / 2: split {n = a} {n = n - a}|for a in 1..<n: split {n = a - 1} {n = n - a}|\
    for a in #..n - 5: split {n = n - a - #} {n = a}|for k in 1..2 for a in 0..n - k: split {n = a} {n = n - k - a}|\
    for a in n / 3 + 1..n - 2: split {n = a} {n = n - a - 1}|for a in 1..min(40, n - 1): split {n = a} {n = n - a}>>";

#[test]
fn splits_use_the_sparse_space() {
    let pattern = format!("state n in <<0|1>>..\n{SPLIT}\n<<||{SPLIT}|move: n -= #|move if n % 5 == 1: n /= 2>>");
    for seed in 0..games_per_kind(12) {
        let random = &mut Rng::with_seed(seed);
        let rules = parse(&drawn(&pattern, random));
        assert_eq!(checked(&rules, &every_heap_to(600)(&rules, random), GRUNDY), Some(Shortcut::SparseSpace));
    }
    let almost = "state n in 0..\nmove for a in 1..<n <<if a % 3 != 0|if 2 * a != n|if n > 4>>: split {n = a} {n = <<n - a|a / 2>>}";
    compare(almost, None, GRUNDY, every_heap_to(60));
}

#[test]
fn grundys_game_has_the_values_of_a_plain_table() {
    const LAST: usize = 9000;
    let mut values = vec![0; LAST + 1];
    for heap in 3..=LAST {
        let mut is_option = [false; 512];
        (1..heap.div_ceil(2)).for_each(|piece| is_option[values[piece] ^ values[heap - piece]] = true);
        values[heap] = is_option.iter().take_while(|&&it| it).count();
    }
    let (rules, budget) = (parse("state n in 1..\nmove for a in 1..(n - 1) / 2: split {n = a} {n = n - a}"), patient());
    let [small, large] = [LAST as i64, 1_000_000].map(|last| every_heap_to(last)(&rules, &mut Rng::with_seed(0)));
    let [small, large] = [&small, &large].map(|batch| problem(&rules, batch, GRUNDY, &budget).unwrap());
    let answers = plan_sweep(&small).unwrap().run(&small, &budget).unwrap();
    assert!(answers.iter().map(|it| it.grundy).eq(values[3..].iter().map(|&it| Some(it as u64))));
    assert!(plan_sweep(&large).unwrap().estimate().nanoseconds < 1e10);
}

const TAKE: &str = "move <<: n -= #|: n -= 6#|for k in #..#0: n -= k|for k in 1#..9#: n -= k|for k in 1#0..19#: n -= k|\
    for to in n - 8#..n - 7#: n = to|for k in [#, 1#, 63, 64, 65, 12#, 128, 200, 30#]: n -= k|for k in 1..20: n -= k * k>>";

#[test]
fn fixed_distances_take_a_bit_for_each_position() {
    let ends =
        "<<||no move: win to_move|win opponent if n % 3#1 == 7|win to_move if n % 1#3 < 5|move if n % 97 == 0: win>>";
    let pattern = format!("state n in <<0|3|-5>>..\n{TAKE}\n<<|{TAKE}>>\n{ends}");
    compare(&pattern, Some(Shortcut::Bits), WINNERS, every_heap_to(700));
    let rising = "state n in 0..700\nmove for <<k in #..#0|k in 5#..700>>: n += k\n<<|no move: win to_move>>";
    compare(rising, Some(Shortcut::Bits), WINNERS, every_heap_to(700));
    let almost = "<<move if n > 30#: n -= 5|move if n % 2 == 0: n -= 7|move: n -= 9, again|move by Bob: n -= 8|draw if n == 9#|\
        move for k in 1..n / 9: n -= k|move for k in 1..20: n -= k, win if n' == 50|move if n == 2: lose\nno move: win to_move>>";
    compare(&format!("state n in 0..\n{TAKE}\n{almost}"), None, WINNERS, every_heap_to(400));
}

#[test]
fn a_long_line_of_bits_reuses_its_memory() {
    let rules = parse("state n in 0..\nmove for k in 300..1000: n -= k");
    let heaps = Vec::from_iter((0..50).map(|at| 3_000_000 - 59_999 * at));
    let batch = Batch::of(&rules, Vec::new(), heaps.iter().map(|&heap| Position::of_integers(&[heap], Player::First)));
    let problem = problem(&rules, &batch, WINNERS, &patient()).unwrap();
    let sweep = plan_sweep(&problem).unwrap();
    assert!(sweep.shortcut() == Some(Shortcut::Bits) && sweep.estimate().bytes < 20_000.0);
    let expected = heaps.iter().map(|heap| Some(Player::BOTH[usize::from(heap % 1300 < 300)]));
    assert!(sweep.run(&problem, &patient()).unwrap().winners().iter().copied().eq(expected));
}

#[test]
fn windows_with_scores_are_right() {
    let pattern = "param xs: list\nstate at in 0..<len(xs)\n\
        move <<|if at % 3 != 1 >>for to in at + #..<<len(xs) - #|min(at + 1#, len(xs) - 1)|len(xs) - 1 - at % 2>>: at = to, \
        gain <<xs[to]|sum(xs[0..to])|to - xs[at]>><<|, again>>\n<<|move: at += 1, gain #>>";
    compare(pattern, None, WINNERS, |rules, random| {
        let xs = items(60, "<<|->>##", random);
        batch(rules, &Vec::from_iter((0..60).step_by(7).map(|at| format!("xs={xs} at={at}"))), random)
    });
}

#[test]
fn the_letters_of_a_grid_are_looked_up() {
    let worth = "let worth(x) = <<if x == 'a' then # else -#|if x < 'c' then 1000 else if x == 'c' then # else 0|(x - 'a') % 3>>";
    let moves = "<<move: i += 1, gain at(i', j)\nmove: j += 1, gain at(i, j')|\
        move: i += 1, gain at(i, j)\nmove: i += 1, j += 1, gain 1<<|, again>>>>";
    let cell = "let at(y, x) = worth(s[<<y|(h - 1 - y)>> * w + <<x|w - 1 - x>>])";
    let pattern = format!("param h, w, s: text\nstate i in 0..<h, j in 0..<w\n{worth}\n{cell}\n{moves}");
    compare(&pattern, Some(Shortcut::LetterGains), WINNERS, |rules, random| {
        let (h, w) = [(9, 12), (30, 70), (90, 67), (25, 150)][random.usize(..4)];
        let text: String = (0..h * w).map(|_| random.char('a'..='d')).collect();
        batch(rules, &[0, 1, 7].map(|at| format!("h={h} w={w} s={text} i={at} j={at}")), random)
    });
}

#[test]
fn long_rows_are_cut_into_tiles() {
    const CARDS: usize = 5000;
    let rules =
        parse("param xs: list\nstate l, r\nmove if l <= r: gain xs[l], l += 1\nmove if l <= r: gain xs[r], r -= 1");
    let random = &mut Rng::with_seed(0);
    let xs: Vec<i64> = (0..CARDS).map(|_| random.i64(0..100_000)).collect();
    let mut margins = vec![0; CARDS + 1];
    for len in 1..=CARDS {
        (0..=CARDS - len).for_each(|l| margins[l] = (xs[l] - margins[l + 1]).max(xs[l + len - 1] - margins[l]));
    }
    let start = Position::of_integers(&[0, CARDS as i64 - 1], Player::First);
    let batch = Batch::of(&rules, vec![Value::List(xs.into())], [start]);
    for threads in [1, 3] {
        let budget = Budget::new(patient().limits().with_threads(threads));
        let problem = problem(&rules, &batch, WINNERS, &budget).unwrap();
        let answers = plan_sweep(&problem).unwrap().run(&problem, &budget).unwrap();
        assert_eq!(answers.get(0).margin, Some(margins[0].into()));
    }
}

#[test]
fn a_value_that_one_kind_of_split_lacks_is_found_in_another() {
    let rules = parse("state n in 0..\nmove for k in 1..2 for a in 0..n - k: split {n = a} {n = n - k - a}");
    let (batch, budget) = (every_heap_to(100_000)(&rules, &mut Rng::with_seed(0)), patient());
    let problem = problem(&rules, &batch, GRUNDY, &budget).unwrap();
    let answers = plan_sweep(&problem).unwrap().run(&problem, &budget.at_most(3_000_000)).unwrap();
    // Kayles has period 12 from 72 on.
    let period = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7];
    assert!((3..).zip(answers.iter()).skip(69).all(|(heap, it)| it.grundy == Some(period[heap % 12])));
}
