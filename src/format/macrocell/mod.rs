//! Golly's macrocell format: a quadtree, children first.

mod nodes;
pub(super) mod reader;
pub(super) mod writer;
