//! The memory that holds the tiles: zeroed, aligned, and resident only where it was touched.

use memmap2::{MmapMut, MmapOptions};

use crate::engine::error::{Error, Result};
use crate::engine::kernel::layout::Plane;

pub(super) const PLANES_PER_CHUNK: usize = 32;
const CHUNK_BYTES: usize = PLANES_PER_CHUNK * size_of::<Plane>();
/// Up to this many chunks, huge pages would waste more than they save.
const SMALL: usize = 128;

pub(super) struct Arena {
    memory: MmapMut,
    chunks: usize,
    budget: u64,
}

impl Arena {
    pub fn new(budget: u64) -> Result<Self> {
        Ok(Self { memory: map(SMALL).ok_or(Error::Memory { budget })?, chunks: 0, budget })
    }

    pub fn grow_to(&mut self, chunks: usize) -> Result<()> {
        if chunks * CHUNK_BYTES > self.memory.len() {
            // Where address space is free, take the whole budget, so that a big grid is never copied.
            let whole = usize::try_from(self.budget / CHUNK_BYTES as u64 + 1)
                .ok()
                .filter(|&whole| cfg!(unix) && whole >= chunks);
            let mut memory = (whole.and_then(map).or_else(|| map(chunks + chunks / 2)))
                .ok_or(Error::Memory { budget: self.budget })?;
            let used = self.chunks * CHUNK_BYTES;
            memory[..used].copy_from_slice(&self.memory[..used]);
            self.memory = memory;
        }
        self.chunks = chunks;
        Ok(())
    }

    /// The chunks that it lets go of must be empty.
    pub fn shrink_to(&mut self, chunks: usize) {
        self.chunks = self.chunks.min(chunks);
    }

    pub fn planes(&self) -> &[Plane] {
        bytemuck::cast_slice(&self.memory[..self.chunks * CHUNK_BYTES])
    }

    pub fn planes_mut(&mut self) -> &mut [Plane] {
        bytemuck::cast_slice_mut(&mut self.memory[..self.chunks * CHUNK_BYTES])
    }
}

fn map(chunks: usize) -> Option<MmapMut> {
    let memory = MmapOptions::new().len(chunks.checked_mul(CHUNK_BYTES)?).no_reserve_swap().map_anon().ok()?;
    #[cfg(target_os = "linux")]
    if chunks > SMALL {
        // Only a hint: without it the grid is a little slower.
        let _ = memory.advise(memmap2::Advice::HugePage);
    }
    Some(memory)
}
