//! The dialog that takes the camera to a cell.

use bevy::prelude::{Local, MessageWriter};

use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field};
use crate::app::widgets::dialog::DialogWindow;
use crate::engine::{Point, Rect};
use crate::plugins::CameraCommand;
use crate::words::parse_count;

fn parse_cell(text: &str) -> Option<Point> {
    let coordinate = |word: &str| {
        let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
        Some(sign * i64::try_from(parse_count(digits)?).ok()?)
    };
    // With a space between the two, commas may separate thousands.
    let separator = if text.trim().contains(' ') { ' ' } else { ',' };
    let words: Vec<&str> = text.split(separator).filter(|word| !word.trim_matches(',').is_empty()).collect();
    let &[x, y] = &words[..] else { return None };
    Some(Point::new(coordinate(x)?, coordinate(y)?)).filter(|&cell| Rect::WORLD.contains(cell))
}

pub(crate) fn show(mut window: DialogWindow, mut text: Local<String>, mut camera: MessageWriter<CameraCommand>) {
    window.show(Dialog::GoTo, "Go to coordinates", 280.0, |ui, showing| {
        first_field(ui, &mut text, "x y, such as 120 -45 or 1e12 0", showing.takes_focus);
        let cell = parse_cell(&text);
        if cell.is_none() && !text.is_empty() {
            ui.weak("Two whole numbers, each within 2^60 of 0.");
        }
        let is_confirmed = confirm(ui, "Go", cell.is_some()) || showing.is_entered;
        if let Some(cell) = cell.filter(|_| is_confirmed) {
            text.clear();
            camera.write(CameraCommand::Visit(cell));
            showing.is_done = true;
        }
    });
}
