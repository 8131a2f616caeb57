//! Where an object is at other generations, when it formed, and from what.

pub(crate) mod origin;
pub(crate) mod predecessor;
pub(crate) mod track;
