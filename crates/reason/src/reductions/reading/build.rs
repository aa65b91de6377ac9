//! Short ways to make expressions, and to take them apart.

use whowins_language::rules::{
    Arithmetic, Assignment, Builtin, Clause, Comparison, Expr, ExprKind, Move, Piece, Rules, Slot, Type, Variable,
};
use whowins_language::text::Span;

pub fn number(value: i128) -> Expr {
    Expr::integer(value, Span::default())
}

pub fn truth(holds: bool) -> Expr {
    Expr::boolean(ExprKind::Constant(holds.into()), Span::default())
}

pub fn local(slot: usize, ty: Type) -> Expr {
    Expr::new(ExprKind::Local(slot), ty, Span::default())
}

/// An integer that nothing is known of. No clause has such a slot, so it is for proofs alone.
pub fn unknown(which: usize) -> Expr {
    local(usize::MAX - which, Type::Integer)
}

pub fn state(rules: &Rules, at: usize) -> Expr {
    rules.reading(Slot::State(at), rules.state[at].span)
}

pub fn plus(left: &Expr, right: &Expr) -> Expr {
    match (&left.kind, &right.kind) {
        (_, ExprKind::Constant(0)) => left.clone(),
        (ExprKind::Constant(0), _) => right.clone(),
        _ => Expr::arithmetic(Arithmetic::Add, left.clone(), right.clone()),
    }
}

pub fn offset(expr: &Expr, by: i128) -> Expr {
    plus(expr, &number(by))
}

/// Never takes away a constant, which could be mistaken for [`Expr::renumbered`].
pub fn minus(left: &Expr, right: &Expr) -> Expr {
    match right.kind {
        ExprKind::Constant(by @ 0..) => offset(left, -by),
        _ => Expr::arithmetic(Arithmetic::Subtract, left.clone(), right.clone()),
    }
}

pub fn times(expr: &Expr, factor: &Expr) -> Expr {
    match factor.kind {
        ExprKind::Constant(0) => number(0),
        ExprKind::Constant(1) => expr.clone(),
        _ => Expr::arithmetic(Arithmetic::Multiply, factor.clone(), expr.clone()),
    }
}

pub fn remainder(expr: &Expr, modulus: i128) -> Expr {
    Expr::arithmetic(Arithmetic::Remainder, expr.clone(), number(modulus))
}

pub fn equal(left: &Expr, right: &Expr) -> Expr {
    Expr::compare(Comparison::Equal, left.clone(), right.clone())
}

pub fn at_most(left: &Expr, right: &Expr) -> Expr {
    Expr::compare(Comparison::LessOrEqual, left.clone(), right.clone())
}

pub fn below(left: &Expr, right: &Expr) -> Expr {
    Expr::compare(Comparison::Less, left.clone(), right.clone())
}

pub fn all_of(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let and = |left: Expr, right: Expr| Expr { kind: ExprKind::And(left.into(), right.into()), ..truth(true) };
    parts.into_iter().filter(|it| it.kind != ExprKind::Constant(1)).reduce(and).unwrap_or(truth(true))
}

pub fn choice(test: Expr, then: Expr, otherwise: Expr) -> Expr {
    let (ty, span) = (then.ty, test.span);
    Expr::new(ExprKind::If(test.into(), then.into(), otherwise.into()), ty, span)
}

pub fn length(list: &Expr) -> Expr {
    Expr::length(list.clone())
}

pub fn item(list: &Expr, index: &Expr) -> Expr {
    let ty = list.ty.item().unwrap_or(Type::Integer);
    Expr::new(ExprKind::Index(list.clone().into(), index.clone().into()), ty, list.span)
}

/// The same, so that it is printed as the rules number the list.
pub fn item_as_numbered(list: &Expr, index: &Expr, is_from_one: bool) -> Expr {
    item(list, &if is_from_one { Expr::renumbered(offset(index, 1)) } else { index.clone() })
}

pub fn range(first: &Expr, last: &Expr) -> Expr {
    Expr::new(ExprKind::Range(first.clone().into(), last.clone().into()), Type::List, first.span)
}

pub fn has_index(list: &Expr, index: &Expr) -> Expr {
    all_of([at_most(&number(0), index), below(index, &length(list))])
}

pub fn each(clauses: &[Clause], item: Expr) -> Expr {
    let (ty, span) = (item.ty.list_of().unwrap_or(Type::List), item.span);
    let kind = if clauses.is_empty() {
        ExprKind::Items(vec![item])
    } else {
        ExprKind::Comprehension(clauses.into(), item.into())
    };
    Expr::new(kind, ty, span)
}

pub fn sum_of(clauses: &[Clause], item: Expr) -> Expr {
    Expr::call(Builtin::Sum, vec![each(clauses, item)], Type::Integer, Span::default())
}

pub fn for_all(clauses: &[Clause], test: Expr) -> Expr {
    match clauses {
        [] => test,
        _ => Expr::call(Builtin::All, vec![each(clauses, test)], Type::Boolean, Span::default()),
    }
}

pub fn through(slot: usize, name: &str, list: Expr) -> Clause {
    Clause::For { slot, name: name.into(), list }
}

pub fn integer_variable(name: String, low: Option<i128>, span: Span) -> Variable {
    let (low, high, alphabet) = (low.map(number), None, None);
    Variable { name, ty: Type::Integer, numbering: [false; 2], low, high, alphabet, span }
}

