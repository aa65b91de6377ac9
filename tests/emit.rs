//! `whowins emit` as a user meets it. `.ci/emit` compiles and runs what it writes.

use crate::support::{run, run_on};

const PATIENT: &str = "--time-limit 600";

#[test]
fn the_fraction_game_is_its_formula() {
    for language in ["cpp", "rust", "python", "go"] {
        let run = run(&format!("emit fraction --lang {language} {PATIENT}"));
        assert_eq!((run.code, run.err.as_str()), (0, ""));
        assert!(language != "cpp" || run.out.lines().count() <= 20, "{}", run.out);
        insta::assert_snapshot!(format!("fraction_{language}"), run.out);
    }
}

#[test]
fn the_cards_game_has_all_five_styles() {
    let ladder = [("recursion", "python"), ("memo", "cpp"), ("table", "go"), ("rolling", "rust"), ("best", "cpp")];
    for (style, language) in ladder {
        insta::assert_snapshot!(
            format!("cards_{style}"),
            run(&format!("emit cards --lang {language} --style {style}")).out
        );
    }
}

#[test]
fn comments_are_in_the_users_language() {
    let code = run("emit cards --lang python --style memo --language zh").out;
    assert!(code.lines().filter(|line| line.starts_with('#')).all(|line| !line.is_ascii()), "{code}");
    assert!(code.contains("记忆化"));
}

#[test]
fn a_style_that_does_not_apply_says_why() {
    let cases = [
        ("cat-and-mouse", "memo", "circles"),
        ("chomp", "table", "lists that change"),
        ("multiplication", "rolling", "does not apply"),
        ("squares", "rolling", "any earlier row"),
    ];
    for (game, style, reason) in cases {
        let run = run(&format!("emit {game} --lang cpp --style {style}"));
        assert_eq!((run.code, run.out.as_str()), (3, ""));
        assert!(run.err.contains(reason) && run.err.contains("--style"), "{}", run.err);
    }
}

#[test]
fn code_that_cannot_reach_the_limits_says_so() {
    let run = run("emit fraction --lang go --style table --json");
    let (json, warning) = (run.json(), "won't reach the limits");
    assert_eq!((json["certainty"].as_str(), json["method"].as_str()), (Some("exact"), Some("table")));
    assert!([&json["code"], &json["warning"]].iter().all(|it| it.as_str().unwrap().contains(warning)));
    assert!(run.err.contains(warning));
}

#[test]
fn a_conjecture_is_used_only_when_asked_for_and_is_labelled() {
    let rules =
        "state a: list of 0..\nmove for i in indices(a) if a[i] > 0 for d in divisors(a[i]) if d <= sum(a): a[i] -= d";
    let json = |options| run_on(rules, &format!("emit --lang cpp --json {PATIENT} {options}"), "").json();
    assert_eq!(json("")["certainty"], "exact");
    let guessed = json("--conjecture");
    assert_eq!(guessed["certainty"], "conjectured");
    assert!(guessed["code"].as_str().unwrap().contains("not proved"));
}

#[test]
fn a_formula_is_not_trimmed_by_given() {
    let rules = "state n in 0..\ngiven 2 <= n <= 1e9\nmove for k in 2..n if k % 2 == 0: n -= k\nmove if n > 1: n -= 1\ninput: n";
    let code = run_on(rules, &format!("emit --lang python {PATIENT}"), "").out;
    assert!(code.contains("Proved") && code.contains("\"Bob\""), "{code}");
}

#[test]
fn numbers_are_wide_and_division_rounds_only_where_that_is_needed() {
    let code = |range: &str| {
        let rules = format!("param a in {range}\nstate n in 0..1\nmove: n -= 1\ninput: a n\noutput a * a, a / 3");
        run_on(rules, "emit --lang cpp --style memo", "").out
    };
    let has = |code: String| ["__int128", "floor_div"].map(|word| code.contains(word));
    assert_eq!(has(code("0..3e9")), [false, false]);
    assert_eq!(has(code("0..4e9")), [true, false]);
    assert_eq!(has(code("-1..3e9")), [false, true]);
}

#[test]
fn a_limit_on_items_narrows_numbers_only_if_it_covers_them_all() {
    let is_wide = |declared: &str, loops: &str| {
        let given = format!("given all(0 <= xs[i] <= 9 {loops})");
        let rules = format!("param xs: {declared}\nstate d in 0..1\n{given}\nmove: d -= 1\ninput: n xs[n] d");
        let run = run_on(format!("{rules}\noutput xs[1] * xs[1]"), "emit --lang cpp --style memo", "");
        assert_eq!(run.code, 0, "{}", run.err);
        run.out.contains("__int128")
    };
    assert!(!is_wide("list", "for i in 0..<n") && !is_wide("list from 1", "for i in 1..len(xs)"));
    for loops in ["for i in 1..<n", "for i in 0..<n - 1", "for i in 0..0", "for i in 0..<n for j in 0..<i"] {
        assert!(is_wide("list", loops), "{loops}");
    }
    assert!(is_wide("list from 1", "for i in 1..<n"));
}

#[test]
fn the_header_owns_up_to_numbers_that_play_may_raise_without_limit() {
    let warns = |effect: &str| {
        let rules = format!("state x in 0.., d in 0..70\ngiven x <= 9\nmove: {effect}, d -= 1, gain x\ninput: x d");
        run_on(rules, "emit --lang cpp --style memo", "").out.contains("must stay within 10^18")
    };
    assert!(warns("x += x") && !warns("x -= 1"));
}

#[test]
fn code_is_written_to_a_file_but_never_over_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, path) = (crate::support::bundled("fraction"), |name| folder.path().join(name));
    let emit = |file| crate::support::run_in(folder.path(), &["emit", "a.game", "--lang", "cpp", "-o", file], "");
    std::fs::write(path("a.game"), &rules).unwrap();
    assert_eq!(emit("a.cpp").words(), "Wrote a.cpp (proved).");
    assert_eq!(std::fs::read_to_string(path("a.cpp")).unwrap(), crate::support::run("emit fraction --lang cpp").out);
    assert_eq!((emit("./a.game").code, std::fs::read_to_string(path("a.game")).unwrap()), (2, rules));
}

#[test]
fn a_title_stays_in_its_comment() {
    let rules = "game \"x\\nimport os\u{202e} coding: rot13\\\\\"\nstate n in 0..\nmove: n -= 1";
    let code = run_on(rules, "emit --lang python --style memo", "").out;
    assert_eq!(code.lines().next(), Some("# \"x import os  coding : rot13\\\""));
}

#[test]
fn a_variable_without_a_value_is_an_error() {
    let run = run_on("param k\nstate n in 0..\nmove: n -= k\ninput: n", "emit --lang go --style memo", "");
    assert_eq!(run.code, 2);
    assert!(run.err.contains("`k`"), "{}", run.err);
}
