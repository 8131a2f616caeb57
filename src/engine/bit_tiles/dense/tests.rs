//! Dense batches against the tiles alone, which `engine/tests.rs` holds against the naive reference.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::clock::Clock;
use crate::engine::kernel::dense::SLOTS;
use crate::engine::pattern::Content;
use crate::engine::store::Store;
use crate::engine::{Blend, Board, Cells, Config, Kernel, Point, Rect, Soup};
use crate::testing::{cells_of, seeded};

/// One for each circuit, with some that spread at the speed of light or alternate.
const RULES: [&str; 8] = [
    "B3/S23",
    "B36/S23",
    "B2/S34H",
    "B13/S012V",
    "B2-a/S12",
    "B3/S2-i34q",
    "B013568/S01",
    "B2ce3-an4iqz5cy6a/S1e2-ck3-ry4ait5jq",
];

#[derive(Clone, Debug)]
enum Move {
    /// With a gain that makes dense batches certain, likely or impossible.
    Advance(u128, f64),
    /// A tentative batch that is interrupted after so many block rows. The tiles then run it.
    Try(u128, u64),
    Soup(Point, [u32; 2], u64),
    Clear(Point, [u32; 2]),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let point = || (-400i64..400, -400i64..400).prop_map(|(x, y)| Point::new(x, y));
    let one = prop_oneof![
        4 => (1u128..150, prop::sample::select(&[1e4, 1e4, 60.0, 15.0, 0.0][..])).prop_map(|(count, gain)| Move::Advance(count, gain)),
        2 => (4u128..=30, prop_oneof![0u64..20, Just(1 << 20)]).prop_map(|(pairs, rows)| Move::Try(2 * pairs, rows)),
        1 => (point(), [1u32..3, 1u32..3], any::<u64>()).prop_map(|(at, size, seed)| Move::Soup(at, size, seed)),
        2 => (point(), [5u32..500, 5u32..500], any::<u64>()).prop_map(|(at, size, seed)| Move::Soup(at, size, seed)),
        1 => (point(), [1u32..600, 1u32..600]).prop_map(|(at, size)| Move::Clear(at, size)),
    ];
    prop::collection::vec(one, 3..9)
}

fn boards() -> impl Strategy<Value = Board> {
    let near_border = || prop::sample::select(&[64u32, 96, 128, 256, 288, 320, 512, 1024][..]);
    let side =
        || prop_oneof![1 => Just(0), 4 => near_border().prop_flat_map(|side| side - 1..side + 3), 2 => 60u32..1500];
    prop_oneof![
        Just(Board::INFINITE),
        (side(), side()).prop_map(|(width, height)| Board::torus(width, height)),
        (side(), side()).prop_map(|(width, height)| Board::bounded(width, height)),
    ]
}

/// This generation, and the one before it.
fn generations_of(tiles: &Tiles) -> [Cells; 2] {
    let Content::Cells(now) = tiles.content() else { unreachable!() };
    let mut before = Cells::aligned_with(tiles.origin);
    for id in tiles.chunks_in(Rect::WORLD) {
        for block in 0..16 {
            let plane = &tiles.arena.planes()[tiles.plane_index(id, block) ^ crate::engine::kernel::layout::ODD_PLANE];
            before.blend_block(tiles.block_corner(id, block), &tiles.cells_of(plane), Blend::Or);
        }
    }
    [now, before]
}

/// A second passes with every look at it.
#[derive(Debug, Default)]
struct CountingClock(AtomicU64);

impl Clock for CountingClock {
    fn now(&self) -> Duration {
        Duration::from_secs(self.0.fetch_add(1, Relaxed))
    }
}

fn soup(side: u32) -> Tiles {
    let mut tiles = Tiles::new(&Config::default(), &Default::default(), Board::INFINITE, Point::default(), 0).unwrap();
    tiles.blend(&cells_of(&Soup::new(side, side, 4).into()), Blend::Or, &Control::new()).unwrap();
    tiles
}

fn try_a_batch(tiles: &mut Tiles, mut count: u128, rows: u64) {
    tiles.make_plan().unwrap();
    if let Some(mut batch) = tiles.plan_dense_batch(count, &Control::new()) {
        batch.is_tentative = true;
        let control = Control::on_clock(Arc::new(CountingClock::default())).giving_up_after(Duration::from_secs(rows));
        if tiles.run_dense_batch(batch, tiles.config.threads > 1, &control).is_ok() {
            return;
        }
        tiles.dense_gain = 0.0;
    }
    tiles.advance(&mut count, &Control::new()).unwrap();
}

/// Returns whether any batch was dense.
fn check(rule: &str, board: Board, config: &Config, moves: &[Move]) -> bool {
    let new = |config| Tiles::new(config, &rule.parse().unwrap(), board, Point::default(), 0).unwrap();
    let one_thread = Config::default().with_threads(1);
    let [mut dense, mut expected] = [config, &one_thread].map(new);
    expected.dense_gain = 0.0;
    for step in moves {
        dense.dense_gain = if let Move::Advance(_, gain) = *step { gain } else { 1e4 };
        dense.expect_counting();
        for tiles in [&mut dense, &mut expected] {
            match *step {
                Move::Advance(mut count, _) => tiles.advance(&mut count, &Control::new()).unwrap(),
                Move::Try(count, rows) => try_a_batch(tiles, count, rows),
                Move::Soup(at, [width, height], seed) => {
                    let cells = cells_of(&Soup::new(width, height, seed).into()).shifted(at.x, at.y);
                    tiles.blend(&board.fitted(&cells), Blend::Xor, &Control::new()).unwrap();
                }
                Move::Clear(at, [width, height]) => tiles.clear(Rect::at(at, width.into(), height.into())),
            }
        }
        assert!(generations_of(&dense) == generations_of(&expected), "{:?} differs after {step:?}", config.kernel);
        assert_eq!(dense.population(), expected.population());
    }
    dense.seconds_per_slot.is_some()
}

