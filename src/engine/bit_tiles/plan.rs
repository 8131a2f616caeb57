//! Which chunks take part in the next generations.

use std::ops::Range;

/// The generations that a plan covers. Must stay below the side of a block.
pub(crate) const LONGEST_BATCH: u32 = 60;
/// More chunks than this are fetched from memory, not from the shared cache.
pub(super) const CACHED_CHUNKS: usize = 1024;

/// What is known of the watched chunks. An edit voids it.
#[derive(Default)]
pub(super) struct Plan {
    /// No chunk but the watched ones can change within this many generations.
    pub generations_left: u32,
    /// About how many tiles are awake.
    pub awake: u64,
    /// About how many blocks have an awake tile.
    pub awake_blocks: u64,
    /// Found when a batch first needs them.
    pub islands: Option<Islands>,
}

/// The watched chunks, as groups that do not touch each other.
pub(super) struct Islands {
    /// Each small island, as a range of the watched chunks.
    pub small: Vec<Range<usize>>,
    /// All large islands together, in the order of stepping.
    pub large: Range<usize>,
}
