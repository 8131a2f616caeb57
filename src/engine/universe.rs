//! The one type through which everything else reaches the cells.

use super::block::{self, Block};
use super::board::Board;
use super::cells::{Blend, Cells};
use super::config::{Config, Engine};
use super::control::Control;
use super::error::{Error, Result, afford, invalid};
use super::geometry::{Point, Rect};
use super::governor::Governor;
use super::hashlife::{CENTRE, HashLife, Tree};
use super::pattern::{Content, Pattern};
use super::raster::Raster;
use super::rule::Rule;
use super::tiles::Tiles;

pub(super) enum Store {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

/// A running board. Its cells never depend on the engine, the kernel or the thread count.
pub struct Universe {
    pub(super) store: Store,
    pub(super) governor: Governor,
    pub(super) config: Config,
    pub(super) rule: Rule,
    pub(super) board: Board,
    pub(super) generation: u128,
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
        let parity = (generation & 1) as usize;
        let store =
            if board.is_plane() && (config.engine == Engine::HashLife || (config.engine == Engine::Auto && is_tree)) {
                let tree = match &pattern.content {
                    Content::Tree(tree) => (**tree).clone(),
                    _ => Tree::from_cells(&*pattern.cells(config, control)?),
                };
                afford(tree.bytes().into(), config.max_memory)?;
                Store::HashLife(Box::new(HashLife::new(config, &rule, tree, parity)))
            } else {
                Store::Tiles(Box::new(tiles_for(pattern, config, control)?))
            };
        Ok(Self { store, governor: Governor::default(), config: config.clone(), rule, board, generation })
    }

    /// Runs `generations` more, and returns how many were run: fewer only if `control` was stopped.
    ///
    /// After an error the board is whole, at the [generation](Self::generation) that was reached.
    pub fn advance(&mut self, generations: u128, control: &Control) -> Result<u128> {
        self.generation.checked_add(generations).ok_or(Error::GenerationLimit)?;
        let mut remaining = generations;
        while remaining > 0 && !control.is_stopped() {
            let before = remaining;
            let outcome = self.advance_a_while(
                &mut remaining,
                &control.part((generations - before) as f64, before as f64, generations as f64),
            );
            self.generation += before - remaining;
            outcome?;
            if control.should_yield() {
                break;
            }
        }
        if matches!(&self.store, Store::Tiles(tiles) if tiles.is_mostly_freed()) {
            self.move_to_tiles(control).or_else(|error| if error == Error::Cancelled { Ok(()) } else { Err(error) })?;
        }
        Ok(generations - remaining)
    }

