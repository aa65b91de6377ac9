//! The terms and atoms that are tried, from the plain to the exotic.

use num_integer::Integer;

use super::atoms::Atoms;
use super::term::{Term, linear, sides};
use crate::eval::integers::is_prime;
use crate::limits::{Meter, Stop};

/// With more variables than this, only pairs of them are combined.
const FEW: usize = 4;

/// Which kinds of term a formula may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds {
    pub bits: bool,
    pub golden_ratio: bool,
    /// Primes, products of variables and whatever else no automaton can follow.
    pub unprovable: bool,
}

pub(super) struct Vocabulary {
    pub kinds: Kinds,
    /// The integers, and numbers that sum up the lists.
    pub variables: Vec<Term>,
    /// Conditions on lists, each with its opposite.
    pub conditions: Vec<(Term, Term)>,
    /// Variables, each with a positive form in the params to divide it by.
    pub divisions: Vec<(Term, Term)>,
    /// The periods seen along the variables.
    pub periods: Vec<i64>,
    /// The small constants of the rules.
    pub constants: Vec<i64>,
    /// A name that means nothing in the rules.
    pub spare_name: String,
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(move |(at, first)| items[at + 1..].iter().map(move |second| (first, second)))
}

/// Every choice of weights up to `largest` with no common factor, the first that is not 0 being positive.
fn weights(count: usize, largest: i64) -> Vec<Vec<i64>> {
    let longer = |all: Vec<Vec<i64>>, _| {
        all.iter().flat_map(|start| (-largest..=largest).map(|last| [&start[..], &[last]].concat())).collect()
    };
    let mut all = (0..count).fold(vec![Vec::new()], longer);
    all.retain(|it| {
        it.iter().find(|&&weight| weight != 0) > Some(&0)
            && it.iter().fold(0, |common, weight| weight.gcd(&common)) == 1
    });
    all
}

fn extremes(terms: &[Term]) -> [Term; 2] {
    [Term::call("max", terms, i64::max), Term::call("min", terms, i64::min)]
}

impl Vocabulary {
    fn is_few(&self) -> bool {
        self.variables.len() <= FEW
    }

    fn moduli(&self) -> Vec<i64> {
        let mut moduli: Vec<i64> = (2..=if self.is_few() { 6 } else { 4 }).collect();
        moduli.extend(self.periods.iter().filter(|period| !moduli.contains(period)).collect::<Vec<_>>());
        moduli
    }

    /// Sums and differences of variables with small weights.
    pub fn sums(&self, largest: i64) -> Vec<Term> {
        if !self.is_few() {
            let of_pairs = pairs(&self.variables).flat_map(|(left, right)| [left.plus(right), left.minus(right)]);
            return self.variables.iter().cloned().chain(of_pairs).collect();
        }
        weights(self.variables.len(), largest).iter().filter_map(|weights| linear(&self.variables, weights)).collect()
    }

    /// Quotients and remainders by params, and the largest and smallest of the variables.
    pub fn derived(&self) -> Vec<Term> {
        let mut terms: Vec<Term> =
            self.divisions.iter().flat_map(|(term, by)| [term.modulo(by), term.over(by)]).collect();
        if self.is_few() {
            for (left, right) in pairs(&self.variables) {
                terms.extend(extremes(&[left.clone(), right.clone()]));
                terms.push(left.minus(right).apply("abs", i64::wrapping_abs));
            }
            terms.extend(extremes(&self.variables).into_iter().filter(|_| self.variables.len() > 2));
        }
        terms
    }

    /// Terms with few values.
    pub fn residues(&self, is_full: bool) -> Vec<Term> {
        let largest = if is_full && self.variables.len() == 2 {
            3
        } else if is_full && self.variables.len() == 3 {
            2
        } else {
            1
        };
        let dividends = [self.sums(largest), self.derived()].concat();
        let mut terms: Vec<Term> =
            self.moduli().iter().flat_map(|&modulus| dividends.iter().map(move |it| it.residue(modulus))).collect();
        if is_full && self.is_few() {
            for variable in &self.variables {
                for quotient in self.moduli().iter().map(|&divisor| variable.over(&variable.constant(divisor))) {
                    terms.push(quotient.residue(2));
                    for other in &self.variables {
                        terms.extend(
                            [quotient.plus(other), Term::call("min", &[other.clone(), quotient.clone()], i64::min)]
                                .map(|it| it.residue(2)),
                        );
                    }
                }
            }
        }
        terms
    }

