//! A board's name, author and comments, to read and to edit. However the dialog is closed, what was typed is kept.

use bevy::prelude::*;
use bevy_egui::egui::{self, TextEdit, TextStyle, Ui};

use super::open_board::OpenBoard;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::shell::panels::{Dialog, DialogCommand, Panels};
use crate::app::widgets::basics::{confirm, first_field, section};
use crate::app::widgets::dialog::DialogWindow;
use crate::engine::pattern::Description;
use crate::plugins::LifeBoard;

/// People draw diagrams in comments, for a page of this width.
const COLUMNS: f32 = 80.0;
/// The field's margins, and its scroll bar.
const BESIDE_COLUMNS: f32 = 28.0;
/// Longer comments would make every key slow, so only their beginning is shown.
const MOST_BYTES_TO_EDIT: usize = 100_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_to_phase(Phase::Commands, begin_and_end);
}

#[derive(Clone, Default, PartialEq)]
struct Fields {
    name: String,
    author: String,
    comments: String,
}

#[derive(Resource, Default)]
pub(crate) struct Form {
    fields: Fields,
    /// As the dialog found them. None while it is closed.
    before: Option<(Fields, Description)>,
    is_cut_short: bool,
}

impl Form {
    fn of(description: &Description) -> Self {
        let mut comments = description.comments.join("\n");
        let is_cut_short = comments.len() > MOST_BYTES_TO_EDIT;
        comments.truncate(comments.floor_char_boundary(MOST_BYTES_TO_EDIT));
        let [name, author] = [&description.name, &description.author].map(|text| text.clone().unwrap_or_default());
        let fields = Fields { name, author, comments };
        Self { before: Some((fields.clone(), description.clone())), fields, is_cut_short }
    }

    /// None if nothing was changed.
    fn into_description(self) -> Option<Description> {
        let (fields, (before, description)) = (self.fields, self.before?);
        let line =
            |text: &str| Some(text.replace(char::is_control, " ").trim().to_owned()).filter(|line| !line.is_empty());
        let comments = match fields.comments == before.comments {
            true => description.comments,
            false => fields.comments.trim_end().lines().map(|line| line.trim_end().into()).collect(),
        };
        (fields != before).then(|| Description {
            name: line(&fields.name),
            author: line(&fields.author),
            comments,
            ..Description::default()
        })
    }
}

fn begin_and_end(
    (mut form, panels, mut board): (ResMut<Form>, Res<Panels>, ResMut<LifeBoard>),
    (mut actions, mut openings): (MessageReader<Action>, MessageReader<OpenBoard>),
    mut dialogs: MessageWriter<DialogCommand>,
    mut is_closing: Local<bool>,
) {
    // What was typed must reach its board before another one comes, or the window goes.
    let is_leaving = openings.read().count() + actions.read().filter(|action| **action == Action::Quit).count() > 0;
    *is_closing = panels.is_open(Dialog::Description) && (*is_closing || is_leaving);
    if *is_closing {
        dialogs.write(DialogCommand::Close(Dialog::Description));
    }
    match (panels.is_open(Dialog::Description) && !*is_closing, &form.before) {
        (true, None) if board.is_current() || board.is_on_long_journey() => {
            *form = Form::of(&board.status().description)
        }
        (false, Some(_)) => {
            if let Some(description) = std::mem::take(&mut *form).into_description() {
                board.describe(description);
            }
        }
        _ => {}
    }
}

pub(crate) fn show(mut window: DialogWindow, mut form: ResMut<Form>) {
    if form.before.is_none() {
        return window.forget();
    }
    let width = window.width_of_letter(TextStyle::Monospace) * COLUMNS + BESIDE_COLUMNS;
    window.show(Dialog::Description, "Name and comments", width, |ui, showing| {
        let Form { fields, is_cut_short, .. } = &mut *form;
        section(ui, "Name");
        let name = first_field(ui, &mut fields.name, "Untitled", showing.takes_focus);
        section(ui, "Author");
        let author = first_field(ui, &mut fields.author, "", false);
        section(ui, "Comments");
        if *is_cut_short {
            ui.weak("They are too long to edit here, and only their beginning is shown. A save keeps all of them.");
            comments(ui, &mut fields.comments.as_str());
        } else {
            comments(ui, &mut fields.comments);
        }
        let is_entered = showing.is_entered && (name.lost_focus() || author.lost_focus());
        showing.is_done |= confirm(ui, "Done", true) || is_entered;
    });
}

/// Long lines scroll sideways, since wrapping would break a diagram.
fn comments(ui: &mut Ui, text: &mut dyn egui::TextBuffer) {
    let (font, colour, width) =
        (TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color(), ui.available_width());
    let mut lay_out = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
        ui.painter().layout_no_wrap(text.as_str().into(), font.clone(), colour)
    };
    let field = TextEdit::multiline(text).font(TextStyle::Monospace).layouter(&mut lay_out);
    let field = field.desired_rows(12).desired_width(width).margin(egui::vec2(6.0, 4.0));
    egui::ScrollArea::both()
        .max_height(ui.available_height() - 44.0)
        .auto_shrink([false, true])
        .show(ui, |ui| ui.add(field));
}
