//! A census as rows to show.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;

use crate::analysis::counting::census::{Census, Tally};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::rarity::Rarity;
use crate::engine::{Config, Control, Point, Rect, SharedPattern, Universe};
use crate::format::apgcode;
use crate::picture::thumbnail::Thumbnail;

#[derive(Serialize, Deserialize)]
pub(crate) struct Row {
    pub title: String,
    /// The apgcode and the picture. None for what is no object.
    pub object: Option<(String, Arc<Thumbnail>)>,
    pub rarity: Option<Rarity>,
    pub tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Count {
    /// Commonest first, then what is no object.
    pub rows: Vec<Row>,
    /// The indices of the rows: the rarest object first, and at the end what is no object.
    pub by_rarity: Vec<usize>,
    pub generation: u128,
    pub is_of_selection: bool,
    /// The row and the instance that the camera last flew to.
    pub visiting: Option<(usize, usize)>,
}

/// Counts all, or what touches a selection.
#[derive(Serialize, Deserialize)]
pub(crate) struct TakeCount {
    pub pattern: SharedPattern,
    pub selection: Option<Rect>,
}

impl Job for TakeCount {
    type Output = Count;

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Count> {
        let universe = Universe::new(&self.pattern, config, &control.quiet())?;
        let census = Census::take(&universe, self.selection, &Surveyor::of(&universe), control)?;
        Ok(Count::new(census, self.selection.is_some()))
    }
}

impl Count {
    fn new(census: Census, is_of_selection: bool) -> Self {
        let mut by_rarity = census.rarest_first();
        let objects = census.objects.into_iter().map(|(object, tally)| {
            let thumbnail = Thumbnail::of_whole(&apgcode::decode(&object.apgcode).unwrap_or_default());
            Row {
                title: object.title(),
                object: Some((object.apgcode.clone(), thumbnail.into())),
                rarity: object.rarity(),
                tally,
            }
        });
        let others = [("active regions", census.active), ("held by the edge", census.held_by_edge)];
        let others = others.into_iter().filter(|(_, tally)| tally.count > 0).map(|(title, tally)| Row {
            title: title.into(),
            object: None,
            rarity: None,
            tally,
        });
        let rows: Vec<Row> = objects.chain(others).collect();
        by_rarity.extend(by_rarity.len()..rows.len());
        Self { rows, by_rarity, generation: census.generation, is_of_selection, visiting: None }
    }

    pub fn visited(&self) -> Option<Point> {
        self.visiting.map(|(row, instance)| self.rows[row].tally.places[instance].middle)
    }
}
