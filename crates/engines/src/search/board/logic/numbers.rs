//! Numbers that depend on a board: a constant plus multiples of choices among values.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{ALWAYS, Gate, Logic, NEVER, Ranges, Recode, Test, cubes};

/// Exactly one test holds, wherever the number is evaluated at all. Ascending by value.
pub type Cases = Vec<(Test, i128)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Choice(u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    pub constant: i128,
    /// Ascending, each with a weight that is not zero.
    pub parts: SmallVec<[(Choice, i128); 1]>,
}

/// A comparison that takes more cubes than this is left as a sum.
const MOST_WAYS: usize = 128;
const MOST_VALUES: usize = 1024;

impl From<i128> for Number {
    fn from(constant: i128) -> Number {
        Number { constant, parts: SmallVec::new() }
    }
}

/// The operands of these are within 64 bits, so nothing overflows.
impl Number {
    pub fn as_constant(&self) -> Option<i128> {
        self.parts.is_empty().then_some(self.constant)
    }

    pub fn plus_times(&self, other: &Number, factor: i128) -> Number {
        let mut sum = Number { constant: self.constant + other.constant * factor, parts: self.parts.clone() };
        for &(choice, weight) in &other.parts {
            match sum.parts.binary_search_by_key(&choice, |it| it.0) {
                Ok(at) => sum.parts[at].1 += weight * factor,
                Err(at) => sum.parts.insert(at, (choice, weight * factor)),
            }
        }
        sum.parts.retain(|it| it.1 != 0);
        sum
    }

    pub fn plus(&self, other: &Number) -> Number {
        self.plus_times(other, 1)
    }

    pub fn minus(&self, other: &Number) -> Number {
        self.plus_times(other, -1)
    }

    pub fn times(&self, factor: i128) -> Number {
        Number::default().plus_times(self, factor)
    }
}

fn includes(ranges: &Ranges, value: i128) -> bool {
    ranges.iter().any(|&(low, high)| low <= value && value <= high)
}

/// The comparison of a sum, part by part.
struct Expansion<'a> {
    parts: Vec<Cases>,
    /// The least and the greatest sum of the parts from each on.
    rests: Vec<(i128, i128)>,
    ranges: &'a Ranges,
    ways: HashMap<(usize, i128), usize>,
    tests: HashMap<(usize, i128), Test>,
}

impl Expansion<'_> {
    fn settled(&self, at: usize, sum: i128) -> Option<bool> {
        let (least, most) = (sum + self.rests[at].0, sum + self.rests[at].1);
        let met = self.ranges.iter().find(|&&(low, high)| low <= most && least <= high);
        met.map_or(Some(false), |&(low, high)| (low <= least && most <= high).then_some(true))
    }

    /// About how many cubes there would be; `None` for too many.
    fn ways(&mut self, at: usize, sum: i128) -> Option<usize> {
        if let Some(known) = self.settled(at, sum).map(usize::from).or_else(|| self.ways.get(&(at, sum)).copied()) {
            return Some(known);
        }
        let (mut open, mut is_ever_met) = (0, false);
        for case in 0..self.parts[at].len() {
            let next = sum + self.parts[at][case].1;
            match self.settled(at + 1, next) {
                Some(is_met) => is_ever_met |= is_met,
                None => open += self.ways(at + 1, next)?,
            }
        }
        let ways = open + usize::from(is_ever_met);
        self.ways.insert((at, sum), ways);
        (ways <= MOST_WAYS && self.ways.len() <= 8 * MOST_WAYS).then_some(ways)
    }

    fn test(&mut self, at: usize, sum: i128, logic: &mut Logic) -> Test {
        if let Some(known) = self.settled(at, sum).map(Test::from).or_else(|| self.tests.get(&(at, sum)).copied()) {
            return known;
        }
        let mut by_rest = BTreeMap::<Test, Vec<Test>>::new();
        for case in 0..self.parts[at].len() {
            let (holds, value) = self.parts[at][case];
            by_rest.entry(self.test(at + 1, sum + value, logic)).or_default().push(holds);
        }
        by_rest.remove(&NEVER);
        let mut ways = Vec::new();
        for (rest, cases) in by_rest {
            let here = logic.any(cases);
            ways.push(logic.and(here, rest));
        }
        let test = logic.any(ways);
        self.tests.insert((at, sum), test);
        test
    }
}

