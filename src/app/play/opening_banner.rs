//! What the opening says, and the cells that it asks for.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{Stroke, StrokeKind};

use super::opening::{Opening, OpeningCommand, Stage, THREE_CELLS};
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
fn words(stage: Stage, generation: u128, is_touched: bool) -> (String, &'static str) {
    let either = |touch: &str, keys: String| if is_touched { touch.to_owned() } else { keys };
    let step = either("Tap Step", "Press N".into());
    match stage {
        Stage::Toggle => {
            let click = either("Tap", "Click".into());
            (
                format!("This is Conway's Game of Life. {click} the three outlined cells to bring them to life."),
                "Do it for me",
            )
        }
        Stage::Step if generation == 0 => (
            format!(
                "Each number counts a cell's live neighbours. Three give birth, and two or three keep a cell alive. {step} to let one generation pass."
            ),
            "Step",
        ),
        Stage::Step if generation == 1 => {
            (format!("The two ends died, and two cells were born. {step} again."), "Step")
        }
        Stage::Step => ("It is back, and will blink for ever. Those are all the rules.".into(), "Next"),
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
        let (text, label) = words(stage, self.board.generation(), is_touched);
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
