//! How one axis of a board divides into chunks and tiles. Both count from the grid's origin.

pub(super) const CHUNK_SHIFT: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// In cells; 0 is infinite.
    side: i64,
    wraps: bool,
}

impl Axis {
    pub fn new(side: u32, wraps: bool) -> Self {
        Self { side: side.into(), wraps: wraps && side != 0 }
    }

    pub fn is_infinite(self) -> bool {
        self.side == 0
    }

    fn last_chunk(self) -> i64 {
        (self.side - 1) >> CHUNK_SHIFT
    }

    /// The chunk `step` (-1, 0 or 1) from `chunk`, unless that is over a dead edge.
    pub fn neighbour(self, chunk: i64, step: i64) -> Option<i64> {
        match chunk + step {
            next if self.side == 0 || (0..=self.last_chunk()).contains(&next) => Some(next),
            next => self.wraps.then(|| next.rem_euclid(self.last_chunk() + 1)),
        }
    }

    /// How many of a chunk's four tiles lie on the board.
    pub fn tiles_in(self, chunk: i64) -> usize {
        if self.side != 0 && chunk == self.last_chunk() { ((self.side - 1) % 256 / 64 + 1) as usize } else { 4 }
    }

    /// How many tiles the chunk before `chunk` has.
    pub fn tiles_before(self, chunk: i64) -> usize {
        self.neighbour(chunk, -1).map_or(4, |before| self.tiles_in(before))
    }

    /// For each tile of a chunk, its size in cells and that of the tile before it.
    pub fn sizes(self, chunk: i64) -> [[u8; 2]; 4] {
        let last_tile = (self.side - 1) >> 6;
        let size = |tile: i64| if self.side != 0 && tile == last_tile { ((self.side - 1) % 64 + 1) as u8 } else { 64 };
        [0, 1, 2, 3]
            .map(|tile| chunk * 4 + tile)
            .map(|tile| [size(tile), if self.wraps && tile == 0 { size(last_tile) } else { 64 }])
    }

    /// Whether a change in `chunk` could cross a whole, narrow chunk within one batch.
    pub fn is_near_seam(self, chunk: i64) -> bool {
        self.wraps && self.side % 256 != 0 && (chunk == 0 || chunk + 1 >= self.last_chunk())
    }
}
