//! Finds a square's number from its hash.
//!
//! HashLife spends most of its time waiting for memory here. A general table keeps its tags apart from its entries, and
//! hides where a search will begin. This one has both in one word, and lets several searches wait at once.

/// With linear probing. The low bits of a slot are a number, which is less than the count of slots, and the others
/// are a part of its hash. Number 0 is never listed, so a slot of 0 is free.
#[derive(Clone, Debug)]
pub(super) struct Index {
    slots: Vec<u32>,
    /// One less than the count of slots, which is a power of two.
    mask: u32,
}

impl Index {
    /// Of the numbers from 1, in order. They fill from a third to two thirds of it.
    pub fn of(hashes: impl ExactSizeIterator<Item = u64>) -> Self {
        let count = (hashes.len() * 3 / 2 + 2).next_power_of_two().max(64);
        let mut index = Self { slots: vec![0; count], mask: (count - 1) as u32 };
        for (number, hash) in (1..).zip(hashes) {
            if let Err(free) = index.find(hash, |_| false) {
                index.insert(free, hash, number);
            }
        }
        index
    }

    /// Whether it must be made anew once it has this number.
    #[inline]
    pub fn is_full_with(&self, number: u32) -> bool {
        u64::from(number) * 3 > u64::from(self.mask) * 2 + 2
    }

    /// The number in the first slot of a search, which is mostly the one that is sought.
    #[inline]
    pub fn likely(&self, hash: u64) -> u32 {
        let slot = self.slots[(hash as u32 & self.mask) as usize];
        if slot & !self.mask == self.tag(hash) { slot & self.mask } else { 0 }
    }

    /// The number that `is_sought`, or else the free slot where it belongs.
    #[inline]
    pub fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut place = hash as u32;
        loop {
            place &= self.mask;
            match self.slots[place as usize] {
                0 => return Err(place as usize),
                slot if slot & !self.mask == self.tag(hash) && is_sought(slot & self.mask) => {
                    return Ok(slot & self.mask);
                }
                _ => place = place.wrapping_add(1),
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, free: usize, hash: u64, number: u32) {
        self.slots[free] = self.tag(hash) | number;
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_whose_hashes_collide_are_told_apart_and_a_full_index_grows() {
        let hash = |number: u32| u64::MAX - u64::from(number % 3);
        let index = Index::of((1..42).map(hash));
        assert!((1..42).all(|sought| index.find(hash(sought), |number| number == sought) == Ok(sought)));
        assert!(index.find(hash(43), |number| number == 43).is_err());
        assert!(!index.is_full_with(42) && index.is_full_with(43) && !Index::of((1..44).map(hash)).is_full_with(44));
    }
}
