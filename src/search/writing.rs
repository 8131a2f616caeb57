//! Prints tables, for people or as CSV.

use std::io::Write;

use anyhow::Result;

use super::table::{ACTIVE, HELD_BY_EDGE, Table};

/// An object seen at most this often is listed with a seed that makes it.
const RARE: u64 = 100;

impl Table {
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
            let seed = row
                .seed
                .filter(|_| totals.boards != 1 && (row.count <= RARE || row.period.is_some()))
                .map(|seed| format!("  (seed {seed})"));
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
        if let Some(landmarks) = &self.landmarks {
            writeln!(out, "\n{:>24}  {:23}  {:28}  apgcode", "at", "rarity", "name")?;
            for landmark in landmarks {
                let (at, name) = (format!("{},{}", landmark.x, landmark.y), landmark.name.unwrap_or(""));
                let rarity = landmark.rarity.map(|rarity| rarity.to_string()).unwrap_or_default();
                writeln!(out, "{at:>24}  {rarity:23}  {name:28}  {}", landmark.apgcode)?;
            }
        }
        match (totals.boards, totals.unsettled) {
            (0, _) => {}
            (1, 0) => writeln!(out, "\nGeneration {}, population {}.", totals.generation, totals.population)?,
            (1, _) => writeln!(
                out,
                "\nIt did not settle: generation {}, population {}.",
                totals.generation, totals.population
            )?,
            (boards, unsettled) => writeln!(out, "\n{boards} boards, {unsettled} of which did not settle.")?,
        }
        if !self.longest_lived.is_empty() {
            let soups = self.longest_lived.iter().map(|soup| format!("{} (seed {})", soup.lifespan, soup.seed));
            writeln!(out, "Longest-lived, in generations: {}.", soups.collect::<Vec<_>>().join(", "))?;
        }
        if let Some(options) = &self.options {
            let seed =
                self.seeds.first().filter(|_| totals.boards == 1).map_or("SEED".into(), |seeds| seeds[0].to_string());
            writeln!(out, "To watch: lifescope {options} --seed {seed}")?;
        }
        Ok(())
    }
}
