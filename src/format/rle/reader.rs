//! Reads RLE's cells, and what follows them.

use super::size_line;
use crate::engine::{COORDINATE_LIMIT, Config, Error, Pattern, Point};
use crate::format::builder::Builder;
use crate::format::error::Result;
use crate::format::header::{Header, strip_prefix_in_any_case};
use crate::format::lines::{Line, Lines};
use crate::format::rule_text::could_be_runs;

const LONGEST_RUN: i64 = 2 * COORDINATE_LIMIT;

pub(crate) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let mut body = Body { builder: Builder::new(config), at: Point::default(), word: 0, count: 0, is_closed: false };
    let (mut line, mut has_begun) = (Line::default(), false);
    while !body.is_closed && lines.next(&mut line)? {
        let is_rule = line.bytes.starts_with(b"@RULE");
        if is_rule || size_line::is_header(&line) {
            if has_begun || is_rule {
                lines.unread.push_front(line.clone());
                break;
            }
            line.bytes = size_line::read(&line, &mut header)?.into();
        }
        if line.bytes.starts_with(b"#") && !line.continues {
            header.read_comment(&line)?;
        } else {
            let taken = body.read(&line, &mut header)?;
            has_begun |= taken > 0;
            lines.earned_bytes = body.builder.most_text();
            if body.is_closed {
                lines.unread.push_front(line.after_end_mark(taken));
            }
        }
    }
    if body.count != 0 && !body.is_closed {
        return Err(line.error("the file ends in the middle of a run: it seems to be cut short"));
    }
    body.flush().map_err(|error| line.engine_error(error))?;
    read_afterword(lines, &mut header)?;
    header.may_be_in_capitals = true;
    header.with_cells(body.builder.finish())
}

/// What follows the cells is comments, up to a rule table or another pattern.
fn read_afterword(mut lines: Lines<'_>, header: &mut Header) -> Result<()> {
    let (mut line, mut in_script) = (Line::default(), false);
    // Blank lines are kept only between lines of text. None until there has been one.
    let mut blank_lines: Option<u64> = None;
    while lines.next(&mut line)? {
        let text = line.text();
        if text.starts_with("@RULE") {
            lines.unread.push_front(line.clone());
            break;
        }
        in_script |= text.contains("[[");
        let is_rle = |word: &str| {
            word.len() > 3
                && word.contains('o')
                && word.contains(['$', '!'])
                && could_be_runs(word)
                && word.contains(|c: char| c == '$' || c.is_ascii_digit())
        };
        let has_cells = !in_script && !line.is_comment() && text.split_whitespace().any(is_rle);
        let is_joined = !line.is_comment() && size_line::unjoined(&line).is_some();
        let starts_another = ["[M2]", "#Life 1.0", "!Name:"].iter().any(|start| text.starts_with(start));
        if has_cells || starts_another || (!in_script && is_joined) || size_line::is_header(&line) {
            header.notice_second_pattern(&line);
            break;
        }
        in_script &= !text.contains("]]");
        let prose = line.as_prose();
        if prose.is_empty() {
            blank_lines = blank_lines.map(|count| count + 1);
            continue;
        }
        for _ in 0..blank_lines.replace(0).unwrap_or(0) {
            header.add_comment("", &line)?;
        }
        match strip_prefix_in_any_case(&text, "#C").filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)) {
            Some(comment) => header.add_comment(comment, &line)?,
            // The first space would be taken for the one after a tag.
            None => header.add_comment(&format!(" {prose}"), &line)?,
        }
    }
    let mut has_rules = false;
    while lines.next(&mut line)? {
        has_rules |= line.bytes.starts_with(b"@RULE");
        if has_rules {
            header.add_to_rule_text(&line.text(), &line)?;
        }
    }
    Ok(())
}

struct Body {
    builder: Builder,
    at: Point,
    /// The cells so far of the 64 columns that `at` is in.
    word: u64,
    count: i64,
    is_closed: bool,
}

impl Body {
    fn flush(&mut self) -> std::result::Result<(), Error> {
        match std::mem::take(&mut self.word) {
            0 => Ok(()),
            word => self.builder.word(Point::new(self.at.x & !63, self.at.y), word),
        }
    }

