//! The library's window: a search, a choice of category, and the rows.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::built_in::{self, PresetChoice};
use super::folders::{Folder, FolderCommand, Folders, PatternFile};
use super::following::FollowNextBoard;
use super::row::{self, has_every_word};
use super::stamps::{KeptStamp, StampCommand, Stamps};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::open_board::OpenBoard;
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::platform::{GuardedCall, folders};
use crate::app::play::rule_gallery::{Gallery, SOUP_SIDE, Showpiece};
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{first_field, leading_to, problem, section};
use crate::app::widgets::dialog::DialogWindow;
use crate::engine::Pattern;
use crate::plugins::{ClockCommand, EditorCommand, LifeBoard, Speed};
use crate::presets::CATEGORIES;
use crate::words::{counted, grouped};

#[derive(Clone, Default, PartialEq)]
enum Category {
    /// The folders join in only for a search, since they may hold thousands of files.
    #[default]
    All,
    BuiltIn(&'static str),
    Soups,
    Stamps,
    Folder(PathBuf),
}

#[derive(Default)]
pub(crate) struct Browser {
    search: String,
    category: Category,
    gallery: Gallery,
}

enum Choice {
    Preset(PresetChoice),
    Soup(Showpiece),
    PickUp(Box<Pattern>),
    Open(PathBuf),
    Folder(FolderCommand),
    Stamp(StampCommand),
}

#[derive(SystemParam)]
pub(crate) struct Requests<'w> {
    boards: MessageWriter<'w, OpenBoard>,
    clock: MessageWriter<'w, ClockCommand>,
    editor: MessageWriter<'w, EditorCommand>,
    files: MessageWriter<'w, FileCommand>,
    folders: MessageWriter<'w, FolderCommand>,
    following: MessageWriter<'w, FollowNextBoard>,
    stamps: MessageWriter<'w, StampCommand>,
    notices: MessageWriter<'w, Notice>,
}

impl Requests<'_> {
    fn make(&mut self, choice: Choice, life: &LifeBoard) {
        let board = life.status().board;
        match choice {
            Choice::Soup(piece) => {
                self.clock.write(ClockCommand::SetSpeed(Speed::Rate(30.0)));
                self.boards.write(OpenBoard::new(piece.soup(SOUP_SIDE), true));
            }
            Choice::Preset(PresetChoice::Open(preset)) => {
                self.clock.write(ClockCommand::SetSpeed(Speed::WATCHING));
                let pattern = preset.on_board(board);
                if pattern.board.is_plane() && !board.is_plane() {
                    let text = format!("It does not fit on the board {board}, so it is on the infinite plane.");
                    self.notices.write(Notice::tell(text));
                }
                if preset.moves()
                    && let Some(request) = FollowNextBoard::of(&pattern, life.config())
                {
                    self.following.write(request);
                }
                self.boards.write(OpenBoard::new(pattern, true));
            }
            Choice::Preset(PresetChoice::Stamp(preset)) => {
                self.make(Choice::PickUp(preset.pattern.clone().into()), life)
            }
            Choice::PickUp(pattern) => _ = self.editor.write(EditorCommand::PickUp(pattern)),
            Choice::Open(path) => _ = self.files.write(FileCommand::new(Purpose::Open, path)),
            Choice::Folder(command) => _ = self.folders.write(command),
            Choice::Stamp(command) => _ = self.stamps.write(command),
        }
    }
}

