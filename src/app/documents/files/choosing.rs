//! Has the player choose a file, and suggests a name for a new one.

use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;

use super::messages::{AskedAbout, ChooseFile, FileCommand, FileNews};
use super::purpose::Purpose;
use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::settings::Settings;
use crate::app::documents::tabs::Tabs;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::platform::dialogs;
use crate::plugins::{ClockCommand, Editor, EditorNews, LifeBoard, Playback};

/// In characters.
const LONGEST_SUGGESTION: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, choose);
}

struct Choice {
    purpose: Purpose,
    chosen: Option<PathBuf>,
    /// What to offer instead, if there seems to have been no dialog.
    fallback: Option<PathBuf>,
}

/// Only letters, digits and dashes, so that no pattern's name can lead into another folder.
fn as_file_name(name: &str) -> Option<String> {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(LONGEST_SUGGESTION).collect();
    Some(name).filter(|name| !name.is_empty())
}

fn suggested_name(purpose: Purpose, file: Option<&CurrentFile>, pattern_name: Option<&str>) -> String {
    let stem = match (purpose, file) {
        (Purpose::Save, Some(file)) if file.can_be_written() => return file.name(),
        (Purpose::Save | Purpose::Picture | Purpose::Gif, Some(file)) => {
            file.path.file_stem().map(|stem| stem.to_string_lossy().into())
        }
        (Purpose::Save | Purpose::Picture | Purpose::Gif, None) => pattern_name.and_then(as_file_name),
        _ => None,
    };
    format!("{}.{}", stem.as_deref().unwrap_or(purpose.usual_name()), purpose.extensions()[0])
}

fn show_dialog(
    purpose: Purpose,
    folder: PathBuf,
    name: Option<String>,
    main_thread: &NonSendMarker,
) -> impl Future<Output = Choice> + use<> {
    let chosen = dialogs::choose(main_thread, &folder, name.as_deref(), purpose.extensions());
    async move {
        let chosen = chosen.await;
        let fallback = chosen.is_none().then(|| folder.join(name.unwrap_or_default()));
        Choice { purpose, chosen: chosen.flatten(), fallback }
    }
}

fn choose(
    (mut actions, mut requests): (MessageReader<Action>, MessageReader<ChooseFile>),
    (settings, editor, tabs, board): (Res<Settings>, Res<Editor>, Res<Tabs>, Res<LifeBoard>),
    mut complaints: MessageWriter<EditorNews>,
    (mut dialogs, main_thread): (Jobs<Choice>, NonSendMarker),
    (mut commands, mut news): (MessageWriter<FileCommand>, MessageWriter<FileNews>),
    (mut clock, mut subjects): (MessageWriter<ClockCommand>, MessageWriter<AskedAbout>),
) {
    let file = tabs.front().file();
    let purpose_of = |action: &Action| match action {
        Action::Open => Some(Purpose::Open),
        Action::Save if file.is_some_and(CurrentFile::can_be_written) => None,
        Action::Save | Action::SaveAs => Some(Purpose::Save),
        Action::SaveSelection => Some(Purpose::Selection),
        Action::ExportCollection => Some(Purpose::Collection),
        Action::ImportCollection => Some(Purpose::Import),
        _ => None,
    };
    for purpose in actions.read().filter_map(purpose_of).chain(requests.read().map(|request| request.0)) {
        if purpose == Purpose::Selection && editor.selection().is_none() {
            complaints.write(EditorNews::NothingSelected);
            continue;
        }
        if purpose == Purpose::Save {
            // What is saved is what the player saw, however long the choice takes.
            clock.write(ClockCommand::Set(Playback::Paused));
            subjects.write(AskedAbout(tabs.front().revision().first_board));
        }
        let near = file.map(|file| &file.path).or(settings.recent_files.first()).and_then(|path| path.parent());
        let folder = near.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let name = || suggested_name(purpose, file, board.status().description.name.as_deref());
        dialogs.wait_for(show_dialog(purpose, folder, (!purpose.reads()).then(name), &main_thread));
    }
    for Choice { purpose, chosen, fallback } in dialogs.finished().into_iter().flatten() {
        match (chosen.map(|path| (purpose.completed(path.clone()), path)), fallback) {
            (Some((completed, path)), _) if completed == path || !completed.exists() => {
                commands.write(FileCommand::new(purpose, completed));
            }
            // The system's dialog did not ask about replacing the completed name.
            (Some((path, _)), _) | (None, Some(path)) => _ = news.write(FileNews::NameWanted(purpose, path)),
            (None, None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggested_name_comes_from_the_file_or_the_pattern_and_stays_in_its_folder() {
        for (purpose, file, pattern, expected) in [
            (Purpose::Save, Some("a/Gun.mc.gz"), Some("Other"), "Gun.mc.gz"),
            (Purpose::Save, Some("old.lif"), None, "old.rle"),
            (Purpose::Picture, Some("gun.rle"), None, "gun.png"),
            (Purpose::Save, None, Some("../../Gosper's gun\n"), "gosper-s-gun.rle"),
            (Purpose::Save, None, Some("?"), "pattern.rle"),
            (Purpose::Selection, Some("gun.rle"), None, "pattern.rle"),
        ] {
            let file = file.map(|path| CurrentFile::at(path.as_ref()));
            assert_eq!(suggested_name(purpose, file.as_ref(), pattern), expected);
        }
    }
}
