//! The one type through which everything else reaches the cells.

use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::block;
use super::board::Board;
use super::bulk;
use super::cells::{Blend, Cells, States};
use super::chooser::EngineChooser;
use super::config::{Config, Engine};
use super::control::Control;
use super::error::{Error, Result, afford, invalid};
use super::geometry::{Point, Rect};
use super::pattern::{Content, Pattern};
use super::raster::{Raster, Reading};
use super::rule::Rule;
use super::setup::Setup;
use super::sheet::Sheet;
use super::store::Store;

/// Keeps the populations that a board has had.
pub(crate) trait PopulationLog {
    /// The most generations that the tiles should run before the next count.
    fn spacing(&self, generation: u128) -> u128;
    fn is_due(&self, generation: u128) -> bool;
    fn note(&mut self, generation: u128, population: u128);
}

struct NoLog;

impl PopulationLog for NoLog {
    fn spacing(&self, _: u128) -> u128 {
        u128::MAX
    }

    fn is_due(&self, _: u128) -> bool {
        false
    }

    fn note(&mut self, _: u128, _: u128) {}
}

/// A running board. Its cells never depend on the engine, the kernel or the thread count.
pub struct Universe {
    /// Locked, because counting and painting remember the populations of unchanged regions.
    store: RwLock<Box<dyn Store>>,
    chooser: EngineChooser,
    setup: Setup,
    generation: u128,
}

impl Universe {
    /// Brings a pattern to life.
    pub fn new(pattern: &Pattern, config: &Config, control: &Control) -> Result<Self> {
        let Pattern { rule, board, generation, .. } = *pattern;
        if let Content::Soup(soup) = &pattern.content {
            soup.validate()?;
            if !board.rect().covers(soup.rect()) {
                return invalid(format!("a {}x{} soup does not fit on the board {board}", soup.width, soup.height));
            }
        }
        let is_tree = matches!(pattern.content, Content::Tree(_));
        let (setup, parity) = (Setup { config: config.clone(), rule, board }, (generation & 1) as usize);
        let wants_tree = config.engine == Engine::HashLife || (config.engine == Engine::Auto && is_tree);
        let build = if wants_tree && setup.allows_hashlife() { Setup::hashlife } else { Setup::tiles };
        let store = build(&setup, &pattern.content, parity, control)?;
        Ok(Self { store: RwLock::new(store), chooser: EngineChooser::new(&setup), setup, generation })
    }

    /// Nobody may ask for it a second time while they hold it: another thread could be waiting to count.
    fn store(&self) -> RwLockReadGuard<'_, Box<dyn Store>> {
        self.store.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn store_mut(&self) -> RwLockWriteGuard<'_, Box<dyn Store>> {
        self.store.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `generations` more, like [`Self::advance`] with nothing to stop it.
    pub fn step(&mut self, generations: u128) -> Result<()> {
        self.advance(generations, &Control::new()).map(drop)
    }

    /// Runs `generations` more, and returns how many were run: fewer only if `control` was stopped.
    ///
    /// After an error the board is whole, at the [generation](Self::generation) that was reached.
    pub fn advance(&mut self, generations: u128, control: &Control) -> Result<u128> {
        self.advance_and_count(generations, control, &mut NoLog)
    }

    /// The same, and tells the population on the way. The engine is chosen for the whole run, and HashLife still leaps.
    pub(crate) fn advance_and_count(
        &mut self,
        generations: u128,
        control: &Control,
        counts: &mut impl PopulationLog,
    ) -> Result<u128> {
        self.generation.checked_add(generations).ok_or(Error::GenerationLimit)?;
        let (mut remaining, store) = (generations, self.store.get_mut().unwrap_or_else(PoisonError::into_inner));
        while remaining > 0 && !control.is_stopped() {
            let before = remaining;
            if counts.is_due(self.generation) {
                counts.note(self.generation, store.population());
            }
            let outcome = self.chooser.advance_a_while(
                store,
                &self.setup,
                (&mut remaining, counts.spacing(self.generation)),
                &control.part((generations - before) as f64, before as f64, generations as f64),
            );
            self.generation += before - remaining;
            outcome?;
            if control.should_yield() {
                break;
            }
        }
        if store.is_mostly_freed() {
            let rebuilt = self.chooser.move_to_tiles(store, &self.setup, control);
            rebuilt.or_else(|error| if error == Error::Cancelled { Ok(()) } else { Err(error) })?;
        }
        Ok(generations - remaining)
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.setup.rule
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.setup.board
    }

