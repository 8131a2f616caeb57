//! Makes a link to the board as it is, at this generation and view.

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use bevy::prelude::*;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::recipe_file;
use super::settings::Settings;
use crate::app::edit::clipboard::CopyText;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::platform::system;
use crate::app::shell::notices::Notice;
use crate::engine::{Config, Control, Pattern, Rect};
use crate::format::Format;
use crate::format::place::{OptionList, moment_options, soup_options};
use crate::history::Recipe;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, FrameWanted, LifeBoard, LifeClock, Playback};
use crate::presets::PRESETS;
use crate::session::questions::Past;

/// Longer links get cut by mail and chat programs.
const LONGEST_SOURCE: usize = 8000;
/// More cells than this cannot fit, and trying would hold up the frame.
const MOST_BYTES: u64 = 1 << 20;
const LONGEST_REBUILD: Duration = Duration::from_millis(50);
/// Chat programs leave a final `!` out of a link, and take `$` and `*` for markup.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b'/').remove(b':');

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, copy_link);
}

fn fragment(options: &OptionList) -> String {
    let option = |(name, value): &(&str, String)| match &**value {
        "" => name.to_string(),
        _ => format!("{name}={}", utf8_percent_encode(value, ESCAPED)),
    };
    options.iter().map(option).collect::<Vec<_>>().join("&")
}

/// The options that open a board with no edits, if it is a soup or from the library.
fn by_name(start: &Pattern, config: &Config) -> Option<OptionList> {
    if let Some(soup) = start.soup().filter(|_| start.rule.own_table().is_none()) {
        return Some([soup_options(&soup, start.rule, start.board), vec![("seed", soup.seed.to_string())]].concat());
    }
    let preset = PRESETS.iter().find(|preset| preset.pattern.description == start.description)?;
    let whole = |pattern: &Pattern| {
        Some((
            pattern.cells(config, &Control::new()).ok()?.into_owned(),
            pattern.rule,
            pattern.board,
            pattern.generation,
        ))
    };
    (start.bytes() <= MOST_BYTES && whole(&preset.pattern)? == whole(start)?)
        .then(|| vec![("preset", preset.id.into())])
}

/// The cells right after the last edit.
fn as_pattern(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let (control, mut rle) = (Control::new().giving_up_after(LONGEST_REBUILD), Vec::new());
    let mut pattern = recipe.rebuild(config, &control).ok()??;
    pattern.description.comments.clear();
    pattern.write(Format::Rle, &mut rle, config, &control).ok()?;
    Some(vec![("pattern", String::from_utf8(rle).ok()?.trim_end().into())])
}

fn as_drawing(recipe: &Recipe, config: &Config) -> Option<OptionList> {
    let mut bytes = Vec::new();
    recipe_file::write(recipe, &mut bytes, config).ok()?;
    Some(vec![("drawing", BASE64_URL_SAFE_NO_PAD.encode(bytes))])
}

/// The options that open the board, the generation that they open it at, and whether they have its edits.
fn source(recipe: &Recipe, config: &Config) -> Option<(OptionList, u128, bool)> {
    let config = &config.clone().with_threads(1).with_max_memory(16 * MOST_BYTES);
    let unedited =
        by_name(&recipe.start, config).map(|options| (options, recipe.start.generation, recipe.changes.is_empty()));
    if recipe.bytes() > MOST_BYTES || matches!(unedited, Some((.., true))) {
        return unedited;
    }
    // A soup stays one, with its seed and its past.
    let cells = recipe.start.soup().is_none().then(|| as_pattern(recipe, config)).flatten();
    let fits = |options: &OptionList| fragment(options).len() <= LONGEST_SOURCE;
    let whole = cells.filter(fits).or_else(|| as_drawing(recipe, config).filter(fits));
    whole.map(|options| (options, recipe.generation(), true)).or(unedited)
}

/// What the player saw when asking.
struct Moment {
    generation: u128,
    view: Rect,
    is_paused: bool,
}

fn copy_link(
    mut actions: MessageReader<Action>,
    mut board: ResMut<LifeBoard>,
    (camera, clock, settings): (Res<BoardCamera>, Res<LifeClock>, Res<Settings>),
    (mut clipboard, mut notices, mut frames): (
        MessageWriter<CopyText>,
        MessageWriter<Notice>,
        MessageWriter<FrameWanted>,
    ),
    mut question: Local<OpenQuestion<Past, Moment>>,
) {
    if actions.read().filter(|action| **action == Action::CopyLink).count() > 0 {
        let is_paused = clock.playback() == Playback::Paused;
        let moment = Moment { generation: board.generation(), view: camera.framed(), is_paused };
        question.ask(&mut board, Past {}, moment);
    }
    if let Some((Ok((mut recipe, _)), moment)) = question.take_answer() {
        recipe.end_at(moment.generation);
        recipe.shortcut.take_if(|(board, _)| board.bytes() > MOST_BYTES);
        frames.write(FrameWanted::NOW);
        let Some((mut options, generation, is_whole)) = source(&recipe, board.config()) else {
            notices.write(Notice::tell("This pattern is too large for a link. Save it as a file instead."));
            return;
        };
        options.extend(moment_options(moment.generation.saturating_sub(generation), moment.view));
        if moment.is_paused {
            options.push(("paused", String::new()));
        }
        let address = system::address().unwrap_or_else(|| settings.web_address.clone());
        clipboard.write(CopyText(format!("{address}#{}", fragment(&options))));
        notices.write(match (is_whole, address.is_empty()) {
            (false, _) => Notice::warn("Copied a link without your edits: they are too many to fit."),
            (true, false) => Notice::tell("Copied a link to this place."),
            (true, true) => Notice::tell("Copied a link to this place. Put a Lifescope page's address before it."),
        });
    }
}
