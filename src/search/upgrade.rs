//! Brings the codes in a table from an earlier release up to date.
//!
//! Those spelt hexagonal objects in fewer orientations, named objects under B0 by odd phases too,
//! and counted as one object what falls apart only into three or more.

use anyhow::Result;

use super::reading::rule_named;
use super::table::{Table, sum};
use crate::analysis::objects::assembly::Periods;
use crate::analysis::objects::classifier::Classifier;
use crate::engine::{Config, Control, Point, Rule};
use crate::format::apgcode::{decode, prefix};

impl Table {
    /// Without a Life-like rule, the codes stay as they are. `given` is needed for a rule from a file.
    pub fn upgrade(&mut self, given: Option<Rule>, config: &Config, control: &Control) -> Result<()> {
        let rule = self.rule.as_deref().map(|name| rule_named(name, given)).transpose()?;
        let Some(rule) = rule.filter(Rule::is_life_like) else { return Ok(()) };
        let mut classifiers = vec![Classifier::new(rule, 0, config)?];
        if rule.alternates() {
            classifiers.push(Classifier::new(rule, 1, config)?);
        }
        for old in std::mem::take(&mut self.objects) {
            let code = old.apgcode.to_ascii_lowercase();
            let cells: Vec<Point> =
                decode(&code).iter().filter(|_| old.period.is_none()).flat_map(|cells| cells.points()).collect();
            let mut assembly = None;
            for classifier in &mut classifiers {
                let found = classifier.classify(&cells, Periods::Long, control)?;
                assembly = assembly
                    .or(found.filter(|found| code.starts_with(&prefix(found.period, found.displacement, cells.len()))));
            }
            match assembly {
                Some(assembly) => assembly.parts.iter().try_for_each(|part| {
                    sum(&mut self.row(&part.object.apgcode, part.object.name(), old.seed).count, old.count)
                })?,
                None => sum(&mut self.row(&old.apgcode, old.name.as_deref(), old.seed).count, old.count)?,
            }
        }
        Ok(())
    }
}