impl Logic {
    pub fn choice(&self, choice: Choice) -> &Rc<Cases> {
        &self.choices[choice.0 as usize]
    }

    pub fn tests_in<'a>(&'a self, number: &'a Number) -> impl Iterator<Item = Test> + 'a {
        number.parts.iter().flat_map(|&(choice, _)| self.choice(choice).iter().map(|case| case.0))
    }

    /// The cases may come in any order, and share values.
    pub fn chosen(&mut self, mut cases: Cases) -> Number {
        cases.retain(|case| case.0 != NEVER);
        if let Some(&(_, value)) = cases.iter().find(|case| case.0 == ALWAYS) {
            return value.into();
        }
        cases.sort_unstable_by_key(|case| case.1);
        self.effort += 2 + cases.len() as u64 / 4;
        let mut merged = |alike: &[(Test, i128)]| match alike {
            &[only] => only,
            _ => (self.any(alike.iter().map(|case| case.0)), alike[0].1),
        };
        let cases: Cases = cases.chunk_by(|a, b| a.1 == b.1).map(&mut merged).collect();
        let (constant, weight, cases) = match cases[..] {
            [] => return Number::default(),
            [(_, value)] => return value.into(),
            // All that tells two values apart is then one and the same choice, which may cancel in a sum.
            [(fails, low), (holds, high)] => (low, high - low, vec![(fails, 0), (holds, 1)]),
            _ => (0, 1, cases),
        };
        self.bytes += size_of_val(&cases[..]);
        Number { constant, parts: [(Choice(self.choices.insert_full(cases.into()).0 as u32), weight)].into() }
    }

    pub fn one_if(&mut self, test: Test) -> Number {
        let fails = self.not(test);
        self.chosen(vec![(fails, 0), (test, 1)])
    }

    /// The test, if the choice is [`Logic::one_if`] that.
    pub fn as_flag(&self, choice: Choice) -> Option<Test> {
        if let [(_, 0), (test, 1)] = self.choice(choice)[..] { Some(test) } else { None }
    }

    /// The number where the test holds, and 0 elsewhere.
    pub fn only_if(&mut self, test: Test, number: &Number) -> Number {
        let (mut sum, fails) = (self.one_if(test).times(number.constant), self.not(test));
        for &(choice, weight) in &number.parts {
            let inside = self.choice(choice).clone();
            let cases = inside.iter().map(|&(case, value)| (self.and(test, case), value)).chain([(fails, 0)]).collect();
            sum = sum.plus_times(&self.chosen(cases), weight);
        }
        sum
    }

    fn ends(&self, (choice, weight): (Choice, i128)) -> (i128, i128) {
        let cases = self.choice(choice);
        let [first, last] = [0, cases.len() - 1].map(|at| cases[at].1.saturating_mul(weight));
        (first.min(last), first.max(last))
    }

    pub fn bounds(&self, number: &Number) -> (i128, i128) {
        let ends = number.parts.iter().map(|&part| self.ends(part));
        ends.fold((number.constant, number.constant), |(low, high), (least, most)| {
            (low.saturating_add(least), high.saturating_add(most))
        })
    }

    /// The most that any sum of its parts can come to.
    pub fn magnitude(&self, number: &Number) -> u128 {
        let sizes =
            number.parts.iter().map(|&part| self.ends(part)).map(|it| it.0.unsigned_abs().max(it.1.unsigned_abs()));
        sizes.fold(number.constant.unsigned_abs(), u128::saturating_add)
    }

    pub fn among(&mut self, number: &Number, ranges: &Ranges) -> Test {
        if let Some(value) = number.as_constant() {
            return includes(ranges, value).into();
        }
        self.effort += 2;
        let asked = (number.clone(), ranges.clone());
        if let Some(&known) = self.comparisons.get(&asked) {
            return known;
        }
        let weighed =
            |&(choice, weight): &(Choice, i128)| self.choice(choice).iter().map(|it| (it.0, it.1 * weight)).collect();
        let mut rests = vec![(0, 0); number.parts.len() + 1];
        for (at, &part) in number.parts.iter().enumerate().rev() {
            rests[at] = (rests[at + 1].0 + self.ends(part).0, rests[at + 1].1 + self.ends(part).1);
        }
        let (parts, ways, tests) = (number.parts.iter().map(weighed).collect(), HashMap::new(), HashMap::new());
        let mut expansion = Expansion { parts, rests, ranges, ways, tests };
        let is_small = number.parts.len() <= MOST_WAYS && expansion.ways(0, number.constant).is_some();
        self.effort += (number.parts.len() + 2 * expansion.ways.len()) as u64;
        let test = match is_small {
            true => expansion.test(0, number.constant, self),
            false => self.stored(Gate::Among(number.clone(), ranges.clone())),
        };
        self.bytes += 4 * size_of_val(&asked) + size_of_val(&number.parts[..]);
        self.comparisons.insert(asked, test);
        test
    }

