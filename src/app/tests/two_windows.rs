//! Windows that share their folders keep all that each of them stores.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::drawings::populations;
use super::player::Player;
use crate::app::documents::bookmarks::{Bookmark, BookmarkCommand, Bookmarks};
use crate::app::documents::open_board::OpenBoard;
use crate::app::documents::settings::{Preference, Saved, Settings};
use crate::app::input::actions::Action;
use crate::engine::{Point, Soup};
use crate::plugins::LifeBoard;
use crate::testing::seeded;

#[derive(Clone, Debug)]
enum Deed {
    Bookmark,
    RemoveOldestBookmark,
    OpenFile,
    Draw,
    Brush,
    FillPercent,
    Grid,
    /// Long enough for the settings to be written.
    Wait,
    Reopen,
}

fn deeds() -> impl Strategy<Value = Vec<(bool, Deed)>> {
    use Deed::*;
    let all = vec![Bookmark, Bookmark, RemoveOldestBookmark, OpenFile, Draw, Brush, FillPercent, Grid, Wait, Reopen];
    prop::collection::vec((any::<bool>(), prop::sample::select(all)), 8..20)
}

fn seed_of(bookmark: &Bookmark) -> u64 {
    bookmark.place.recipe.start.soup().unwrap().seed
}

proptest! {
    #![proptest_config(seeded(25, RngSeed::Fixed(12)))]

    #[test]
    fn two_windows_that_store_things_in_any_order_keep_all_of_them(deeds in deeds()) {
        let folder = tempfile::tempdir().unwrap();
        let open = || Some(Player::new("--preset block --paused", Some(folder.path())));
        let mut windows = [open(), open()];
        let (mut seeds, mut files, mut drawings, mut expected) = (BTreeSet::new(), BTreeSet::new(), Vec::new(), Saved::default());
        for (step, (is_second, deed)) in (1u8..).zip(deeds) {
            let window = &mut windows[usize::from(is_second)];
            let player = window.as_mut().unwrap();
            // Each setting has its own window, since of two values for one key the later write wins.
            match (deed, is_second) {
                (Deed::Bookmark, _) => {
                    player.tell(OpenBoard::new(Soup::new(9, 9, step.into()).into(), false));
                    player.act(&[Action::Bookmark]);
                    seeds.insert(step.into());
                }
                (Deed::RemoveOldestBookmark, _) => {
                    if let Some(oldest) = player.get::<Bookmarks>().first().cloned() {
                        player.tell(BookmarkCommand::Remove(oldest.clone()));
                        seeds.remove(&seed_of(&oldest));
                    }
                }
                (Deed::OpenFile, _) => {
                    files.insert(folder.path().join(format!("{}.rle", step % 10)));
                    player.tell(Preference::Recent(folder.path().join(format!("{}.rle", step % 10))));
                }
                (Deed::Draw, _) => {
                    player.tell(OpenBoard::new(Default::default(), false));
                    let row = (0..step.into()).map(|x| Point::new(x, 0));
                    player.app().world_mut().resource_mut::<LifeBoard>().set_all(row, true);
                    player.settle();
                    drawings.push(u64::from(step));
                }
                (Deed::Brush, false) => {
                    player.tell(Preference::Brush(step.into()));
                    expected.brush = step.into();
                }
                (Deed::FillPercent, true) => {
                    player.tell(Preference::FillPercent(step));
                    expected.fill_percent = step;
                }
                (Deed::Grid, true) => {
                    player.act(&[Action::Grid]);
                    expected.shows_grid ^= true;
                }
                (Deed::Reopen, _) => {
                    *window = None;
                    *window = open();
                }
                _ => {
                    player.frame_after(Duration::from_secs(2));
                    player.settle();
                }
            }
        }
        drop(windows);
        let last = open().unwrap();
        let found = last.get::<Settings>();
        prop_assert_eq!(last.get::<Bookmarks>().iter().map(|bookmark| seed_of(bookmark)).collect::<BTreeSet<_>>(), seeds);
        prop_assert_eq!(found.recent_files.iter().cloned().collect::<BTreeSet<_>>(), files);
        prop_assert_eq!((found.brush, found.fill_percent, found.shows_grid), (expected.brush, expected.fill_percent, expected.shows_grid));
        prop_assert_eq!(populations(folder.path()), drawings);
    }
}
