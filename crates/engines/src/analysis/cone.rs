//! Loops that run from the position to the edge of the board: along a ray, or over a rectangle.

use super::{Action, Condition, Facts, Step, Term, Variable, constant_shift};

const MOST_LOOPS: usize = 3;

/// The targets of a step are an apex plus any number of each stride, wherever `reaches` and `filter` hold.
pub struct Cone {
    /// The same moves, with each counter numbering strides.
    pub step: Step,
    pub strides: Vec<Vec<i64>>,
    /// As shifts from the position.
    pub apexes: Vec<Vec<i64>>,
    /// A condition on the position that the move is made from.
    pub allowed: Condition,
    /// Conditions on a target, each of which stays false along every stride once it is.
    pub reaches: Condition,
    /// The other conditions on a target.
    pub filter: Condition,
    /// The position in terms of the target and the counters.
    pub origin: Vec<Term>,
}

impl Cone {
    /// `open` holds wherever a move is made.
    pub fn of(step: &Step, dimensions: usize, open: &Facts) -> Option<Cone> {
        let Action::Go(go) = &step.action else { return None };
        if !(1..=MOST_LOOPS).contains(&step.loops.len()) || !go.target.iter().all(Term::is_linear) {
            return None;
        }
        let natural = step.counters(dimensions).map(|counter| Condition::at_least_zero(Term::variable(counter)));
        let step = Step { guard: Condition::all(natural.chain([step.guard.clone()])), ..step.clone() };
        Cone::recounted(&step, dimensions, dimensions, open)
    }

    /// Tries counting each loop from each of its ends, as rules may run towards the position or skip to it by a guard.
    fn recounted(step: &Step, counter: Variable, dimensions: usize, open: &Facts) -> Option<Cone> {
        const MOST_ENDS: usize = 4;
        if counter == step.counters(dimensions).end {
            return Cone::as_counted(step, dimensions, open);
        }
        let end = |part: &Condition| match part {
            Condition::AtLeastZero(term) if term.is_linear() => term.split(counter).filter(|it| matches!(it.0, 1 | -1)),
            _ => None,
        };
        step.guard.conjuncts().iter().filter_map(end).take(MOST_ENDS).find_map(|(sign, rest)| {
            let from_end = Term::replacing(counter, Term::variable(counter).minus(&rest).times(sign));
            Cone::recounted(&step.substitute(&from_end), counter + 1, dimensions, open)
        })
    }

    fn as_counted(step: &Step, dimensions: usize, open: &Facts) -> Option<Cone> {
        let (target, is_counter) = (&step.action.targets()[0], |variable| variable >= dimensions);
        let (mut first, mut strides) = (target.clone(), Vec::new());
        for counter in step.counters(dimensions) {
            let (stride, rest): (Vec<i64>, _) = first.iter().map(|at| at.split(counter)).collect::<Option<_>>()?;
            first = rest;
            strides.push(stride);
        }
        let shift = constant_shift(&first)?;
        let origin: Vec<Term> =
            target.iter().enumerate().map(|(axis, at)| Term::variable(axis).times(2).minus(at)).collect();
        let fades = |part: &Condition| match part {
            Condition::AtLeastZero(term) if term.is_linear() => {
                strides.iter().all(|stride| term.evaluate(stride).is_some_and(|value| value <= term.constant))
            }
            _ => false,
        };

        let counting = step.counting(dimensions, open);
        let [mut allowed, mut reaches, mut filter, mut of_counters] = [const { Vec::new() }; 4];
        for part in step.guard.conjuncts() {
            let on_target = Some(part.substitute(&origin)).filter(|it| !it.reads(&is_counter));
            match on_target {
                _ if !part.reads(&is_counter) => allowed.push(part.clone()),
                Some(on_target) if fades(&on_target) => reaches.push(on_target),
                _ if counting.entails(part) => {}
                Some(on_target) => filter.push(on_target),
                None if !part.reads(&|variable| variable < dimensions) => of_counters.push(part.clone()),
                None => return None,
            }
        }
        let apexes = if of_counters.is_empty() {
            vec![shift]
        } else {
            leaves_out_only_the_first(&Condition::all(of_counters), step, dimensions).then_some(())?;
            let beyond = |stride: &Vec<i64>| shift.iter().zip(stride).map(|(at, &by)| at.checked_add(by)).collect();
            strides.iter().map(beyond).collect::<Option<_>>()?
        };
        let [allowed, reaches, filter] = [allowed, reaches, filter].map(Condition::all);
        Some(Cone { step: step.clone(), strides, apexes, allowed, reaches, filter, origin })
    }

    /// An apex plus as many of each stride as its counter says.
    pub fn points_from(&self, apex: &[i64]) -> Vec<Term> {
        let along = |axis: usize| {
            let weights =
                (0..apex.len()).map(|own| i64::from(own == axis)).chain(self.strides.iter().map(|it| it[axis]));
            Term::form(&Vec::from_iter(weights)).offset(apex[axis])
        };
        (0..apex.len()).map(along).collect()
    }

    pub fn has_filter(&self) -> bool {
        self.filter.as_constant() != Some(true)
    }
}

/// Whether a condition on the counters says just that they are not all zero.
fn leaves_out_only_the_first(condition: &Condition, step: &Step, dimensions: usize) -> bool {
    let (counters, counting) = (step.counters(dimensions), step.counting(dimensions, &Facts::default()));
    let holds_past =
        |counter| counting.with(&Condition::at_most(&1.into(), &Term::variable(counter))).entails(condition);
    condition.evaluate(&vec![0; counters.end]) == Some(false) && counters.into_iter().all(holds_past)
}

/// The point, with a constant added to each coordinate.
pub fn shifted(point: &[Term], shift: &[i64]) -> Vec<Term> {
    point.iter().zip(shift).map(|(at, &by)| at.offset(by)).collect()
}
