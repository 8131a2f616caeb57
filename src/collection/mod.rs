//! The kinds of object that a player's soups have made. This is a stored format, and untrusted when it is imported.

pub(crate) mod guide;
pub(crate) mod search_tally;

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::analysis::objects::growth::period_of_code;
use crate::engine::{Point, Rule};
use crate::format::apgcode::is_apgcode;

const VERSION: u64 = 1;
/// So many soups are remembered as counted.
const MOST_SOUPS: usize = 2000;

/// Where the first of a kind was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FirstSeen {
    /// What follows the `#` of a link to the soup.
    pub link: String,
    /// One of its cells at the link's generation. A search tells only the soup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kind {
    #[serde(flatten)]
    pub first: FirstSeen,
    /// By the id of the collection that counted them, so that importing a file twice adds nothing.
    seen: BTreeMap<String, u64>,
    /// Until the player has seen it in the guide.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
}

impl Kind {
    pub fn times_seen(&self) -> u64 {
        self.seen.values().copied().fold(0, u64::saturating_add)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Collection {
    /// Its version. The name tells the file from other JSON.
    lifescope_collection: u64,
    id: String,
    /// By rule, and then by apgcode.
    pub kinds: BTreeMap<String, BTreeMap<String, Kind>>,
    /// The fingerprints of the soups that have been counted, oldest first.
    #[serde(default)]
    soups: VecDeque<String>,
    /// The most generations that one toggled cell has burned for.
    #[serde(default)]
    pub longest_burn: u64,
    /// Only in an exported file. Each is as in the settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<BTreeMap<String, String>>,
}

/// More objects of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub rule: Rule,
    pub apgcode: String,
    pub count: u64,
    pub first: FirstSeen,
}

/// Each only adds, so that it leaves what other windows have stored.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Add(Vec<Find>),
    /// By its [`fingerprint`].
    CountSoup(String),
    /// These kinds of this rule are no longer new.
    MarkSeen(String, BTreeSet<String>),
    Burn(u64),
    Import(Arc<Collection>),
}

/// Of the options that make a soup.
pub(crate) fn fingerprint(link: &str) -> String {
    format!("{:x}", md5::compute(link))[..12].into()
}

impl Default for Collection {
    fn default() -> Self {
        Self {
            lifescope_collection: VERSION,
            id: format!("{:08x}", rand::random::<u32>()),
            kinds: BTreeMap::new(),
            soups: VecDeque::new(),
            longest_burn: 0,
            bookmarks: Vec::new(),
        }
    }
}

impl Collection {
    /// None for a file from a later version.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Heading {
            lifescope_collection: Option<u64>,
        }
        let version = serde_json::from_str::<Heading>(text)?.lifescope_collection;
        if version.context("it is no collection of Lifescope's")? > VERSION {
            return Ok(None);
        }
        let collection: Self = serde_json::from_str(text)?;
        for (rule, kinds) in &collection.kinds {
            ensure!(rule.parse::<Rule>().is_ok_and(|own| own.to_string() == *rule), "it has an unknown rule");
            ensure!(kinds.keys().all(|code| is_collectable(code)), "it has a kind without an apgcode");
        }
        Ok(Some(collection))
    }

    pub fn kind(&self, rule: Rule, apgcode: &str) -> Option<&Kind> {
        self.kinds.get(&rule.without_markings().to_string())?.get(apgcode)
    }

    pub fn all_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.values().flat_map(BTreeMap::values)
    }

    /// How many of the other's kinds this one lacks.
    pub fn count_missing_of(&self, other: &Self) -> usize {
        let lacks = |rule: &str, apgcode: &str| self.kinds.get(rule).is_none_or(|own| !own.contains_key(apgcode));
        other.kinds.iter().map(|(rule, kinds)| kinds.keys().filter(|apgcode| lacks(rule, apgcode)).count()).sum()
    }

    pub fn has_counted(&self, fingerprint: &str) -> bool {
        self.soups.iter().any(|own| own == fingerprint)
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Add(finds) => {
                let id = self.id.clone();
                // A rule is stored by its name, which must not depend on a file.
                let has_lasting_name =
                    |find: &&Find| find.rule.own_table().is_none() || find.rule.to_string().parse() == Ok(find.rule);
                for Find { rule, apgcode, count, first } in finds.iter().filter(has_lasting_name) {
                    let seen = self.counter(&rule.without_markings().to_string(), apgcode, first, &id);
                    *seen = seen.saturating_add(*count);
                }
            }
            Change::CountSoup(fingerprint) => self.count_soup(fingerprint),
            Change::MarkSeen(rule, apgcodes) => {
                let kinds = self.kinds.get_mut(rule).into_iter().flatten();
                kinds.filter(|(apgcode, _)| apgcodes.contains(*apgcode)).for_each(|(_, kind)| kind.is_new = false);
            }
            Change::Burn(generations) => self.longest_burn = self.longest_burn.max(*generations),
            Change::Import(other) => self.import(other),
        }
    }

    fn counter(&mut self, rule: &str, apgcode: &str, first: &FirstSeen, id: &str) -> &mut u64 {
        let new = || Kind { first: first.clone(), seen: BTreeMap::new(), is_new: true };
        let kind = self.kinds.entry(rule.into()).or_default().entry(apgcode.into()).or_insert_with(new);
        kind.seen.entry(id.into()).or_default()
    }

    fn count_soup(&mut self, fingerprint: &str) {
        if !self.has_counted(fingerprint) {
            self.soups.push_back(fingerprint.into());
            self.soups.drain(..self.soups.len().saturating_sub(MOST_SOUPS));
        }
    }

    fn import(&mut self, other: &Self) {
        for (rule, kinds) in &other.kinds {
            for (apgcode, kind) in kinds {
                for (id, &count) in &kind.seen {
                    let seen = self.counter(rule, apgcode, &kind.first, id);
                    *seen = count.max(*seen);
                }
            }
        }
        // Ours must not be pushed out.
        for fingerprint in other.soups.iter().rev().take(MOST_SOUPS) {
            if self.soups.len() < MOST_SOUPS && !self.has_counted(fingerprint) {
                self.soups.push_front(fingerprint.clone());
            }
        }
        self.longest_burn = self.longest_burn.max(other.longest_burn);
    }
}

/// Whether it is the code of an object, or of something that grows for ever.
pub(crate) fn is_collectable(code: &str) -> bool {
    is_apgcode(code) || period_of_code(code).is_some()
}
