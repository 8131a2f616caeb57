//! RLE's `x = 3, y = 3, rule = B3/S23`, and whatever a paste has joined to it.

use crate::engine::COORDINATE_LIMIT;
use crate::format::error::Result;
use crate::format::header::{Header, LOST_BREAKS};
use crate::format::lines::Line;
use crate::format::rule_text::could_be_runs;

/// The key that `text` starts with, in lower case, and what follows its equals sign.
fn key(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
    let signs: &[char] = if key.eq_ignore_ascii_case("rule") { &['=', ':'] } else { &['='] };
    let value = rest.trim_start().strip_prefix(signs).filter(|_| !key.is_empty())?;
    Some((key.to_ascii_lowercase(), value.trim_start()))
}

/// Where each word starts.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices([' ', '\t', ',', ';', ':']).map(|(at, _)| at + 1)
}

fn starts_with_size(text: &str) -> bool {
    let next =
        |value: &str| key(value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')).map(|(name, _)| name);
    key(text).is_some_and(|(first, value)| match next(value) {
        Some(second) => matches!((&*first, &*second), ("x", "y") | ("y", "x")),
        None => false,
    })
}

pub(crate) fn is_header(line: &Line) -> bool {
    // This is asked of every line of cells.
    if line.continues || !line.bytes.first().is_some_and(|first| b"xXyYrR".contains(first)) {
        return false;
    }
    let text = line.text();
    let has_size = || word_starts(&text).take(20).any(|at| starts_with_size(&text[at..]));
    starts_with_size(&text) || key(&text).is_some_and(|(first, _)| first == "rule" && has_size())
}

/// The lines that were joined into this one, if it has a header after a title or some comments.
pub(crate) fn unjoined(line: &Line) -> Option<Vec<Line>> {
    let text = line.text();
    let starts = || text.match_indices(['x', 'X']).map(|(at, _)| at).filter(|&at| starts_with_size(&text[at..]));
    // A comment can quote a header, so the last one before the cells is taken.
    let is_before_cells = |at: &usize| {
        let rest = read(&line.with_text(&text[*at..]), &mut Header::default());
        rest.map_or(true, |rest| rest.is_empty() || could_be_runs(&rest))
    };
    let cells = starts().next().and_then(|first| Some(first + text[first..].find('$')?)).unwrap_or(text.len());
    let candidates: Vec<usize> = starts().take(8).filter(|&at| at < cells).collect();
    let at = candidates.into_iter().rev().find(is_before_cells).filter(|&at| at > 0)?;
    let is_tag = |at: &usize| text[*at + 1..].starts_with(['C', 'c', 'N', 'O', 'P', 'R', 'r', 'G', 'D']);
    let tags = text[..at].match_indices('#').map(|(at, _)| at).filter(is_tag);
    let cuts: Vec<usize> = [0].into_iter().chain(tags).chain([at, text.len()]).collect();
    Some(cuts.windows(2).map(|cut| line.with_text(&text[cut[0]..cut[1]])).collect())
}

/// Returns the cells that follow on the same line.
pub(crate) fn read(line: &Line, header: &mut Header) -> Result<String> {
    let text = line.text();
    let (mut rest, mut size): (&str, _) = (&text, [None; 2]);
    while let Some((name, value)) = key(rest) {
        let end_of = |is_part: fn(char) -> bool| value.find(|c| !is_part(c)).unwrap_or(value.len());
        rest = match &*name {
            "x" | "y" => {
                let (number, after) = value.split_at(end_of(|c| c.is_ascii_digit() || c == '-'));
                size[usize::from(name == "y")] =
                    number.parse().ok().filter(|side| (0..=2 * COORDINATE_LIMIT).contains(side));
                // In "y = 33o$", the 3 could belong to either.
                if number.len() > 1 && after.starts_with(['b', 'o', '$']) {
                    return Err(line.error(LOST_BREAKS));
                }
                after
            }
            "rule" => {
                let next_key = word_starts(value)
                    .take(40)
                    .find(|&at| key(&value[at..]).is_some() && !value[..at].contains(['$', '!']));
                let rule = &value[..next_key.unwrap_or(value.len())];
                let remark = read_rule(rule, line, header)?;
                if next_key.is_some() { &value[rule.len()..] } else { remark }
            }
            // Such as where some programs had their view.
            _ => &value[end_of(|c| !c.is_whitespace() && !",;$".contains(c))..],
        };
    }
    header.size = size[0].zip(size[1]);
    let rest = rest.trim_start_matches([',', ';', ' ', '\t']);
    let rest =
        rest.strip_prefix('(').and_then(|remark| remark.split_once(')')).map_or(rest, |(_, after)| after.trim_start());
    if could_be_runs(rest)
        && !text[..text.len() - rest.len()].ends_with(|c: char| c.is_alphabetic() && rest.starts_with('$'))
    {
        Ok(rest.into())
    } else if rest.contains('$') || rest.split_whitespace().any(|word| word.ends_with("o!") && could_be_runs(word)) {
        Err(line.error(LOST_BREAKS))
    } else {
        Ok(String::new())
    }
}

/// Returns what follows the rule.
fn read_rule<'a>(text: &'a str, line: &Line, header: &mut Header) -> Result<&'a str> {
    if text.trim_matches([' ', ',', ';']).is_empty() {
        return Ok("");
    }
    let first = text.split_whitespace().next().unwrap_or_default();
    let (world, rest) = header.split_world(text).map_err(|error| match first.contains(['$', '!']) {
        true => line.error(LOST_BREAKS),
        false => line.error(error),
    })?;
    if header.size.is_some()
        && header.world().is_some_and(|earlier| (earlier.rule, earlier.board) != (world.rule, world.board))
    {
        header.notice(format!("the header is given twice, and the rule of line {} is used", line.number));
    }
    header.set_world(world, line);
    Ok(rest)
}
