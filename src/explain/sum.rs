//! Sums of written terms, which cancel as a reader would expect: `r + 1 - 1` is `r`.

use std::fmt;

/// How tightly a piece of text binds.
pub const SUM: u8 = 11;
pub const PRODUCT: u8 = 12;
pub const ATOM: u8 = 15;

/// Larger numbers are left as they are written, so that nothing here overflows.
const LARGEST: u128 = 1 << 62;

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub level: u8,
    pub text: String,
}

impl Written {
    /// In brackets, unless it binds at least this tightly.
    pub fn at_least(self, level: u8) -> String {
        if self.level >= level { self.text } else { format!("({})", self.text) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum {
    terms: Vec<(Written, i128)>,
    pub constant: i128,
}

impl From<Written> for Sum {
    fn from(term: Written) -> Sum {
        Sum { terms: vec![(term, 1)], constant: 0 }
    }
}

impl Sum {
    pub fn number(value: i128) -> Sum {
        match value.unsigned_abs() <= LARGEST {
            true => Sum { terms: Vec::new(), constant: value },
            false => Written { level: if value < 0 { SUM } else { ATOM }, text: value.to_string() }.into(),
        }
    }

    /// A constant that a proof has made a param is named by its value.
    pub fn name(name: &str) -> Sum {
        name.parse().map_or_else(|_| Written { level: ATOM, text: name.into() }.into(), Sum::number)
    }

    /// The sum of each name times its weight.
    pub fn form<'n>(terms: impl IntoIterator<Item = (&'n str, i128)>) -> Sum {
        terms.into_iter().fold(Sum::default(), |sum, (name, weight)| sum.plus(&Sum::name(name), weight))
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn weight_of(&self, name: &str) -> i128 {
        self.terms.iter().find(|(term, _)| term.text == name).map_or(0, |(_, weight)| *weight)
    }

    /// Whether it reads better with its sign taken out.
    pub fn is_negative(&self) -> bool {
        self.terms.first().map_or(self.constant, |(_, weight)| *weight) < 0
    }

    pub fn plus(&self, other: &Sum, factor: i128) -> Sum {
        let mut sum = Sum { terms: self.terms.clone(), constant: self.constant + other.constant * factor };
        for (term, weight) in &other.terms {
            match sum.terms.iter_mut().find(|(known, _)| known == term) {
                Some((_, known)) => *known += weight * factor,
                None => sum.terms.push((term.clone(), weight * factor)),
            }
        }
        sum.terms.retain(|(_, weight)| *weight != 0);
        sum
    }

    /// The product, if `factor` is a constant and the numbers stay small.
    pub fn times(&self, factor: &Sum) -> Option<Sum> {
        let factor = factor.as_constant()?;
        let fits = |weight: i128| weight.checked_mul(factor).is_some_and(|product| product.unsigned_abs() <= LARGEST);
        (fits(self.constant) && self.terms.iter().all(|(_, weight)| fits(*weight)))
            .then(|| Sum::default().plus(self, factor))
    }

    /// What is added comes before what is taken away.
    pub fn written(&self) -> Written {
        if let ([(only, 1)], 0) = (&self.terms[..], self.constant) {
            return only.clone();
        }
        let scaled = |(term, weight): &(Written, i128)| match weight.abs() {
            // A minus in front binds tighter than a division, which rounds down.
            1 => {
                (*weight < 0, term.clone().at_least(PRODUCT + u8::from(*weight < 0 && term.text.contains(['/', '%']))))
            }
            size => (*weight < 0, format!("{size}*{}", term.clone().at_least(PRODUCT + 1))),
        };
        let constant =
            (self.constant != 0 || self.terms.is_empty()).then(|| (self.constant < 0, self.constant.abs().to_string()));
        let mut parts: Vec<(bool, String)> = self.terms.iter().map(scaled).chain(constant).collect();
        parts.sort_by_key(|(is_negative, _)| *is_negative);
        let level = match &parts[..] {
            [(false, _)] if self.terms.is_empty() => ATOM,
            [(false, _)] => PRODUCT,
            _ => SUM,
        };
        let mut text = String::new();
        for (is_negative, part) in parts {
            text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(is_negative)];
            text += &part;
        }
        Written { level, text }
    }

    /// `self <sign> 0`, with what is taken away moved to the other side.
    pub fn compared(&self, sign: &str, mirrored: &str) -> String {
        let added = Sum { terms: self.terms.iter().filter(|(_, weight)| *weight > 0).cloned().collect(), constant: 0 };
        let rest = Sum::default().plus(&self.plus(&added, -1), -1);
        match added.terms.is_empty() {
            true => format!("{} {mirrored} {}", Sum { constant: 0, ..rest }, self.constant),
            false => format!("{added} {sign} {rest}"),
        }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written().text)
    }
}

/// Lists of `count` weights up to `largest` in size, not all zero, from the simplest. None if there would be too many.
pub fn small_weights(count: usize, largest: i128) -> Vec<Vec<i128>> {
    let mut all = Vec::from_iter((count <= 4).then(Vec::new));
    for _ in 0..count {
        let extended =
            |start: &Vec<i128>| Vec::from_iter((-largest..=largest).rev().map(|it| [start, &[it][..]].concat()));
        all = all.iter().flat_map(extended).collect();
    }
    all.retain(|weights| weights.iter().any(|&weight| weight != 0));
    all.sort_by_key(|weights| weights.iter().map(|weight| weight.abs()).sum::<i128>());
    all
}
