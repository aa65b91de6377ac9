//! A weighted sum of the coordinates that every move lowers.

use whowins_language::limits::{Meter, Stop};

use super::facts::take_effort;
use super::region::Transition;
use super::{Term, weigh};

/// Weights with an entry of 1 or -1, as small as can be found. If it can be, the sum falls along the strides too, so that
/// a table can keep a running best along them.
pub fn find(
    transitions: &mut [Transition],
    strides: &[Vec<i64>],
    dimensions: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<i64>>, Stop> {
    let Some(first) = falling_along(&[], transitions, dimensions, meter)? else { return Ok(None) };
    if strides.iter().all(|stride| weigh(&first, stride) < 0) {
        return Ok(Some(first));
    }
    Ok(falling_along(strides, transitions, dimensions, meter)?.or(Some(first)))
}

fn falling_along(
    strides: &[Vec<i64>],
    transitions: &mut [Transition],
    dimensions: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<i64>>, Stop> {
    let shifts: Vec<Option<Vec<i64>>> = transitions.iter().map(|it| constant_shift(it.target)).collect();
    let mut queries_left = 400;
    for weights in candidates(dimensions).into_iter().chain(guesses(transitions, dimensions)) {
        if shifts.iter().flatten().chain(strides).any(|shift| weigh(&weights, shift) >= 0) {
            continue;
        }
        let mut varying = transitions.iter_mut().zip(&shifts).filter(|(_, shift)| shift.is_none());
        let lowers = |(transition, _): (&mut Transition, _)| {
            queries_left -= 1;
            let growth = transition.growth(&weights);
            transition.facts.is_at_most(&growth, -1)
        };
        if varying.all(lowers) {
            return Ok(Some(weights));
        }
        meter.spend(10 + take_effort())?;
        if queries_left <= 0 {
            break;
        }
    }
    Ok(None)
}

/// How far a move carries each coordinate, if that is the same everywhere.
pub fn constant_shift(target: &[Term]) -> Option<Vec<i64>> {
    target.iter().enumerate().map(|(axis, after)| after.minus(&Term::variable(axis)).as_constant()).collect()
}

fn candidates(dimensions: usize) -> Vec<Vec<i64>> {
    let sizes: &[i64] = match dimensions {
        0..=2 => &[0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 10, -10],
        3 => &[0, 1, -1, 2, -2, 3, -3],
        4 => &[0, 1, -1],
        _ => &[],
    };
    let mut all = vec![Vec::new()];
    for _ in 0..dimensions {
        all = all.iter().flat_map(|start| sizes.iter().map(move |&size| [start, &[size][..]].concat())).collect();
    }
    all.retain(|weights: &Vec<i64>| weights.iter().any(|weight| weight.abs() == 1));
    all.sort_by_key(|weights| weights.iter().map(|weight| weight.abs()).sum::<i64>());
    all
}

/// For many coordinates, which are mostly a list's items: those that only fall or only rise, alike or by their place.
fn guesses(transitions: &[Transition], dimensions: usize) -> Vec<Vec<i64>> {
    let is_set = |axis: usize| transitions.iter().any(|it| !it.target[axis].depends_on(axis));
    let counted: Vec<i64> = (0..dimensions).map(|axis| i64::from(!is_set(axis))).collect();
    let direction = |axis: usize| {
        let shifts = transitions.iter().filter_map(|it| it.target[axis].minus(&Term::variable(axis)).as_constant());
        counted[axis] * if shifts.clone().any(|shift| shift > 0) && shifts.min() >= Some(0) { -1 } else { 1 }
    };
    let (first, last) =
        (counted.iter().position(|&it| it != 0).unwrap_or(0), counted.iter().rposition(|&it| it != 0).unwrap_or(0));
    let by_place = |end: usize| (0..dimensions).map(|axis| counted[axis] * (1 + axis.abs_diff(end) as i64)).collect();
    let mut all = vec![(0..dimensions).map(direction).collect(), by_place(first), by_place(last)];
    all.retain(|weights: &Vec<i64>| weights.iter().any(|weight| weight.abs() == 1));
    all
}

/// Sums that no move raises: the order itself, and each coordinate plus enough of the order to make up for its growth.
pub fn bounded_by(order: &[i64], transitions: &mut [Transition]) -> Vec<Vec<i64>> {
    let mut candidates = vec![order.to_vec()];
    for (axis, sign) in (0..order.len()).flat_map(|axis| [(axis, 1), (axis, -1)]) {
        let unit: Vec<i64> = (0..order.len()).map(|other| if other == axis { sign } else { 0 }).collect();
        let growths = transitions.iter_mut().map(|transition| {
            let growth = transition.growth(&unit);
            transition.facts.bounds(&growth).upper()
        });
        if let Some(most @ 1..=1_000_000) = growths.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max()) {
            candidates.push(unit.iter().zip(order).map(|(own, weight)| own + weight * most as i64).collect());
        }
    }
    candidates
}