pub(crate) fn show(
    mut window: DialogWindow,
    (mut browser, life, settings): (Local<Browser>, Res<LifeBoard>, Res<Settings>),
    (mut folders, stamps): (ResMut<Folders>, Res<Stamps>),
    mut requests: Requests,
) {
    window.show(Dialog::Library, "Pattern library", 520.0, |ui, showing| {
        let Browser { search, category, gallery } = &mut *browser;
        if showing.is_new {
            (*search, *category) = Default::default();
        }
        if let Some(added) = folders.added.take() {
            (*search, *category) = (String::new(), Category::Folder(added));
        }
        first_field(ui, search, "Search by name, kind or discoverer", showing.takes_focus);
        let mut chosen = categories(ui, category, &folders.all).map(Choice::Folder);
        let Folders { all, in_sight, .. } = &mut *folders;
        let found = Found::new(&search.trim().to_lowercase(), category, &stamps, all);
        in_sight.clear();
        let list = egui::ScrollArea::vertical().id_salt((&*search, category.title())).auto_shrink([false, true]);
        list.show(ui, |ui| {
            if *category == Category::Stamps {
                chosen = about_stamps(ui, &stamps).map(Choice::Stamp).or(chosen.take());
            } else if found.first().is_none() && !matches!(category, Category::Folder(_)) {
                ui.weak("No pattern matches.");
            }
            chosen = stamp_rows(ui, &found.stamps).or(chosen.take());
            chosen = built_in::show(ui, &found.presets).map(Choice::Preset).or(chosen.take());
            if !found.soups.is_empty() {
                section(ui, "Soups in other rules");
                chosen = gallery.show(ui, &found.soups, "", settings.look()).map(Choice::Soup).or(chosen.take());
            }
            for (folder, files) in &found.files {
                let is_alone = matches!(category, Category::Folder(_));
                let rows = |ui: &mut Ui| folder_rows(ui, folder, files, is_alone, in_sight);
                chosen = ui.push_id(&folder.path, rows).inner.or(chosen.take());
            }
        });
        let Some(choice) = chosen.or_else(|| found.first().filter(|_| showing.is_entered)) else { return };
        match &choice {
            Choice::Folder(FolderCommand::Remove(_)) => *category = Category::All,
            Choice::Folder(FolderCommand::Choose | FolderCommand::Add(_)) | Choice::Stamp(_) => {}
            _ => showing.is_done = true,
        }
        requests.make(choice, &life);
    });
}

impl Category {
    fn title(&self) -> &str {
        match self {
            Self::All => "All",
            Self::BuiltIn(title) => title,
            Self::Soups => "Soups",
            Self::Stamps => "My stamps",
            Self::Folder(path) => path.to_str().unwrap_or_default(),
        }
    }
}

fn categories(ui: &mut Ui, chosen: &mut Category, own_folders: &[Folder]) -> Option<FolderCommand> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let built_in = CATEGORIES.map(|(_, title)| Category::BuiltIn(title));
        for category in [Category::All].into_iter().chain(built_in).chain([Category::Soups, Category::Stamps]) {
            ui.selectable_value(chosen, category.clone(), category.title());
        }
        for folder in own_folders {
            ui.selectable_value(chosen, Category::Folder(folder.path.clone()), folder.title());
        }
        let golly = folders::of_golly().filter(|path| own_folders.iter().all(|folder| folder.path != *path));
        let adds_golly = golly.filter(|_| ui.button("Add Golly's patterns").clicked());
        let chooses =
            leading_to(GuardedCall::PickFolder, ui.button("Add a folder…")).clicked().then_some(FolderCommand::Choose);
        adds_golly.map(|path| FolderCommand::Add(path.into())).or(chooses)
    };
    ui.horizontal_wrapped(row).inner
}

/// What matches the search, in the order in which it is shown.
struct Found<'a> {
    stamps: Vec<&'a Arc<KeptStamp>>,
    presets: Vec<built_in::Found>,
    soups: Vec<Showpiece>,
    files: Vec<(&'a Folder, Vec<&'a PatternFile>)>,
}

