//! Census tables, and how they add up.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::landmarks::LandmarkRow;
use crate::analysis::counting::census::Census;
use crate::analysis::name_of;
use crate::analysis::objects::growth::period_of_code;
use crate::analysis::objects::object::Object;
use crate::engine::{Board, Rule, Soup, Universe};
use crate::format::options::{arguments, soup_options};

/// In CSV these rows hold what is not an object.
pub(super) const ACTIVE: &str = "active";
pub(super) const HELD_BY_EDGE: &str = "edge";
/// How many soups are listed for their lifespan.
pub(super) const LONGEST_LIVED: usize = 5;

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub apgcode: String,
    pub name: Option<String>,
    pub count: u64,
    /// The lowest seed whose soup has the object.
    pub seed: Option<u64>,
    /// Only of a linear growth.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
}

/// A row of a search's table, as the window needs it.
#[derive(Serialize, Deserialize)]
pub(crate) struct KindCount {
    pub apgcode: String,
    pub count: u64,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Lifespan {
    pub seed: u64,
    /// The first generation from which the population repeats.
    pub lifespan: u64,
}

/// When the boards of a table were counted.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WhenCounted {
    WhenSettled,
    AtGeneration(u64),
}

impl WhenCounted {
    pub fn of(generation: Option<u128>) -> Self {
        generation.map_or(Self::WhenSettled, |generation| Self::AtGeneration(generation.try_into().unwrap_or(u64::MAX)))
    }
}

impl fmt::Display for WhenCounted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WhenSettled => write!(out, "when settled"),
            Self::AtGeneration(generation) => write!(out, "at generation {generation}"),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(super) objects: Vec<Row>,
    #[serde(flatten)]
    pub(super) totals: Totals,
    /// The options that make the soups again, but for the seed.
    pub(super) options: Option<String>,
    pub(super) rule: Option<String>,
    pub(super) counted: Option<WhenCounted>,
    /// Ranges whose second number is not included.
    #[serde(default)]
    pub seeds: Vec<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) longest_lived: Vec<Lifespan>,
    /// Only if they were asked for. They belong to one board, so they are not merged.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(super) landmarks: Option<Vec<LandmarkRow>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Totals {
    pub boards: u64,
    /// Boards that were still changing at the cap, or had made a replicator.
    pub unsettled: u64,
    /// The latest that any board had settled by, or else was counted at.
    pub generation: u64,
    pub population: u64,
    pub active_regions: u64,
    pub active_cells: u64,
    pub held_by_edge: u64,
}

impl Table {
    pub(super) fn of(census: &Census, universe: &Universe, soup: Option<Soup>, is_settled: bool) -> Self {
        let seed = soup.map(|soup| soup.seed);
        let rows = census.objects.iter().map(|(object, tally)| Row {
            apgcode: object.apgcode.clone(),
            name: object.name().map(Into::into),
            count: tally.count,
            seed,
            period: None,
        });
        let totals = Totals {
            boards: 1,
            unsettled: (!is_settled).into(),
            generation: census.generation.try_into().unwrap_or(u64::MAX),
            population: universe.live_population() as u64,
            active_regions: census.active.count,
            active_cells: census.active.cells,
            held_by_edge: census.held_by_edge.count,
        };
        let seeds = seed.map(|seed| [seed, seed.saturating_add(1)]).into_iter().collect();
        let mut objects: Vec<Row> = rows.collect();
        objects.sort_unstable_by(|a, b| a.apgcode.cmp(&b.apgcode));
        Self {
            objects,
            totals,
            options: soup.map(|soup| options(&soup, universe.rule(), universe.board())),
            rule: Some(universe.rule().without_markings().to_string()),
            seeds,
            ..Self::default()
        }
    }

    /// What a search has besides its counts.
    pub(super) fn of_search(
        soup: &Soup,
        rule: Rule,
        board: Board,
        counted: WhenCounted,
        seeds: Vec<[u64; 2]>,
        longest_lived: Vec<Lifespan>,
    ) -> Self {
        let (options, rule) = (Some(options(soup, rule, board)), Some(rule.without_markings().to_string()));
        Self { options, rule, counted: Some(counted), seeds, longest_lived, ..Self::default() }
    }

