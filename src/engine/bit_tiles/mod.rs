//! The tile engine: a sparse grid of 256x256 chunks, each of sixteen 64x64 blocks, or 32 tiles.
//!
//! A tile keeps an even and an odd generation. If its surroundings are the same as two generations
//! ago, the older plane already holds its answer, so still and period-2 regions are never stepped.
//! Where most tiles are awake, [`dense`] steps them all, which is several times as fast.

#[cfg_attr(target_family = "wasm", path = "heap_arena.rs")]
mod arena;
mod axis;
mod batch;
mod changes;
mod chunk;
mod dense;
mod edit;
mod flight;
pub(super) mod journal;
mod paint;
mod plan;
mod planning;
mod read;
mod run;
mod ship;
mod store;

use hashbrown::HashMap;

use self::arena::{Arena, PLANES_PER_CHUNK};
use self::axis::{Axis, CHUNK_SHIFT};
use self::chunk::{Chunk, ChunkId, Populations, Signals, VOID, step_towards};
pub(crate) use self::plan::LONGEST_BATCH;
use self::plan::Plan;
use super::board::Board;
use super::config::Config;
use super::error::{Result, afford};
use super::geometry::{Point, Rect};
use super::kernel::Stepper;
use super::kernel::layout::{self, ODD_PLANE, Plane, TILE_HEIGHT};
use super::rule::Rule;

const CHUNK_SIDE: i64 = 1 << CHUNK_SHIFT;
/// The planes, the bookkeeping and a slot in the index.
pub(crate) const BYTES_PER_CHUNK: u64 =
    (PLANES_PER_CHUNK * size_of::<Plane>() + size_of::<Chunk>() + size_of::<Signals>() + size_of::<Populations>() + 64)
        as u64;

pub(crate) struct Tiles {
    config: Config,
    stepper: Stepper,
    /// The corner of chunk (0, 0). On a finite axis it is the board's first cell.
    origin: Point,
    axes: [Axis; 2],
    /// Of the current generation.
    parity: usize,
    arena: Arena,
    chunks: Vec<Chunk>,
    signals: Vec<Signals>,
    populations: Vec<Populations>,
    /// Of the generations that will probably be counted.
    counted_parity: Option<usize>,
    index: HashMap<Point, ChunkId>,
    free: Vec<ChunkId>,
    /// The chunks of the last plan, and those edited since. All others sleep.
    watched: Vec<ChunkId>,
    plan: Plan,
    /// Off the grid. Empty except during `advance`.
    ships: Vec<ship::Ship>,
    /// Measured, to size batches that must end by a deadline.
    seconds_per_tile: f64,
    /// The same for a dense batch, once there has been one.
    seconds_per_slot: Option<f64>,
    /// How many times as fast a cell is stepped densely as in its tile.
    dense_gain: f64,
    #[allow(clippy::vec_box, reason = "each is too large for the stack to move about")]
    workspaces: Vec<Box<dense::Workspace>>,
}

impl Tiles {
    /// An empty grid whose blocks line up with `origin` wherever the board leaves the choice.
    pub fn new(config: &Config, rule: &Rule, board: Board, origin: Point, parity: usize) -> Result<Self> {
        let axes = [Axis::new(board.width, board.wraps, 64), Axis::new(board.height, board.wraps, TILE_HEIGHT)];
        let mut arena = Arena::new(config.max_memory)?;
        arena.grow_to(1)?;
        let stepper = Stepper::new(config.kernel, rule);
        Ok(Self {
            config: config.clone(),
            dense_gain: stepper.dense_gain(),
            stepper,
            origin: origin_near(origin, board),
            axes,
            parity,
            arena,
            chunks: vec![Chunk::new(VOID, Point::default(), axes, false)],
            signals: vec![Signals::new()],
            populations: vec![Populations::default()],
            counted_parity: None,
            index: HashMap::new(),
            free: Vec::new(),
            watched: Vec::new(),
            plan: Plan::default(),
            ships: Vec::new(),
            seconds_per_tile: 5e-8,
            seconds_per_slot: None,
            workspaces: Vec::new(),
        })
    }

    /// As [`Self::new`] with the same rule and `board`, but in the memory that it has already.
    pub fn start_again(&mut self, board: Board, origin: Point, parity: usize) {
        self.arena.planes_mut()[PLANES_PER_CHUNK..].fill(layout::EMPTY);
        self.arena.shrink_to(1);
        self.chunks.truncate(1);
        self.signals.truncate(1);
        self.populations.truncate(1);
        self.index.clear();
        self.free.clear();
        self.watched.clear();
        (self.origin, self.parity, self.plan) = (origin_near(origin, board), parity, Plan::default());
    }

