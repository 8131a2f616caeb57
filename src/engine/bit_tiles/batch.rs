//! Steps the chunks of one batch of generations, with no barrier inside it.
//!
//! A small island runs a whole batch in one core's cache. In a large one, each chunk is pulled to
//! the end of the batch in turn, pulling its neighbours only as far as it needs them. That makes a
//! slanted wavefront, which fetches a chunk from memory once for several generations.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::PLANES_PER_CHUNK;
use super::chunk::{Chunk, ChunkId, EAST, Populations, Signals, blocks_of};
use crate::engine::kernel::layout::{Awake, ODD_PLANE};
use crate::engine::kernel::{Kernel, SharedPlanes, Stepper, fetch};

pub(super) struct Batch<'a> {
    pub kernel: Kernel,
    pub stepper: &'a Stepper,
    pub planes: SharedPlanes<'a>,
    pub chunks: &'a [Chunk],
    pub signals: &'a [Signals],
    /// Given if the last generation is to be counted as it is made, while its tiles are cached.
    pub populations: Option<&'a [Populations]>,
    pub parity: usize,
    pub generations: u32,
    /// The generations of one sweep of the wavefront.
    pub depth: u32,
}

impl Batch<'_> {
    /// # Safety
    /// `planes` holds the tiles of `chunks`. No other call on this batch is given a chunk of
    /// `island`, or a neighbour of one.
    pub unsafe fn run_island(&self, island: &[ChunkId]) {
        for generation in 0..self.generations {
            // SAFETY: nobody else steps these chunks or their neighbours.
            island.iter().for_each(|&id| unsafe { self.step(id, generation, None) });
        }
    }

    /// Cuts `chunks` into at most `count` runs with about the same number of awake tiles.
    pub fn share_out<'c>(&self, chunks: &'c [ChunkId], count: usize) -> Vec<&'c [ChunkId]> {
        let weight =
            |&id: &ChunkId| 1 + self.signals[id as usize].wake[self.parity].load(Relaxed).count_ones() as usize;
        let (total, mut so_far, mut cuts) = (chunks.iter().map(weight).sum::<usize>(), 0, 1);
        let is_last_of_share = |id: &ChunkId| {
            so_far += weight(id);
            let is_last = so_far * count >= total * cuts;
            cuts += usize::from(is_last);
            is_last
        };
        let ends: Vec<usize> =
            chunks.iter().map(is_last_of_share).zip(1..).filter_map(|(is_last, end)| is_last.then_some(end)).collect();
        [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| &chunks[start..end]).collect()
    }

    /// Sweeps over `share` again and again, each time `depth` generations further.
    ///
    /// # Safety
    /// `planes` holds the tiles of `chunks`. No other call on this batch is given one of `share`,
    /// and a neighbour of one is given only to this function.
    pub unsafe fn run_wavefronts(&self, share: &[ChunkId]) {
        if self.generations == 1 {
            // SAFETY: the same contract.
            return unsafe { self.run_generation(share, 0) };
        }
        for sweep in 1..=self.generations.div_ceil(self.depth) {
            // SAFETY: the same contract.
            share.iter().for_each(|&id| unsafe { self.pull(id, self.generations.min(sweep * self.depth)) });
        }
    }

    /// No chunk has to wait for another. A busy one is held back until the next is known.
    ///
    /// # Safety
    /// `planes` holds the tiles of `chunks`. They and their neighbours are all at `generation`, or are
    /// being stepped from it, and nobody else steps one of `chunks`.
    pub unsafe fn run_generation(&self, chunks: &[ChunkId], generation: u32) {
        // SAFETY: each chunk is this thread's alone, and all neighbours read the same generation.
        let step = |id: ChunkId, next: Option<Awake<'_>>| unsafe { self.step(id, generation, next) };
        let mut held = None;
        for (place, &id) in chunks.iter().enumerate() {
            self.fetch_bookkeeping(&chunks[place..]);
            let awake = self.awake(id, generation);
            if awake.tiles == 0 {
                step(id, None);
            } else if let Some(previous) = held.replace(id) {
                step(previous, Some(awake));
            }
        }
        held.into_iter().for_each(|last| step(last, None));
    }

    /// In two stages, since a chunk must have arrived before its neighbours are known.
    #[inline(always)]
    fn fetch_bookkeeping(&self, coming: &[ChunkId]) {
        if let (Some(&soon), Some(&later)) = (coming.get(4), coming.get(8)) {
            fetch(&self.chunks[later as usize]);
            self.chunks[soon as usize].links[EAST..]
                .iter()
                .for_each(|&neighbour| fetch(&self.signals[neighbour as usize]));
            self.populations.into_iter().for_each(|populations| fetch(&populations[soon as usize]));
        }
    }

    /// Returns once the chunk has done `generations` of this batch, on this thread or another.
    ///
    /// # Safety
    /// Every chunk that is linked to this one, however far, is stepped only through this function.
    unsafe fn pull(&self, id: ChunkId, generations: u32) {
        let (progress, links) = (&self.signals[id as usize].progress, &self.chunks[id as usize].links);
        let mut waited = 0;
        loop {
            let seen = progress.load(Acquire);
            let done = seen / 2;
            if done >= generations {
                return;
            }
            if seen % 2 == 1 {
                // The other thread needs a microsecond, unless it has lost its core.
                waited += 1;
                if waited < 200 {
                    std::hint::spin_loop()
                } else {
                    std::thread::yield_now()
                }
                continue;
            }
            for &neighbour in links {
                if self.signals[neighbour as usize].progress.load(Acquire) / 2 < done {
                    // SAFETY: the same contract.
                    unsafe { self.pull(neighbour, done) };
                }
            }
            if progress.compare_exchange(seen, seen + 1, Acquire, Relaxed).is_ok() {
                // The front of a sweep moves east, and only the front meets chunks that are not cached.
                let is_at_front = done.is_multiple_of(self.depth);
                // SAFETY: the chunk is claimed, and its neighbours have reached this generation. None
                // starts on the next before this chunk has.
                unsafe { self.step(id, done, is_at_front.then(|| self.awake(links[EAST], done))) };
                progress.store(seen + 2, Release);
            }
        }
    }

    fn parity_at(&self, generation: u32) -> usize {
        (self.parity + generation as usize) % 2
    }

    #[inline(always)]
    fn awake(&self, id: ChunkId, generation: u32) -> Awake<'_> {
        let chunk = &self.chunks[id as usize];
        Awake { map: &chunk.map, tiles: chunk.awake(self.signals, self.parity_at(generation)) }
    }

    /// # Safety
    /// No other thread steps this chunk meanwhile, or steps a neighbour from another generation.
    #[inline(always)]
    unsafe fn step(&self, id: ChunkId, generation: u32, next: Option<Awake<'_>>) {
        let (parity, awake) = (self.parity_at(generation), self.awake(id, generation));
        let signals = &self.signals[id as usize];
        let mut wake = 0;
        if awake.tiles != 0 {
            // SAFETY: a map names only tiles of chunks in the arena. By the contract, the chunk and
            // its neighbours all read planes of `parity`, and write only their own others.
            wake = unsafe { self.stepper.step_chunk(self.planes, awake, next, parity) };
            if parity == 0 {
                wake |= signals.wake[0].load(Relaxed);
            }
            let mut uncounted = signals.uncounted[1 - parity].load(Relaxed) | awake.tiles;
            if let Some(populations) = self.populations.filter(|_| generation + 1 == self.generations) {
                for block in blocks_of(awake.tiles) {
                    // SAFETY: this thread has just written the plane, and the batch will not write it again.
                    let plane =
                        unsafe { self.planes.get(id as usize * PLANES_PER_CHUNK + (1 - parity) * ODD_PLANE + block) };
                    populations[id as usize].set(1 - parity, block, self.kernel.population(plane));
                }
                uncounted &= !awake.tiles;
            }
            signals.uncounted[1 - parity].store(uncounted, Relaxed);
            if generation == 0 {
                wake |= signals.wake_again.load(Relaxed);
                signals.wake_again.store(0, Relaxed);
            }
        }
        signals.wake[1 - parity].store(wake, Relaxed);
    }
}