    /// Nim sums of the variables, of their residues and of their differences.
    pub fn xors(&self) -> Vec<Term> {
        if !self.kinds.bits || !self.is_few() {
            return Vec::new();
        }
        let mapped = |change: &dyn Fn(&Term) -> Term| self.variables.iter().map(change).collect::<Vec<Term>>();
        let mut families = vec![self.variables.clone(), mapped(&|it| it.shifted(1)), mapped(&|it| it.shifted(-1))];
        families.extend(self.moduli().iter().map(|&modulus| mapped(&|it| it.residue(modulus))));
        families.push(self.divisions.iter().take(FEW).map(|(term, by)| term.modulo(by)).collect());
        let mut terms = Vec::new();
        for family in families {
            for chosen in (0..1usize << family.len()).filter(|chosen| chosen.count_ones() > 1) {
                let members = family.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
                terms.extend(members.map(|(_, term)| term.clone()).reduce(|sum, term| sum.xor(&term)));
            }
        }
        terms
    }

    /// The atoms that most formulas need.
    pub fn add_plain(&self, atoms: &mut Atoms, meter: &mut Meter) -> Result<(), Stop> {
        let variables = &self.variables;
        variables
            .iter()
            .for_each(|variable| atoms.compare_with_constants(variable, if variables.len() == 1 { 400 } else { 24 }));
        let largest = match variables.len() {
            2 => 9,
            3 => 2,
            _ => 1,
        };
        let mut compare = |terms: &[Term], weights: &[i64]| match sides(terms, weights) {
            [Some(left), None] => atoms.compare_with_constants(&left, 8),
            [Some(left), right] => atoms.compare(&left, right.as_ref(), -3..=3),
            _ => {}
        };
        if self.is_few() {
            weights(variables.len(), largest).iter().for_each(|weights| compare(variables, weights));
        }
        for (left, right) in pairs(variables).filter(|_| variables.len() > 2) {
            meter.spend(10_000)?;
            let pair = [left.clone(), right.clone()];
            weights(2, if self.is_few() { 4 } else { 2 })
                .iter()
                .filter(|it| it[1] < 0)
                .for_each(|weights| compare(&pair, weights));
        }
        for term in self.residues(false).iter().chain(&self.derived()).chain(&self.xors()) {
            meter.spend(1000)?;
            atoms.compare_with_constants(term, 12);
        }
        for term in self.derived() {
            variables.iter().for_each(|variable| atoms.compare(&term, Some(variable), -1..=1));
        }
        self.conditions.iter().for_each(|(condition, opposite)| atoms.condition(condition, Some(opposite)));
        Ok(())
    }

    pub fn add_exotic(&self, atoms: &mut Atoms, meter: &mut Meter) -> Result<(), Stop> {
        let (variables, derived) = (&self.variables, self.derived());
        for term in self.residues(true) {
            meter.spend(1000)?;
            atoms.compare_with_constants(&term, 12);
        }
        let quotients: Vec<Term> = self.divisions.iter().map(|(term, by)| term.over(by)).collect();
        for (left, right) in pairs(&quotients).take(100) {
            atoms.compare_with_constants(&left.plus(right).residue(2), 1);
        }
        pairs(&derived).take(400).for_each(|(left, right)| atoms.compare(left, Some(right), -1..=1));
        for variable in variables.iter().chain(quotients.iter().take(FEW)) {
            self.add_properties(variable, atoms, meter)?;
        }
        for (left, right) in pairs(variables).filter(|_| self.is_few()) {
            meter.spend(100_000)?;
            self.add_relations(left, right, atoms);
            for modulus in self.moduli() {
                let (left_residue, right_residue) = (left.residue(modulus), right.residue(modulus));
                atoms.compare(&left_residue, Some(&right_residue), -2..=2);
                atoms.compare(&left_residue, Some(right), -1..=1);
                atoms.compare(left, Some(&right_residue), -1..=1);
                atoms.compare_with_constants(&left_residue.plus(&right_residue), 12);
                extremes(&[left_residue, right_residue]).iter().for_each(|term| atoms.compare_with_constants(term, 12));
            }
            for third in variables {
                atoms.compare(&left.plus(&third.residue(2)), Some(right), -1..=1);
                atoms.compare(left, Some(&right.plus(&third.residue(2))), -1..=1);
            }
        }
        for modulus in self.moduli().into_iter().filter(|_| (3..=FEW).contains(&variables.len())) {
            let residues: Vec<Term> = variables.iter().map(|variable| variable.residue(modulus)).collect();
            extremes(&residues).iter().for_each(|term| atoms.compare_with_constants(term, 12));
        }
        Ok(())
    }

