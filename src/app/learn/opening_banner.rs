//! What the opening says, and the cells that it asks for.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{Stroke, StrokeKind};

use super::opening::{Opening, OpeningCommand, STEPS, Stage, THREE_CELLS};
use crate::app::documents::settings::Settings;
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::banner_stack::Stack;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::Layout;
use crate::app::widgets::style::colour;
use crate::engine::Rect;
use crate::plugins::{BoardCamera, LifeBoard};

#[derive(SystemParam)]
pub(crate) struct OpeningBanner<'w> {
    opening: Res<'w, Opening>,
    settings: Res<'w, Settings>,
    board: Res<'w, LifeBoard>,
    commands: MessageWriter<'w, OpeningCommand>,
}

/// With the label of its first button.
fn words(stage: Stage, (steps, is_blinker): (u128, bool), is_touched: bool) -> (String, &'static str) {
    let either = |touch: &str, keys: String| if is_touched { touch.to_owned() } else { keys };
    let key = Action::Step.shortcuts().last().map(|key| key.to_string()).unwrap_or_default();
    let step = either("Tap Step", format!("Press {key}"));
    match stage {
        Stage::Toggle => {
            let task = either(
                "Tap the three outlined cells to bring them to life.",
                format!("Click the three outlined cells to bring them to life, or press {key}."),
            );
            (format!("This is Conway's Game of Life. {task}"), "Do it for me")
        }
        Stage::Step if steps == 0 => {
            let rules =
                "Each number counts a cell's live neighbours. Three give birth, and two or three keep a cell alive.";
            (format!("{rules} {step} to let one generation pass."), "Step")
        }
        Stage::Step if steps < STEPS => {
            (format!("The crossed cells died, and the ringed ones were born. {step} again."), "Step")
        }
        Stage::Step if is_blinker => ("These three will blink for ever. Those are all the rules.".into(), "Next"),
        Stage::Step => ("Those are all the rules.".into(), "Next"),
        Stage::Glider => ("By the same rules, these five cells travel. This is a glider.".into(), "Next"),
        Stage::PullBack => ("It has come from a soup: four million cells, filled at random.".into(), "Next"),
        Stage::Soup => (
            "Where a soup still changes, it glows as a fire. Fires leave an ash of shapes that stay or blink.".into(),
            "Next",
        ),
        Stage::Landmark => {
            let next =
                either("Tap any name to see its card", format!("Press {} for the next", Action::NextLandmark.keys()));
            (format!("A rare shape in the ash is a landmark. {next}."), "Done")
        }
    }
}

impl OpeningBanner<'_> {
    /// Returns whether the opening is on.
    pub fn show(&mut self, stack: &mut Stack<'_>, is_touched: bool, asked: &mut MessageWriter<Asked>) -> bool {
        let Some(stage) = self.opening.stage() else { return false };
        let (text, label) = words(stage, (self.opening.steps(&self.board), self.board.population() == 3), is_touched);
        let [goes_on, skips, asks] = match stage {
            Stage::Toggle if !self.settings.wants_less_motion() => {
                stack.question(&text, [label, "Skip", "Less motion"])
            }
            Stage::Landmark => {
                let [goes_on, asks] = stack.question(&text, [label, "The rules"]);
                [goes_on, false, asks]
            }
            _ => {
                let [goes_on, skips] = stack.question(&text, [label, "Skip"]);
                [goes_on, skips, false]
            }
        };
        if goes_on || skips {
            self.commands.write(if skips { OpeningCommand::Skip } else { OpeningCommand::Next });
        }
        if asks {
            asked.write(Asked(if stage == Stage::Toggle { Action::LessMotion } else { Action::Help }));
        }
        true
    }
}

pub(crate) fn outline_cells(
    (canvas, layout, settings): (Res<Canvas>, Res<Layout>, Res<Settings>),
    (opening, camera): (Res<Opening>, Res<BoardCamera>),
) {
    let stroke = Stroke::new(2.0, colour(settings.look().palette().marker));
    for cell in THREE_CELLS.points().filter(|_| opening.stage() == Some(Stage::Toggle)) {
        let square = layout.on_screen(camera.points_around(Rect::at(cell, 1, 1))).shrink(2.0);
        canvas.painter_at(layout.board).rect_stroke(square, 3.0, stroke, StrokeKind::Inside);
    }
}
