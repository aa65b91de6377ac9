//! The games that come with the program.

macro_rules! bundle {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../games/", $name, ".game")))),*]
    };
}

/// Each game's name and rules.
pub const BUNDLED: &[(&str, &str)] =
    bundle!["fraction", "cards", "nim", "bash", "wythoff", "squares", "kayles", "stones"];
