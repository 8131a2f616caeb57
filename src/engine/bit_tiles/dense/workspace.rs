//! The memory in which one thread steps its strips.

use crate::engine::bit_tiles::chunk::ChunkId;
use crate::engine::kernel::dense::{DenseRing, SLOTS};
use crate::engine::kernel::layout::{EMPTY, Plane};

/// What a share of the strips needs beside the grid. It is kept from batch to batch, since fresh memory is slow.
pub(in crate::engine::bit_tiles) struct Workspace {
    pub(super) margins: Vec<Plane>,
    /// The even generations of the batch, the odd ones, and the last, which is compared with that two before it.
    pub(super) rings: [DenseRing; 3],
    /// By parity: where the slots go that are not written to the grid.
    pub(super) spare: [[Plane; SLOTS]; 2],
    /// The results that must wait until the tiles around the core have been stepped: both planes of each block of the
    /// rim, with the index of the even one, and the tiles to wake.
    pub(super) rim: Vec<(usize, [Plane; 2])>,
    pub(super) woken: Vec<(ChunkId, u64)>,
}

impl Workspace {
    pub(super) fn new() -> Box<Self> {
        let (rings, spare) = ([DenseRing::EMPTY; 3], [[EMPTY; SLOTS]; 2]);
        Box::new(Self { margins: Vec::new(), rings, spare, rim: Vec::new(), woken: Vec::new() })
    }
}
