//! Moving, turning and placing cells keeps all of them, or says what is lost.

use std::collections::BTreeSet;

use super::player::Player;
use crate::app::documents::open_board::OpenBoard;
use crate::app::input::actions::Action;
use crate::app::play::boards::WorldCommand;
use crate::engine::{Board, Point, Rect, Rule};
use crate::plugins::{Editor, EditorCommand, LifeBoard};
use crate::testing::{R_PENTOMINO, pattern};

fn player_with(rule: &str, cells: &str) -> Player {
    let mut player = Player::new("--preset block --paused", None);
    player.tell(OpenBoard::new(pattern(&format!("#P 0 0\nx = 0, y = 0, rule = {rule}\n{cells}")), false));
    player
}

/// With their states.
fn cells(player: &Player) -> BTreeSet<(i64, i64, u8)> {
    let all = player.get::<LifeBoard>().read(|universe| universe.copy(universe.board().rect()).unwrap());
    all.points().map(|cell| (cell.x, cell.y, all.state(cell))).collect()
}

fn place(player: &mut Player, x: i64, y: i64) {
    player.post(EditorCommand::Press(Point::new(x, y)));
    player.tell(EditorCommand::Release);
}

fn nudge(player: &mut Player, x: i64, y: i64, times: usize) {
    (0..times).for_each(|_| player.post(EditorCommand::Nudge(Point::new(x, y))));
    player.until(|player| player.get::<LifeBoard>().is_current());
    (0..times).for_each(|_| player.settle());
}

#[test]
fn undo_and_redo_take_the_selection_along() {
    let mut player = player_with("Life", "5o$o!");
    let state = |player: &Player| (cells(player), player.get::<Editor>().selection());
    player.act(&[Action::SelectAll]);
    let mut states = vec![state(&player)];
    for command in [
        EditorCommand::RotateClockwise,
        EditorCommand::Nudge(Point::new(9, 0)),
        EditorCommand::Evolve(crate::plugins::Evolution::NextPhase),
    ] {
        player.tell(command);
        states.push(state(&player));
    }
    for (action, expected) in
        [(Action::Undo, 2), (Action::Undo, 1), (Action::Undo, 0), (Action::Redo, 1), (Action::Redo, 2)]
    {
        player.act(&[action]);
        assert_eq!(state(&player), states[expected], "{action:?}");
    }
    player.act(&[Action::Undo, Action::RotateAnticlockwise]);
    assert_eq!(state(&player), states[0]);
}

#[test]
fn a_shape_is_nudged_across_every_kind_of_joined_edge() {
    for board in ["K12*,10", "K12,10*", "K12*+1,10", "T12+3,10", "T12,10-3", "C12,10", "S12"] {
        for (x, y) in [(1, 0), (0, -1)] {
            let mut player = player_with(&format!("/2/4:{board}"), ".BA$AC$.A!");
            let (start, shape) = (cells(&player), player.status().board);
            player.act(&[Action::SelectAll]);
            // It comes to lie across the edge.
            let steps = if x == 1 { 5 } else { shape.rect().height() / 2 + 1 };
            nudge(&mut player, x, y, steps as usize);
            let across = cells(&player);
            let moved = start
                .iter()
                .map(|&(from_x, from_y, state)| (Point::new(from_x + steps * x, from_y + steps * y), state));
            let beside_the_edge = moved.filter(|(cell, _)| shape.rect().grown(1).contains(*cell));
            let mut joined =
                beside_the_edge.map(|(cell, state)| shape.join(cell).map(|cell| (cell.x, cell.y, state)).unwrap());
            assert!(across.len() == 5 && joined.all(|cell| across.contains(&cell)), "{board}: {across:?}");
            nudge(&mut player, -x, -y, steps as usize);
            assert_eq!(cells(&player), start, "{board}");
            nudge(&mut player, x, y, steps as usize + 3);
            assert!(cells(&player).len() == 5 && !player.has_notice("cut off"), "{board}");
        }
    }
}

#[test]
fn a_selection_across_a_twisted_edge_is_whole_for_every_edit() {
    // The selection is a block that lies across the edge. A lone cell is beside it.
    for (actions, population) in [
        (&[Action::ClearInside][..], 1),
        (&[Action::ClearOutside], 4),
        (&[Action::AdvanceOutside], 4),
        (&[Action::Cut], 1),
    ] {
        let mut player = player_with("Life:K12,10*", "2o$2o!");
        player.act(&[Action::SelectAll]);
        nudge(&mut player, 5, 0, 1);
        player.app().world_mut().resource_mut::<LifeBoard>().set(Point::new(0, 0), true);
        player.act(actions);
        assert_eq!(player.population(), population, "{actions:?}");
        if actions == [Action::Cut] {
            player.tell(EditorCommand::Paste(None));
            place(&mut player, -2, 3);
            assert_eq!(player.population(), 5);
        }
    }
}

#[test]
fn cells_that_a_dead_edge_cuts_off_get_a_notice() {
    let mut player = player_with("Life:P8,8", "3o$3o!");
    player.act(&[Action::SelectAll]);
    nudge(&mut player, 1, 0, 1);
    assert!(!player.has_notice("cut off"));
    nudge(&mut player, 1, 0, 1);
    assert!(player.has_notice("2 cells were cut off") && player.population() == 4);
    player.tell(EditorCommand::Paste(Some("3o!".into())));
    place(&mut player, -4, -3);
    assert!(player.has_notice("1 cell was cut off") && player.population() == 6);
    player.tell(WorldCommand::RuleAndBoard(Rule::default(), Board::bounded(6, 6)));
    assert!(player.has_notice("outside the board bounded:6x6 were cut off"));
}

