//! Adds what the soup on the board makes to the collection.

use std::collections::HashMap;

use bevy::prelude::*;

use super::landmarks::SURROUNDINGS;
use crate::app::documents::collection::{Collect, Collected};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::options::Options;
use crate::collection::{Change, Find, FirstSeen, fingerprint};
use crate::engine::{Config, Rect, SharedPattern};
use crate::history::{Place, Recipe};
use crate::places::options::{fragment, without_edits};
use crate::plugins::{LifeBoard, SoupSurveyed};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, (begin.run_if(run_once), add));
}

/// An ambient game has no player.
fn begin(mut board: ResMut<LifeBoard>, options: Res<Options>) {
    if !options.is_ambient {
        board.collect_finds();
    }
}

pub(super) fn fingerprint_of(soup: &SharedPattern, config: &Config) -> Option<String> {
    let start = Place { recipe: Recipe::of(soup.clone()), ..default() };
    without_edits(&start, config).map(|options| fingerprint(&fragment(&options)))
}

/// A soup counts with the most of each kind that it has had at once.
struct SoupCount {
    /// At another launch, in another window or by a search. Then it only adds kinds that the collection lacks.
    was_counted_before: bool,
    most: HashMap<String, u64>,
}

fn add(
    mut surveys: MessageReader<SoupSurveyed>,
    (collected, board): (Res<Collected>, Res<LifeBoard>),
    mut changes: MessageWriter<Collect>,
    mut soups: Local<HashMap<String, SoupCount>>,
) {
    for survey in surveys.read().filter(|survey| !survey.kinds.is_empty()) {
        let link = |place: &Place| without_edits(place, board.config()).map(|options| fragment(&options));
        let Some(fingerprint) = fingerprint_of(&survey.soup, board.config()) else { continue };
        let soup = soups.entry(fingerprint).or_insert_with_key(|fingerprint| {
            changes.write(Collect(Change::CountSoup(fingerprint.clone())));
            SoupCount { was_counted_before: collected.has_counted(fingerprint), most: default() }
        });
        let mut finds = Vec::new();
        for (specimen, count) in &survey.kinds {
            let (rule, apgcode) = (specimen.object.rule, &specimen.object.apgcode);
            if soup.was_counted_before && !soup.most.contains_key(apgcode) && collected.kind(rule, apgcode).is_some() {
                continue;
            }
            let most = soup.most.entry(apgcode.clone()).or_default();
            let view = survey.soup.board.wrap_rect(specimen.bounds).grown(SURROUNDINGS).intersection(Rect::WORLD);
            if *count > *most
                && let Some(link) = link(&Place::at(Recipe::of(survey.soup.clone()), specimen.generation, view))
            {
                let first = FirstSeen { link, cell: specimen.live_cells().next() };
                finds.push(Find { rule, apgcode: apgcode.clone(), count: count - *most, first });
                *most = *count;
            }
        }
        if !finds.is_empty() {
            changes.write(Collect(Change::Add(finds)));
        }
    }
}
