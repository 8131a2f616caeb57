//! Separates a periodic cluster into the smallest parts that run the same without each other:
//! a bi-block into two blocks, but not a pulsar into quarters.

use hashbrown::HashMap;

use super::cycle::Cycle;
use crate::engine::{Point, Rect, Rule};

/// Islands are tried in groups of up to this many, or in all groups if there are few of them.
const LARGEST_GROUP: usize = 3;
const FEW_ISLANDS: usize = 14;
const TOO_MANY_ISLANDS: usize = 60;

/// A cell that sees more than one island.
struct Meeting {
    rule: Rule,
    /// Each island's share of the neighbourhood.
    shares: Vec<(usize, usize)>,
    /// The island that the cell belongs to next, if it is alive then.
    next: Option<usize>,
}

impl Meeting {
    fn is_unchanged_with_only(&self, group: &[usize]) -> bool {
        let cells = self.shares.iter().filter(|(island, _)| group.contains(island)).map(|(_, share)| share).sum();
        self.rule.lives(cells) == self.next.is_some_and(|island| group.contains(&island))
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
pub(super) fn split(cycle: &Cycle, rule: Rule) -> Vec<Vec<Point>> {
    let period = cycle.phases.len();
    let cells = cycle.phases.iter().enumerate().flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)));
    let numbers: HashMap<(usize, Point), usize> = cells.zip(0..).collect();
    let in_next_phase = |time: usize, cell: Point| {
        let wrapped = (0, cell.offset(-cycle.displacement.x, -cycle.displacement.y));
        numbers.get(&if time + 1 == period { wrapped } else { (time + 1, cell) }).copied()
    };
    let around = |cell: Point| Rect::centred(3, 3).shifted(cell.x, cell.y).points();

    // An island is a set of cells that touch in space or in time.
    let mut islands = Sets((0..numbers.len()).collect());
    for (&(time, cell), &number) in &numbers {
        let touching = around(cell).flat_map(|near| [numbers.get(&(time, near)).copied(), in_next_phase(time, near)]);
        touching.flatten().for_each(|other| islands.join(number, other));
    }

    let (rules, mut meetings) = (rule.phases(), Vec::new());
    for (time, phase) in cycle.phases.iter().enumerate() {
        let mut seen: HashMap<Point, Vec<(usize, usize)>> = HashMap::new();
        for &cell in phase {
            let island = islands.find(numbers[&(time, cell)]);
            around(cell)
                .zip((0..9).rev())
                .for_each(|(seer, bit)| seen.entry(seer).or_default().push((island, 1 << bit)));
        }
        for (seer, shares) in seen.into_iter().filter(|(_, shares)| shares.iter().any(|share| share.0 != shares[0].0)) {
            meetings.push(Meeting {
                rule: rules[(time + cycle.parity) % 2],
                shares,
                next: in_next_phase(time, seer).map(|cell| islands.find(cell)),
            });
        }
    }

    let mut neighbours = Sets((0..numbers.len()).collect());
    meetings
        .iter()
        .for_each(|meeting| meeting.shares.iter().for_each(|share| neighbours.join(share.0, meeting.shares[0].0)));
    let mut groups: HashMap<usize, (Vec<usize>, Vec<&Meeting>)> = HashMap::new();
    let mut first_phase: HashMap<usize, Vec<Point>> = HashMap::new();
    let mut sorted = cycle.phases[0].clone();
    sorted.sort_unstable();
    for cell in sorted {
        let island = islands.find(numbers[&(0, cell)]);
        let cells = first_phase.entry(island).or_default();
        if cells.is_empty() {
            groups.entry(neighbours.find(island)).or_default().0.push(island);
        }
        cells.push(cell);
    }
    meetings.iter().for_each(|meeting| groups.entry(neighbours.find(meeting.shares[0].0)).or_default().1.push(meeting));

    let mut parts = Vec::new();
    for (islands, meetings) in groups.into_values() {
        // Either side of a split may fall apart further once it is rid of the other.
        let mut unsplit = vec![islands];
        while let Some(mut rest) = unsplit.pop() {
            match smallest_independent_part(&rest, &meetings) {
                Some(part) => {
                    rest.retain(|island| !part.contains(island));
                    unsplit.extend([part, rest]);
                }
                None => parts.push(rest),
            }
        }
    }
    parts.into_iter().map(|part| part.iter().flat_map(|island| first_phase[island].iter().copied()).collect()).collect()
}

fn smallest_independent_part(islands: &[usize], meetings: &[&Meeting]) -> Option<Vec<usize>> {
    let stands_alone = |group: &[usize]| meetings.iter().all(|meeting| meeting.is_unchanged_with_only(group));
    let splits_off = |part: &[usize]| {
        stands_alone(part)
            && stands_alone(&islands.iter().copied().filter(|island| !part.contains(island)).collect::<Vec<_>>())
    };
    let largest = match islands.len() {
        count @ ..=FEW_ISLANDS => count / 2,
        ..TOO_MANY_ISLANDS => LARGEST_GROUP,
        _ => 1,
    };
    (1..=largest).find_map(|size| find_subset(islands, size, &mut Vec::new(), &splits_off))
}

fn find_subset(
    choices: &[usize],
    size: usize,
    chosen: &mut Vec<usize>,
    accept: &impl Fn(&[usize]) -> bool,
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
