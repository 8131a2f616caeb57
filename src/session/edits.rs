//! Works out the changes that carry out a command, and what the player should be told of them.

use super::protocol::{PasteMode, Pivot};
use super::stamp::Stamp;
use crate::engine::error::Result;
use crate::engine::{Blend, Board, Cells, Control, Error, Orientation, Pattern, Point, Rect, Rule, Universe};
use crate::history::{Change, Edit};

/// Changes that are undone together. They are ordered so that running out of memory halfway loses no cell.
#[derive(Default)]
pub(super) struct Plan {
    pub changes: Vec<Change>,
    pub notices: Vec<String>,
}

impl Plan {
    pub fn of(edit: Edit) -> Self {
        Self { changes: vec![Change::Edit(edit)], notices: Vec::new() }
    }

    fn edit(&mut self, edit: Edit) {
        self.changes.push(Change::Edit(edit));
    }

    fn note_cut_off(&mut self, cells: u64) {
        match cells {
            0 => {}
            1 => self.notices.push("1 cell was cut off by the board's edge.".into()),
            _ => self.notices.push(format!("{cells} cells were cut off by the board's edge.")),
        }
    }

    /// `cells`, with those beyond a joined edge carried across it.
    fn onto_board(&mut self, cells: Cells, board: Board) -> Cells {
        if board.wraps || board.is_plane() || cells.bounds().is_none_or(|bounds| board.rect().covers(bounds)) {
            return cells;
        }
        let mut kept = cells.within(board.rect());

        if board.seam.is_some() {
            kept.blend(&cells.moved(|cell| board.carry(cell).filter(|&carried| carried != cell)), Blend::Or);
        }
        self.note_cut_off(cells.population() - kept.population());
        kept
    }

    /// Takes away the `lifted` cells, which are all that is in `from`, and adds `cells`.
    pub fn replace(lifted: Cells, from: Rect, cells: Cells, board: Board) -> Self {
        let mut plan = Self::default();
        let cells = plan.onto_board(cells, board);
        if !board.is_across_seam(from) {
            plan.edit(Edit::Replace(from, cells));
        } else {
            let mut left = lifted.moved(|cell| board.carry(cell)).in_state(1);
            left.blend(&cells, Blend::Erase);
            plan.edit(Edit::Blend(cells, Blend::Or));
            plan.edit(Edit::Blend(left, Blend::Erase));
        }
        plan
    }
}

/// The cells in `rect`, which may hang over any joined edge.
pub(super) fn lift(rect: Rect, universe: &Universe, control: &Control) -> Result<Cells> {
    let (board, mut cells) = (universe.board(), universe.copy(rect)?);
    if !board.is_across_seam(rect) {
        return Ok(cells);
    }
    let overhang = || rect.around_hole(board.rect()).into_iter().flat_map(Rect::points);
    let sources = overhang().take_while(|_| !control.is_stopped()).filter_map(|cell| board.carry(cell));
    let beyond = universe.copy(sources.map(|cell| Rect::at(cell, 1, 1)).reduce(Rect::union).unwrap_or_default())?;
    control.check()?;
    let is_set = |plane: &Cells, cell: Point| board.carry(cell).is_some_and(|source| plane.contains(source));
    cells.blend(&beyond.map_planes(|plane| overhang().filter(|&cell| is_set(plane, cell)).collect()), Blend::Or);
    Ok(cells)
}

/// Where the cells of `rect` are on the board that lie beyond a twisted or shifted edge.
pub(super) fn beyond_seam(rect: Rect, universe: &Universe, control: &Control) -> Result<Cells> {
    let board = universe.board();
    if !board.is_across_seam(rect) {
        return Ok(Cells::default());
    }
    Ok(lift(rect, universe, control)?.moved(|cell| board.carry(cell).filter(|&carried| carried != cell)))
}

/// An edit of a rectangle reaches only as far as a twisted or shifted edge. This does the rest of it too.
pub(super) fn whole_edit(edit: Edit, universe: &Universe, control: &Control) -> Result<Plan> {
    let board = universe.board();
    let replace = |rect: Rect, cells: Cells| Ok(Plan::replace(lift(rect, universe, control)?, rect, cells, board));
    match edit {
        Edit::Replace(rect, cells) if board.is_across_seam(rect) => replace(rect, cells),
        Edit::Fill(rect, soup) if board.is_across_seam(rect) => {
            replace(rect, Edit::cells_of_fill(rect, &soup, universe, control)?)
        }
        Edit::ClearOutside(rect) if board.is_across_seam(rect) => {
            let mut outside = universe.copy(board.rect())?.in_state(1);
            outside.blend(&lift(rect, universe, control)?.moved(|cell| board.carry(cell)), Blend::Erase);
            Ok(Plan::of(Edit::Blend(outside, Blend::Erase)))
        }
        edit => Ok(Plan::of(edit)),
    }
}

