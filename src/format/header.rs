//! The comment lines and settings that all formats share.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::error::{FormatError, Result};
use super::lines::{BYTES_PER_LINE, Line, afford_text, check_comments};
use super::read_options::ReadOptions;
use super::rule_files::Enclosed;
use super::rule_text::World;
use crate::engine::pattern::Description;
use crate::engine::rule::names::{near_miss, notation_of};
use crate::engine::rule::table::LONGEST_TEXT;
use crate::engine::rule::table::starts_transitions;
use crate::engine::{COORDINATE_LIMIT, Config, Error, Overrides, Point};

pub(super) const LOST_BREAKS: &str = "the line breaks seem to be lost, and it is not clear where the cells begin";

/// Everything in a file but its cells.
#[derive(Default)]
pub(super) struct Header<'a> {
    pub description: Description,
    /// None until the file names a rule. With the number of that line.
    pub world: Option<(World, u64)>,
    /// What is wrong with the rule, unless a later line names another.
    pub bad_rule: Option<FormatError>,
    pub rule_files: Enclosed<'a>,
    /// The states above 1 that cells are in, each with the first line that has it.
    pub states: BTreeMap<u8, u64>,
    /// Whether the states of the letters B, O and X may be RLE's b, o and x in capitals.
    pub may_be_in_capitals: bool,
    pub config: Config,
    pub rule_folders: Vec<PathBuf>,
    pub overrides: Overrides,
    /// Whether `#R` can only be a rule.
    pub has_rule_tag: bool,
    pub generation: u128,
    pub position: Option<Point>,
    /// What the last `#R` or `#A` line adds to each cell of a list.
    pub list_offset: Point,
    /// The size that an RLE header claims.
    pub size: Option<(i64, i64)>,
    /// What was left out, or had to be decided.
    pub notices: Vec<String>,
    has_script: bool,
    /// Whether the last rule file goes on.
    pub is_in_rule_text: bool,
    /// Whether the last rule file is past its description.
    pub has_transitions: bool,
    comment_bytes: usize,
    rule_bytes: usize,
}

/// Two whole numbers, separated by spaces or a comma.
pub(super) fn parse_point(text: &str) -> Option<std::result::Result<Point, Error>> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let (x, y) = (words.next()?, words.next()?);
    let is_number = |word: &str| {
        !word.ends_with(['-', '+'])
            && word.strip_prefix(['-', '+']).unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
    };
    let coordinate = |word: &str| {
        word.parse()
            .ok()
            .filter(|value| (-COORDINATE_LIMIT..COORDINATE_LIMIT).contains(value))
            .ok_or(Error::CoordinateLimit)
    };
    (words.next().is_none() && is_number(x) && is_number(y)).then(|| Ok(Point::new(coordinate(x)?, coordinate(y)?)))
}

/// The same, with or without a remark after it that is set off by punctuation.
fn parse_position(text: &str) -> Option<std::result::Result<Point, Error>> {
    parse_point(text.split(['(', ';', '#']).next().unwrap_or_default())
}

/// "5 -3 the gun" does, and "46 gun" does not.
fn starts_like_a_position(text: &str) -> bool {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut is_numeric =
        || words.next().map(|word| word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit()));
    is_numeric() == Some(true) && is_numeric().unwrap_or(text.contains('-') && !text.contains(char::is_alphabetic))
}

pub(super) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// Whether a line after a table's title is the talk of a post that was copied without its markup.
fn is_sentence(text: &str) -> bool {
    let starts_with_word = text.split_once(' ').is_some_and(|(first, _)| !first.contains(|c: char| c.is_ascii_digit()));
    let is_punctuated = text.ends_with([':', '.', '?', '!']) || text == "Code: Select all";
    text.starts_with(char::is_alphabetic)
        && starts_with_word
        && is_punctuated
        && !text.contains('=')
        && text.matches(',').count() < 3
}

