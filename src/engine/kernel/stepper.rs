//! A rule's circuit on a kernel: what the engines call.

use std::ops::Range;

use super::chunk::SharedPlanes;
use super::circuit::Circuit;
use super::dense::DenseRing;
use super::edge::{Gathered, copy_within};
use super::instruction_set::Kernel;
use super::layout::{AROUND, Awake, EMPTY, ODD_PLANE, Plane, Quad, STRIDE, Tile, TileMap};
use super::leaf::Leaf;
use super::strips::Strips;
use super::words::step_rows;
use crate::engine::block::bits;
use crate::engine::rule::Rule;

macro_rules! on_circuit {
    ($stepper:expr, $logic:ident => $call:expr) => {
        match &$stepper.circuit {
            Circuit::Conway($logic) => $call,
            Circuit::Moore($logic) => $call,
            Circuit::Hexagonal($logic) => $call,
            Circuit::VonNeumann($logic) => $call,
            Circuit::NearlyTotalistic($logic) => $call,
            Circuit::Isotropic($logic) => $call,
        }
    };
}

/// `parity` is always that of the generation being read.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    kernel: Kernel,
    circuit: Circuit,
}

/// The plane of `parity`, and the half of it, that an offset in a map stands for.
fn locate(offset: usize, parity: usize) -> (usize, usize) {
    (offset / size_of::<Plane>() + parity * ODD_PLANE, offset / size_of::<Quad>() % 2)
}

#[inline(always)]
fn surroundings<'a>(
    map: &TileMap,
    position: usize,
    parity: usize,
    plane: impl Fn(usize) -> &'a Plane,
) -> [Tile<'a>; 9] {
    let mut tiles = [(&EMPTY, 0); 9];
    for (tile, offset) in tiles.iter_mut().zip(map.around(position)) {
        let (index, half) = locate(offset, parity);
        *tile = (plane(index), half);
    }
    tiles
}

impl Stepper {
    pub fn new(kernel: Kernel, rule: &Rule) -> Self {
        Self { kernel, circuit: Circuit::new(rule) }
    }

    /// Steps the awake tiles of a chunk, and returns those that it wakes, ring included.
    ///
    /// A step to an even generation wakes every tile within two cells of one that differs from two
    /// generations before. Those are all that can change in the next two steps, and the caller
    /// keeps them awake for both: a step to an odd generation wakes others only at a cut.
    ///
    /// # Safety
    /// As for [`super::chunk::step_chunk`].
    #[inline]
    pub unsafe fn step_chunk(
        &self,
        planes: SharedPlanes<'_>,
        awake: Awake<'_>,
        next: Option<Awake<'_>>,
        parity: usize,
    ) -> u64 {
        let (whole, cut) = (Awake { tiles: awake.tiles & !awake.map.cut, ..awake }, awake.tiles & awake.map.cut);
        // SAFETY: the same contract.
        unsafe {
            let wake = on_circuit!(self, logic => self.kernel.step_chunk(&logic[parity], planes, whole, next, parity));
            if cut == 0 {
                return wake;
            }
            wake | self.kernel.run(
                #[inline(always)]
                || self.step_cut_tiles(planes, Awake { tiles: cut, ..awake }, parity),
            )
        }
    }

    /// A cut tile may be a single cell wide, so any change in it wakes all its neighbours at once.
    ///
    /// # Safety
    /// As for [`super::chunk::step_chunk`].
    #[inline(always)]
    unsafe fn step_cut_tiles(&self, planes: SharedPlanes<'_>, Awake { map, tiles }: Awake<'_>, parity: usize) -> u64 {
        let (mut gathered, mut positions, mut wake) = (Gathered::new(), bits(tiles), 0);
        while let Some(first) = positions.next() {
            let pair = [Some(first), positions.next()].into_iter().flatten().enumerate();
            for (half, position) in pair.clone() {
                // SAFETY: nobody writes the planes of `parity`.
                let around = surroundings(map, position, parity, |index| unsafe { planes.get(index) });
                gathered.gather(half, around, map.extent(position));
            }
            let next = self.step_gathered(&gathered, parity);
            for (half, position) in pair {
                let (index, own_half) = locate(map.tiles[position], 1 - parity);
                // SAFETY: the other planes of the awake tiles are this thread's alone.
                if copy_within(map.extent(position), (&next, half), unsafe { planes.get_mut(index) }, own_half) {
                    wake |= AROUND << (position - STRIDE - 1);
                }
            }
        }
        wake
    }