    /// Atoms about the digits and the factors of one number.
    fn add_properties(&self, term: &Term, atoms: &mut Atoms, meter: &mut Meter) -> Result<(), Stop> {
        if !term.is_at_least(0) {
            return Ok(());
        }
        let length = |term: &Term| term.apply("bit_length", |value| (64 - value.leading_zeros()).into());
        for near in [0, 1, 2, -1]
            .map(|offset| term.shifted(offset))
            .iter()
            .filter(|near| self.kinds.bits && near.is_at_least(0))
        {
            let ones = near.apply("popcount", |value| value.count_ones().into());
            let lowest_bit = length(&near.bit_and(&near.negated()));
            for count in [ones.residue(2), ones, length(near).residue(2), lowest_bit.residue(2)] {
                atoms.compare_with_constants(&count, 2);
            }
        }
        let is_square = |value: i64| value >= 0 && value.isqrt().pow(2) == value;
        if self.kinds.golden_ratio {
            let (name, radicand) =
                (&self.spare_name, format!("{} + {}", term.squared().scaled(5).text, self.spare_name));
            let text = format!("any(isqrt({radicand})**2 == {radicand} for {name} in [4, -4])");
            let five_squares = term.squared().scaled(5).values;
            let is_fibonacci = five_squares
                .iter()
                .map(|value| (is_square(value.wrapping_add(4)) || is_square(value.wrapping_sub(4))).into());
            atoms.condition(&Term::whole(text, 20, is_fibonacci), None);
        }
        if self.kinds.unprovable {
            for near in [term.clone(), term.over(&term.constant(2)), term.shifted(1)] {
                let primes: Vec<bool> =
                    near.values.iter().map(|&value| is_prime(value.into(), meter)).collect::<Result<_, _>>()?;
                atoms.condition(
                    &Term::whole(format!("is_prime({})", near.text), near.cost + 4, primes.into_iter().map(i64::from)),
                    None,
                );
            }
            let root = term.apply("isqrt", i64::isqrt);
            atoms.compare(&root.squared(), Some(term), 0..=0);
            atoms.compare_with_constants(&root.residue(2), 1);
        }
        Ok(())
    }

    /// Atoms that tie two numbers together by more than a line.
    fn add_relations(&self, left: &Term, right: &Term, atoms: &mut Atoms) {
        let [larger, smaller] = extremes(&[left.clone(), right.clone()]);
        for weight in 2..=4 {
            atoms.compare(&larger, Some(&smaller.scaled(weight)), -2..=2);
        }
        // Along a line that the rules mention, the boundary may be ragged for a whole period.
        for (&first, &second) in
            self.constants.iter().flat_map(|first| self.constants.iter().map(move |second| (first, second)))
        {
            if self.variables.len() == 2 && first.gcd(&second) == 1 {
                atoms.compare(
                    &left.scaled(first),
                    Some(&right.scaled(second)),
                    -2 * (first + second)..=2 * (first + second),
                );
            }
        }
        let gap = left.minus(right);
        if self.kinds.bits {
            atoms.compare_with_constants(&left.bit_and(right), 1);
            atoms.compare(&left.bit_and(&left.negated()), Some(&right.bit_and(&right.negated())), 0..=0);
        }
        if self.kinds.golden_ratio {
            let root = gap.squared().scaled(5).apply("isqrt", |value| value.max(0).isqrt());
            let golden = gap.apply("abs", i64::wrapping_abs).plus(&root).over(&gap.constant(2));
            atoms.compare(&smaller, Some(&golden), -1..=1);
        }
        if !self.kinds.unprovable {
            return;
        }
        atoms.compare_with_constants(
            &Term::call("gcd", &[left.clone(), right.clone()], |left, right| left.gcd(&right)),
            2,
        );
        atoms.compare_with_constants(&left.times(right).residue(2), 1);
        for [left, right] in [0, 1].map(|offset| [left.shifted(offset), right.shifted(offset)]) {
            if left.is_at_least(1) && right.is_at_least(1) {
                atoms.compare(&left.odd_part(), Some(&right.odd_part()), 0..=0);
            }
        }
        for (first, second) in [(left, right), (right, left), (&larger, &smaller)] {
            let squares = [first.squared(), left.times(right), second.squared()];
            for weights in weights(3, 2).iter().filter(|weights| weights[0] > 0) {
                if let [Some(left), Some(right)] = sides(&squares, weights) {
                    atoms.compare(&left, Some(&right), 0..=0);
                }
            }
            if second.is_at_least(1) {
                [first.modulo(second), first.over(second), first.over(second).residue(2)]
                    .iter()
                    .for_each(|it| atoms.compare_with_constants(it, 2));
            }
        }
    }
}
