//! What the readers of tables and of trees share.

/// With its number, and without its comment.
pub(super) type Line<'a> = (usize, &'a str);
/// Of a line, or else of the whole.
pub(super) type Parsed<T> = Result<T, (Option<usize>, String)>;

pub(super) fn parse_states(text: &str) -> Result<u16, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|states| (2..=256).contains(states))
        .ok_or("there can be from 2 to 256 states".into())
}
