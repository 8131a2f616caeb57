//! The other orders in which a transition's neighbours may stand.

pub(super) enum Symmetry {
    /// So many turns around the ring of neighbours, with or without their mirror images.
    Turns(usize, bool),
    Permute,
}

impl Symmetry {
    pub fn parse(name: &str, neighbours: usize) -> Result<Self, String> {
        let turns = |name: &str| {
            name.strip_prefix("rotate")?.parse().ok().filter(|&turns| turns > 0 && neighbours.is_multiple_of(turns))
        };
        Ok(match name {
            "none" => Self::Turns(1, false),
            "permute" => Self::Permute,
            "reflect" if neighbours == 2 => Self::Turns(2, false),
            "reflect_horizontal" if neighbours > 2 => Self::Turns(1, true),
            _ => {
                let turns = turns(name.trim_end_matches("reflect"));
                Self::Turns(
                    turns.ok_or(format!("'{name}' is no symmetry of this neighbourhood"))?,
                    name.ends_with("reflect"),
                )
            }
        })
    }

    /// Whether it takes in every turn and mirror image of the grid.
    pub fn is_full(&self, neighbours: usize) -> bool {
        let needed = if neighbours == 6 { 6 } else { 4 };
        neighbours > 2
            && if let Self::Turns(turns, mirrors) = *self { mirrors && turns.is_multiple_of(needed) } else { true }
    }

    /// Each distinct one. The ring goes clockwise from the north.
    pub fn orders(&self, ring: &[u32]) -> Vec<Vec<u32>> {
        let count = ring.len();
        let mut orders: Vec<Vec<u32>> = match *self {
            Self::Turns(turns, mirrors) => {
                let ways = [1, count - 1].into_iter().take(1 + usize::from(mirrors));
                let starts = ways.flat_map(|way| (0..count).step_by(count / turns).map(move |start| (start, way)));
                starts.map(|(start, way)| (0..count).map(|step| ring[(start + way * step) % count]).collect()).collect()
            }
            Self::Permute => {
                let mut first = ring.to_vec();
                first.sort_unstable();
                std::iter::successors(Some(first), |order| next_permutation(order)).collect()
            }
        };
        orders.sort_unstable();
        orders.dedup();
        orders
    }
}

/// In the order of a dictionary.
fn next_permutation(order: &[u32]) -> Option<Vec<u32>> {
    let (mut next, pivot) = (order.to_vec(), order.windows(2).rposition(|pair| pair[0] < pair[1])?);
    next.swap(pivot, order.iter().rposition(|&item| item > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
