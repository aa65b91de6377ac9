#[derive(Clone, Debug)]
pub struct Shorthand;