    pub fn within(&mut self, number: &Number, low: i128, high: i128) -> Test {
        if low > high { NEVER } else { self.among(number, &vec![(low, high)]) }
    }

    pub fn at_most(&mut self, low: &Number, high: &Number) -> Test {
        self.within(&high.minus(low), 0, i128::MAX)
    }

    pub fn equal(&mut self, one: &Number, other: &Number) -> Test {
        self.within(&one.minus(other), 0, 0)
    }

    /// Where `group` gives each of its results. `None` if the number has too many values.
    pub fn grouped<T: Ord>(&mut self, number: &Number, mut group: impl FnMut(i128) -> T) -> Option<Vec<(Test, T)>> {
        if let [(choice, weight)] = number.parts[..] {
            let mut tests = BTreeMap::<T, SmallVec<[Test; 2]>>::new();
            for &(test, value) in self.choice(choice).iter() {
                tests.entry(group(number.constant + weight * value)).or_default().push(test);
            }
            self.effort += 2 * tests.len() as u64;
            return Some(tests.into_iter().map(|(result, tests)| (self.any(tests), result)).collect());
        }
        let mut values = vec![number.constant];
        for &(choice, weight) in &number.parts {
            values =
                values.iter().flat_map(|sum| self.choice(choice).iter().map(move |it| sum + weight * it.1)).collect();
            self.effort += values.len() as u64 / 2;
            values.sort_unstable();
            values.dedup();
            (values.len() <= MOST_VALUES).then_some(())?;
        }
        let mut ranges = BTreeMap::<T, Ranges>::new();
        for value in values {
            let own = ranges.entry(group(value)).or_default();
            match own.last_mut() {
                Some(last) if last.1 + 1 == value => last.1 = value,
                _ => own.push((value, value)),
            }
        }
        let tests = ranges.into_iter().map(|(result, ranges)| (self.among(number, &ranges), result));
        Some(tests.filter(|it| it.0 != NEVER).collect())
    }

    pub fn cases(&mut self, number: &Number) -> Option<Cases> {
        self.grouped(number, |value| value)
    }

    /// The number's binary digits from the lowest, if each part stands for one of them.
    pub fn digits(&self, number: &Number) -> Option<Vec<Test>> {
        let constant = i64::try_from(number.constant).ok().filter(|&it| it >= 0)?;
        let mut digits = vec![NEVER; i64::BITS as usize - 1];
        cubes::ones(constant as u64).for_each(|place| digits[place] = ALWAYS);
        for &(choice, weight) in &number.parts {
            let place = (weight > 0 && weight.count_ones() == 1).then(|| weight.ilog2() as usize)?;
            *digits.get_mut(place).filter(|digit| **digit == NEVER)? = self.as_flag(choice)?;
        }
        Some(digits)
    }

    pub fn of_digits(&mut self, digits: impl IntoIterator<Item = Test>) -> Number {
        let present = digits.into_iter().enumerate().filter(|it| it.1 != NEVER);
        present.fold(Number::default(), |sum, (place, digit)| sum.plus_times(&self.one_if(digit), 1 << place))
    }

    pub fn recoded_number(&mut self, number: &Number, recode: &Recode, done: &mut HashMap<Test, Test>) -> Number {
        let mut sum = number.clone();
        for &(choice, weight) in &number.parts {
            let old = self.choice(choice).clone();
            let cases: Cases = old.iter().map(|&(test, value)| (self.recoded(test, recode, done), value)).collect();
            self.effort += 1 + old.len() as u64 / 4;
            if cases != *old {
                sum = sum.minus(&Number { constant: 0, parts: [(choice, weight)].into() });
                sum = sum.plus_times(&self.chosen(cases), weight);
            }
        }
        sum
    }
}
