//! Numbers and conditions that sum up a list, so that formulas can speak of positions of any length.

use crate::rules::{Type, Variable};

/// `L` is the list, and `X` a name for its items or indices. Where several are given, the first that has a value
/// at every position is used.
const NUMBERS: [(&[&str], u32); 18] = [
    (&["len(L)"], 3),
    (&["sum(L)"], 3),
    (&["xor(L)"], 3),
    (&["max(L)", "max(L + [0])"], 3),
    (&["min(L)"], 3),
    (&["L[0]"], 4),
    (&["L[len(L) - 1]"], 6),
    (&["sum(X % 2 for X in L)"], 9),
    (&["xor(X - 1 for X in L)"], 9),
    (&["xor(X % 3 for X in L)"], 9),
    (&["xor(X % 4 for X in L)"], 9),
    (&["len([X for X in L if X == 1])"], 10),
    (&["len([X for X in L if X == max(L)])"], 11),
    (&["len([X for X in L if X == min(L)])"], 11),
    (&["xor(L[X] for X in 0..<len(L) if X % 2 == 0)"], 12),
    (&["xor(L[X] for X in 0..<len(L) if X % 2 == 1)"], 12),
    (&["sum(L[X] * (1 - X % 2 * 2) for X in 0..<len(L))"], 14),
    (&["sum(reversed(sorted(L))[X] * (1 - X % 2 * 2) for X in 0..<len(L))"], 16),
];

/// Each with its opposite.
const CONDITIONS: [[&str; 2]; 4] = [
    ["all(X % 2 == 0 for X in L)", "any(X % 2 == 1 for X in L)"],
    ["all(X % 2 == 1 for X in L)", "any(X % 2 == 0 for X in L)"],
    ["all(X <= 1 for X in L)", "any(X > 1 for X in L)"],
    ["all(X == L[0] for X in L)", "any(X != L[0] for X in L)"],
];

pub(super) const CONDITION_COST: u32 = 9;

fn filled(template: &str, list: &str, spare_name: &str) -> String {
    let piece = |letter: char| match letter {
        'L' => list.to_string(),
        'X' => spare_name.to_string(),
        other => other.to_string(),
    };
    template.chars().map(piece).collect()
}

/// The numbers that describe a variable, each as its alternative texts and its cost.
pub(super) fn numbers(variable: &Variable, spare_name: &str) -> Vec<(Vec<String>, u32)> {
    let fill = |template: &str| filled(template, &variable.name, spare_name);
    match variable.ty {
        Type::List => {
            NUMBERS.iter().map(|(texts, cost)| (texts.iter().map(|text| fill(text)).collect(), *cost)).collect()
        }
        Type::Text => {
            let letters = variable.alphabet.iter().flatten().filter(|letter| !['\'', '\\'].contains(letter)).take(4);
            let counts =
                letters.map(|letter| (vec![format!("{} == '{letter}'])", fill("len([X for X in L if X"))], 10));
            counts.chain([(vec![fill("len(L)")], 3)]).collect()
        }
        _ => vec![(vec![variable.name.clone()], 2)],
    }
}

pub(super) fn conditions(variable: &Variable, spare_name: &str) -> Vec<[String; 2]> {
    let templates = CONDITIONS.iter().filter(|_| variable.ty == Type::List);
    templates.map(|pair| pair.map(|template| filled(template, &variable.name, spare_name))).collect()
}