    /// The current generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The engine that holds the cells now: never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        match self.store {
            Store::Tiles(_) => Engine::Tiles,
            Store::HashLife(_) => Engine::HashLife,
        }
    }

    /// The number of live cells. Takes `&mut self` to remember the counts of unchanged regions.
    pub fn population(&mut self) -> u128 {
        match &mut self.store {
            Store::Tiles(tiles) => {
                tiles.expect_counting();
                tiles.population()
            }
            Store::HashLife(life) => life.tree.population(),
        }
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.store {
            Store::Tiles(tiles) => tiles.bounds(),
            Store::HashLife(life) => life.tree.bounds(),
        }
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Point) -> bool {
        Rect::WORLD.contains(cell) && self.copy(Rect::at(cell, 1, 1)).is_ok_and(|cells| !cells.is_empty())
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
        let content = match &self.store {
            Store::HashLife(life) => Content::Tree(Box::new(life.tree.pattern_only())),
            Store::Tiles(tiles) => {
                let mut cells = Cells::aligned_with(tiles.origin());
                let Ok(()) = tiles.try_each_block::<std::convert::Infallible>(Rect::WORLD, |corner, rows| {
                    cells.blend_block(corner, rows, Blend::Or);
                    Ok(())
                });
                Content::Cells(cells)
            }
        };
        Pattern { content, rule: self.rule, board: self.board, generation: self.generation, ..Pattern::default() }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// Takes effect at once, or fails and changes nothing.
    pub(crate) fn set_engine(&mut self, engine: Engine, control: &Control) -> Result<()> {
        match (engine, &self.store) {
            (Engine::Tiles, Store::HashLife(_)) => self.move_to_tiles(control)?,
            (Engine::HashLife, Store::Tiles(_)) if self.board.is_plane() => self.move_to_hashlife(control)?,
            _ => {}
        }
        (self.config.engine, self.governor) = (engine, Governor::default());
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        match &self.store {
            Store::Tiles(tiles) => tiles.bytes(),
            Store::HashLife(life) => life.tree.bytes(),
        }
    }

    /// About what [`Self::pattern`] would take.
    pub(crate) fn checkpoint_bytes(&self) -> u64 {
        match &self.store {
            Store::Tiles(tiles) => tiles.tile_count() * Cells::BYTES_PER_BLOCK,
            // Nearly all of a running tree is remembered futures.
            Store::HashLife(life) => life.tree.bytes() / 64,
        }
    }

    /// Whether it is known that nothing is left but still lifes and period-2 oscillators.
    pub(crate) fn is_asleep(&self) -> bool {
        matches!(&self.store, Store::Tiles(tiles) if tiles.is_asleep())
    }

    /// On tiles, adds the cells whose next state will differ from their previous one.
    pub(crate) fn add_changing_cells(&self, cells: &mut Cells) {
        if let Store::Tiles(tiles) = &self.store {
            tiles.add_changing_cells(cells);
        }
    }

    /// A corner of the engine's own blocks.
    pub(super) fn origin(&self) -> Point {
        match &self.store {
            Store::Tiles(tiles) => tiles.origin(),
            Store::HashLife(_) => CENTRE,
        }
    }

    /// At least as many as there are blocks with cells in `rect`.
    pub(crate) fn block_count(&self, rect: Rect) -> u128 {
        match &self.store {
            Store::Tiles(tiles) => rect.in_squares(tiles.origin(), block::SHIFT).area().min(tiles.tile_count().into()),
            Store::HashLife(life) => life.tree.count_squares(block::SHIFT, rect),
        }
    }

    pub(super) fn try_each_block<E>(
        &self,
        rect: Rect,
        visit: impl FnMut(Point, &Block) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        match &self.store {
            Store::Tiles(tiles) => tiles.try_each_block(rect, visit),
            Store::HashLife(life) => life.tree.try_each_block(rect, visit),
        }
    }

    /// The cells in `rect`, which may reach across a torus's seam.
    pub(crate) fn copy(&self, rect: Rect) -> Result<Cells> {
        let mut cells = Cells::aligned_with(self.origin());
        for (piece, shift) in self.board.pieces(rect) {
            let piece = piece.shifted(shift.x, shift.y);
            afford(self.block_count(piece) * u128::from(Cells::BYTES_PER_BLOCK), self.config.max_memory)?;
            self.try_each_block::<Error>(piece, |corner, rows| {
                cells.blend_block(corner.offset(-shift.x, -shift.y), &block::clipped(corner, rows, piece), Blend::Or);
                Ok(())
            })?;
        }
        Ok(cells)
    }

    /// The cells in `rect`, as a pattern with this rule, board and generation.
    pub(crate) fn excerpt(&self, rect: Rect) -> Result<Pattern> {
        let cells = self.copy(rect.intersection(Rect::WORLD))?;
        Ok(Pattern { rule: self.rule, board: self.board, generation: self.generation, ..cells.into() })
    }

    /// Combines `cells` with the board, wrapped or clipped. On an error nothing has changed.
    pub(crate) fn blend(&mut self, cells: &Cells, blend: Blend) -> Result<()> {
        if cells.bounds().is_some_and(|bounds| !Rect::WORLD.covers(bounds)) {
            return Err(Error::CoordinateLimit);
        }
        match &mut self.store {
            Store::Tiles(tiles) => blend_into_tiles(tiles, self.board, cells, blend, &Control::new()),
            Store::HashLife(life) => {
                life.tree.blend(cells, blend);
                Ok(())
            }
        }
    }

    /// Kills the cells in `rect`, which may reach across a torus's seam.
    pub(crate) fn clear(&mut self, rect: Rect) {
        for (piece, shift) in self.board.pieces(rect) {
            match &mut self.store {
                Store::Tiles(tiles) => tiles.clear(piece.shifted(shift.x, shift.y)),
                Store::HashLife(life) => life.tree.clear(piece),
            }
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
        let mut all = self.board.rect();
        if self.board.wraps {
            let shift = |side: u32, by: i64| if side == 0 { 0 } else { by };
            all = all
                .shifted(shift(self.board.width, rect.left - all.left), shift(self.board.height, rect.top - all.top));
        }
        let sides = [
            Rect { bottom: rect.top, ..all },
            Rect { top: rect.bottom, ..all },
            Rect { right: rect.left, ..all },
            Rect { left: rect.right, ..all },
        ];
        sides.into_iter().filter(|side| !side.is_empty()).for_each(|side| self.clear(side));
    }

    /// A picture of `view` with a texel for every `2^shift` cells a side.
    pub(crate) fn rasterise(&mut self, view: Rect, shift: u32, activity: bool) -> Raster {
        let mut raster = Raster::covering(view, shift, self.origin());
        match &mut self.store {
            Store::Tiles(tiles) => tiles.paint(&mut raster, activity),
            Store::HashLife(life) => {
                life.tree.paint(&mut raster);
                if activity {
                    self.mark_activity_on_tiles(&mut raster);
                }
            }
        }
        raster
    }

    /// HashLife keeps no past, so a modest view is run on tiles for a moment to see what changes.
    fn mark_activity_on_tiles(&self, raster: &mut Raster) -> Option<()> {
        const MOST_BLOCKS: u128 = 50_000;
        let around = raster.rect().grown(4).intersection(Rect::WORLD);
        let pattern = (self.block_count(around) <= MOST_BLOCKS).then(|| self.excerpt(around).ok())??;
        let mut tiles = tiles_for(&pattern, &self.config, &Control::new()).ok()?;
        tiles.advance(&mut 2, &Control::new()).ok()?;
        let mut ahead = raster.clone();
        tiles.paint(&mut ahead, true);
        raster.texels.iter_mut().zip(ahead.texels).for_each(|(texel, ahead)| texel[1] = ahead[1]);
        Some(())
    }
}

fn blend_into_tiles(tiles: &mut Tiles, board: Board, cells: &Cells, blend: Blend, control: &Control) -> Result<()> {
    let is_inside = cells.bounds().is_none_or(|bounds| board.rect().covers(bounds));
    let placed = (!is_inside).then(|| board.place(cells));
    let cells = placed.as_ref().unwrap_or(cells);
    if blend != Blend::Erase {
        tiles.make_room_for(cells)?;
    }
    cells
        .sorted_blocks()
        .into_iter()
        .try_for_each(|(corner, rows)| control.check().and_then(|()| tiles.blend_block(corner, rows, blend)))
}

pub(super) fn tiles_for(pattern: &Pattern, config: &Config, control: &Control) -> Result<Tiles> {
    let new =
        |origin: Point| Tiles::new(config, &pattern.rule, pattern.board, origin, (pattern.generation & 1) as usize);
    if let Content::Soup(soup) = &pattern.content {
        afford(Tiles::bytes_for(soup.width.into(), soup.height.into()), config.max_memory)?;
        let corner = soup.rect().corner();
        let mut tiles = new(corner)?;
        let lines_up =
            (corner.x - tiles.origin().x) % block::SIDE == 0 && (corner.y - tiles.origin().y) % block::SIDE == 0;
        if let Some(density) = soup.plain_density().filter(|_| lines_up) {
            tiles.fill(soup.rect(), control, |corner| soup.free_block(corner, density))?;
            return Ok(tiles);
        }
    }
    let cells = pattern.cells(config, control)?;
    let mut tiles = new(cells.origin())?;
    blend_into_tiles(&mut tiles, pattern.board, &cells, Blend::Or, control)?;
    Ok(tiles)
}
