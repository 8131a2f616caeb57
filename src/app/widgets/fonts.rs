//! The letters and the icons. A page has to download them, so only the icons in use are kept.

use bevy_egui::egui::FontDefinitions;

pub(crate) use self::subset::regular as icon;
use crate::app::platform::system;

egui_phosphor::subset! {
    pub(crate) mod subset {
        use regular::{
            ARROW_BEND_DOUBLE_UP_RIGHT, ARROW_CLOCKWISE, ARROW_COUNTER_CLOCKWISE, ARROW_RIGHT, ARROW_U_UP_LEFT,
            ARROW_U_UP_RIGHT, BINOCULARS, BOMB, BOOKMARK_SIMPLE, BOOKS, BUTTERFLY, FILM_STRIP, CARET_CIRCLE_LEFT, CARET_CIRCLE_RIGHT, CARET_LEFT, CARET_RIGHT,
            CHART_BAR, CHECK, CLIPBOARD_TEXT, CLOCK_COUNTER_CLOCKWISE, COPY, CORNERS_OUT, CROSSHAIR, DICE_FIVE,
            DOTS_NINE, ERASER, FAST_FORWARD, FILE_PLUS, FLAG_CHECKERED, FLAME, FLIP_HORIZONTAL, FLIP_VERTICAL,
            FLOPPY_DISK, FOLDER_OPEN, GIF, HAND, IMAGE, INFO, LINE_SEGMENT, LINK, LIST, MAGNIFYING_GLASS, MAP_PIN,
            NOTE_PENCIL, PLUS, STAMP, PAINT_BUCKET, RECTANGLE, PAPER_PLANE_TILT, PAUSE, PENCIL_SIMPLE, PLAY, QUESTION, REWIND, SCISSORS, SELECTION, SELECTION_INVERSE,
            SELECTION_SLASH, SIDEBAR_SIMPLE, SKIP_BACK, SPRAY_BOTTLE, TERMINAL_WINDOW, TRASH, WARNING_CIRCLE, WAVES, X
        };
    }
}

pub(crate) fn fonts() -> FontDefinitions {
    let mut fonts = system::text_fonts();
    icon::add_to_fonts(&mut fonts);
    fonts
}
