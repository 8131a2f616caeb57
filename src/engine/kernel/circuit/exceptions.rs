//! An isotropic rule as a totalistic one, and the arrangements of neighbours in which it differs.
//!
//! Once the count is known, at most four cells tell an arrangement: the live neighbours, or the dead
//! ones if they are fewer. Most rules that people explore have few such exceptions.

use super::pick::Pick;
use super::row::{Logic, Row};
use super::totalistic::{Totalistic, count};
use crate::engine::block::bits;
use crate::engine::kernel::vector::Bits;
use crate::engine::rule::{Rule, cell};

#[derive(Clone, Debug)]
pub struct WithExceptions {
    /// None is Conway's rule.
    usual: Option<Totalistic<8>>,
    groups: Vec<Group>,
}

/// The exceptions that have the same count and the same centre.
#[derive(Clone, Debug)]
struct Group {
    /// The three low bits of the count, then the centre, each as a full or an empty word.
    key: [u32; 4],
    names_the_dead: bool,
    /// Each arrangement's cells, as positions among the neighbours. Fewer than four are repeated.
    arrangements: Vec<[Pick<8>; 4]>,
}

/// A neighbourhood, from its centre and a bit for each neighbour.
fn neighbourhood(neighbours: usize, is_alive: bool) -> usize {
    neighbours & 0xf | (usize::from(is_alive) * cell::CENTRE) | neighbours >> 4 << 5
}

impl WithExceptions {
    pub fn new(rule: &Rule) -> Self {
        let with_count = |count: usize| (0..256usize).filter(move |cells| cells.count_ones() as usize == count);
        let usually_lives = |count: usize, is_alive: bool| {
            2 * with_count(count).filter(|&cells| rule.lives(neighbourhood(cells, is_alive))).count()
                > with_count(count).count()
        };
        let cases = || (0..=8).flat_map(|count| [(count, false), (count, true)]);
        let group = |(count, is_alive): (usize, bool)| {
            let (usual, names_the_dead) = (usually_lives(count, is_alive), count > 4);
            let named = |cells: usize| {
                let named: Vec<usize> = bits(if names_the_dead { !cells & 0xff } else { cells } as u64).collect();
                std::array::from_fn(|nth| Pick::new(named[nth % named.len()]))
            };
            let exceptions = with_count(count).filter(|&cells| rule.lives(neighbourhood(cells, is_alive)) != usual);
            Group {
                key: [count & 1 != 0, count & 2 != 0, count & 4 != 0, is_alive]
                    .map(|is_set| if is_set { !0 } else { 0 }),
                names_the_dead,
                arrangements: exceptions.map(named).collect(),
            }
        };
        let is_conway =
            cases().all(|(count, is_alive)| usually_lives(count, is_alive) == (count == 3 || count == 2 && is_alive));
        Self {
            usual: (!is_conway).then(|| Totalistic::from_fn(usually_lives)),
            groups: cases().map(group).filter(|group| !group.arrangements.is_empty()).collect(),
        }
    }

    /// About how many instructions the exceptions take.
    pub fn cost(&self) -> usize {
        self.groups.iter().map(|group| 12 + 6 * group.arrangements.len()).sum()
    }
}

impl Logic for WithExceptions {
    #[inline(always)]
    fn next<V: Bits, const IS_UPPER: bool>(&self, above: &Row<V>, row: &Row<V>, below: &Row<V>) -> V {
        let count @ [ones, twos, fours, _] = count::<V, 8>(above, row, below);
        let mut next = match &self.usual {
            Some(usual) => usual.of_count(count, row.centre),
            None => twos.and_not(fours).and(ones.or(row.centre)),
        };
        let neighbours =
            [above.west, above.centre, above.east, row.west, row.east, below.west, below.centre, below.east];
        for group in &self.groups {
            let mut differs = V::splat(0);
            for (bit, wanted) in [ones, twos, fours, row.centre].into_iter().zip(group.key) {
                differs = differs.or(bit.xor(V::splat(wanted)));
            }
            let mut matches = V::splat(0);
            if group.names_the_dead {
                let mut none_matches = V::splat(!0);
                for named in &group.arrangements {
                    let [a, b, c, d] = pick(&neighbours, named);
                    none_matches = none_matches.and(a.or(b).or(c).or(d));
                }
                matches = none_matches.xor(V::splat(!0));
            } else {
                for named in &group.arrangements {
                    let [a, b, c, d] = pick(&neighbours, named);
                    matches = matches.or(a.and(b).and(c).and(d));
                }
            }
            next = next.xor(matches.and_not(differs));
        }
        next
    }
}

#[inline(always)]
fn pick<V: Bits>(neighbours: &[V; 8], [a, b, c, d]: &[Pick<8>; 4]) -> [V; 4] {
    [a.from(neighbours), b.from(neighbours), c.from(neighbours), d.from(neighbours)]
}