proptest! {
    #![proptest_config(seeded(120, RngSeed::Fixed(3)))]

    #[test]
    fn hand_overs_with_edits_leave_the_same_cells(
        rule in prop_oneof![Just(RULES[0]), prop::sample::select(&RULES[..])],
        board in boards(),
        kernel in prop::sample::select(Kernel::supported()),
        threads in 1usize..4,
        moves in moves(),
    ) {
        let first = [Move::Soup(Point::default(), [300, 200], 1), Move::Advance(23, 1e4)];
        let was_dense = check(rule, board, &Config::default().with_kernel(kernel).with_threads(threads), &[&first[..], &moves].concat());
        prop_assert!(was_dense || (1..64).contains(&board.width) || (1..64).contains(&board.height));
    }

    #[test]
    fn strips_hold_every_block_once_and_their_pieces_fit(width in 1i64..200, height in 1i64..90, shares in 1usize..9) {
        let blocks = Rect::at(Point::new(-7, 3), width, height);
        let shared = packing::share_out(packing::pack(blocks), shares);
        let mut held = Vec::new();
        for strip in shared.iter().flatten() {
            let mut free_slot = 0;
            for piece in &strip.pieces {
                prop_assert!(piece.first_slot >= free_slot);
                free_slot = piece.first_slot + piece.blocks.width() as usize + 2;
                held.extend(piece.blocks.points());
            }
            prop_assert!(free_slot <= SLOTS);
        }
        held.sort_by_key(|at| (at.y, at.x));
        prop_assert!(shared.len() <= shares && held.into_iter().eq(blocks.points()));
    }
}

#[test]
fn every_circuit_runs_densely_on_every_kernel_across_several_strips() {
    let moves = [Move::Soup(Point::default(), [4300, 150], 7), Move::Advance(61, 1e4), Move::Advance(3, 0.0)];
    for kernel in Kernel::supported() {
        for (rule, board) in RULES
            .into_iter()
            .zip([Board::INFINITE, Board::torus(4301, 161), Board::bounded(4290, 130)].into_iter().cycle())
        {
            assert!(check(rule, board, &Config::default().with_kernel(kernel), &moves), "{rule}");
        }
    }
}

#[test]
fn a_soup_beyond_the_cache_is_dense_by_itself_and_keeps_its_population() {
    let gain =
        Tiles::new(&Config::default(), &Default::default(), Board::INFINITE, Point::default(), 0).unwrap().dense_gain;
    let moves = [
        Move::Soup(Point::default(), [8500, 8000], 2),
        Move::Advance(62, gain),
        Move::Try(8, 1 << 20),
        Move::Try(8, 100),
    ];
    assert!(check(RULES[0], Board::INFINITE, &Config::default(), &moves));
}

#[test]
fn a_run_that_is_cut_short_by_deadlines_leaves_the_same_cells() {
    let new = |gain| Tiles { dense_gain: gain, ..soup(1500) };
    let (mut dense, mut expected, mut remaining) = (new(30.0), new(0.0), 701);
    expected.advance(&mut 701, &Control::new()).unwrap();
    for micros in [0, 300, 700, 2000].into_iter().cycle() {
        dense.advance(&mut remaining, &Control::new().for_at_most(Duration::from_micros(micros))).unwrap();
        if remaining == 0 {
            break;
        }
    }
    assert!(generations_of(&dense) == generations_of(&expected));
}

#[test]
fn a_batch_too_long_to_wait_for_is_tentative_and_the_tiles_take_over_if_it_is_given_up() {
    for (rows_until_given_up, is_finished) in [(1 << 20, true), (50, false)] {
        // It reckons with seconds for each dense generation, and with no time for the tiles around.
        let mut dense = Tiles { seconds_per_slot: Some(1e-4), seconds_per_tile: 1e-12, dense_gain: 4.0, ..soup(8500) };
        let clock = Arc::new(CountingClock::default());
        let control = Control::on_clock(clock.clone())
            .giving_up_after(Duration::from_secs(rows_until_given_up))
            .for_at_most(Duration::ZERO)
            .with_patience(Duration::from_secs(1))
            .with_tentative_time(Duration::from_secs(3600), Arc::default());
        let mut remaining = 200;
        dense.advance(&mut remaining, &control).unwrap();
        assert!(clock.0.load(Relaxed) > 50, "only a tentative batch looks at the clock so often");
        assert_eq!(remaining == 140, is_finished, "{remaining} generations are left");
        let mut expected = Tiles { dense_gain: 0.0, ..soup(8500) };
        expected.advance(&mut (200 - remaining), &Control::new()).unwrap();
        assert!(generations_of(&dense) == generations_of(&expected));
    }
}

#[test]
fn a_soup_with_escaping_ships_goes_back_to_the_tiles_as_it_settles() {
    let moves = [Move::Soup(Point::default(), [700, 700], 3), Move::Advance(2500, 12.0), Move::Advance(2501, 12.0)];
    assert!(check(RULES[0], Board::INFINITE, &Config::default(), &moves));

    let mut tiles = Tiles { dense_gain: 12.0, ..soup(700) };
    let next_is_dense = [60, 20_000].map(|mut generations| {
        tiles.advance(&mut generations, &Control::new()).unwrap();
        tiles.make_plan().unwrap();
        tiles.plan_dense_batch(60, &Control::new()).is_some()
    });
    assert!(next_is_dense == [true, false] && tiles.workspaces.is_empty());
}