#[test]
fn hexagons_are_turned_and_flipped_by_their_own_symmetries() {
    let after = |actions: &[Action], as_stamp: bool| {
        let mut player = player_with("B2/S34H", "3o$o!");
        player.act(&[Action::SelectAll]);
        player.act(if as_stamp { &[Action::Cut] } else { &[] });
        if as_stamp {
            player.tell(EditorCommand::Paste(None));
        }
        player.act(actions);
        if as_stamp {
            place(&mut player, 20, 20);
        }
        cells(&player)
    };
    let shape = |cells: BTreeSet<(i64, i64, u8)>| {
        let corner = Rect::around(&cells.iter().map(|&(x, y, _)| Point::new(x, y)).collect::<Vec<_>>()).corner();
        cells.into_iter().map(|(x, y, _)| (x - corner.x, y - corner.y)).collect::<Vec<_>>()
    };
    // The row points east, and the single cell lies south-west of its start.
    for (action, expected) in [
        (Action::RotateClockwise, [(0, 0), (1, 0), (2, 1), (3, 2)]),
        (Action::RotateAnticlockwise, [(0, 0), (0, 1), (0, 2), (1, 3)]),
        (Action::FlipX, [(0, 0), (1, 0), (2, 0), (3, 1)]),
        (Action::FlipY, [(0, 0), (1, 1), (2, 1), (3, 1)]),
    ] {
        assert_eq!([false, true].map(|as_stamp| shape(after(&[action], as_stamp))), [expected; 2], "{action:?}");
    }
    assert_eq!(after(&[Action::RotateClockwise; 6], false), after(&[], false));
}

#[test]
fn a_selection_among_other_hexagons_does_not_grow_as_it_is_turned() {
    use EditorCommand::{Hover, Press, Release, SetTool};
    let mut player = player_with("B2/S34H", &format!("{}!", "60o$".repeat(60)));
    let tool = crate::plugins::Tool::Select;
    for command in [SetTool(tool), Press(Point::new(23, 25)), Hover(Some(Point::new(36, 35))), Release] {
        player.tell(command);
    }
    let selected = player.get::<Editor>().selection();
    player.act(&[Action::RotateClockwise; 6]);
    assert_eq!(player.get::<Editor>().selection(), selected);
    player.act(&[Action::FlipX, Action::RotateAnticlockwise, Action::RotateClockwise, Action::FlipX]);
    assert_eq!(player.get::<Editor>().selection(), selected);
    assert!(player.population() > 3600 - 3 * 14 * 11);
}

#[test]
fn an_undone_nudge_does_not_move_the_hexagon_that_turns_go_about() {
    let mut player = player_with("B2/S34H", "6o$o!");
    let before = cells(&player);
    player.act(&[Action::SelectAll, Action::RotateClockwise]);
    nudge(&mut player, 1, 0, 1);
    player.act(&[Action::Undo]);
    (0..5).for_each(|_| player.act(&[Action::RotateClockwise]));
    assert_eq!(cells(&player), before);
}

#[test]
fn a_marked_stamp_keeps_its_markings_on_a_life_board_unless_the_player_keeps_the_rule() {
    let marked = || EditorCommand::Paste(Some("x = 3, y = 1, rule = LifeHistory\nCBD!".into()));
    let mut player = player_with("Life", "o!");
    player.tell(marked());
    place(&mut player, 5, 5);
    assert_eq!(cells(&player), [(0, 0, 1), (4, 5, 3), (5, 5, 2), (6, 5, 4)].into());
    assert!(player.has_notice("now LifeHistory") && !player.shows("This pattern is for the rule"));
    player.act(&[Action::Undo]);
    assert_eq!((cells(&player).len(), player.status().rule), (1, Rule::default()));
    player.tell(marked());
    player.click_on("Keep my rule");
    place(&mut player, 5, 5);
    assert_eq!((cells(&player), player.status().rule), ([(0, 0, 1), (4, 5, 1)].into(), Rule::default()));
}

#[test]
fn no_switch_that_is_offered_for_a_plain_stamp_wipes_the_boards_markings() {
    let mut player = player_with("LifeHistory", "CBD!");
    let before = cells(&player);
    player.tell(EditorCommand::Paste(Some(format!("x = 3, y = 3, rule = B3/S23\n{R_PENTOMINO}"))));
    assert!(!player.shows("This pattern is for the rule"));
    player.tell(EditorCommand::Paste(Some(format!("x = 3, y = 3, rule = B36/S23\n{R_PENTOMINO}"))));
    player.click_on("Switch to it");
    assert_eq!((cells(&player), player.status().rule.to_string()), (before, "B36/S23History".into()));
}

#[test]
fn a_change_of_rule_revives_no_dying_cell_and_is_undone_at_once() {
    for rule in ["B3/S23", "LifeHistory"] {
        let mut player = player_with("345/2/4", "ABC!");
        let before = cells(&player);
        player.tell(WorldCommand::RuleAndBoard(rule.parse().unwrap(), Board::INFINITE));
        assert!(cells(&player) == [(0, 0, 1)].into() && player.has_notice("no dying cells"), "{rule}");
        player.act(&[Action::Undo]);
        assert_eq!(cells(&player), before);
    }
}
