//! A [place](crate::history::Place) as it is stored and shared: in options, in a link or in a file.

pub(crate) mod link;
pub(crate) mod options;
pub(crate) mod recipe_file;
