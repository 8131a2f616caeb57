//! What is in a pattern: objects, their apgcodes, and how many there are of each.

pub(crate) mod counting;
pub(crate) mod explaining;
pub(crate) mod foresight;
pub(crate) mod landmarks;
pub(crate) mod objects;
pub(crate) mod ripples;
pub(crate) mod settling;
pub(crate) mod settling_watch;
pub(crate) mod tracing;

#[cfg(test)]
mod tests;

pub(crate) use self::objects::names::name_of;