    #[inline(always)]
    fn step_aside(&self, around: &[[Tile<'_>; 9]; 2], parity: usize) -> Plane {
        let mut next = EMPTY;
        on_circuit!(self, logic => self.kernel.step_aside(&logic[parity], around, &mut next));
        next
    }

    fn step_gathered(&self, gathered: &Gathered, parity: usize) -> Plane {
        self.step_aside(&[0, 1].map(|half| gathered.0.each_ref().map(|plane| (plane, half))), parity)
    }

    /// The next generation of the block whose upper tile is at `position`, leaving the grid as it is.
    pub fn peek(&self, planes: &[Plane], map: &TileMap, position: usize, halves: usize, parity: usize) -> Plane {
        if halves == 2 && map.cut >> position & (1 | 1 << STRIDE) == 0 {
            let around = |position: usize| surroundings(map, position, parity, |index| &planes[index]);
            return self.step_aside(&[around(position), around(position + STRIDE)], parity);
        }
        let (mut gathered, mut on_board) = (Gathered::new(), EMPTY);
        let tiles = (0..halves).map(|half| (half, position + half * STRIDE));
        for (half, position) in tiles.clone() {
            gathered.gather(half, surroundings(map, position, parity, |index| &planes[index]), map.extent(position));
        }
        let next = self.step_gathered(&gathered, parity);
        for (half, position) in tiles {
            copy_within(map.extent(position), (&next, half), &mut on_board, half);
        }
        on_board
    }

    /// A block with nothing around it, some generations on. What leaves it is lost.
    pub fn step_alone(&self, mut plane: Plane, generations: usize, parity: usize) -> Plane {
        for generation in 0..generations {
            let mut around = [[(&EMPTY, 0); 9]; 2];
            for (half, around) in around.iter_mut().enumerate() {
                (around[4], around[[7, 1][half]]) = ((&plane, half), (&plane, 1 - half));
            }
            plane = self.step_aside(&around, (parity + generation) % 2);
        }
        plane
    }

    #[inline]
    pub fn step_leaves(&self, quarters: [&Leaf; 4], generations: usize, parity: usize) -> Leaf {
        on_circuit!(self, logic => self.kernel.step_leaves(logic, quarters, generations, parity))
    }

    /// Steps a band of dense rows, from `top` on.
    #[inline]
    pub fn step_band(&self, from: &DenseRing, to: &mut DenseRing, top: usize, parity: usize) {
        on_circuit!(self, logic => self.kernel.step_band(&logic[parity], from, to, top));
    }

    /// About how many times as fast a cell is stepped in a dense row as in a tile, where about half of the tiles are
    /// awake. These are measured: see "The dense phase" in `docs/performance.md`.
    pub fn dense_gain(&self) -> f64 {
        match (&self.circuit, self.kernel.vector_bits()) {
            (Circuit::Conway(_), 512) => 4.0,
            (Circuit::Conway(_), 256) => 2.0,
            (Circuit::Conway(_), _) => 1.5,
            (Circuit::NearlyTotalistic(_) | Circuit::Isotropic(_), _) => 1.2,
            (_, 512) => 2.0,
            _ => 1.4,
        }
    }

    /// About how many dense generations it costs to turn tiles into dense rows and back.
    pub fn dense_conversion(&self) -> u32 {
        if matches!(self.circuit, Circuit::Conway(_)) && self.kernel.vector_bits() == 512 { 10 } else { 6 }
    }

    /// See [`super::strips::step_rounds`].
    pub fn step_rounds(&self, board: &mut Strips, rounds: u32, generations: Range<usize>) -> u32 {
        on_circuit!(self, logic => self.kernel.step_rounds(logic, board, rounds, generations))
    }

    /// One generation of a few rows with nothing around them. What leaves them is lost.
    pub fn step_rows(&self, rows: &mut [u64], parity: usize) {
        on_circuit!(self, logic => step_rows(&logic[parity], rows));
    }
}
