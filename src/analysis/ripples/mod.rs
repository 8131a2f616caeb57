//! What one edit does to a board.

pub(crate) mod difference;
pub(crate) mod disturbance;
pub(crate) mod explosive;
pub(crate) mod outcome;

#[cfg(test)]
mod tests;
