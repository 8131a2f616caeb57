//! Sets of neighbour counts, as runs in rising order.

use std::ops::RangeInclusive;

const MOST_RUNS: usize = 10_000;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Counts(Vec<RangeInclusive<u32>>);

pub(super) fn parse_number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("expected a number, not '{text}'"))
}

impl Counts {
    /// Each item is a count, or a run such as `3-5` or `3..5`.
    pub(super) fn parse(items: &[&str]) -> Result<Self, String> {
        let run = |item: &&str| {
            let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
            Some(parse_number(low)?..=parse_number(high)?)
                .filter(|run| !run.is_empty())
                .ok_or(format!("{item} is backwards"))
        };
        let mut runs = items.iter().filter(|item| !item.is_empty()).map(run).collect::<Result<Vec<_>, _>>()?;
        runs.sort_by_key(|run| *run.start());
        runs.dedup_by(|next, last| {
            let joins = *next.start() <= last.end().saturating_add(1);
            *last = *last.start()..=if joins { *last.end().max(next.end()) } else { *last.end() };
            joins
        });
        if runs.len() > MOST_RUNS { Err(format!("a list can have at most {MOST_RUNS} parts")) } else { Ok(Self(runs)) }
    }

    pub fn runs(&self) -> &[RangeInclusive<u32>] {
        &self.0
    }

    pub fn contains(&self, count: u32) -> bool {
        self.0.get(self.0.partition_point(|run| *run.end() < count)).is_some_and(|run| run.contains(&count))
    }

    /// Each count plus `by`, as far as the sum lies `within`.
    pub fn shifted(&self, by: i64, within: RangeInclusive<u32>) -> Self {
        let ends = |run: &RangeInclusive<u32>| {
            [
                (i64::from(*run.start()) + by).max((*within.start()).into()),
                (i64::from(*run.end()) + by).min((*within.end()).into()),
            ]
        };
        Self(
            self.0
                .iter()
                .map(ends)
                .filter(|[low, high]| low <= high)
                .map(|[low, high]| low as u32..=high as u32)
                .collect(),
        )
    }

    /// `highest` less each count.
    pub(super) fn mirrored(&self, highest: u32) -> Self {
        Self(self.0.iter().rev().map(|run| highest - run.end()..=highest - run.start()).collect())
    }

    /// The other counts up to `highest`.
    pub(super) fn complement(&self, highest: u32) -> Self {
        let starts = std::iter::once(0).chain(self.0.iter().map(|run| run.end() + 1));
        let ends = self.0.iter().map(|run| *run.start()).chain([highest + 1]);
        Self(starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1).collect())
    }

    /// Such as `2,4-6`.
    pub(super) fn spelling(&self) -> String {
        let spell = |(low, high): (u32, u32)| if low == high { low.to_string() } else { format!("{low}-{high}") };
        self.0.iter().map(|run| spell(run.clone().into_inner())).collect::<Vec<_>>().join(",")
    }
}
