//! Counts what many soups leave behind, in tables that can be stored and added up.

mod soups;
mod table;

pub(crate) use self::soups::{Search, count_board};
pub(crate) use self::table::Table;
