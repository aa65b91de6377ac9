//! What the language means, with values worked out by hand. Every method must give them.

mod support;

use support::{bundled, run_on};

#[track_caller]
fn judges(rules: &str, input: &str, expected: &str) {
    for method in ["auto", "search", "reference"] {
        assert_eq!(run_on(rules, &format!("judge --method {method}"), input).words(), expected, "{method}");
    }
}

#[test]
fn expressions() {
    let cases = [
        ("-7 / 2, -7 % 2, 7 % -2, -2**2, 2**3**2, 1_000 + 1e3", "-4 1 -1 -4 512 2000"),
        ("1 | 2 xor 3 & 6 << 1, 12 >> 2 & 1 == 1, 10**30 / 10**28", "3 true 100"),
        ("1 <= 2 < 2, not 1 > 2 and 3 in 1..=3, 3 not in 1..<3, !true || true && false", "false true true false"),
        ("false implies false implies false, true iff 1 > 2, false and 1 / 0 == 0", "true false false"),
        ("xs[1], xs[1..2], xs[..<1] + xs[3..], len(xs[9..<9]), len(0..1e18)", "1 1 4 3 1 0 1000000000000000001"),
        ("[x * y for x in xs if x > 1 let y = x + 1], sorted(xs), reversed(1..3)", "12 20 1 1 3 4 3 2 1"),
        ("min(xs), max(2, 9, 4), sum(xs), xor(xs), gcd(-12, 18), abs(-3), sum([])", "1 9 9 7 6 3 0"),
        (
            "isqrt(99), popcount(13), bit_length(13), is_prime(97), divisors(12), digits(305)",
            "9 3 4 true 1 2 3 4 6 12 3 0 5",
        ),
        ("any(6 / x == 2 for x in [3, 0]), all(x > 1 for x in xs), targets(xs, 10..13, 1)", "true false 11 13"),
        (r#"'c' - 'a', "ab"[1], "x={xs[0]}\{" + "!", "ab" == ['a', 'b'], to_move, Draw"#, "2 b x=3{! true Alice Draw"),
        ("twice(sum) + max(sum, 0), if sum > 0 then xs else []", "3 3 1 4 1"),
    ];
    for (values, expected) in cases {
        let rules = format!("param xs: list\nstate sum in 0..\nmove: sum -= 1\nlet twice(x) = 2 * x\noutput {values}");
        judges(&rules, "4 3 1 4 1 1", expected);
    }
}

#[test]
fn effects_happen_at_once_and_ranges_make_moves_illegal() {
    let rules = "state a in 0.., b in 0..\nmove: a = b - 1, b = a\ninput cases: a b\noutput winner, after(a), after(b)";
    judges(rules, "2  5 1  5 0", "Bob 0 5 Bob 5 0");
}

#[test]
fn a_move_that_ends_the_game_comes_before_the_endings() {
    judges("state n in 0..\nwin to_move if n == 0\nmove: n -= 1, win if n' == 0", "0 1 2", "Alice Alice Bob");
}

#[test]
fn equal_margins_are_decided_by_ones_own_score() {
    let rules =
        "state n in 0..\nmove if n == 2: gain 1, n = 0\nmove if n == 2: gain 6, n = 1\nmove if n == 1: gain 5, n = 0";
    judges(&format!("{rules}\noutput first_score, second_score, after(n)"), "2", "6 5 1");
    judges(
        "state n in 0..\nmove: gain 2, n -= 1, again if n' == 1\npayoff -9 if n == 0\noutput first_score, second_score",
        "3",
        "-7 4",
    );
}

#[test]
fn endless_play() {
    let rules = "state n in 0..3\nmove if n > 0: n -= 1\nmove if n == 2: n = 2\nendless: ";
    judges(&format!("{rules}draw"), "0 1 2 3", "Bob Alice Draw Draw");
    judges(&format!("{rules}win Bob"), "0 1 2 3", "Bob Alice Bob Bob");
}

#[test]
fn sums() {
    let nim = "state x in 0..\nmove for k in 1..x: x -= k\ninput cases: n boards(x)[n]\n";
    judges(&format!("{nim}output grundy"), "3  3 3 4 5  0  2 7 7", "2 0 0");
    judges(&format!("{nim}no move: win to_move"), "3  3 1 1 1  2 1 1  2 2 2", "Bob Alice Bob");
    judges(&format!("{}output grundy", bundled("kayles")), "4  1 4  1 5  1 11  2 11 12", "1 4 6 2");
}

#[test]
fn input_formats() {
    let game = "param from: list, to: list\nstate v\nmove for w in targets(from, to, v): v = w\n";
    judges(
        &format!("{game}input: t m (from to)[m]\ninput repeat t: _ v\noutput case, winner"),
        "2 2  1 2  2 3  x 1  y 2",
        "1 Bob 2 Alice",
    );
    judges("state a in 0.., b\nmove: a -= 1\ninput until a == 0: a b", "1 9\n2 9\n0 0\n", "Alice Bob");
    judges(
        "param h, grid: text\nstate n in 0..\nstart n = len(grid)\nmove: n -= 1\ninput: h grid[h]\noutput grid, n",
        "2 ab cd",
        "abcd 4",
    );
}

#[test]
fn output_clauses() {
    let game = "param k in 1..\nstate n in 0..\nmove for d in 1..k: n -= d\ninput: top\n";
    judges(&format!("{game}output let k = 2 for n in 0..top if Bob wins sep \",\": n"), "7", "0,3,6");
    judges(
        &format!("{game}output for k in 1..2 for n in 1..top sep \"\": if Alice wins then 'W' else 'L'"),
        "4",
        "WLWLWWLW",
    );
    judges(&format!("{game}output let k = 1 for n in 1..top sep \"; \": winner"), "3", "Alice; Bob; Alice");
}

#[test]
fn scores_past_64_bits_are_exact() {
    judges("state n in 0..\nmove: gain 9e18, n -= 1, again\noutput first_score", "3000", "27000000000000000000000");
}

#[test]
fn long_play_needs_no_machine_stack() {
    let rules = "state xs: list of 0..\nmove: xs[0] -= 1";
    judges(rules, "1 100001", "Alice");
}

#[test]
fn files_as_people_save_them() {
    let typed = String::from("state　n in ０..\r\ngiven n ≤ 9，n ≠ −1\r\n")
        + "move “取”：n −= １\r\noutput\u{a0}n × 2，\r\n\t‘，’\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for rules in [typed.clone().into_bytes(), format!("\u{feff}{typed}").into_bytes(), utf16] {
        assert_eq!(run_on(rules, "judge", "\u{feff}３\u{3000}4\r\n").words(), "6 ， 8 ，");
    }
    let (gbk, ..) = encoding_rs::GBK.encode("players 先手，后手\nstate 石子 in 0..\nmove：石子 -= 1");
    assert_eq!(run_on(gbk, "solve 石子＝２ --json", "").json()["winner"], "后手");
}
