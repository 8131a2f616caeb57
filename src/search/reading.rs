//! Reads tables that were saved as JSON or CSV.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::table::{ACTIVE, HELD_BY_EDGE, Row, Table};
use crate::analysis::growth::period_of_code;
use crate::analysis::name_of;
use crate::engine::Rule;
use crate::format::apgcode::is_apgcode;

impl Table {
    pub fn open(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        DecodeReaderBytesBuilder::new().build(std::fs::File::open(path)?).read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let mut table: Self = match (text.find('{'), text.rfind('}')) {
            (Some(start), end) if text.contains("\"objects\"") => {
                serde_json::from_str(&text[start..end.filter(|&end| end > start).map_or(text.len(), |end| end + 1)])?
            }
            _ => Self::from_csv(&text)?,
        };
        let rule: Rule = table.rule.as_deref().map_or(Ok(Rule::default()), str::parse)?;
        for row in &mut table.objects {
            row.period = period_of_code(&row.apgcode);
            ensure!(row.period.is_some() || is_apgcode(&row.apgcode), "{:?} is not an apgcode", row.apgcode);
            // Names are ours, never the file's, so that no formula can reach a spreadsheet.
            row.name = row.name.take().and(name_of(&row.apgcode, rule)).map(Into::into);
        }
        Ok(table)
    }

    fn from_csv(text: &str) -> Result<Self> {
        let text = text.to_lowercase().replace("\r\n", "\n").replace('\r', "\n");
        let is_header = |line: &str| line.contains("apgcode") && line.contains("count");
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
        let (headers, mut table) = (reader.headers()?.clone(), Self::default());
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
                        text.parse::<u64>()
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