impl Header<'_> {
    pub fn new(config: Config, options: &ReadOptions) -> Self {
        Self {
            config,
            overrides: options.overrides,
            rule_folders: options.rule_folders.clone(),
            rule_files: Enclosed { folder: options.own_folder.clone(), ..Enclosed::default() },
            ..Self::default()
        }
    }

    /// Like [`World::split`], but what is overridden need not make sense.
    pub fn split_world<'t>(&self, text: &'t str) -> std::result::Result<(World, &'t str), Error> {
        World::split(text).or_else(|error| Ok((World::overridden(text, self.overrides).ok_or(error)?, "")))
    }

    pub fn set_world(&mut self, world: World, line: &Line) {
        (self.world, self.bad_rule) = (Some((world, line.number)), None);
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref().map(|(world, _)| world)
    }

    pub fn names_a_rule_with_markings(&self) -> bool {
        self.world().and_then(|world| world.rule).is_some_and(|rule| rule.has_markings())
    }

    pub fn highest_state(&self) -> u8 {
        self.states.last_key_value().map_or(1, |(&state, _)| state)
    }

    pub fn notice(&mut self, text: String) {
        const MOST: usize = 5;
        if self.notices.len() < MOST && !self.notices.contains(&text) {
            self.notices.push(text);
        }
    }

    pub fn notice_second_pattern(&mut self, line: &Line) {
        self.notice(format!("only the first pattern was read: another begins on line {}", line.number));
    }

    /// A comment may be a part of a script for LifeViewer.
    fn look_for_script(&mut self, text: &str) {
        self.has_script |= text.contains("[[");
        if self.has_script && text.split_whitespace().any(|word| word == "PASTE") {
            self.notice("the cells that its LifeViewer script would paste are left out".into());
        }
    }

    /// Takes note of a cell's state.
    pub fn state(&mut self, state: u32, line: &Line) -> Result<u8> {
        let state = u8::try_from(state).map_err(|_| line.error("a cell can be in no higher state than 255"))?;
        if state > 1 {
            self.states.entry(state).or_insert(line.number);
        }
        Ok(state)
    }

    /// Takes in a line of the rule files that come with a pattern. What stands between two blocks of a post is a comment.
    pub fn add_to_rule_text(&mut self, text: &str, line: &Line) -> Result<()> {
        if text.starts_with("@RULE") {
            self.rule_files.texts.push(String::new());
            self.has_transitions = false;
        } else if !self.is_in_rule_text || (self.has_transitions && is_sentence(text) && !line.ends_block()) {
            return if text.is_empty() { Ok(()) } else { self.add_comment(text, line) };
        }
        self.has_transitions |= starts_transitions(text);
        // A description may have blocks of its own.
        self.is_in_rule_text = !(self.has_transitions && line.ends_block());
        self.rule_bytes += text.len() + BYTES_PER_LINE;
        afford_text(self.rule_bytes, self.config.max_memory)?;
        if let Some(all) = self.rule_files.texts.last_mut() {
            all.extend([text, "\n"]);
        }
        if self.rule_bytes > 2 * LONGEST_TEXT { Err(line.error("a rule file can have at most 16 MiB")) } else { Ok(()) }
    }

    fn set_generation(&mut self, text: &str, line: &Line) -> Result<()> {
        let parsed = text.trim().replace(',', "").parse();
        self.generation = parsed.map_err(|_| {
            line.error(format!("the generation '{}' is not a whole number from 0 to 2^128 - 1", text.trim()))
        })?;
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str, line: &Line) -> Result<()> {
        self.count_comment(text, line)?;
        self.description.comments.push(text.strip_prefix(' ').unwrap_or(text).to_owned());
        Ok(())
    }

    fn count_comment(&mut self, text: &str, line: &Line) -> Result<()> {
        self.comment_bytes += text.len() + BYTES_PER_LINE;
        check_comments(self.comment_bytes, self.config.max_memory, line)?;
        self.look_for_script(text);
        if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&line.bytes).is_err() {
            self.notice("some letters of its comments are not UTF-8, and were replaced".into());
        }
        Ok(())
    }

    /// Takes in a line that starts with `#` or `!`.
    pub fn read_comment(&mut self, line: &Line) -> Result<()> {
        let text = line.text();
        let (is_hash, text) = (text.starts_with('#'), &text[1..]);
        let after = |prefix: &str| strip_prefix_in_any_case(text, prefix);
        let tight = |tag: &str| after(tag).filter(|_| is_hash).map(str::trim);
        // "#Note" is a comment and not the name "ote".
        let tagged =
            |tag: &str| tight(tag).filter(|_| text[tag.len()..].chars().next().is_none_or(char::is_whitespace));
        let is_number = |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || c == ',');
        if let Some(settings) = after("CXRLE") {
            self.read_settings(settings, line)
        } else if let Some(name) = tagged("N").or(after("Name:")).filter(|_| self.description.name.is_none()) {
            self.description.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
            self.count_comment(name, line)
        } else if let Some(author) = tagged("O").or(after("Author:")).filter(|_| self.description.author.is_none()) {
            self.description.author = Some(author.trim().to_owned());
            self.count_comment(author, line)
        } else if let Some(position) = tight("P").or(tight("R")).and_then(parse_position) {
            self.position = Some(position.map_err(|error| line.error(error))?);
            self.list_offset = self.position.filter(|_| tight("R").is_some()).unwrap_or(self.list_offset);
            Ok(())
        } else if tight("P").is_some_and(starts_like_a_position) {
            Err(line.error("this could be a position, but it is not two whole numbers"))
        } else if tagged("R") == Some("") || tagged("A") == Some("") {
            // In Xlife these announce a list of cells.
            self.list_offset = Point::default();
            Ok(())
        } else if let Some(generation) = tight("G").filter(is_number) {
            self.set_generation(generation, line)
        } else if let Some(rule) = after("Rule:").or(after("Rule=")).or(after("Rule =")) {
            self.read_rule(rule.trim(), line);
            Ok(())
        } else if tagged("Rule")
            .or(tight("R"))
            .is_some_and(|rest| self.read_rule_or_remark(rest, tagged("R").or(tagged("Rule")).is_some(), line))
            || tagged("P") == Some("")
        {
            Ok(())
        } else {
            let untagged =
                text.strip_prefix(['C', 'c', 'D', 'd']).filter(|rest| is_hash && !rest.starts_with(char::is_lowercase));
            self.add_comment(tagged("N").or(tagged("O")).or(untagged).unwrap_or(text), line)
        }
    }

    pub fn read_rule(&mut self, text: &str, line: &Line) {
        match self.split_world(text) {
            Ok((world, _)) => self.set_world(world, line),
            Err(error) => self.bad_rule = Some(line.error(error)),
        }
    }

    /// Takes in what follows `#R`. Returns false if it is only a remark.
    fn read_rule_or_remark(&mut self, text: &str, is_spaced: bool, line: &Line) -> bool {
        let first = text.split_whitespace().next().unwrap_or_default();
        let (is_alone, has_digit) = (first == text, first.contains(|c: char| c.is_ascii_digit()));
        let is_lettered =
            first.starts_with(['b', 's', 'B', 'S']) && first[1..].starts_with(|c: char| c.is_ascii_digit() || c == '/');
        let is_notation = is_lettered || (has_digit && first.contains(['/', ',', ':']));
        let is_tag = match World::split(text).ok().filter(|(world, _)| world.rule.is_some()) {
            Some((_, rest)) if !is_lettered && rest.starts_with(char::is_alphabetic) => {
                self.bad_rule =
                    Some(line.error(format!("it is not clear whether {first} is the rule, or a part of a remark")));
                return true;
            }
            Some(_) => is_notation || first.len() > 2,
            None => is_notation || (is_spaced && is_alone && (self.has_rule_tag || near_miss(first).is_some())),
        };
        if is_tag {
            self.read_rule(text, line);
        } else if is_spaced && !text.is_empty() && (is_alone || notation_of(first).is_some()) {
            self.notice(format!("line {} was taken for a comment, and not for a rule", line.number));
        }
        is_tag
    }

    fn read_settings(&mut self, settings: &str, line: &Line) -> Result<()> {
        let tight = settings
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" =", "=")
            .replace("= ", "=")
            .replace(", ", ",");
        if tight.split(' ').any(|word| {
            !word.contains('=')
                && (word.contains(['$', '!']) || word.chars().all(|c| ".O".contains(c)))
                && !word.is_empty()
        }) {
            return Err(line.error(LOST_BREAKS));
        }
        for (key, value) in tight.split(' ').filter_map(|setting| setting.split_once('=')) {
            match key.to_ascii_lowercase().as_str() {
                "pos" => {
                    let position = parse_point(value)
                        .ok_or_else(|| line.error(format!("'{value}' is not a position: expected Pos=X,Y")))?;
                    self.position = Some(position.map_err(|error| line.error(error))?);
                }
                "gen" => self.set_generation(value, line)?,
                "rule" => self.read_rule(value, line),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Writes the name, the author and the comments after their tags. A line break in any of them
/// starts a new comment, so that no text can pass for cells or settings.
pub(super) fn write_description(
    description: &Description,
    [name, author, comment]: [&str; 3],
    out: &mut impl Write,
) -> io::Result<()> {
    let texts = (description.name.iter().map(|text| (name, text)))
        .chain(description.author.iter().map(|text| (author, text)))
        .chain(description.comments.iter().map(|text| (comment, text)));
    for (tag, text) in texts {
        for (index, line) in text.split(['\n', '\r']).enumerate() {
            writeln!(out, "{}", format!("{} {line}", if index == 0 { tag } else { comment }).trim_end())?;
        }
    }
    Ok(())
}
