//! Reads tables that were saved as JSON or CSV.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::table::{ACTIVE, HELD_BY_EDGE, Row, Table, WhenCounted, options};
use crate::analysis::name_of;
use crate::analysis::objects::growth::period_of_code;
use crate::analysis::settling::SAMPLE_EVERY;
use crate::engine::error::afford;
use crate::engine::{Config, Overrides, Rule};
use crate::format::apgcode::is_apgcode;
use crate::format::options::{parse_arguments, parse_soup_options};
use crate::format::text::read_text;

const MOST_BYTES: u64 = 64 << 20;
/// What a byte of the file takes while it is read, in its copies and in rows.
const GROWTH: u64 = 16;

/// From the first line that opens an object.
fn json_below_a_title(text: &str) -> Option<&str> {
    let title = text.split_inclusive(['\n', '\r']).take_while(|line| !line.trim_start().starts_with('{'));
    Some(&text[title.map(str::len).sum()..]).filter(|json| !json.is_empty())
}

/// Of a rule from a file, a table has only the name, so the rule itself must be `given`.
pub(super) fn rule_named(name: &str, given: Option<Rule>) -> Result<Rule> {
    match given.filter(|rule| rule.to_string() == name) {
        Some(rule) => Ok(rule),
        None => name.parse().context("its rule is unknown; if that is in a file, name it with --rule"),
    }
}

impl Table {
    /// Refuses a table that is for another rule or board than the `wanted` ones.
    pub fn open(path: &Path, wanted: Overrides, config: &Config) -> Result<Self> {
        let text = read_text(std::fs::File::open(path)?, MOST_BYTES.min(config.max_memory / GROWTH) + 1)?;
        afford((text.len() as u64 * GROWTH).into(), config.max_memory)?;
        ensure!(text.len() as u64 <= MOST_BYTES, "a table can have at most 64 MiB");
        let mut table = match json_below_a_title(&text) {
            Some(json) => Self::from_json(json)?,
            None => Self::from_csv(&text)?,
        };
        let rule = table.check_world(wanted)?;
        table.counted = table.counted.or_else(|| table.infer_when_counted());
        for row in &mut table.objects {
            row.period = period_of_code(&row.apgcode);
            ensure!(row.period.is_some() || is_apgcode(&row.apgcode), "{:?} is not an apgcode", row.apgcode);
            // Names are ours, never the file's, so that no formula can reach a spreadsheet.
            row.name = row.name.take().and(name_of(&row.apgcode, rule)).map(Into::into);
        }
        Ok(table)
    }

    /// Returns the rule. The options end up in a command, so they are written afresh from what they mean.
    fn check_world(&mut self, wanted: Overrides) -> Result<Rule> {
        let parse_rule = |text: &str| rule_named(text, wanted.rule);
        let mut rule: Option<Rule> = self.rule.as_deref().map(parse_rule).transpose()?;
        if let Some(text) = &self.options {
            let parsed = parse_arguments(text).and_then(|options| parse_soup_options(&options, parse_rule));
            let (soup, own_rule, board) = parsed.with_context(|| format!("its options {text:?} make no soup"))?;
            ensure!(*rule.get_or_insert(own_rule) == own_rule, "its options are for another rule than its counts");
            if let Some(wanted) = wanted.board {
                ensure!(wanted == board, "it is for the board {board}, but --board is {wanted}");
            }
            self.options = Some(options(&soup, own_rule, board));
        }
        let wanted_rule = wanted.rule.map(Rule::without_markings);
        if let (Some(rule), Some(wanted)) = (rule, wanted_rule) {
            ensure!(wanted == rule, "it is for {rule}, but --rule is {wanted}");
        }
        let rule = rule.or(wanted_rule);
        self.rule = rule.map(|rule| rule.to_string());
        Ok(rule.unwrap_or_default())
    }

    /// Works out when a table without `counted` was counted, if its totals tell. Settled soups are counted at
    /// a multiple of [`SAMPLE_EVERY`], and few of their cells are still active.
    fn infer_when_counted(&self) -> Option<WhenCounted> {
        let totals = &self.totals;
        // A file, unlike a soup, can start at any generation.
        let is_at_sample = self.options.is_none() || u128::from(totals.generation).is_multiple_of(SAMPLE_EVERY);
        if totals.unsettled > 0 || !self.longest_lived.is_empty() {
            Some(WhenCounted::WhenSettled)
        } else {
            (!is_at_sample || totals.active_cells > totals.population / 10)
                .then_some(WhenCounted::AtGeneration(totals.generation))
        }
    }

    /// Remarks may follow it, but no second table.
    fn from_json(text: &str) -> Result<Self> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let table = values.next().context("it is empty")??;
        ensure!(json_below_a_title(&text[values.byte_offset()..]).is_none(), "it holds more than one table");
        Ok(table)
    }

    fn from_csv(text: &str) -> Result<Self> {
        let text = text.to_lowercase().replace("\r\n", "\n").replace('\r', "\n");
        let is_header =
            |line: &str| line.contains("apgcode") && (line.contains("count") || line.contains("occurrences"));
        let (skipped, header) = text
            .lines()
            .enumerate()
            .find(|(_, line)| is_header(line))
            .context("expected a table saved with --json or --csv")?;
        let delimiter = header
            .bytes()
            .find(|byte| b",;\t|".contains(byte))
            .context("expected a table saved with --json or --csv")?;
        let body = text.splitn(skipped + 1, '\n').last().unwrap_or_default();
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(body.as_bytes());
        // Catagolue has its own word for the count.
        let headers: csv::StringRecord =
            reader.headers()?.iter().map(|name| if name == "occurrences" { "count" } else { name }).collect();
        let mut table = Self::default();
        ensure!(
            ["apgcode", "count"].iter().all(|name| headers.iter().any(|header| header == *name)),
            "expected the columns apgcode and count"
        );
        for record in reader.records() {
            let record = record?;
            let field = |name: &str| {
                headers
                    .iter()
                    .position(|header| header == name)
                    .and_then(|column| record.get(column))
                    .filter(|field| !field.is_empty())
            };
            let line = record.position().map_or(0, csv::Position::line) + skipped as u64;
            let number = |name: &str| {
                field(name)
                    .map(|text| {
                        // A spreadsheet may have saved it with a decimal place. Three zeros could as well be thousands.
                        let whole = [".0", ".00", ",0", ",00"].into_iter().find_map(|zeros| text.strip_suffix(zeros));
                        whole
                            .unwrap_or(text)
                            .parse::<u64>()
                            .with_context(|| format!("line {line}: the {name} {text:?} is not a whole number"))
                    })
                    .transpose()
            };
            match (field("apgcode"), number("count")?) {
                (None, None) => {}
                (Some(ACTIVE), Some(count)) => table.totals.active_regions = count,
                (Some(HELD_BY_EDGE), Some(count)) => table.totals.held_by_edge = count,
                (Some(apgcode), Some(count)) => table.objects.push(Row {
                    apgcode: apgcode.into(),
                    name: field("name").map(Into::into),
                    count,
                    seed: number("seed")?,
                    period: None,
                }),
                _ => bail!("line {line}: a row needs an apgcode and a count"),
            }
        }
        Ok(table)
    }
}
