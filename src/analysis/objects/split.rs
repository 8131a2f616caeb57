//! Separates a periodic cluster into the smallest parts that run the same without each other:
//! a bi-block into two blocks, but not a pulsar into quarters.

use super::cycle::Cycle;
use crate::engine::rule::cell;
use crate::engine::{Point, Rect, Rule};

/// Islands are tried in groups of up to this many, or in all groups if there are few of them.
const LARGEST_GROUP: usize = 3;
const FEW_ISLANDS: usize = 14;
const TOO_MANY_ISLANDS: usize = 60;
/// The search for three or more parts gives up after this many combinations.
const MOST_COMBINATIONS: u32 = 20_000;

/// A cell that sees more than one island. It stays dead, or it would join them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    parity: usize,
    /// Each island's share of the neighbourhood.
    shares: Vec<(usize, usize)>,
}

impl Meeting {
    fn stays_dead_with_only(&self, group: &[usize], rules: &[Rule; 2]) -> bool {
        let cells = self.shares.iter().filter(|(island, _)| group.contains(island)).map(|(_, share)| share).sum();
        !rules[self.parity].lives(cells)
    }
}

/// Disjoint sets.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a] = b;
    }
}

/// The cells of the first phase, part by part.
pub(crate) fn split(cycle: &Cycle, rule: Rule) -> Vec<Vec<Point>> {
    let (cells, meetings) = islands_and_meetings(cycle);
    let count = cells.iter().map(|&(island, _)| island + 1).max().unwrap_or(0);
    let mut neighbours = Sets((0..count).collect());
    for meeting in &meetings {
        meeting.shares.iter().for_each(|share| neighbours.join(share.0, meeting.shares[0].0));
    }
    let mut groups: Vec<(Vec<usize>, Vec<&Meeting>)> = vec![Default::default(); count];
    (0..count).for_each(|island| groups[neighbours.find(island)].0.push(island));
    meetings.iter().for_each(|meeting| groups[neighbours.find(meeting.shares[0].0)].1.push(meeting));

    let (rules, mut part_of, mut parts) = (rule.phases(), vec![0; count], Vec::new());
    for (islands, meetings) in groups.into_iter().filter(|(islands, _)| !islands.is_empty()) {
        let stands_alone = |group: &[usize]| meetings.iter().all(|meeting| meeting.stays_dead_with_only(group, &rules));
        for islands in smallest_parts(islands, &stands_alone) {
            islands.into_iter().for_each(|island| part_of[island] = parts.len());
            parts.push(Vec::new());
        }
    }
    cells.into_iter().for_each(|(island, cell)| parts[part_of[island]].push(cell));
    parts
}

pub(super) fn smallest_parts(islands: Vec<usize>, stands_alone: &impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    // Each side of a split may fall apart further once it is rid of the others.
    let (mut unsplit, mut parts) = (vec![islands], Vec::new());
    while let Some(islands) = unsplit.pop() {
        match independent_parts(&islands, stands_alone) {
            Some(sides) => unsplit.extend(sides),
            None => parts.push(islands),
        }
    }
    parts
}