    /// Returns how many bytes it took.
    fn read(&mut self, line: &Line, header: &mut Header) -> Result<usize> {
        let mut index = 0;
        while index < line.bytes.len() && !self.is_closed {
            index += self.read_short_runs(&line.bytes[index..]);
            if index < line.bytes.len() {
                index += self.read_token(line, index, header)?;
            }
        }
        Ok(index)
    }

    /// Takes digits, `b` and `o` up to the end of the word. They are nearly all of a soup, and come
    /// in random order, so there is no branch on which it is. Returns how many bytes it took.
    fn read_short_runs(&mut self, bytes: &[u8]) -> usize {
        const OTHER: u8 = 0x40;
        const DIGIT: u8 = 0x10;
        const ALIVE: u8 = 0x20;
        static CLASSES: [u8; 256] = {
            let mut classes = [OTHER; 256];
            (classes[b'b' as usize], classes[b'o' as usize]) = (0, ALIVE);
            let mut digit = 0;
            while digit < 10 {
                classes[(b'0' + digit) as usize] = DIGIT | digit;
                digit += 1;
            }
            classes
        };
        let (mut column, mut word, mut count, mut taken) = (self.at.x as u64 % 64, self.word, self.count as u64, 0);
        for &byte in bytes {
            let class = u64::from(CLASSES[usize::from(byte)]);
            let (if_digit, if_alive) = ((class >> 4 & 1).wrapping_neg(), (class >> 5 & 1).wrapping_neg());
            let run = count.max(1) & !if_digit;
            if (column + run) | count | (class & u64::from(OTHER)) >= 64 {
                break;
            }
            word |= (((1 << run) - 1) & if_alive) << column;
            (column, count, taken) = (column + run, (count * 10 + (class & 15)) & if_digit, taken + 1);
        }
        (self.at.x, self.word, self.count) = (self.at.x & !63 | column as i64, word, count as i64);
        taken
    }

    /// Takes any one token, and returns its length in bytes.
    fn read_token(&mut self, line: &Line, index: usize, header: &mut Header) -> Result<usize> {
        let (byte, rest) = (line.bytes[index], &line.bytes[index..]);
        let limit = |error: Error| line.engine_error(error);
        let (state, length) = match rest {
            [b' ' | b'\t' | 0xa0, ..] => return Ok(1),
            [0xc2, 0xa0, ..] => return Ok(2),
            [b'0'..=b'9', ..] => {
                let count = self.count.checked_mul(10).and_then(|tens| tens.checked_add((byte - b'0').into()));
                self.count = count
                    .filter(|&count| count <= LONGEST_RUN)
                    .ok_or_else(|| line.error("a run count is larger than 2^61"))?;
                return Ok(1);
            }
            [b'!', ..] => {
                self.is_closed = true;
                return Ok(1);
            }
            [b'$', ..] => {
                self.flush().map_err(limit)?;
                self.at = Point::new(0, (self.at.y + std::mem::take(&mut self.count).max(1)).min(LONGEST_RUN));
                return Ok(1);
            }
            [b'b' | b'.', ..] => (0, 1),
            [b'o' | b'*', ..] => (1, 1),
            [b'p'..=b'y', second @ b'A'..=b'X', ..] => (u32::from(byte - b'o') * 24 + u32::from(second - b'@'), 2),
            [b'A'..=b'X', ..] => (u32::from(byte - b'@'), 1),
            // Old syntheses mark special live cells with these.
            [b'p'..=b'z' | b'Y' | b'Z', ..] => (1, 1),
            [b'a'..=b'n', ..] if header.names_a_rule_with_markings() => (u32::from(byte - b'`'), 1),
            _ => return Err(line.unexpected(index, "RLE, where only counts, b, o, $ and a final ! belong")),
        };
        let run = std::mem::take(&mut self.count).max(1);
        self.flush().map_err(limit)?;
        self.builder.run_in_state(self.at, run, header.state(state, line)?).map_err(limit)?;
        self.at.x = (self.at.x + run).min(LONGEST_RUN);
        Ok(length)
    }
}
