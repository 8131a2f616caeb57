//! How one axis of a board divides into chunks and tiles. Both count from the grid's origin.

pub(super) const CHUNK_SHIFT: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// In cells; 0 is infinite.
    side: i64,
    wraps: bool,
    /// Of a tile's size along this axis.
    tile_shift: u32,
}

impl Axis {
    pub fn new(side: u32, wraps: bool, tile_size: usize) -> Self {
        Self { side: side.into(), wraps: wraps && side != 0, tile_shift: tile_size.ilog2() }
    }

    pub fn is_infinite(self) -> bool {
        self.side == 0
    }

    /// In cells, unless it is infinite.
    pub fn side(self) -> Option<i64> {
        (self.side != 0).then_some(self.side)
    }

    pub fn wraps(self) -> bool {
        self.wraps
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

    fn tiles_per_chunk(self) -> usize {
        1 << (CHUNK_SHIFT - self.tile_shift)
    }

    /// How many of a chunk's tiles lie on the board.
    pub fn tiles_in(self, chunk: i64) -> usize {
        let is_last = self.side != 0 && chunk == self.last_chunk();
        if is_last { (((self.side - 1) % 256) >> self.tile_shift) as usize + 1 } else { self.tiles_per_chunk() }
    }

    /// How many tiles the chunk before `chunk` has.
    pub fn tiles_before(self, chunk: i64) -> usize {
        self.neighbour(chunk, -1).map_or(self.tiles_per_chunk(), |before| self.tiles_in(before))
    }

    /// For each of the `N` tiles of a chunk, its size in cells and that of the tile before it.
    pub fn sizes<const N: usize>(self, chunk: i64) -> [[u8; 2]; N] {
        let (whole, last_tile) = (1 << self.tile_shift, (self.side - 1) >> self.tile_shift);
        let size = |tile: i64| if self.side != 0 && tile == last_tile { (self.side - 1) % whole + 1 } else { whole };
        std::array::from_fn(|tile| {
            let tile = chunk * N as i64 + tile as i64;
            [size(tile), if self.wraps && tile == 0 { size(last_tile) } else { whole }].map(|size| size as u8)
        })
    }

    /// Whether a change in `chunk` could cross a whole, narrow chunk within one batch.
    pub fn is_near_seam(self, chunk: i64) -> bool {
        self.wraps && self.side % 256 != 0 && (chunk == 0 || chunk + 1 >= self.last_chunk())
    }
}