pub fn write(variable: usize, value: Expr) -> Assignment {
    Assignment { variable, index: None, inner_index: None, span: value.span, value }
}

pub fn piece(writes: Vec<Assignment>) -> Piece {
    Piece { clauses: Vec::new(), writes }
}

/// The rules with other state and moves, and without all that speaks of the old state.
pub fn with_play(rules: &Rules, state: Vec<Variable>, moves: Vec<Move>) -> Rules {
    let mut own = rules.clone();
    (own.state, own.moves) = (state, moves);
    (own.starts, own.example, own.inputs, own.outputs, own.claims, own.graph) = Default::default();
    own.givens = rules.givens_of_a_start().filter(|given| !reads_state(given)).cloned().collect();
    own
}

/// Replaces, from the top, each part for which `change` has something.
pub fn replaced(expr: &Expr, change: &mut impl FnMut(&Expr) -> Option<Expr>) -> Expr {
    fn replace(expr: &mut Expr, change: &mut impl FnMut(&Expr) -> Option<Expr>) {
        match change(expr) {
            Some(new) => *expr = new,
            None => expr.children_mut().into_iter().for_each(|child| replace(child, change)),
        }
    }
    let mut copy = expr.clone();
    replace(&mut copy, change);
    copy
}

pub fn with(expr: &Expr, leaf: &ExprKind, value: &Expr) -> Expr {
    replaced(expr, &mut |node| (node.kind == *leaf).then(|| value.clone()))
}

pub fn with_local(expr: &Expr, slot: usize, value: &Expr) -> Expr {
    with(expr, &ExprKind::Local(slot), value)
}

/// The largest parts that pass the test.
pub fn parts_where<'e>(expr: &'e Expr, test: &impl Fn(&Expr) -> bool) -> Vec<&'e Expr> {
    if test(expr) { vec![expr] } else { expr.children().into_iter().flat_map(|it| parts_where(it, test)).collect() }
}

pub fn reads_local(expr: &Expr, slot: usize) -> bool {
    expr.contains(|kind| *kind == ExprKind::Local(slot))
}

pub fn reads_state(expr: &Expr) -> bool {
    expr.contains(|kind| matches!(kind, ExprKind::State(_) | ExprKind::Next(_)))
}

pub fn is_variable(expr: &Expr, at: usize) -> bool {
    expr.kind == ExprKind::State(at) || expr.kind == ExprKind::Next(at)
}

/// Whether it reads more of a list of the state than its length.
pub fn reads_items(expr: &Expr, list: usize) -> bool {
    match &expr.kind {
        ExprKind::Call(Builtin::Len, lists) if lists[0].kind == ExprKind::State(list) => false,
        _ => is_variable(expr, list) || expr.children().into_iter().any(|it| reads_items(it, list)),
    }
}

/// Whether it reads a name that a clause outside it binds.
pub fn has_free_local(expr: &Expr) -> bool {
    let binds = |slot: usize| {
        expr.contains(|kind| match kind {
            ExprKind::Comprehension(clauses, _) | ExprKind::Fold(clauses, _) => {
                clauses.iter().any(|it| it.slot() == Some(slot))
            }
            _ => false,
        })
    };
    expr.contains(|kind| matches!(kind, ExprKind::Local(slot) if !binds(*slot)))
}

/// Whether it reads params alone, and the lengths of the state's lists.
pub fn is_steady(expr: &Expr) -> bool {
    let is_length =
        |it: &Expr| matches!(&it.kind, ExprKind::Call(Builtin::Len, of) if matches!(of[0].kind, ExprKind::State(_)));
    let rest = replaced(expr, &mut |it| is_length(it).then(|| number(0)));
    !reads_state(&rest) && !has_free_local(&rest) && !reads_the_turn(&rest)
}

pub fn reads_the_turn(expr: &Expr) -> bool {
    expr.contains(|kind| matches!(kind, ExprKind::ToMove | ExprKind::Opponent))
}

pub fn guards(clauses: &[Clause]) -> impl Iterator<Item = &Expr> {
    clauses.iter().filter_map(|it| if let Clause::If(test) = it { Some(test) } else { None })
}

/// The slot and the list of each `for`.
pub fn loops(clauses: &[Clause]) -> Vec<(usize, &Expr)> {
    clauses
        .iter()
        .filter_map(|it| if let Clause::For { slot, list, .. } = it { Some((*slot, list)) } else { None })
        .collect()
}

pub fn as_range(list: &Expr) -> Option<[&Expr; 2]> {
    if let ExprKind::Range(first, last) = &list.kind { Some([first, last]) } else { None }
}

/// The lists that `+` joins.
pub fn joined_lists(list: &Expr) -> Vec<&Expr> {
    match &list.kind {
        ExprKind::Join(left, right) => [joined_lists(left), joined_lists(right)].concat(),
        _ => vec![list],
    }
}

/// The list, its first index and the index after its last.
pub fn as_slice(expr: &Expr) -> Option<(&Expr, Expr, Expr)> {
    let ExprKind::Slice(list, from, to) = &expr.kind else { return None };
    Some((list, (**from).clone(), to.as_deref().cloned().unwrap_or_else(|| length(list))))
}

pub fn changed(rule: &Move, mut change: impl FnMut(&Expr) -> Expr) -> Move {
    let mut rule = Move { label: None, ..rule.clone() };
    rule.exprs_mut().for_each(|expr| *expr = change(expr));
    rule
}
