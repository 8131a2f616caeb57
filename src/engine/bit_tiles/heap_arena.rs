//! The memory that holds the tiles, where there are no pages to map.

use crate::engine::error::{Error, Result};
use crate::engine::kernel::layout::{EMPTY, Plane};

pub(super) const PLANES_PER_CHUNK: usize = 32;

pub(super) struct Arena {
    planes: Vec<Plane>,
    budget: u64,
}

impl Arena {
    pub fn new(budget: u64) -> Result<Self> {
        Ok(Self { planes: Vec::new(), budget })
    }

    pub fn grow_to(&mut self, chunks: usize) -> Result<()> {
        let (wanted, held) = (chunks * PLANES_PER_CHUNK, self.planes.len());
        if wanted > self.planes.capacity() {
            let refusal = Error::Memory { budget: self.budget };
            self.planes.try_reserve_exact(wanted + wanted / 4 - held).map_err(|_| refusal)?;
        }
        self.planes.resize(wanted, EMPTY);
        Ok(())
    }

    /// The chunks that it lets go of must be empty.
    pub fn shrink_to(&mut self, chunks: usize) {
        self.planes.truncate(chunks * PLANES_PER_CHUNK);
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub fn planes_mut(&mut self) -> &mut [Plane] {
        &mut self.planes
    }
}
