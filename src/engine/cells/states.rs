//! The states of cells, kept as a plane for each bit.

use super::{Blend, Cells, States};
use crate::engine::block::{self, Block};
use crate::engine::geometry::Point;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

impl Cells {
    /// Whether any cell is in another state than 1.
    pub fn has_states(&self) -> bool {
        !self.planes.is_empty()
    }

    /// From the lowest bit on.
    pub fn planes(&self) -> &[Self] {
        if self.has_states() { &self.planes } else { std::slice::from_ref(self) }
    }

    /// Those in odd states, all in state 1.
    pub fn into_odd(mut self) -> Self {
        if self.has_states() { self.planes.swap_remove(0) } else { self }
    }

    pub fn from_planes(mut planes: Vec<Self>) -> Self {
        while planes.len() > 1 && planes.pop_if(|plane| plane.is_empty()).is_some() {}
        if planes.len() <= 1 {
            return planes.pop().unwrap_or_default();
        }
        let mut all = Self::aligned_with(planes[0].origin);
        planes.iter().for_each(|plane| all.blend_places(plane, Blend::Or));
        Self { planes, ..all }
    }

    /// For whatever moves or drops cells without regard to their states.
    pub fn map_planes(&self, map: impl FnMut(&Self) -> Self) -> Self {
        Self::from_planes(self.planes().iter().map(map).collect())
    }

    pub(super) fn blend_states(&mut self, other: &Self, blend: Blend) {
        let mut planes = if self.has_states() { std::mem::take(&mut self.planes) } else { vec![std::mem::take(self)] };
        planes.resize(planes.len().max(other.planes().len()), Self::aligned_with(planes[0].origin));
        if blend != Blend::Xor {
            planes.iter_mut().for_each(|plane| plane.blend_places(other, Blend::Erase));
        }
        if blend != Blend::Erase {
            planes.iter_mut().zip(other.planes()).for_each(|(plane, new)| plane.blend_places(new, blend));
        }
        *self = Self::from_planes(planes);
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.planes().iter().enumerate().map(|(bit, plane)| u8::from(plane.contains(cell)) << bit).sum()
    }

    /// The 64x64 states from any corner.
    pub fn states_at(&self, corner: Point) -> States {
        let mut states = [[0; 64]; 64];
        for (bit, plane) in self.planes().iter().enumerate() {
            let bytes = plane.block_at(corner).map(u64::to_le_bytes);
            for (eight, &byte) in states.as_flattened_mut().as_chunks_mut::<8>().0.iter_mut().zip(bytes.as_flattened())
            {
                // Each byte keeps another bit of a copy, and a carry brings that to its top.
                let spread = (((u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7 & LOW_BITS;
                *eight = (u64::from_le_bytes(*eight) | spread << bit).to_le_bytes();
            }
        }
        states
    }

    /// One bit of each state.
    #[inline(always)]
    pub fn plane_of(states: &States, bit: impl Fn(u8) -> u8) -> Block {
        let mut rows = block::EMPTY;
        for (row, states) in rows.iter_mut().zip(states) {
            let mut bits = [0; 64];
            bits.iter_mut().zip(states).for_each(|(own, &state)| *own = bit(state));
            // The product has the eight bits side by side in its top byte.
            let gathered = bytemuck::cast::<_, [u64; 8]>(bits)
                .map(|eight| (u64::from_le(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8);
            *row = u64::from_le_bytes(gathered);
        }
        rows
    }

    /// From blocks that do not overlap.
    pub fn from_states(origin: Point, blocks: impl IntoIterator<Item = (Point, States)>) -> Self {
        let mut planes = vec![Self::aligned_with(origin); 8];
        for (corner, states) in blocks {
            let used = states.as_flattened().iter().fold(0, |used, state| used | state);
            for bit in block::bits(used.into()) {
                planes[bit].blend_block(corner, &Self::plane_of(&states, |state| state >> bit & 1), Blend::Or);
            }
        }
        Self::from_planes(planes)
    }

    /// The same places with other states. State 0 drops a cell.
    pub fn recoloured(&self, new: impl Fn(Point, u8) -> u8) -> Self {
        let recoloured = |(corner, rows): (Point, &Block)| {
            let mut states = self.states_at(corner);
            for Point { x, y } in block::cells(Point::default(), rows) {
                let state = &mut states[y as usize][x as usize];
                *state = new(corner.offset(x, y), *state);
            }
            (corner, states)
        };
        Self::from_states(self.origin, self.blocks().map(recoloured))
    }

    /// Cells in these states, none of which is 0.
    pub fn with_states(cells: impl IntoIterator<Item = (Point, u8)>) -> Self {
        let mut planes = vec![Self::default(); 8];
        for (cell, state) in cells {
            block::bits(state.into()).for_each(|bit| planes[bit].insert(cell));
        }
        Self::from_planes(planes)
    }

    /// All in state 1.
    pub fn places(&self) -> Self {
        Self { origin: self.origin, blocks: self.blocks.clone(), planes: Vec::new() }
    }

    pub fn in_state(self, state: u8) -> Self {
        if state == 1 && !self.has_states() { self } else { self.recoloured(|_, _| state) }
    }
}