/// Also returns the rectangle that the cells are in afterwards.
pub(super) fn move_cells(
    from: Rect,
    orientation: Orientation,
    to: Point,
    universe: &Universe,
    control: &Control,
) -> Result<(Plan, Rect)> {
    let (lifted, turned) = (lift(from, universe, control)?, orientation.apply_to_rect(from));
    let (dx, dy) = (to.x - turned.left, to.y - turned.top);
    let cells = lifted.oriented(orientation).shifted(dx, dy);
    Ok((Plan::replace(lifted, from, cells, universe.board()), turned.shifted(dx, dy)))
}

/// Turns cells among hexagons. That makes no rectangle of a rectangle, so it returns the bounds of the cells.
pub(super) fn turn_hexagons(
    from: Rect,
    orientation: Orientation,
    Pivot { about, diagonals: [least, most] }: Pivot,
    universe: &Universe,
    control: &Control,
) -> Result<(Plan, Rect)> {
    let lifted = lift(from, universe, control)?;
    let turn = |cell: Point| orientation.apply_among_hexagons(cell.offset(-about.x, -about.y)).offset(about.x, about.y);
    let is_turned = |cell: Point| (least..=most).contains(&((cell.x - about.x) - (cell.y - about.y)));
    let turned = lifted.moved(|cell| is_turned(cell).then(|| turn(cell)));
    let (bounds, mut cells) =
        (turned.bounds().unwrap_or(from), lifted.moved(|cell| (!is_turned(cell)).then_some(cell)));
    cells.blend(&turned, Blend::Or);
    Ok((Plan::replace(lifted, from, cells, universe.board()), bounds))
}

pub(super) fn set_state(cell: Point, state: u8, universe: &Universe) -> Result<Edit> {
    universe.rule().check_state(state)?;
    let cell = Cells::from_iter(Rect::WORLD.contains(cell).then_some(cell));
    Ok(if state == 0 { Edit::Blend(cell, Blend::Erase) } else { Edit::Blend(cell.in_state(state), Blend::Or) })
}

pub(super) fn place_pattern(
    pattern: &Pattern,
    corner: Point,
    mode: PasteMode,
    universe: &Universe,
    control: &Control,
) -> Result<Plan> {
    if !Rect::WORLD.contains(corner) {
        return Err(Error::CoordinateLimit);
    }
    let stamp = Stamp::of_pattern(pattern, universe.config(), control)?;
    let own_corner = stamp.rect_at(Point::default()).corner();
    place(stamp, corner.offset(-own_corner.x, -own_corner.y), mode, universe, control)
}

/// A board takes on the markings that a stamp needs, since that leaves its own cells as they are.
pub(super) fn place(
    stamp: Stamp,
    cell: Point,
    mode: PasteMode,
    universe: &Universe,
    control: &Control,
) -> Result<Plan> {
    let (mut plan, rect, rule) = (Plan::default(), stamp.rect_at(cell), stamp.rule_on(universe.rule()));
    if rule != universe.rule() {
        plan.changes.push(Change::World(rule, universe.board()));
        plan.notices.push(format!("The rule is now {rule}, which keeps the pattern's markings."));
    }
    let (cells, lost) = stamp.cells_under(rule);
    plan.notices.extend(lost);
    let cells = plan.onto_board(cells.shifted(cell.x, cell.y), universe.board());
    let edit = match mode {
        PasteMode::Or => Edit::Blend(cells, Blend::Or),
        PasteMode::Xor => Edit::Blend(cells, Blend::Xor),
        PasteMode::Copy => Edit::Replace(rect, cells),
    };
    plan.changes.extend(whole_edit(edit, universe, control)?.changes);
    Ok(plan)
}

pub(super) fn set_world(rule: Rule, board: Board, universe: &Universe) -> Result<Plan> {
    let (mut plan, old) = (Plan { changes: vec![Change::World(rule, board)], ..Plan::default() }, universe.rule());
    let mut loses_states = false;
    if old.states() > 2 {
        let is_lost: Vec<bool> = (0..=u8::MAX).map(|state| old.translate(state, &rule) != state).collect();
        loses_states = is_lost.contains(&true) && universe.count_states(|state| is_lost[usize::from(state)]) > 0;
    }
    if loses_states {
        plan.notices.push(old.what_is_lost_under(&rule));
    }
    if loses_states && old.would_revive_under(&rule) {
        let all = universe.copy(universe.board().rect())?;
        let live = board.place(&all.recoloured(|_, state| old.translate(state, &rule)));
        let mut revived = board.place(&all.in_state(1));
        revived.blend(&live, Blend::Erase);
        plan.edit(Edit::Blend(revived, Blend::Erase));
    }
    if !board.wraps && universe.bounds().is_some_and(|bounds| !board.rect().covers(bounds)) {
        plan.notices.push(format!("The cells outside the board {board} were cut off. Undo brings them back."));
    }
    Ok(plan)
}
