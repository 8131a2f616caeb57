//! Carries out actions, whichever key, menu or button they came from.

use bevy::prelude::{App, IntoScheduleConfigs, Update};

use super::Frame;
use super::actions::Action;
use super::editor::TOOLS;
use super::files::Purpose;
use super::game::Game;
use super::pointer::ZOOM_PER_NOTCH;
use super::simulation::Speed;
use super::ui::Dialog;
use crate::engine::soup::random_seed;
use crate::engine::{Orientation, Pattern, Rect, Soup};
use crate::picture::colouring::ColourMode;
use crate::picture::theme::Theme;
use crate::session::{Job, Pace, Turn};

const FAST_FORWARD: u128 = 1000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, carry_out_actions.in_set(Frame::Act));
}

fn carry_out_actions(mut game: Game) {
    // "Select all, copy, paste" must work however fast it is typed.
    while let Some(&action) = game.agenda.actions.first() {
        let is_blocked = game.agenda.actions_wait_for > game.simulation.status.tasks_done;
        if is_blocked && !game.agenda.actions.iter().any(|action| matches!(action, Action::Quit | Action::Cancel)) {
            break;
        }
        game.agenda.actions.remove(0);
        game.carry_out(action);
    }
}

impl Game<'_> {
    pub fn zoom(&mut self, factor: f64, about: Option<[f64; 2]>) {
        let everything = self.finite_board().or(self.simulation.overview.bounds);
        self.camera.zoom(factor, about, everything);
    }

    fn finite_board(&self) -> Option<Rect> {
        self.simulation.status.board.finite_rect()
    }

    fn fit(&mut self, everything: bool) {
        // The overview is at hand even during a long step, but may predate the last edit.
        let (overview, board) = (&self.simulation.overview, self.finite_board().filter(|_| everything));
        let fit = move |game: &mut Game<'_>, rect: Option<Rect>| {
            let rect = board.or(rect).or(game.finite_board()).unwrap_or(Rect::centred(80, 44));
            game.camera.fit(rect);
        };
        fit(self, if everything { overview.bounds } else { overview.bulk });
        self.ask(
            Job::Fitting,
            Turn::Redirect,
            move |session, _| {
                Ok(if everything { session.history.universe.bounds() } else { session.history.universe.bulk() })
            },
            fit,
        );
    }

    pub fn random_soup(&mut self) {
        let status = &self.simulation.status;
        let (mut soup, board) = (Soup { seed: random_seed(), ..self.simulation.soup }, status.board);
        if !board.rect().covers(soup.rect()) {
            let side = |own: u32, board: i64| i64::from(own).min(board) as u32;
            soup =
                Soup::new(side(soup.width, board.rect().width()), side(soup.height, board.rect().height()), soup.seed);
        }
        let is_in_sight = status.soup.is_some() && self.camera.view.cells(0.0).overlaps(soup.rect());
        self.start_with(
            Pattern::from(soup).with_rule(status.rule).with_board(board),
            self.simulation.pace() != Pace::Paused,
            !is_in_sight,
        );
    }

    /// Pauses, and goes to a generation that is worked out from the present one.
    pub fn step_to(&mut self, turn: Turn, generation: impl FnOnce(u128) -> u128 + Send + 'static) {
        self.save_drawing_now();
        self.simulation.set_pace(Pace::Paused);
        self.go_to(turn, generation);
    }

    fn change_speed(&mut self, stops: isize) {
        if let Some(&speed) = Speed::stops().get(self.simulation.speed().stop_index().saturating_add_signed(stops)) {
            self.simulation.set_speed(speed);
        }
    }

    /// Whether the setting, tool or window that an action stands for is on.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::AutoFit => self.camera.fits_itself,
            Action::Follow => self.camera.follows.is_some(),
            Action::Grid => self.settings.saved.shows_grid,
            Action::Minimap => self.settings.saved.shows_minimap,
            Action::PlayBackwards => self.simulation.pace() == Pace::Backwards,
            _ => TOOLS.contains(&(self.editor.tool, action)),
        }
    }

    pub fn is_available(&self, action: Action) -> bool {
        use Action::*;
        let status = &self.simulation.status;
        match action {
            Undo => status.can_undo,
            Redo => status.can_redo,
            StepBack | Reset | PlayBackwards => status.generation > status.timeline.first,
            Cut | Copy | ClearInside | ClearOutside | RandomFill => self.editor.selection.is_some(),
            RotateClockwise | RotateAnticlockwise | FlipX | FlipY => {
                self.editor.selection.is_some() || self.editor.stamp.is_some()
            }
            _ => true,
        }
    }

    fn carry_out(&mut self, action: Action) {
        use Action::*;
        let stride = if let Speed::Leap(exponent) = self.simulation.speed() { 1 << exponent } else { 1 };
        match action {
            NewBoard => self.toggle(Dialog::NewBoard),
            Library => self.toggle(Dialog::Library),
            World => self.toggle(Dialog::World),
            Census => self.toggle(Dialog::Census),
            GoTo => self.toggle(Dialog::GoTo),
            Help => self.toggle(Dialog::Help),
            Open => self.choose_file(Purpose::Open),
            Save => self.choose_file(Purpose::Save),
            SavePicture => self.choose_file(Purpose::Picture),
            RecordGif => self.choose_file(Purpose::Gif),
            Quit => self.quit(),

            Undo | Redo => {
                self.simulation.set_pace(Pace::Paused);
                let travel = move |session: &mut crate::session::Session, control: &_| {
                    if action == Undo { session.undo(control) } else { session.redo(control) }
                };
                self.ask(Job::Travelling, Turn::Redirect, travel, |game, ()| game.autosave.note_change());
            }
            Cut | Copy => self.copy(action == Cut),
            Paste => self.agenda.wants_clipboard = true,
            SelectAll => self.select_all(),
            Cancel => self.cancel(),
            ClearInside | ClearOutside => self.clear_selection(action == ClearInside),
            RandomFill => self.fill_selection(),
            RotateClockwise => self.turn(Orientation::CLOCKWISE),
            RotateAnticlockwise => self.turn(Orientation::ANTICLOCKWISE),
            FlipX => self.turn(Orientation::FLIP_X),
            FlipY => self.turn(Orientation::FLIP_Y),

            PlayPause | PlayBackwards => self.play_or_pause(action == PlayBackwards),
            Step => self.step_to(Turn::Redirect, move |now| now.saturating_add(stride)),
            StepBack => self.step_to(Turn::Redirect, move |now| now.saturating_sub(stride)),
            Reset => self.step_to(Turn::Redirect, |_| 0),
            FastForward => {
                self.save_drawing_now();
                self.go_to(Turn::Redirect, |now| now.saturating_add(FAST_FORWARD));
            }
            Faster => self.change_speed(1),
            Slower => self.change_speed(-1),
            Random => self.random_soup(),
            Clear => {
                let blank =
                    Pattern::default().with_rule(self.simulation.status.rule).with_board(self.simulation.status.board);
                self.start_with(blank, false, self.camera.points_per_cell() < 2.0);
            }

            Draw | Erase | Line | Spray | Select | Inspect | Hand => {
                self.editor.tool =
                    TOOLS.iter().find(|(_, own)| *own == action).map_or(self.editor.tool, |(tool, _)| *tool);
                (self.editor.stamp, self.editor.gesture, self.editor.inspection) = (None, None, None);
            }
            Follow => self.follow(),

            Fit | FitAll => self.fit(action == FitAll),
            AutoFit => self.camera.toggle_fitting(),
            ZoomIn => self.zoom(ZOOM_PER_NOTCH.powi(2), None),
            ZoomOut => self.zoom(ZOOM_PER_NOTCH.powi(-2), None),
            NextColours => {
                self.settings.saved.colours =
                    ColourMode::ALL[(self.settings.saved.colours as usize + 1) % ColourMode::ALL.len()]
            }
            NextTheme => {
                self.settings.saved.theme = Theme::ALL[(self.settings.saved.theme as usize + 1) % Theme::ALL.len()]
            }
            Grid => self.settings.saved.shows_grid ^= true,
            Minimap => self.settings.saved.shows_minimap ^= true,
            HidePanels => {
                self.panels.are_hidden ^= true;
                if self.panels.are_hidden {
                    self.tell(format!("Press {} to bring the panels back.", HidePanels.keys()));
                }
            }
            Fullscreen => self.agenda.toggles_fullscreen = true,
        }
    }

    fn play_or_pause(&mut self, backwards: bool) {
        let is_on_long_journey = self.simulation.session.activity().is_some_and(|activity| activity.is_long_journey());
        match (self.simulation.pace(), backwards) {
            _ if is_on_long_journey => {
                self.interrupt();
                self.simulation.set_pace(Pace::Paused);
            }
            (Pace::Paused, false) => {
                self.save_drawing_now();
                self.simulation.play();
            }
            (Pace::Backwards, _) | (_, false) => self.simulation.set_pace(Pace::Paused),
            (_, true) => self.simulation.set_pace(Pace::Backwards),
        }
    }

    /// Backs out of one thing: the most recent kind first.
    fn cancel(&mut self) {
        let editor = &mut *self.editor;
        let was_busy = editor.gesture.take().is_some()
            || editor.stamp.take().is_some()
            || self.panels.dialogs.pop().is_some()
            || editor.selection.take().is_some();
        if !was_busy && self.simulation.session.activity().is_some_and(|activity| activity.is_long_journey()) {
            self.interrupt();
        }
    }

    fn quit(&mut self) {
        if self.jobs.of_kind(Job::Saving).next().is_some() {
            self.jobs.quits_when_saved = true;
            return self.tell("Lifescope will close as soon as the file is saved.");
        }
        self.simulation.set_pace(Pace::Paused);
        self.interrupt();

        for error in [self.save_drawing_and_wait(), self.settings.save_if_changed(), self.stats.write(&self.simulation)]
            .into_iter()
            .filter_map(Result::err)
        {
            eprintln!("lifescope: {error:#}");
        }
        self.agenda.quits = true;
    }
}
