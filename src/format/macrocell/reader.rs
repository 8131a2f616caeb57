//! Reads a macrocell file's lines.

use super::nodes::{Leaf, Nodes};
use crate::engine::pattern::Content;
use crate::engine::{Config, Control, Error, Pattern, Rule};
use crate::format::error::Result;
use crate::format::header::{Header, LOST_BREAKS};
use crate::format::lines::{Line, Lines};

/// Starts each line of a rule table. To Golly, those are comments.
pub(crate) const RULE_TAG: &str = "#@ ";

pub(crate) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut nodes, mut line) = (Nodes::default(), Line::default());
    lines.next(&mut line)?;
    if line.bytes.contains(&b'$') {
        return Err(line.error(LOST_BREAKS));
    }
    while lines.next(&mut line)? {
        match line.bytes.first() {
            None => {}
            Some(b'[') => {
                header.notice_second_pattern(&line);
                break;
            }
            Some(b'#') if line.bytes.starts_with(RULE_TAG.as_bytes()) && header.world.is_some() => {
                header.add_to_rule_text(&line.text()[RULE_TAG.len()..], &line)?
            }
            Some(b'#') => header.read_comment(&line)?,
            Some(b'@') => {
                header.add_to_rule_text(&line.text(), &line)?;
                while lines.next(&mut line)? {
                    header.add_to_rule_text(&line.text(), &line)?;
                }
            }
            Some(b'.' | b'*' | b'$') => {
                nodes.add_leaf(Leaf::Bitmap(read_bitmap(&line)?)).map_err(|cause| line.error(cause))?
            }
            Some(_) => read_node(&line, &mut header, &mut nodes)?,
        }
        nodes.afford_with(0, config)?;
    }
    let content = content_of(nodes, &mut header, lines.control).map_err(|error| line.engine_error(error))?;
    header.finish(content, None)
}

/// The cells stay a tree if there is room for one, so that there can be any number of them.
fn content_of(nodes: Nodes, header: &mut Header, control: &Control) -> std::result::Result<Content, Error> {
    let mut bits = header.highest_state().ilog2() + 1;
    if let Some(new) = header.overrides.rule.filter(|new| bits > 1 && new.states() == 2)
        && let Some(own) = header.find_rule().ok().filter(Rule::has_markings)
    {
        header.notice(own.what_is_lost_under(&new));
        header.states.clear();
        bits = 1;
    }
    match nodes.tree(bits > 1, &header.config, control) {
        Ok(Some(tree)) => Ok(Content::Tree(tree.into())),
        Ok(None) | Err(Error::Memory { .. }) => nodes.into_cells(bits, &header.config, control).map(Content::Cells),
        Err(error) => Err(error),
    }
}

fn read_bitmap(line: &Line) -> Result<u64> {
    let (mut bitmap, mut x, mut y) = (0, 0, 0);
    for (index, byte) in line.bytes.iter().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (bitmap, x) = (bitmap | 1 << (8 * y + x), x + 1),
            b'*' => return Err(line.error("a macrocell leaf is larger than 8x8")),
            _ => return Err(line.unexpected(index, "a macrocell leaf, where only ., * and $ belong")),
        }
    }
    Ok(bitmap)
}

fn read_node(line: &Line, header: &mut Header, nodes: &mut Nodes) -> Result<()> {
    let numbers: Option<Vec<u32>> = line.text().split_whitespace().map(|word| word.parse().ok()).collect();
    let added = match numbers.as_deref() {
        Some(&[1, a, b, c, d]) => {
            let mut state = |state: u32| header.state(state, line);
            nodes.add_leaf(Leaf::States([state(a)?, state(b)?, state(c)?, state(d)?]))
        }
        Some(&[level @ 2..=1000, a, b, c, d]) => nodes.add_branch(level as u16, [a, b, c, d]),
        _ => Err("expected a macrocell node: a level and four node numbers".into()),
    };
    added.map_err(|cause| line.error(cause))
}
