//! `after(…)` and `winning_moves` for more positions than have their moves listed at once.

use crate::support::run_on;

/// Judges every heap up to `largest`, the large ones first, and compares with a plain table.
fn agrees_with_a_table(moves: &str, largest: usize, may_take: impl Fn(usize, usize) -> bool) {
    let mut good: Vec<Vec<usize>> = Vec::new();
    for n in 0..=largest {
        good.push((1..=n).filter(|&k| may_take(n, k) && good[n - k].is_empty()).collect());
    }
    let heaps: Vec<usize> = (0..=largest).rev().chain([7, largest, 7]).collect();
    let input: String = heaps.iter().map(|n| format!("{n}\n")).collect();
    let after = |n: usize| n - good[n].first().copied().or((1..=n).find(|&k| may_take(n, k))).unwrap_or(0);
    let outputs: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("after(n)", &|n| after(n).to_string()),
        ("after(winner)", &|n| if good[n].is_empty() { "Bob" } else { "Alice" }.into()),
        ("winning_moves", &|n| good[n].len().to_string()),
        ("sum(winning(k))", &|n| good[n].iter().sum::<usize>().to_string()),
    ];
    for (output, expected) in outputs {
        let rules = format!("state n in 0..\nmove {moves}: n -= k\ninput until eof: n\noutput {output}");
        let expected: Vec<String> = heaps.iter().map(|&n| expected(n)).collect();
        assert_eq!(run_on(&rules, "judge --time-limit 600", &input).words(), expected.join(" "), "{rules}");
    }
}

#[test]
fn moves_that_a_proof_names_are_the_first_and_all() {
    agrees_with_a_table("for k in 1..n / 2", 1500, |n, k| k <= n / 2);
    agrees_with_a_table("for k in 40..300", 1500, |_, k| (40..=300).contains(&k));
}

#[test]
fn moves_that_are_solved_in_rounds_are_the_first_and_all() {
    for seed in 0..3 {
        let (factor, modulus) = (3 + 2 * seed, 11 + 6 * seed);
        let moves = format!("for k in 1..n if (k * k + {factor} * n * k) % {modulus} < 4");
        agrees_with_a_table(&moves, 1200, |n, k| (k * k + factor * n * k) % modulus < 4);
    }
}

#[test]
fn the_moves_of_many_cases_are_not_all_held() {
    let rules = "param m in 1..\nstate n in 0..\nmove for k in 1..m: n -= k\ninput until eof: n m\noutput after(k)";
    let cases = (0..6000).map(|case| (1_000_000_007 + 13 * case, 500 + case % 400));
    let input: String = cases.clone().map(|(n, m)| format!("{n} {m}\n")).collect();
    let expected: Vec<String> = cases.map(|(n, m)| (n % (m + 1)).max(1).to_string()).collect();
    assert_eq!(run_on(rules, "judge --memory-limit 32 --time-limit 600", input).words(), expected.join(" "));
}
