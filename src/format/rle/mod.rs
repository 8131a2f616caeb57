//! Run-length encoding, with Golly's extensions.

pub(super) mod reader;
pub(super) mod size_line;
pub(super) mod writer;
