//! Past a limit comes a refusal, never a crash; and a failure spoils no file.

use crate::support::{run, run_on, run_with};

const HEAP: &str = "state n in 0..\nmove: n -= 1\n";

#[test]
fn rules_past_the_limits_are_refused() {
    let doubling: String = (1..60).map(|level| format!("let a{level} = a{0} + a{0}\n", level - 1)).collect();
    let names: String = (0..1001).map(|at| format!("param x{at}\n")).collect();
    for (rules, cause) in [
        (format!("move: n = {}n{}", "(".repeat(50_000), ")".repeat(50_000)), "nests more than 200"),
        (format!("move: n = n{}", " + n".repeat(50_000)), "nests more than 200"),
        (format!("move: n = {}n", "-".repeat(50_000)), "nests more than 200"),
        (format!("move: n -= 1{}", ", gain 1".repeat(50_000)), "nests more than 200"),
        (format!("move {}: n -= 1", "if n > 0 ".repeat(50_000)), "nests more than 200"),
        (format!("let a0 = n\n{doubling}move: n = a59"), "more than 200000 parts"),
        (names, "more than 1000 names"),
        ("win Bob if n == 7\n".repeat(2000), "more than 2000 statements"),
        (format!("move: {} = 1", "x".repeat(201)), "longer than 200"),
        ("#".repeat(1 << 20), "limit of 1 MB"),
        ("#".repeat(3 << 20), "limit of 1 MB"),
    ] {
        let run = run_on(format!("{HEAP}{rules}"), "solve 1", "");
        assert!(run.code == 2 && run.err.contains(cause), "{cause}: {}", run.err);
    }
}

#[test]
fn rules_at_the_limits_are_answered() {
    let deep = format!("state n in 0..\nmove: n -= {}1{}", "abs(".repeat(190), ")".repeat(190));
    let passing = format!("state n in 0..\n{}no move: pass", "move: n -= 1\n".repeat(1990));
    let ending: String = (10..2000).map(|n| format!("win Bob if n == {n}\n")).collect();
    for rules in [deep, passing, format!("{HEAP}{ending}")] {
        assert_eq!(run_on(rules, "judge --time-limit 600", "7 8").words(), "Alice Bob");
    }
}

/// Rules, and an input that asks for far more than it holds.
const GREEDY: [(&str, &str); 8] = [
    ("param a: list of list\ninput: n h w a[h][w]", "1 1e18 0"),
    ("param a: list\ninput: n t k\ninput repeat t: a[k]", "1 1e18 0"),
    ("state a: list\ninput: n t k boards(a[k])[t]", "1 1e18 0"),
    ("no move: win to_move\ninput: k n boards {} * k", "1e18 3"),
    ("input: k\noutput for n in 0..k: winner", "1e18"),
    ("output 0..1e18", "1"),
    ("output sorted(0..1e18)[0]", "1"),
    ("state a: list\nmove: a = a + a\ninput: n k a[k]", "1 1 1"),
];

