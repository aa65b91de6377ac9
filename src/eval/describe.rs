//! Positions in words, as the command line takes them.

use super::{Position, Value};
use crate::rules::{Rules, Type, Variable};
use crate::text::Message;

/// Longer lists are shown by their two ends.
const MOST_ITEMS_SHOWN: usize = 24;

pub fn describe_value(variable: &Variable, value: &Value) -> String {
    let list = match value {
        Value::Integer(value) => return value.to_string(),
        Value::List(list) => list,
    };
    let (separator, most) =
        if variable.ty == Type::Text { ("", 4 * MOST_ITEMS_SHOWN) } else { (",", MOST_ITEMS_SHOWN) };
    let show = |from, to| match variable.ty {
        Type::Text => list.slice(from, to).to_text(),
        _ => list.slice(from, to).iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","),
    };
    if list.len() <= most {
        show(0, list.len())
    } else {
        [show(0, most / 4), "…".into(), show(list.len() - most / 4, list.len())].join(separator)
    }
}

/// `p=10 q=14`.
pub fn describe_values(variables: &[Variable], values: &[Value]) -> String {
    let named = variables.iter().zip(values).map(|(it, value)| format!("{}={}", it.name, describe_value(it, value)));
    named.collect::<Vec<_>>().join(" ")
}

/// `n=3 + n=4`.
pub fn describe_boards(rules: &Rules, boards: &[Vec<Value>]) -> String {
    let shown = boards.iter().take(MOST_ITEMS_SHOWN).map(|board| describe_values(&rules.state, board));
    shown.chain((boards.len() > MOST_ITEMS_SHOWN).then(|| "…".into())).collect::<Vec<_>>().join(" + ")
}

/// The params, then the boards.
pub fn describe(rules: &Rules, params: &[Value], boards: &[Vec<Value>]) -> String {
    format!("{} {}", describe_values(&rules.params, params), describe_boards(rules, boards)).trim().to_string()
}

/// A note that says where in play something happened.
pub fn at_position(rules: &Rules, params: &[Value], position: &Position) -> Message {
    let place = describe(rules, params, &position.boards);
    msg!("at-position", position = place, player = rules.player_name(position.to_move))
}