    /// Until [`Self::sort`], the rows are kept in the order of their apgcodes.
    pub(super) fn row(&mut self, apgcode: &str, name: Option<&str>, seed: Option<u64>) -> &mut Row {
        let index = self.objects.binary_search_by(|row| row.apgcode.as_str().cmp(apgcode)).unwrap_or_else(|index| {
            let period = period_of_code(apgcode);
            self.objects
                .insert(index, Row { apgcode: apgcode.into(), name: name.map(Into::into), count: 0, seed, period });
            index
        });
        let row = &mut self.objects[index];
        row.seed = row.seed.into_iter().chain(seed).min();
        row
    }

    pub(super) fn count_growth(&mut self, code: &str, rule: Rule, seed: Option<u64>) {
        self.row(code, name_of(code, rule), seed).count += 1;
    }

    /// Adds a board that has settled into nothing but `objects`.
    pub(super) fn count_ash(&mut self, mut objects: Vec<Arc<Object>>, seed: u64, generation: u64, population: u64) {
        // Finding a row takes longer than this sorting.
        objects.sort_unstable_by_key(Arc::as_ptr);
        for alike in objects.chunk_by(Arc::ptr_eq) {
            self.row(&alike[0].apgcode, alike[0].name(), Some(seed)).count += alike.len() as u64;
        }
        self.totals.boards += 1;
        self.totals.generation = self.totals.generation.max(generation);
        self.totals.population += population;
    }

    /// A table that does not say when it was counted can go with a fixed generation only if that is its own.
    fn when_counted_beside(&self, other: Option<WhenCounted>) -> Option<WhenCounted> {
        let must_be_fixed = self.totals.boards > 0 && matches!(other, Some(WhenCounted::AtGeneration(_)));
        self.counted.or(must_be_fixed.then_some(WhenCounted::AtGeneration(self.totals.generation)))
    }

    pub fn add(&mut self, mut other: Self) -> Result<()> {
        for (own, theirs) in [(&mut self.rule, other.rule.take()), (&mut self.options, other.options.take())] {
            match (&*own, theirs) {
                (Some(own), Some(theirs)) if *own != theirs => {
                    bail!("it is for {theirs}, but the tables before it are for {own}")
                }
                (_, theirs) => *own = own.take().or(theirs),
            }
        }
        if let (Some(own), Some(theirs)) =
            (self.when_counted_beside(other.counted), other.when_counted_beside(self.counted))
        {
            ensure!(own == theirs, "it was counted {theirs}, but the tables before it were counted {own}");
        }
        self.counted = self.counted.or(other.counted);
        for [start, end] in other.seeds {
            ensure!(
                self.seeds.iter().all(|&[from, to]| end <= from || to <= start),
                "its seeds {start}..{end} would be counted twice"
            );
            self.seeds.push([start, end]);
        }
        let (own, theirs) = (&mut self.totals, other.totals);
        own.generation = own.generation.max(theirs.generation);
        sum(&mut own.boards, theirs.boards)?;
        sum(&mut own.unsettled, theirs.unsettled)?;
        sum(&mut own.population, theirs.population)?;
        sum(&mut own.active_regions, theirs.active_regions)?;
        sum(&mut own.active_cells, theirs.active_cells)?;
        sum(&mut own.held_by_edge, theirs.held_by_edge)?;
        self.longest_lived.extend(other.longest_lived);
        self.longest_lived.sort_unstable_by_key(|soup| (Reverse(soup.lifespan), soup.seed));
        self.longest_lived.truncate(LONGEST_LIVED);
        other
            .objects
            .into_iter()
            .try_for_each(|row| sum(&mut self.row(&row.apgcode, row.name.as_deref(), row.seed).count, row.count))
    }

    pub fn into_counts(self) -> Vec<KindCount> {
        let of_row = |Row { apgcode, count, seed, .. }: Row| Some(KindCount { apgcode, count, seed: seed? });
        self.objects.into_iter().filter_map(of_row).collect()
    }

    /// Puts the commonest objects first, and joins seed ranges that meet.
    pub fn sort(&mut self) {
        self.objects.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        self.seeds.sort_unstable();
        self.seeds = self.seeds.chunk_by(|a, b| a[1] == b[0]).map(|run| [run[0][0], run[run.len() - 1][1]]).collect();
    }
}

pub(super) fn sum(own: &mut u64, theirs: u64) -> Result<()> {
    own.checked_add(theirs).map(|total| *own = total).context("a count is too large")
}

pub(super) fn options(soup: &Soup, rule: Rule, board: Board) -> String {
    arguments(&soup_options(soup, rule.without_markings(), board))
}