#[test]
fn a_false_count_allocates_nothing() {
    for format in ["input cases: n", "param a: list\ninput: k a[k] n", "input: k boards(n)[k]"] {
        let run = run_on(format!("{HEAP}{format}"), "judge --memory-limit 1", "1000000000000000000 1");
        assert!(run.code == 2 && run.err.contains("the input ends"), "{}", run.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_memory_lowers_the_limit_so_that_no_allocation_fails() {
    let folder = tempfile::tempdir().unwrap();
    for (rules, input) in GREEDY {
        std::fs::write(folder.path().join("game"), format!("{HEAP}{rules}")).unwrap();
        std::fs::write(folder.path().join("input"), input).unwrap();
        let capped = "ulimit -v 262144; exec \"$0\" judge game input --language en --time-limit 600";
        let mut shell = std::process::Command::new("sh");
        let output = shell.current_dir(&folder).args(["-c", capped, env!("CARGO_BIN_EXE_whowins")]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(3) && said.contains("memory limit of 96 MB"), "{rules}: {said}");
    }
}

#[test]
fn a_small_memory_limit_refuses_greedy_input() {
    for (rules, input) in GREEDY {
        let run = run_on(format!("{HEAP}{rules}"), "judge --memory-limit 4 --time-limit 600", input);
        assert!(run.code == 3 && run.err.contains("memory limit of 4 MB"), "{rules}: {}", run.err);
    }
}

#[test]
fn an_output_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.csv");
    let (name, read) = (path.to_str().unwrap(), || std::fs::read_to_string(&path).unwrap());
    std::fs::write(&path, "old").unwrap();
    assert_eq!(run_with(&["table", "fraction", "p=0..1e9", "q=1..1e9", "-o", name], "").code, 3);
    assert_eq!(run_with(&["formula", "nim", "--of", "margin", "--smtlib", name], "").code, 2);
    assert_eq!(read(), "old");
    assert_eq!(run_with(&["table", "fraction", "p=2", "q=3..3", "-o", name], "").code, 0);
    assert!(read().ends_with("Bob\n") && folder.path().read_dir().unwrap().count() == 1);
}

#[test]
fn completions_name_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}")).words();
        assert!(["formula", "run-limit", "memory-limit"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn cases_with_params_of_their_own_are_answered_in_little_memory() {
    let rules = "param m in 1..\nstate n in 0..\nmove for k in 1..m: n -= k\ninput cases: n m\noutput case, winner";
    let cases: String = (1..=60_000).map(|m| format!("{} {m}\n", 120_002)).collect();
    let run = run_on(rules, "judge --memory-limit 16 --time-limit 600", format!("60000\n{cases}"));
    let lost: Vec<&str> = run.out.lines().filter(|line| line.ends_with("Bob")).collect();
    let expected: Vec<String> = (1..=60_000).filter(|m| 120_002 % (m + 1) == 0).map(|m| format!("{m} Bob")).collect();
    assert_eq!(lost, expected, "{}", run.err);
    assert!(run_on(rules, "judge --time-limit 600", format!("60001\n{cases}5 0")).err.contains("case 60001"));
}

#[test]
fn cases_that_share_their_params_are_held_only_for_a_table() {
    let heaps = |scale: usize| (0..250_000).map(move |case| case * scale + case % 7);
    let judged = |moves: &str, scale, options: &str| {
        let input: String = heaps(scale).map(|n| format!("{n}\n")).collect();
        let rules =
            format!("state n in 0..\nmove {moves}: n -= k\ninput until eof: n\noutput if Bob wins then case else 0");
        run_on(rules, &format!("judge --time-limit 600 {options}"), input).words()
    };
    let multiples = |scale, of: usize| {
        let each = (1..).zip(heaps(scale)).map(|(case, n)| if n % of == 0 { case } else { 0 }.to_string());
        each.collect::<Vec<_>>().join(" ")
    };
    assert!(judged("for k in 1..4", 1_000_003, "--memory-limit 24") == multiples(1_000_003, 5));
    assert!(judged("for k in 1..2", 200, "--method search") == multiples(200, 3));
}

#[test]
fn a_try_at_the_first_cases_does_not_spoil_a_longer_proof() {
    let rules = "state piles: list of 0.., last\nstart last = -1\ngiven len(piles) >= 1\ninput until eof: n piles[n]\n\
                 move for i in indices(piles) if i != last: piles[i] -= 1, last = i";
    // The first case is too long for search to be worth a turn.
    let cases = (0..220_000).map(|case| [1000 + case % 997, 1000 + case % 8999]);
    let input =
        format!("50{}\n", " 1000".repeat(50)) + &cases.clone().map(|[a, b]| format!("2 {a} {b}\n")).collect::<String>();
    let winners: String = cases.map(|[a, b]| if a == b { " Bob" } else { " Alice" }).collect();
    assert!(run_on(rules, "judge --time-limit 600", input).words() == format!("Bob{winners}"));
}

#[test]
fn work_that_no_budget_counts_is_ended_too() {
    let each = |line: fn(usize) -> String| (0..900).map(line).collect::<String>();
    let rules = each(|at| format!("param p{at} in 1..9\nmove: n -= p{at}\n")) + "state n in 0..";
    assert_eq!(run_on(rules, "emit --lang cpp --time-limit 0.05", "").code, 3);
}
