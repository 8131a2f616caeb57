//! Census tables: printed, saved as JSON or CSV, and added up.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use crate::analysis::census::Census;
use crate::analysis::name_of;
use crate::engine::soup::Fill;
use crate::engine::{Rule, Soup, Symmetry, Universe};
use crate::format::apgcode::is_apgcode;

/// An object seen at most this often is listed with a seed that makes it.
const RARE: u64 = 100;
/// In CSV these rows hold what is not an object.
const ACTIVE: &str = "active";
const HELD_BY_EDGE: &str = "edge";

#[derive(Serialize, Deserialize)]
struct Row {
    apgcode: String,
    name: Option<String>,
    count: u64,
    /// The lowest seed whose soup has the object.
    seed: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Table {
    objects: Vec<Row>,
    #[serde(flatten)]
    totals: Totals,
    /// The options that make the soups again, but for the seed.
    options: Option<String>,
    rule: Option<String>,
    /// Ranges whose second number is not included.
    #[serde(default)]
    pub seeds: Vec<[u64; 2]>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Totals {
    boards: u64,
    /// Boards that were still changing at the cap.
    unsettled: u64,
    /// The latest that any board was counted at.
    generation: u64,
    population: u64,
    active_regions: u64,
    active_cells: u64,
    held_by_edge: u64,
}

impl Table {
    pub fn of(census: &Census, universe: &mut Universe, soup: Option<Soup>, is_settled: bool) -> Self {
        let seed = soup.map(|soup| soup.seed);
        let rows = census.objects.iter().map(|(object, tally)| Row {
            apgcode: object.apgcode.clone(),
            name: object.name.map(Into::into),
            count: tally.count,
            seed,
        });
        let totals = Totals {
            boards: 1,
            unsettled: (!is_settled).into(),
            generation: census.generation.try_into().unwrap_or(u64::MAX),
            population: universe.population() as u64,
            active_regions: census.active.count,
            active_cells: census.active.cells,
            held_by_edge: census.held_by_edge.count,
        };
        let seeds = seed.map(|seed| [seed, seed.saturating_add(1)]).into_iter().collect();
        Self {
            objects: rows.collect(),
            totals,
            options: soup.map(|soup| options(&soup, universe)),
            rule: Some(universe.rule().to_string()),
            seeds,
        }
    }

    pub fn add(&mut self, other: Self) -> Result<()> {
        for (own, theirs) in [(&mut self.rule, other.rule), (&mut self.options, other.options)] {
            match (&*own, theirs) {
                (Some(own), Some(theirs)) if *own != theirs => {
                    bail!("it is for {theirs}, but the tables before it are for {own}")
                }
                (_, theirs) => *own = own.take().or(theirs),
            }
        }
        for [start, end] in other.seeds {
            ensure!(
                self.seeds.iter().all(|&[from, to]| end <= from || to <= start),
                "its seeds {start}..{end} would be counted twice"
            );
            self.seeds.push([start, end]);
        }
        let sum = |own: &mut u64, theirs: u64| {
            own.checked_add(theirs).map(|total| *own = total).context("a count is too large")
        };
        let (own, theirs) = (&mut self.totals, other.totals);
        own.generation = own.generation.max(theirs.generation);
        sum(&mut own.boards, theirs.boards)?;
        sum(&mut own.unsettled, theirs.unsettled)?;
        sum(&mut own.population, theirs.population)?;
        sum(&mut own.active_regions, theirs.active_regions)?;
        sum(&mut own.active_cells, theirs.active_cells)?;
        sum(&mut own.held_by_edge, theirs.held_by_edge)?;
        // Until `sort`, the rows are kept in the order of their apgcodes.
        for row in other.objects {
            match self.objects.binary_search_by(|own| own.apgcode.cmp(&row.apgcode)) {
                Ok(index) => {
                    let own = &mut self.objects[index];
                    sum(&mut own.count, row.count)?;
                    own.seed = own.seed.into_iter().chain(row.seed).min();
                }
                Err(index) => self.objects.insert(index, row),
            }
        }
        Ok(())
    }

    /// Puts the commonest objects first, and joins seed ranges that meet.
    pub fn sort(&mut self) {
        self.objects.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        self.seeds.sort_unstable();
        self.seeds = self.seeds.chunk_by(|a, b| a[1] == b[0]).map(|run| [run[0][0], run[run.len() - 1][1]]).collect();
    }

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
            ensure!(is_apgcode(&row.apgcode), "{:?} is not an apgcode", row.apgcode);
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
                }),
                _ => bail!("line {line}: a row needs an apgcode and a count"),
            }
        }
        Ok(table)
    }

    pub fn write_csv(&self, mut out: impl Write) -> Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["apgcode", "name", "count", "seed"])?;
        self.objects.iter().try_for_each(|row| writer.serialize((&row.apgcode, &row.name, row.count, row.seed)))?;
        for row in [
            (ACTIVE, "active region", self.totals.active_regions, ""),
            (HELD_BY_EDGE, "held by the edge", self.totals.held_by_edge, ""),
        ] {
            if row.2 != 0 {
                writer.serialize(row)?;
            }
        }
        Ok(out.write_all(&writer.into_inner()?)?)
    }

    pub fn write_text(&self, mut out: impl Write) -> Result<()> {
        let totals = &self.totals;
        writeln!(out, "{:>12}  {:28}  apgcode", "count", "name")?;
        for row in &self.objects {
            let seed =
                row.seed.filter(|_| totals.boards != 1 && row.count <= RARE).map(|seed| format!("  (seed {seed})"));
            writeln!(
                out,
                "{:>12}  {:28}  {}{}",
                row.count,
                row.name.as_deref().unwrap_or(""),
                row.apgcode,
                seed.unwrap_or_default()
            )?;
        }
        for (count, what) in
            [(totals.active_regions, "active regions"), (totals.held_by_edge, "held by the board's edge")]
        {
            if count != 0 {
                writeln!(out, "{count:>12}  {what}")?;
            }
        }
        match (totals.boards, totals.unsettled) {
            (0, _) => {}
            (1, 0) => writeln!(out, "\nGeneration {}, population {}.", totals.generation, totals.population)?,
            (1, _) => writeln!(
                out,
                "\nStill changing at the cap: generation {}, population {}.",
                totals.generation, totals.population
            )?,
            (boards, unsettled) => writeln!(out, "\n{boards} boards, {unsettled} of them still changing at the cap.")?,
        }
        if let Some(options) = &self.options {
            let seed =
                self.seeds.first().filter(|_| totals.boards == 1).map_or("SEED".into(), |seeds| seeds[0].to_string());
            writeln!(out, "To watch: lifescope {options} --seed {seed}")?;
        }
        Ok(())
    }
}

fn options(soup: &Soup, universe: &Universe) -> String {
    let words = [
        Some(format!("--soup {}x{}", soup.width, soup.height)),
        match soup.fill {
            Fill::Density(0.5) => None,
            Fill::Density(density) => Some(format!("--density {density}")),
            Fill::Exactly(cells) => Some(format!("--cells {cells}")),
        },
        (soup.symmetry != Symmetry::None).then(|| format!("--symmetry {}", soup.symmetry.name())),
        (!universe.rule().is_conway()).then(|| format!("--rule {}", universe.rule())),
        (!universe.board().is_plane()).then(|| format!("--board {}", universe.board())),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
