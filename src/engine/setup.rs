//! Puts cells into an engine.

use std::borrow::Cow;

use super::bit_tiles::{BYTES_PER_CHUNK, Tiles};
use super::block;
use super::board::Board;
use super::byte_tiles::Grid;
use super::cells::{Blend, Cells};
use super::config::Config;
use super::control::Control;
use super::error::{Result, afford};
use super::geometry::{Point, Rect};
use super::hashlife::{HashLife, Tree};
use super::pattern::Content;
use super::rule::Rule;
use super::store::Store;

/// All that stays the same when cells move from one engine to another.
pub(super) struct Setup {
    pub config: Config,
    pub rule: Rule,
    pub board: Board,
}

impl Setup {
    /// Whether the engines with a bit for each cell can run it.
    pub fn is_life_like(&self) -> bool {
        self.rule.is_life_like() && self.board.seam.is_none()
    }

    pub fn allows_hashlife(&self) -> bool {
        self.board.is_plane()
            && self.rule.has_3x3_neighbourhood()
            && !self.rule.fills_space()
            && !(self.rule.has_markings() && self.rule.lives(0))
    }

    /// Whether a tree's leaves must hold states, and not bits.
    fn needs_states(&self) -> bool {
        !self.is_life_like()
    }

    fn empty_tree(&self) -> Tree {
        Tree::empty(self.needs_states())
    }

    fn byte_tiles(&self, content: &Content, parity: usize, control: &Control) -> Result<Box<dyn Store>> {
        let mut grid = Grid::new(&self.config, self.rule, self.board, parity)?;
        let cells = match content {
            Content::Soup(soup) => {
                afford(grid.bytes_for(soup.rect()), self.config.max_memory)?;
                Cow::Owned(soup.cells_in(self.rule, &self.config, control)?)
            }
            _ => content.cells(&self.config, control)?,
        };
        grid.blend(&self.board.fitted(&cells), Blend::Or, control)?;
        Ok(Box::new(grid))
    }

    pub fn tiles(&self, content: &Content, parity: usize, control: &Control) -> Result<Box<dyn Store>> {
        if !self.is_life_like() {
            return self.byte_tiles(content, parity, control);
        }
        let new = |origin: Point| Tiles::new(&self.config, &self.rule, self.board, origin, parity).map(Box::new);
        if let Content::Soup(soup) = content {
            afford(Tiles::bytes_for(soup.width.into(), soup.height.into()), self.config.max_memory)?;
            let corner = soup.rect().corner();
            let mut tiles = new(corner)?;
            let lines_up =
                (corner.x - tiles.origin().x) % block::SIDE == 0 && (corner.y - tiles.origin().y) % block::SIDE == 0;
            if let Some(density) = soup.plain_density().filter(|_| lines_up) {
                tiles.fill(soup.rect(), control, |corner| soup.free_block(corner, density))?;
                return Ok(tiles);
            }
        }
        if let Content::Tree(tree) = content {
            // The tree may be the copy of one that is running.
            let blocks = tree.count_squares(block::SHIFT, Rect::WORLD);
            let in_blocks = blocks.saturating_mul((Cells::BYTES_PER_BLOCK + BYTES_PER_CHUNK / 16).into());
            self.config.afford_in_all(in_blocks.saturating_add(2 * u128::from(tree.bytes())))?;
        }
        let cells = content.cells(&self.config, control)?;
        let mut tiles = new(cells.origin())?;
        tiles.blend(&self.board.fitted(&cells), Blend::Or, control)?;
        Ok(tiles)
    }

    pub fn hashlife(&self, content: &Content, parity: usize, control: &Control) -> Result<Box<dyn Store>> {
        let tree = match content {
            Content::Tree(tree) if tree.has_states == self.needs_states() => (**tree).clone(),
            Content::Tree(tree) => {
                let fits = |bytes: u128| afford(bytes, self.config.max_memory).and(control.check());
                tree.recoloured(self.needs_states(), |state| state, fits)?
            }
            Content::Soup(soup) => self.plant(self.empty_tree(), &soup.cells_in(self.rule, &self.config, control)?)?,
            Content::Cells(cells) => self.plant(self.empty_tree(), cells)?,
        };
        afford(tree.bytes().into(), self.config.max_memory)?;
        Ok(Box::new(HashLife::new(&self.config, &self.rule, tree, parity)))
    }

    /// The cells of `store` in a tree that still knows the `futures` of an earlier run.
    pub fn warm_hashlife(&self, store: &dyn Store, futures: Option<Tree>, control: &Control) -> Result<Box<dyn Store>> {
        // The tiles, a copy of their cells and the tree exist side by side for a moment.
        afford(store.block_count(Rect::WORLD) * 4 * size_of::<block::Block>() as u128, self.config.max_memory)?;
        let mut futures = futures.unwrap_or_else(|| self.empty_tree());
        futures.clear(Rect::WORLD);
        let tree = self.plant(futures, &*store.content().cells(&self.config, control)?)?;
        Ok(Box::new(HashLife::new(&self.config, &self.rule, tree, store.parity())))
    }

    fn plant(&self, mut tree: Tree, cells: &Cells) -> Result<Tree> {
        // Growing tables are there twice for a moment.
        let fits = |bytes: u128| {
            afford(bytes, self.config.max_memory)
                .and(self.config.afford_in_all(bytes * 5 / 4 + u128::from(cells.bytes())))
        };
        tree.blend(cells, Blend::Or, (self.rule.states() - 1) as u8, &fits).map(|()| tree)
    }
}
