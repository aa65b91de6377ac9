//! Checked expressions: names are resolved, `let`s are written out and every node has a type.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Integer,
    Boolean,
    Character,
    Player,
    /// A list of integers.
    List,
    /// A list of characters.
    Text,
    /// A list of booleans, as `any` and `all` take.
    Booleans,
}

impl Type {
    /// The type of the items, for the types that are lists.
    pub fn item(self) -> Option<Type> {
        match self {
            Type::List => Some(Type::Integer),
            Type::Text => Some(Type::Character),
            Type::Booleans => Some(Type::Boolean),
            _ => None,
        }
    }

    /// The type of a list of such items, if there is one.
    pub fn list_of(self) -> Option<Type> {
        [Type::List, Type::Text, Type::Booleans].into_iter().find(|list| list.item() == Some(self))
    }

    pub fn is_list(self) -> bool {
        self.item().is_some()
    }
}

/// The value of the player `Draw`; the two real players are 0 and 1.
pub const DRAW: i128 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// An integer, a boolean (0 or 1), a character's code or a player's number.
    Constant(i128),
    Param(usize),
    State(usize),
    /// `x'`: a state variable after the move.
    Next(usize),
    /// The slot of a `for` or `let` clause.
    Local(usize),
    /// A number of the input that is neither a param nor state.
    Count(usize),
    ToMove,
    Opponent,
    Result(Quantity),
    After(Box<Expr>),
    Case,
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// Both sides have one type; lists are only tested for equality. `iff` is equality of booleans.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    /// `a implies b` is `not a or b`.
    Or(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// An item, then the list that may hold it.
    In(Box<Expr>, Box<Expr>),
    /// Both ends are included.
    Range(Box<Expr>, Box<Expr>),
    Items(Vec<Expr>),
    Join(Box<Expr>, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// A list, its first index, and the index after its last; without one, the list's end.
    Slice(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Comprehension(Vec<Clause>, Box<Expr>),
    /// `min`, `max`, `gcd` and `xor` take either one list or several integers.
    Call(Builtin, Vec<Expr>),
    /// The text that prints these values one after another.
    Format(Vec<Expr>),
}

/// Something that solving a position tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Winner,
    FirstScore,
    SecondScore,
    Margin,
    Grundy,
}

impl Quantity {
    pub const ALL: [Quantity; 5] =
        [Quantity::Winner, Quantity::FirstScore, Quantity::SecondScore, Quantity::Margin, Quantity::Grundy];

    pub fn name(self) -> &'static str {
        match self {
            Quantity::Winner => "winner",
            Quantity::FirstScore => "first_score",
            Quantity::SecondScore => "second_score",
            Quantity::Margin => "margin",
            Quantity::Grundy => "grundy",
        }
    }

    pub fn named(name: &str) -> Option<Quantity> {
        Self::ALL.into_iter().find(|quantity| quantity.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::LessOrEqual => left <= right,
            Comparison::Greater => left > right,
            Comparison::GreaterOrEqual => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Builtin {
    Abs,
    Min,
    Max,
    Gcd,
    Isqrt,
    Popcount,
    BitLength,
    IsPrime,
    Len,
    Sum,
    Xor,
    Any,
    All,
    Sorted,
    Reversed,
    Divisors,
    Digits,
    Targets,
}

impl Builtin {
    pub const NAMES: [(&'static str, Builtin); 18] = [
        ("abs", Builtin::Abs),
        ("min", Builtin::Min),
        ("max", Builtin::Max),
        ("gcd", Builtin::Gcd),
        ("isqrt", Builtin::Isqrt),
        ("popcount", Builtin::Popcount),
        ("bit_length", Builtin::BitLength),
        ("is_prime", Builtin::IsPrime),
        ("len", Builtin::Len),
        ("sum", Builtin::Sum),
        ("xor", Builtin::Xor),
        ("any", Builtin::Any),
        ("all", Builtin::All),
        ("sorted", Builtin::Sorted),
        ("reversed", Builtin::Reversed),
        ("divisors", Builtin::Divisors),
        ("digits", Builtin::Digits),
        ("targets", Builtin::Targets),
    ];

    pub fn named(name: &str) -> Option<Builtin> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// One clause of a move or a comprehension. Slots are unique within a statement.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    For { slot: usize, name: String, list: Expr },
    Let { slot: usize, name: String, value: Expr },
    If(Expr),
}

impl Clause {
    pub fn slot(&self) -> Option<usize> {
        match self {
            Clause::For { slot, .. } | Clause::Let { slot, .. } => Some(*slot),
            Clause::If(_) => None,
        }
    }

    pub fn expr(&self) -> &Expr {
        match self {
            Clause::For { list: expr, .. } | Clause::Let { value: expr, .. } | Clause::If(expr) => expr,
        }
    }
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Expr { kind, ty, span }
    }

    pub fn integer(value: i128, span: Span) -> Self {
        Expr::new(ExprKind::Constant(value), Type::Integer, span)
    }

    pub fn arithmetic(operator: Arithmetic, left: Expr, right: Expr) -> Self {
        let span = left.span.to(right.span);
        Expr::new(ExprKind::Arithmetic(operator, Box::new(left), Box::new(right)), Type::Integer, span)
    }

    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Constant(_) | Param(_) | State(_) | Next(_) | Local(_) | Count(_) | ToMove | Opponent | Result(_)
            | Case => vec![],
            After(a) | Negate(a) | Not(a) => vec![a],
            Arithmetic(_, a, b)
            | Compare(_, a, b)
            | And(a, b)
            | Or(a, b)
            | In(a, b)
            | Range(a, b)
            | Join(a, b)
            | Index(a, b)
            | Slice(a, b, None) => vec![a, b],
            If(a, b, c) | Slice(a, b, Some(c)) => vec![a, b, c],
            Items(parts) | Call(_, parts) | Format(parts) => parts.iter().collect(),
            Comprehension(clauses, item) => clauses.iter().map(Clause::expr).chain([&**item]).collect(),
        }
    }

    /// The first node, from the top and the left, that passes the test.
    pub fn find(&self, test: &impl Fn(&ExprKind) -> bool) -> Option<&Expr> {
        if test(&self.kind) { Some(self) } else { self.children().into_iter().find_map(|child| child.find(test)) }
    }

    pub fn contains(&self, test: impl Fn(&ExprKind) -> bool) -> bool {
        self.find(&test).is_some()
    }
}
