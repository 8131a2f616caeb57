//! Reads a text in any format: what comes before the cells is read here, and the rest by that format's reader.

use super::detect::{Kind, is_content, recognise, refusal};
use super::error::Result;
use super::header::Header;
use super::lines::{Line, Lines};
use super::rule_text::World;
use super::{apgcode, dblife, leading_tables, macrocell, mcell, plaintext, rle};
use crate::engine::{Config, Pattern};

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    lines.look_ahead()?;
    let table = lines.unread.iter().position(|line| line.bytes.starts_with(b"@RULE"));
    if let Some(start) = table
        && matches!(recognise(&mut lines.unread.range(..start).cloned().collect()), Ok(None))
        && !leading_tables::read(&mut lines, start, &mut header)?
    {
        return header.with_cells(Default::default());
    }
    let mut seen = Vec::from(std::mem::take(&mut lines.unread));
    let Some((kind, start)) = recognise(&mut seen)? else {
        for line in seen.iter().take_while(|line| !is_content(line)).filter(|line| line.is_comment()) {
            header.read_comment(line)?;
        }
        // Only our own settings line vouches for an empty plaintext file.
        let is_ours = seen.iter().any(|line| line.bytes.starts_with(b"!CXRLE")) && !seen.iter().any(is_content);
        return if is_ours { header.with_cells(Default::default()) } else { Err(refusal(&seen)) };
    };
    header.has_rule_tag = matches!(kind, Kind::Macrocell | Kind::Life105 | Kind::Life106);
    let (titles, rest): (Vec<Line>, Vec<Line>) = seen.drain(..start).partition(is_content);
    // What a grid's first rows are is for its reader to say.
    let (comments, kept) = if kind == Kind::Plaintext { (Vec::new(), rest) } else { (rest, Vec::new()) };
    lines.unread = kept.into_iter().chain(seen).collect();
    comments.iter().filter(|line| line.is_comment()).try_for_each(|line| header.read_comment(line))?;
    let is_named =
        lines.unread.iter().take_while(|line| !is_content(line)).any(|line| line.bytes.starts_with(b"!Name:"));
    for title in titles {
        match header.description.name {
            None if !is_named => header.description.name = Some(title.text().into_owned()),
            _ => header.add_comment(&title.text(), &title)?,
        }
    }
    match kind {
        Kind::Rle => rle::reader::read(lines, header, config),
        Kind::Plaintext => plaintext::read(lines, header, false, config),
        Kind::Life105 => plaintext::read(lines, header, true, config),
        Kind::Life106 => plaintext::read_coordinates(lines, header, config),
        Kind::Dblife => dblife::read(lines, header, config),
        Kind::Macrocell => macrocell::reader::read(lines, header, config),
        Kind::MCell => mcell::read(lines, header, config),
        Kind::Apgcode => read_apgcode(&lines, header),
    }
}

fn read_apgcode(lines: &Lines<'_>, mut header: Header) -> Result<Pattern> {
    let line = &lines.unread[0];
    let text = line.text();
    let (code, rule) = apgcode::split_address(&text).unwrap_or_default();
    let code = code.to_ascii_lowercase();
    rule.into_iter().for_each(|rule| header.read_rule(rule, line));
    let rule = header.bad_rule.take().map_or_else(|| header.find_rule(), Err)?;
    // Without a rule of its own, its layers are those of the one that it is to run under.
    let rule = header.overrides.rule.filter(|_| header.world.is_none()).unwrap_or(rule);
    let cells = apgcode::decode_in(&code, rule).map_err(|cause| line.error(cause))?;
    header.set_world(World { name: rule.to_string(), rule: Some(rule), board: header.board() }, line);
    header.description.name.get_or_insert(code);
    lines
        .unread
        .iter()
        .skip(1)
        .filter(|line| is_content(line))
        .take(1)
        .for_each(|line| header.notice_second_pattern(line));
    header.with_cells(cells)
}
