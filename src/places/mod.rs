//! A [place](crate::history::Place) as it is stored and shared: as options, a link or a file, and in a picture.

pub(crate) mod file;
pub(crate) mod link;
pub(crate) mod options;
pub(crate) mod recipe_file;
