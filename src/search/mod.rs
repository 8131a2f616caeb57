//! Counts what many soups leave behind, in tables that can be stored and added up.

mod board;
mod course;
mod landmarks;
mod reading;
mod small_soups;
mod soups;
mod table;
mod upgrade;
mod writing;

#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::board::count_board;
pub(crate) use self::soups::Search;
#[cfg(any(feature = "gui", target_family = "wasm"))]
pub(crate) use self::table::KindCount;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::table::Table;
