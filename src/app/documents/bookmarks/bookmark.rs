//! One bookmark, and how it is stored: as the options of a link, with a name and a picture among them.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::engine::Config;
use crate::history::Place;
use crate::picture::photo::Photo;
use crate::places::link::{LONGEST_LINK, Link};
use crate::places::options::{Prefer, with_edits};
use crate::words::grouped;

pub(super) const LONGEST_NAME: usize = 80;
/// In pixels.
pub(super) const PICTURE_SIDE: usize = 64;
/// Of one import. All bookmarks are unpacked at every start.
const MOST_IMPORTED: usize = 1000;
const MOST_IMPORTED_BYTES: u64 = 64 << 20;
const NAME: &str = "name";
const PICTURE: &str = "picture";

pub(crate) type Stored = BTreeMap<String, String>;

/// Whatever their names and pictures.
pub(crate) fn are_of_one_place(first: &Stored, second: &Stored) -> bool {
    let is_of_place = |(key, _): &(&String, &String)| ![NAME, PICTURE].contains(&key.as_str());
    first.iter().filter(is_of_place).eq(second.iter().filter(is_of_place))
}

#[derive(Clone)]
pub(crate) struct Bookmark {
    pub place: Place,
    pub name: Option<String>,
    pub picture: Option<Arc<Photo>>,
    /// Of its place. None if that is too large, and lasts as long as the window.
    options: Option<Stored>,
}

impl Bookmark {
    pub(super) fn new(mut place: Place, picture: Option<Arc<Photo>>, config: &Config) -> Self {
        let options = with_edits(&place, Prefer::Edits, LONGEST_LINK, config);
        let options = options.map(|options| options.into_iter().map(|(name, value)| (name.into(), value)).collect());
        // It can be as large as the board.
        place.recipe.shortcut = None;
        Self { place, name: None, picture, options }
    }

    /// A damaged picture is left out.
    pub(super) fn read(mut options: Stored, config: &Config) -> Result<Self> {
        let (name, picture) = (options.remove(NAME), options.remove(PICTURE));
        let picture = picture.and_then(|text| Photo::from_png(&BASE64_STANDARD.decode(text).ok()?, PICTURE_SIDE).ok());
        let place = Link::of_options(options.clone())?.place(config)?;
        Ok(Self { place, name: None, picture: picture.map(Arc::new), options: Some(options) }.named(name.as_deref()))
    }

    /// Those of an untrusted file, up to the first that cannot be used, and what is wrong with that one.
    pub(super) fn read_imported(all: &[Stored], config: &Config) -> (Vec<Self>, Option<anyhow::Error>) {
        let (mut bookmarks, mut bytes) = (Vec::new(), 0);
        let mut read = |stored: &Stored| {
            ensure!(bookmarks.len() < MOST_IMPORTED, "a file may have at most {MOST_IMPORTED}");
            ensure!(stored.values().all(|value| value.len() <= LONGEST_LINK), "it is longer than a link may be");
            let bookmark = Self::read(stored.clone(), config)?;
            bytes += bookmark.place.recipe.bytes();
            ensure!(bytes <= MOST_IMPORTED_BYTES, "together they hold more than 64 MiB of cells");
            bookmarks.push(bookmark);
            Ok(())
        };
        let problem = all.iter().try_for_each(&mut read).err();
        let context = format!("the bookmarks from number {} on were not imported", bookmarks.len() + 1);
        (bookmarks, problem.map(|error: anyhow::Error| error.context(context)))
    }

    pub(super) fn stored(&self) -> Option<Stored> {
        let (mut stored, mut png) = (self.options.clone()?, Vec::new());
        stored.extend(self.name.clone().map(|name| (NAME.into(), name)));
        if self.picture.as_ref().is_some_and(|picture| picture.write_png(None, &mut png).is_ok()) {
            stored.insert(PICTURE.into(), BASE64_STANDARD.encode(png));
        }
        Some(stored)
    }

    pub(super) fn is_stored(&self) -> bool {
        self.options.is_some()
    }

    /// A blank name is none.
    pub(super) fn named(self, name: Option<&str>) -> Self {
        let tidy =
            |name: &str| name.replace(char::is_control, " ").trim().chars().take(LONGEST_NAME).collect::<String>();
        Self { name: name.map(tidy).filter(|name| !name.is_empty()), ..self }
    }

    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("Generation {}", grouped(self.place.generation())))
    }

    pub(super) fn is_same_as(&self, other: &Self, config: &Config) -> bool {
        let (ours, theirs) = (&self.place, &other.place);
        match (&self.options, &other.options) {
            (None, None) => {
                (ours.generation(), ours.moment) == (theirs.generation(), theirs.moment)
                    && ours.lies_on(&theirs.recipe, config)
            }
            (ours, theirs) => ours == theirs,
        }
    }
}