impl<'a> Found<'a> {
    fn new(search: &str, category: &Category, stamps: &'a Stamps, folders: &'a [Folder]) -> Self {
        let has = |own: Category| *category == Category::All || *category == own;
        let files_of = |folder: &'a Folder| {
            let is_chosen = matches!(category, Category::Folder(path) if *path == folder.path);
            let is_searched = is_chosen || (*category == Category::All && !search.is_empty());
            let matches = |file: &&PatternFile| is_searched && has_every_word(&file.searched_text, search);
            let files: Vec<&PatternFile> = folder.files.iter().filter(matches).collect();
            (is_chosen || !files.is_empty()).then_some((folder, files))
        };
        let stamp_matches =
            |stamp: &&Arc<KeptStamp>| has(Category::Stamps) && has_every_word(&stamp.searched_text, search);
        Self {
            stamps: stamps.kept.iter().filter(stamp_matches).collect(),
            presets: match *category {
                Category::All => built_in::matching(search, None),
                Category::BuiltIn(title) => built_in::matching(search, Some(title)),
                _ => Vec::new(),
            },
            soups: if has(Category::Soups) { Showpiece::matching(search) } else { Vec::new() },
            files: folders.iter().filter_map(files_of).collect(),
        }
    }

    /// What Enter does.
    fn first(&self) -> Option<Choice> {
        let stamp = self.stamps.iter().find_map(|stamp| stamp.contents.as_ref().ok());
        (stamp.map(|(pattern, _)| Choice::PickUp(pattern.clone().into())))
            .or_else(|| self.presets.first().map(|&(preset, _)| Choice::Preset(PresetChoice::Open(preset))))
            .or_else(|| self.soups.first().copied().map(Choice::Soup))
            .or_else(|| {
                self.files.iter().find_map(|(_, files)| files.first()).map(|file| Choice::Open(file.path.clone()))
            })
    }
}

fn about_stamps(ui: &mut Ui, stamps: &Stamps) -> Option<StampCommand> {
    ui.weak(format!("To add one, select some cells and choose {}", Action::KeepStamp.label()));
    (!stamps.removed.is_empty() && ui.button("Bring back the removed stamp").clicked())
        .then_some(StampCommand::BringBack)
}

fn stamp_rows(ui: &mut Ui, stamps: &[&Arc<KeptStamp>]) -> Option<Choice> {
    let mut chosen = None;
    if !stamps.is_empty() {
        section(ui, Category::Stamps.title());
    }
    for &stamp in stamps {
        let summary = stamp.contents.as_ref().map(|(_, summary)| summary).map_err(String::as_str);
        let buttons =
            [("Stamp", "Pick it up, to place on this board", false), ("Remove", "Take it out of the library", true)];
        match (row::show(ui, &stamp.title, summary, buttons), &stamp.contents) {
            (Some(true), _) => chosen = Some(Choice::Stamp(StampCommand::Remove(stamp.clone()))),
            (Some(false), Ok((pattern, _))) => chosen = Some(Choice::PickUp(pattern.clone().into())),
            _ => {}
        }
    }
    chosen
}

fn folder_rows(
    ui: &mut Ui,
    folder: &Folder,
    files: &[&PatternFile],
    is_alone: bool,
    in_sight: &mut Vec<PathBuf>,
) -> Option<Choice> {
    let mut chosen = None;
    section(ui, &folder.title());
    if is_alone {
        let read = folder.files.iter().filter(|file| file.summary.is_some()).count();
        let progress =
            if read < folder.files.len() { format!(", {} read so far", grouped(read)) } else { String::new() };
        ui.weak(format!(
            "{} of {} in {}{progress}",
            grouped(files.len()),
            counted(folder.files.len(), "file"),
            folder.path.display()
        ));
        if ui.button("Take this folder out of the library").on_hover_text("Its files stay as they are").clicked() {
            chosen = Some(Choice::Folder(FolderCommand::Remove(folder.path.clone())));
        }
        if let Some(text) = &folder.problem {
            problem(ui, text);
        }
    }
    row::only_in_sight(ui, files.len(), |ui, index| {
        let PatternFile { path, title, summary, .. } = files[index];
        in_sight.push(path.clone());
        let summary = summary.as_ref().map_or(Err("Reading…"), |read| read.as_ref().map_err(String::as_str));
        let open = ("Open", "Open the file", Choice::Open(path.clone()));
        let stamp =
            ("Stamp", "Pick it up, to place on this board", Choice::Folder(FolderCommand::PickUp(path.clone())));
        chosen = row::show(ui, title, summary, [open, stamp]).or(chosen.take());
    });
    chosen
}