    /// The engine that holds the cells now: never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.store().engine()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        let mut store = self.store_mut();
        store.expect_counting();
        store.population()
    }

    /// The same without the cells that are only markings.
    pub(crate) fn live_population(&self) -> u128 {
        if self.rule().has_markings() { self.count_states(|state| state % 2 == 1) } else { self.population() }
    }

    /// The number of cells in some states other than 0, in a rule that is not Life-like.
    pub(crate) fn count_states(&self, is_counted: impl Fn(u8) -> bool) -> u128 {
        if let Some(tree) = self.store().tree() {
            return tree.count_states(is_counted);
        }
        let mut count = 0;
        self.each_block_of_states(Rect::WORLD, |_, states| {
            count += u128::from(
                states.as_flattened().iter().map(|&state| u16::from((state != 0) & is_counted(state))).sum::<u16>(),
            );
        });
        count
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.store().bounds()
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Point) -> bool {
        Rect::WORLD.contains(cell) && self.copy(Rect::at(cell, 1, 1)).is_ok_and(|cells| !cells.is_empty())
    }

    /// A cell's state: 0 or 1, or more in a rule that has more. Any but 0 counts as alive.
    pub fn state(&self, cell: Point) -> u8 {
        let cells = Rect::WORLD.contains(cell).then(|| self.copy(Rect::at(cell, 1, 1)));
        cells.and_then(Result::ok).map_or(0, |cells| cells.state(cell))
    }

    /// Like [`Self::set`]. Refuses a state that the rule lacks.
    pub fn set_state(&mut self, cell: Point, state: u8) -> Result<()> {
        self.rule().check_state(state)?;
        match state {
            2.. if Rect::WORLD.contains(cell) => self.blend(&Cells::from_iter([cell]).in_state(state), Blend::Or),
            _ => self.set(cell, state != 0),
        }
    }

    /// The live cells in `rect`, row by row. Refuses a list that would exceed the memory budget.
    pub fn live_cells(&self, rect: Rect) -> Result<Vec<Point>> {
        let rect = rect.intersection(self.setup.board.rect());
        let cells = if rect.is_empty() { Cells::default() } else { self.copy(rect)? };
        afford(u128::from(cells.population()) * size_of::<Point>() as u128, self.setup.config.max_memory)?;
        let mut points: Vec<Point> = cells.points().collect();
        points.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(points)
    }

    /// Sets a cell. On a torus the position wraps; beyond a dead edge nothing happens.
    pub fn set(&mut self, cell: Point, alive: bool) -> Result<()> {
        if !Rect::WORLD.contains(cell) {
            return Err(Error::CoordinateLimit);
        }
        self.blend(&Cells::from_iter([cell]), if alive { Blend::Or } else { Blend::Erase })
    }

    /// The board as it is now, to save or to start another universe from.
    pub fn pattern(&self) -> Pattern {
        self.with_content(self.store().content())
    }

    /// The same, but a tree is handed over, not copied.
    pub(crate) fn into_pattern(self) -> Pattern {
        if self.engine() == Engine::Tiles {
            return self.pattern();
        }
        let blank = self.with_content(Content::default());
        let store = self.store.into_inner().unwrap_or_else(PoisonError::into_inner);
        Pattern { content: Content::Tree(store.into_futures().unwrap_or_default().into()), ..blank }
    }

    /// Refuses unless there is room for `bytes` more, and for a second board that may fill the budget.
    pub(crate) fn afford_a_twin(&self, bytes: u128) -> Result<()> {
        let config = &self.setup.config;
        config.afford_in_all(bytes.saturating_add(u128::from(self.bytes()) + u128::from(config.max_memory)))
    }

    /// A second board that starts as this one is now.
    pub(crate) fn twin(&self, control: &Control) -> Result<Self> {
        self.afford_a_twin(self.checkpoint_bytes().into())?;
        Self::new(&self.pattern(), self.config(), control)
    }

    fn with_content(&self, content: Content) -> Pattern {
        Pattern {
            content,
            rule: self.setup.rule,
            board: self.setup.board,
            generation: self.generation,
            ..Pattern::default()
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.setup.config
    }

    /// Takes effect at once, or fails and changes nothing.
    pub(crate) fn set_engine(&mut self, engine: Engine, control: &Control) -> Result<()> {
        let (chooser, setup) = (&mut self.chooser, &self.setup);
        let store = self.store.get_mut().unwrap_or_else(PoisonError::into_inner);
        match engine {
            _ if engine == store.engine() || !setup.allows_hashlife() => {}
            Engine::Tiles => chooser.move_to_tiles(store, setup, control)?,
            Engine::HashLife => chooser.move_to_hashlife(store, setup, control)?,
            Engine::Auto => {}
        }
        (self.setup.config.engine, self.chooser) = (engine, EngineChooser::new(&self.setup));
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.store().bytes()
    }

    /// About what [`Self::pattern`] would take.
    pub(crate) fn checkpoint_bytes(&self) -> u64 {
        self.store().content_bytes()
    }

    /// How many blocks [`Self::pattern`] would copy. A tree has none: it is only as large as it is varied.
    pub(crate) fn blocks_to_copy(&self) -> u128 {
        if self.engine() == Engine::Tiles { self.block_count(Rect::WORLD) } else { 0 }
    }

    /// Whether one long run is far quicker than the same in several parts.
    pub(crate) fn takes_leaps(&self) -> bool {
        self.engine() == Engine::HashLife
    }

    /// Whether it is known that nothing is left but still lifes and oscillators.
    pub(crate) fn is_asleep(&self) -> bool {
        self.store().is_asleep()
    }

    /// A corner of the engine's own blocks.
    pub(crate) fn origin(&self) -> Point {
        self.store().origin()
    }

    /// At least as many as there are blocks with cells in `rect`.
    pub(crate) fn block_count(&self, rect: Rect) -> u128 {
        self.store().block_count(rect)
    }

    /// The part of the pattern that is worth looking at: all of it but the escaped gliders.
    pub(crate) fn bulk(&self) -> Option<Rect> {
        let all = self.bounds()?;
        let Some(tallies) = self.setup.board.is_plane().then(|| self.store_mut().tallies()).flatten() else {
            return Some(all);
        };
        let rough = bulk::without_strays(tallies).intersection(all);
        if self.block_count(rough) > 4096 { Some(rough) } else { self.copy(rough).ok()?.bounds().or(Some(all)) }
    }

    /// The cells in `rect`, which may reach across a torus's seam.
    pub(crate) fn copy(&self, rect: Rect) -> Result<Cells> {
        let mut planes = vec![Cells::aligned_with(self.origin()); (self.rule().states() - 1).ilog2() as usize + 1];
        for (piece, shift) in self.setup.board.pieces(rect) {
            let (piece, bytes) = (piece.shifted(shift.x, shift.y), planes.len() as u64 * Cells::BYTES_PER_BLOCK);
            afford(self.block_count(piece) * u128::from(bytes), self.setup.config.max_memory)?;
            let store = self.store();
            store.each_block(piece, &mut |corner, rows| {
                let states = store.states(corner).filter(|_| planes.len() > 1);
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let own = states.as_ref().map(|states| Cells::plane_of(states, |state| state >> bit & 1));
                    let rows = block::clipped(corner, own.as_ref().unwrap_or(rows), piece);
                    plane.blend_block(corner.offset(-shift.x, -shift.y), &rows, Blend::Or);
                }
                ControlFlow::Continue(())
            });
        }
        Ok(Cells::from_planes(planes))
    }

    /// The same without the cells that are only markings.
    pub(crate) fn copy_live(&self, rect: Rect) -> Result<Cells> {
        self.copy(rect).map(|cells| self.rule().live_among(cells))
    }

    /// Visits each block that has cells and overlaps `rect`, in a rule that is not Life-like.
    pub(crate) fn each_block_of_states(&self, rect: Rect, mut visit: impl FnMut(Point, &States)) {
        let store = self.store();
        store.each_block(rect, &mut |corner, _| {
            if let Some(states) = store.states(corner) {
                visit(corner, &states);
            }
            ControlFlow::Continue(())
        });
    }

    /// The cells in `rect`, however many times it goes around a torus.
    pub(crate) fn unrolled(&self, rect: Rect) -> Result<Cells> {
        let board = self.board();
        let lap = |side: u32, wanted: i64| {
            Some(i64::from(side)).filter(|&side| board.wraps && side != 0 && 4 * side < wanted).unwrap_or(wanted)
        };
        let (width, height) = (lap(board.width, rect.width()), lap(board.height, rect.height()));
        let mut cells = self.copy(Rect::at(rect.corner(), width, height))?;
        // Many laps are made by doubling. The last may run on past the rectangle, which does no harm.
        for (lap, wanted, [x, y]) in [(width, rect.width(), [1, 0]), (height, rect.height(), [0, 1])] {
            let mut done = lap;
            while done < wanted {
                let step = done.min((wanted - done + lap - 1) / lap * lap);
                cells.blend(&cells.clone().shifted(x * step, y * step), Blend::Or);
                done += step;
            }
        }
        Ok(cells)
    }

    /// Visits each of the engine's own blocks that has cells and overlaps `rect`, until `visit` breaks off.
    pub(crate) fn each_block(&self, rect: Rect, mut visit: impl FnMut(Point, &block::Block) -> ControlFlow<()>) {
        self.store().each_block(rect.intersection(self.setup.board.rect()), &mut visit);
    }

    /// Visits the part of `rect` in each block that has cells. `rect` may reach across a torus's seam.
    pub(crate) fn each_occupied(&self, rect: Rect, mut visit: impl FnMut(Rect)) {
        for (piece, shift) in self.setup.board.pieces(rect) {
            self.store().each_block(piece.shifted(shift.x, shift.y), &mut |corner, _| {
                visit(block::rect(corner).shifted(-shift.x, -shift.y).intersection(piece));
                ControlFlow::Continue(())
            });
        }
    }

    /// The cells in `rect`, as a pattern with this rule, board and generation.
    pub(crate) fn excerpt(&self, rect: Rect) -> Result<Pattern> {
        let cells = self.copy(rect.intersection(Rect::WORLD))?;
        Ok(self.with_content(Content::Cells(cells)))
    }

    /// Combines `cells` with the board, wrapped or clipped. On an error nothing has changed.
    pub(crate) fn blend(&self, cells: &Cells, blend: Blend) -> Result<()> {
        if cells.bounds().is_some_and(|bounds| !Rect::WORLD.covers(bounds)) {
            return Err(Error::CoordinateLimit);
        }
        self.store_mut().blend(&self.setup.board.fitted(cells), blend, &Control::new())
    }

    /// Kills the cells in `rect`, which may reach across a torus's seam.
    pub(crate) fn clear(&self, rect: Rect) {
        for (piece, shift) in self.setup.board.pieces(rect) {
            self.store_mut().clear(piece.shifted(shift.x, shift.y));
        }
    }

    /// Clears `rect`, then adds `cells`. On an error nothing has changed.
    pub(crate) fn replace(&mut self, rect: Rect, cells: &Cells) -> Result<()> {
        // Only the first can fail: it makes the room that the last one needs.
        self.blend(cells, Blend::Or)?;
        self.clear(rect);
        self.blend(cells, Blend::Or)
    }

    /// Kills the cells outside `rect`.
    pub(crate) fn clear_outside(&mut self, rect: Rect) {
        // On a torus, the outside is the rest of one lap that starts at the rectangle.
        let mut all = self.setup.board.rect();
        if self.setup.board.wraps {
            let shift = |side: u32, by: i64| if side == 0 { 0 } else { by };
            all = all.shifted(
                shift(self.setup.board.width, rect.left - all.left),
                shift(self.setup.board.height, rect.top - all.top),
            );
        }
        all.around_hole(rect).into_iter().for_each(|side| self.clear(side));
    }

    /// The plane. Where triangles lie the other way up on this board, a vast board on which they do so too.
    pub(crate) fn edgeless_board(&self) -> Board {
        const SIDE: u32 = 2_000_000_000;
        let is_as_on_plane = self.rule().tiling_on(self.board()) == self.rule().tiling();
        if is_as_on_plane { Board::INFINITE } else { Board::bounded(SIDE, SIDE - 2) }
    }

    /// The cells in `rect`, to run on their own: a torus is unrolled onto the plane, and dead edges stay.
    pub(crate) fn cut_out(&self, rect: Rect) -> Result<Pattern> {
        let board = if self.board().wraps { self.edgeless_board() } else { self.board() };
        Ok(Pattern { board, ..self.with_content(Content::Cells(self.unrolled(rect.intersection(Rect::WORLD))?)) })
    }

    /// The cells of `rect`, and of the rest of the blocks at its sides.
    pub(crate) fn sheet(&self, rect: Rect) -> Sheet {
        let mut sheet = Sheet::covering(rect, self.origin());
        self.store().each_block(rect, &mut |corner, rows| {
            sheet.add_block(corner, rows);
            ControlFlow::Continue(())
        });
        sheet
    }

    /// A picture of `view` with a texel for every `2^shift` cells a side, on the engine's own grid. HashLife does not
    /// know what is changing.
    pub(crate) fn rasterise(&self, view: Rect, shift: u32, reading: Reading) -> Raster {
        let mut raster = Raster::covering(view, shift, self.origin(), reading);
        self.store_mut().paint(&mut raster, reading);
        raster
    }
}

impl Pattern {
    /// Brings it to life with the default [`Config`], like [`Universe::new`] with nothing to stop it.
    pub fn start(&self) -> Result<Universe> {
        Universe::new(self, &Config::default(), &Control::new())
    }
}
