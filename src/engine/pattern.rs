//! A board at rest: what a file, a preset, a soup recipe or a checkpoint holds.

use std::borrow::Cow;
use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::block;
use super::board::Board;
use super::cells::{Blend, Cells};
use super::config::Config;
use super::control::Control;
use super::error::{Error, Result, afford, invalid};
use super::geometry::{Point, Rect};
use super::hashlife::{CENTRE, Tree};
use super::rule::{BOUNDARY, Rule};
use super::soup::Soup;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Content {
    Cells(Cells),
    Tree(Box<Tree>),
    Soup(Soup),
}

impl Default for Content {
    fn default() -> Self {
        Self::Cells(Cells::default())
    }
}

impl Content {
    /// Gives other states to cells that may be in more than one. State 0 must stay 0.
    pub fn recolour(&mut self, new: impl Fn(u8) -> u8) {
        match self {
            Self::Cells(cells) if cells.has_states() => *cells = cells.recoloured(|_, state| new(state)),
            Self::Tree(tree) if tree.has_states => {
                // With the same kind of leaves, it cannot grow.
                let Ok(recoloured) = tree.recoloured(true, new, |_| Ok::<(), std::convert::Infallible>(()));
                **tree = recoloured;
            }
            _ => {}
        }
    }

    /// As a bitmap, if that fits in the budget.
    pub fn cells(&self, config: &Config, control: &Control) -> Result<Cow<'_, Cells>> {
        match self {
            Self::Cells(cells) => Ok(Cow::Borrowed(cells)),
            Self::Soup(soup) => soup.cells(config, control).map(Cow::Owned),
            Self::Tree(tree) => {
                let planes = if tree.has_states { tree.highest_state().ilog2() + 2 } else { 1 };
                let bytes_per_block = u128::from(planes) * u128::from(Cells::BYTES_PER_BLOCK);
                let bytes = tree.count_squares(block::SHIFT, Rect::WORLD).saturating_mul(bytes_per_block);
                afford(bytes, config.max_memory)?;
                config.afford_in_all(bytes + u128::from(tree.bytes()))?;
                if tree.has_states {
                    let cells =
                        Cells::from_states(CENTRE, tree.blocks_of_states().take_while(|_| !control.is_stopped()));
                    return control.check().map(|()| Cow::Owned(cells));
                }
                let mut cells = Cells::aligned_with(CENTRE);
                tree.try_each_block(Rect::WORLD, |corner, rows| {
                    cells.blend_block(corner, rows, Blend::Or);
                    control.check()
                })?;
                Ok(Cow::Owned(cells))
            }
        }
    }
}

/// The words that travel with a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// What the reader should know about how the file was understood.
    pub notice: Option<String>,
    /// In pixels, if the cells were made from a picture.
    pub picture_width: Option<u32>,
}

impl Description {
    pub fn add_notice(&mut self, text: String) {
        self.notice = Some(self.notice.take().map_or(text.clone(), |earlier| format!("{earlier}; {text}")));
    }
}

/// A rule and a board that take the place of a pattern's own, where they are given.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Overrides {
    pub rule: Option<Rule>,
    pub board: Option<Board>,
}

/// Cells with their rule, board and generation. The default is an empty plane in Conway's Life.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(crate) content: Content,
    pub(crate) rule: Rule,
    pub(crate) board: Board,
    pub(crate) generation: u128,
    pub(crate) description: Description,
    /// The frame of cells whose file gave no position. As in Golly, a finite board centres it.
    pub(crate) loose_frame: Option<Rect>,
}

