//! The system's clipboard.

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::platform::clipboard::Clipboard;
use crate::places::link::Link;
use crate::plugins::{Editor, EditorCommand, EditorNews};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Commands, exchange);
}

/// Puts text on the clipboard.
#[derive(Message)]
pub(crate) struct CopyText(pub String);

/// What follows the `#` of one of our links.
#[derive(Message)]
pub(crate) struct PastedLink(pub String);

fn exchange(
    mut clipboard: Clipboard,
    (mut news, mut actions): (MessageReader<EditorNews>, MessageReader<Action>),
    (editor, mut texts): (Res<Editor>, MessageReader<CopyText>),
    (mut commands, mut links): (MessageWriter<EditorCommand>, MessageWriter<PastedLink>),
) {
    texts.read().for_each(|text| clipboard.set(&text.0));
    for news in news.read() {
        if let EditorNews::Copied { text, .. } = news {
            clipboard.set(text);
        }
    }
    for _ in actions.read().filter(|action| **action == Action::Paste) {
        let Some(text) = clipboard.get() else { continue };
        // While a copy is on its way, the clipboard's text is already out of date.
        let text = Some(text).filter(|text| !text.is_empty() && !editor.is_copying());
        if let Some(fragment) = text.as_deref().and_then(Link::fragment_of_pasted) {
            links.write(PastedLink(fragment.into()));
        } else {
            commands.write(EditorCommand::Paste(text));
        }
    }
}
