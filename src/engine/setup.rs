//! Puts cells into an engine.

use super::block;
use super::board::Board;
use super::cells::Blend;
use super::config::Config;
use super::control::Control;
use super::error::{Result, afford};
use super::geometry::{Point, Rect};
use super::hashlife::{HashLife, Tree};
use super::pattern::Content;
use super::rule::Rule;
use super::store::Store;
use super::tiles::Tiles;

/// All that stays the same when cells move from one engine to another.
pub(super) struct Setup {
    pub config: Config,
    pub rule: Rule,
    pub board: Board,
}

impl Setup {
    pub fn tiles(&self, content: &Content, parity: usize, control: &Control) -> Result<Box<dyn Store>> {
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
        let cells = content.cells(&self.config, control)?;
        let mut tiles = new(cells.origin())?;
        tiles.blend(&self.board.fitted(&cells), Blend::Or, control)?;
        Ok(tiles)
    }

    pub fn hashlife(&self, content: &Content, parity: usize, control: &Control) -> Result<Box<dyn Store>> {
        let tree = match content {
            Content::Tree(tree) => (**tree).clone(),
            _ => Tree::from_cells(&*content.cells(&self.config, control)?),
        };
        afford(tree.bytes().into(), self.config.max_memory)?;
        Ok(Box::new(HashLife::new(&self.config, &self.rule, tree, parity)))
    }

    /// The cells of `store` in a tree that still knows the `futures` of an earlier run.
    pub fn warm_hashlife(&self, store: &dyn Store, mut futures: Tree, control: &Control) -> Result<Box<dyn Store>> {
        // The cells, a shifted copy and the tree exist side by side for a moment.
        afford(store.block_count(Rect::WORLD) * 4 * size_of::<block::Block>() as u128, self.config.max_memory)?;
        futures.clear(Rect::WORLD);
        futures.blend(&*store.content().cells(&self.config, control)?, Blend::Or);
        Ok(Box::new(HashLife::new(&self.config, &self.rule, futures, store.parity())))
    }
}