    /// What a soup of this size takes, with the chunks around it.
    pub fn bytes_for(width: u64, height: u64) -> u128 {
        let chunks = |side: u64| u128::from(side.div_ceil(CHUNK_SIDE as u64) + 2);
        chunks(width) * chunks(height) * u128::from(BYTES_PER_CHUNK)
    }

    fn chunk_rect(&self, at: Point) -> Rect {
        Rect::at(self.origin.offset(at.x << CHUNK_SHIFT, at.y << CHUNK_SHIFT), CHUNK_SIDE, CHUNK_SIDE)
    }

    fn block_corner(&self, id: ChunkId, block: usize) -> Point {
        self.chunk_rect(self.chunks[id as usize].at).corner().offset(block as i64 % 4 * 64, block as i64 / 4 * 64)
    }

    fn plane_index(&self, id: ChunkId, block: usize) -> usize {
        id as usize * PLANES_PER_CHUNK + self.parity * ODD_PLANE + block
    }

    fn neighbour_of(&self, at: Point, direction: usize) -> Option<Point> {
        let (dx, dy) = step_towards(direction);
        Some(Point::new(self.axes[0].neighbour(at.x, dx)?, self.axes[1].neighbour(at.y, dy)?))
    }

    /// Makes sure that `more` chunks can be added.
    fn reserve(&mut self, more: u128) -> Result<()> {
        let more = more + (self.ships.len() * ship::CHUNKS_PER_SHIP) as u128;
        let budget = self.config.max_memory.min(BYTES_PER_CHUNK * u64::from(ChunkId::MAX));
        afford((self.index.len() as u128 + more) * u128::from(BYTES_PER_CHUNK), budget)?;
        self.arena.grow_to(self.chunks.len() + (more as usize).saturating_sub(self.free.len()))
    }

    fn chunk_or_new(&mut self, at: Point) -> Result<ChunkId> {
        if let Some(&id) = self.index.get(&at) {
            return Ok(id);
        }
        self.reserve(1)?;
        let id = self.free.pop().unwrap_or(self.chunks.len() as ChunkId);
        let chunk = Chunk::new(id, at, self.axes, !Rect::WORLD.covers(self.chunk_rect(at).grown(CHUNK_SIDE)));
        if id as usize == self.chunks.len() {
            self.chunks.push(chunk);
            self.signals.push(Signals::new());
            self.populations.push(Populations::default());
        } else {
            (self.chunks[id as usize], self.signals[id as usize]) = (chunk, Signals::new());
            self.populations[id as usize] = Populations::default();
        }
        self.index.insert(at, id);
        for direction in (0..9).filter(|&direction| direction != 4) {
            if let Some(&neighbour) = self.neighbour_of(at, direction).and_then(|at| self.index.get(&at)) {
                self.chunks[id as usize].link(direction, neighbour);
                self.chunks[neighbour as usize].link(8 - direction, id);
            }
        }
        Ok(id)
    }

    /// Frees a sleeping chunk if both of its generations are empty.
    fn free_if_empty(&mut self, id: ChunkId) {
        if self.arena.planes()[id as usize * PLANES_PER_CHUNK..][..PLANES_PER_CHUNK].iter().all(layout::is_empty) {
            let Chunk { at, links, .. } = self.chunks[id as usize];
            for (direction, neighbour) in links.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != VOID) {
                self.chunks[neighbour as usize].link(8 - direction, VOID);
            }
            self.index.remove(&at);
            self.free.push(id);
        }
    }

    /// The chunks that overlap `rect`.
    fn chunks_in(&self, rect: Rect) -> Vec<ChunkId> {
        let wanted = rect.in_squares(self.origin, CHUNK_SHIFT);
        if wanted.area() < self.index.len() as u128 {
            wanted.points().filter_map(|at| self.index.get(&at).copied()).collect()
        } else {
            let in_use =
                (0..).zip(&self.chunks).filter(|(_, chunk)| chunk.links[4] != VOID && wanted.contains(chunk.at));
            in_use.map(|(id, _)| id).collect()
        }
    }
}

fn origin_near(wanted: Point, board: Board) -> Point {
    let start = |side: u32, edge: i64, wanted: i64| if side == 0 { wanted.rem_euclid(CHUNK_SIDE) } else { edge };
    Point::new(start(board.width, board.rect().left, wanted.x), start(board.height, board.rect().top, wanted.y))
}

/// Sorts chunks into vertical strips, so that those stepped one after another share the cache.
fn strip_order(at: Point) -> (i64, i64, i64) {
    (at.x >> 4, at.y, at.x)
}