impl Pattern {
    /// These live cells on the plane, in Conway's Life. Refuses one beyond the coordinate limit.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self> {
        let checked = |cell: Point| if Rect::WORLD.contains(cell) { Ok(cell) } else { Err(Error::CoordinateLimit) };
        points.into_iter().map(checked).collect::<Result<Cells>>().map(Self::from)
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The generation that the cells are at.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The same cells under another rule. States that it lacks become its highest, but markings are
    /// dropped, and so are dying cells that would come alive.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.change_rule(rule, Rule::translate);
        self
    }

    /// Returns whether any cell is in another state afterwards.
    pub(crate) fn change_rule(&mut self, rule: Rule, new_state: fn(&Rule, u8, &Rule) -> u8) -> bool {
        let (old, is_changed) = (std::mem::replace(&mut self.rule, rule), Cell::new(false));
        if rule != old {
            self.content.recolour(|state| {
                let new = new_state(&old, state, &rule);
                is_changed.set(is_changed.get() || new != state);
                new
            });
        }
        is_changed.get()
    }

    /// Its live cells alone, which run far quicker, unless it has boundary cells that would act on them.
    pub(crate) fn without_needless_markings(self) -> Self {
        let has_boundary = |cells: &Cells| {
            cells.blocks().any(|(corner, _)| cells.states_at(corner).as_flattened().contains(&BOUNDARY))
        };
        match &self.content {
            _ if !self.rule.has_markings() => self,
            Content::Cells(cells) if has_boundary(cells) => self,
            Content::Tree(tree) if tree.has_states && tree.count_states(|state| state == BOUNDARY) > 0 => self,
            _ => {
                let rule = self.rule.without_markings();
                self.with_rule(rule)
            }
        }
    }

    /// The same cells on another board. Those outside it are wrapped around or dropped.
    #[must_use]
    pub fn with_board(mut self, board: Board) -> Self {
        if let (Some(frame), Content::Cells(cells), false) = (self.loose_frame, &mut self.content, board.is_plane()) {
            let fits = |frame: &Rect| frame.width() <= board.rect().width() && frame.height() <= board.rect().height();
            let frame = Some(frame).filter(fits).or_else(|| cells.bounds()).unwrap_or(frame);
            let centred = Rect::centred(frame.width(), frame.height());
            *cells = std::mem::take(cells).shifted(centred.left - frame.left, centred.top - frame.top);
            self.loose_frame = Some(centred);
        }
        Self { board, ..self }
    }

    /// With a notice if states are lost. Refuses a board that is too small.
    pub(crate) fn with_overrides(mut self, Overrides { rule, board }: Overrides) -> Result<Self> {
        let old = self.rule;
        if let Some(rule) = rule
            && self.change_rule(rule, Rule::translate)
        {
            self.description.add_notice(old.what_is_lost_under(&rule));
        }
        if let Some(board) = board {
            self = self.with_board(board);
            self.check_fits()?;
        }
        Ok(self)
    }

    /// For our own copy of a board, which the player has been told about already.
    pub(crate) fn without_notice(mut self) -> Self {
        self.description.notice = None;
        self
    }

    pub(crate) fn soup(&self) -> Option<Soup> {
        if let Content::Soup(soup) = self.content { Some(soup) } else { None }
    }

    /// Refuses a board that would drop cells, or wrap them onto each other.
    pub(crate) fn check_fits(&self) -> Result<()> {
        let (Some(bounds), board) = (self.bounds(), self.board.rect()) else { return Ok(()) };
        if !Rect::WORLD.covers(bounds) {
            Err(Error::CoordinateLimit)
        } else if board.covers(bounds)
            || (self.board.wraps && bounds.width() <= board.width() && bounds.height() <= board.height())
        {
            Ok(())
        } else {
            invalid(format!(
                "the {}x{} pattern at ({}, {}) does not fit on the board {}",
                bounds.width(),
                bounds.height(),
                bounds.left,
                bounds.top,
                self.board
            ))
        }
    }

    /// The name that its file gave it.
    pub fn name(&self) -> Option<&str> {
        self.description.name.as_deref()
    }

    /// The comment lines of its file.
    pub fn comments(&self) -> &[String] {
        &self.description.comments
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
            + match &self.content {
                Content::Cells(cells) => cells.bytes(),
                Content::Tree(tree) => tree.bytes(),
                Content::Soup(_) => 0,
            }
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        match &self.content {
            Content::Cells(cells) => cells.bounds(),
            Content::Tree(tree) => tree.bounds(),
            Content::Soup(soup) => Some(soup.rect()),
        }
    }

    pub(crate) fn cells(&self, config: &Config, control: &Control) -> Result<Cow<'_, Cells>> {
        match &self.content {
            Content::Soup(soup) => soup.cells_in(self.rule, config, control).map(Cow::Owned),
            content => content.cells(config, control),
        }
    }
}

impl From<Soup> for Pattern {
    fn from(soup: Soup) -> Self {
        let description = Description { name: Some(soup.to_string()), ..Description::default() };
        Self { content: Content::Soup(soup), description, ..Self::default() }
    }
}

impl From<Cells> for Pattern {
    /// In Conway's Life, or else in a rule that has all their states.
    fn from(cells: Cells) -> Self {
        let rule = if cells.has_states() { Rule::with_all_states() } else { Rule::default() };
        Self { content: Content::Cells(cells), rule, ..Self::default() }
    }
}