/// An island is a set of cells that touch in space or in time. Returns the cells of the first phase,
/// each with its island, and the distinct meetings. Islands are numbered by their first cells.
fn islands_and_meetings(cycle: &Cycle) -> (Vec<(usize, Point)>, Vec<Meeting>) {
    let (mut phases, mut starts) = (cycle.phases.clone(), vec![0]);
    for phase in &mut phases {
        phase.sort_unstable();
        starts.push(starts[starts.len() - 1] + phase.len());
    }
    let (mut islands, mut meetings) = (Sets((0..starts[phases.len()]).collect()), Vec::new());
    for (time, phase) in phases.iter().enumerate() {
        // Who sees which cell, and as which bit of its neighbourhood.
        let mut views: Vec<(Point, usize, usize)> = Vec::with_capacity(9 * phase.len());
        for (step, bit) in Rect::centred(3, 3).points().zip((0..9).rev()) {
            views.extend(
                (starts[time]..).zip(phase).map(|(number, cell)| (cell.offset(step.x, step.y), number, 1 << bit)),
            );
        }
        // The stable sort makes use of the nine sorted stretches.
        views.sort_by_key(|&(seer, ..)| seer);
        let later = (time + 1) % phases.len();
        let moved = if later == 0 { cycle.displacement } else { Point::default() };
        for seen in views.chunk_by(|a, b| a.0 == b.0) {
            let next =
                phases[later].binary_search(&seen[0].0.offset(-moved.x, -moved.y)).ok().map(|at| starts[later] + at);
            let itself = seen.iter().find(|view| view.2 == cell::CENTRE).map(|view| view.1);
            if let Some(alive) = next.or(itself) {
                seen.iter().for_each(|view| islands.join(view.1, alive));
            } else if seen.len() > 1 {
                let shares = seen.iter().map(|&(_, number, bit)| (number, bit)).collect();
                meetings.push(Meeting { parity: (time + cycle.parity) % 2, shares });
            }
        }
    }
    let (mut numbers, mut count) = (vec![None; islands.0.len()], 0);
    let mut island_of = |cell: usize| {
        *numbers[islands.find(cell)].get_or_insert_with(|| {
            count += 1;
            count - 1
        })
    };
    let cells = phases[0].iter().enumerate().map(|(number, &cell)| (island_of(number), cell)).collect();
    meetings.retain_mut(|meeting| {
        meeting.shares.iter_mut().for_each(|share| share.0 = island_of(share.0));
        meeting.shares.iter().any(|share| share.0 != meeting.shares[0].0)
    });
    meetings.sort_unstable();
    meetings.dedup();
    (cells, meetings)
}

/// Two parts that each stand alone, one as small as can be. Failing that, three or more: in a
/// pseudo still life, no two of the parts need be stable together.
fn independent_parts(islands: &[usize], stands_alone: &impl Fn(&[usize]) -> bool) -> Option<Vec<Vec<usize>>> {
    let largest = match islands.len() {
        count @ ..=FEW_ISLANDS => count / 2,
        ..TOO_MANY_ISLANDS => LARGEST_GROUP,
        _ => 1,
    };
    let mut candidates = Vec::new();
    for size in 1..=largest {
        let mut splits_off = |part: &[usize]| {
            stands_alone(part) && {
                candidates.push(part.to_vec());
                stands_alone(&without(islands, part))
            }
        };
        if let Some(part) = find_subset(islands, size, &mut Vec::new(), &mut splits_off) {
            let rest = without(islands, &part);
            return Some(vec![part, rest]);
        }
    }
    let mut tries = MOST_COMBINATIONS;
    take_away(&candidates, islands, stands_alone, &mut tries)
}

fn without(islands: &[usize], part: &[usize]) -> Vec<usize> {
    islands.iter().copied().filter(|island| !part.contains(island)).collect()
}

/// Takes some of the `candidates` away from `islands`, so that what is left stands alone too.
fn take_away(
    candidates: &[Vec<usize>],
    islands: &[usize],
    stands_alone: &impl Fn(&[usize]) -> bool,
    tries: &mut u32,
) -> Option<Vec<Vec<usize>>> {
    candidates.iter().enumerate().find_map(|(index, part)| {
        *tries = tries.checked_sub(1)?;
        let rest = without(islands, part);
        if rest.is_empty() || rest.len() + part.len() != islands.len() {
            return None;
        }
        let mut parts = if stands_alone(&rest) {
            vec![rest]
        } else {
            take_away(&candidates[index + 1..], &rest, stands_alone, tries)?
        };
        parts.push(part.clone());
        Some(parts)
    })
}

fn find_subset(
    choices: &[usize],
    size: usize,
    chosen: &mut Vec<usize>,
    accept: &mut impl FnMut(&[usize]) -> bool,
) -> Option<Vec<usize>> {
    if chosen.len() == size {
        return accept(chosen).then(|| chosen.clone());
    }
    (0..choices.len()).find_map(|index| {
        chosen.push(choices[index]);
        let found = find_subset(&choices[index + 1..], size, chosen, accept);
        chosen.pop();
        found
    })
}
