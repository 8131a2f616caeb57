//! What objects are called.
//!
//! The names and discoverers of Life's objects are those that LifeWiki's contributors and the Life Lexicon give.

use std::sync::{LazyLock, Mutex, PoisonError};

use hashbrown::HashMap;

use super::rule_span::NeighbourhoodsUsed;
use crate::engine::Rule;
use crate::format::apgcode::{decode, period_of};

/// By apgcode: the name, and the discoverer if one is known.
pub(crate) static NAMES: LazyLock<HashMap<&str, (&str, Option<&str>)>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut fields = line.split('\t');
        Some((fields.next()?, (fields.next()?, fields.next())))
    };
    include_str!("../../../assets/names.tsv").lines().filter_map(row).collect()
});

/// The codes of the growths in Life that have a name. Charles Corderman found both.
const GROWTHS: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// Of a longer code, a title has only both ends.
const LONGEST_SPELLING: usize = 16;

/// An object keeps its name in each rule in which it runs as in Life.
pub(crate) fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let is_life = rule.without_markings().is_conway();
    match NAMES.get_key_value(apgcode) {
        Some((apgcode, &(name, _))) => (is_life || runs_as_in_life(apgcode, rule)).then_some(name),
        None => GROWTHS.into_iter().find(|&(code, _)| is_life && code == apgcode).map(|(_, name)| name),
    }
}

fn runs_as_in_life(apgcode: &'static str, rule: Rule) -> bool {
    static IN_LIFE: LazyLock<Mutex<HashMap<&str, NeighbourhoodsUsed>>> = LazyLock::new(Mutex::default);
    let period = period_of(apgcode);
    let in_life = || {
        NeighbourhoodsUsed::during(period, decode(apgcode).unwrap_or_default().points().collect(), Rule::default(), 0)
    };
    rule.takes_hensel_letters()
        && (!rule.has_dying_cells() || apgcode.starts_with("xs"))
        && IN_LIFE
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(apgcode)
            .or_insert_with(in_life)
            .run_the_same_in(&rule)
}

pub(crate) fn discoverer_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    NAMES.get(apgcode)?.1.filter(|_| rule.without_markings().is_conway())
}

/// The name, or else the kind and the part of the apgcode that tells it from others of that kind.
pub(crate) fn title_of(apgcode: &str, rule: Rule) -> String {
    if let Some(name) = name_of(apgcode, rule) {
        return name.into();
    }
    let (prefix, spelling) = apgcode.split_once('_').unwrap_or((apgcode, ""));
    let kind = match prefix.split_at_checked(2) {
        Some(("xs", cells)) => format!("{cells}-cell still life"),
        Some(("xp", period)) => format!("period-{period} oscillator"),
        Some(("xq", period)) => format!("period-{period} spaceship"),
        Some(("yl", period)) => format!("period-{period} growth"),
        _ => "object".into(),
    };
    let ends =
        spelling.get(..LONGEST_SPELLING / 2).zip(spelling.get(spelling.len().saturating_sub(LONGEST_SPELLING / 2)..));
    match ends.filter(|_| spelling.len() > LONGEST_SPELLING) {
        Some((start, end)) => format!("{kind} {start}…{end}"),
        None => format!("{kind} {spelling}"),
    }
}

/// The address of the object's page, if Catagolue knows the rule.
pub(crate) fn catagolue_page(apgcode: &str, rule: Rule) -> Option<String> {
    Some(format!("https://catagolue.hatsya.com/object/{apgcode}/{}", rule.catagolue_name()?))
}

#[cfg(test)]
mod tests {
    use hashbrown::HashSet;

    use super::*;
    use crate::analysis::objects::rarity::commonest_first;

    #[test]
    fn no_two_kinds_that_soups_make_have_the_same_title() {
        let titles: HashSet<String> = commonest_first().map(|apgcode| title_of(apgcode, Rule::default())).collect();
        assert_eq!(titles.len(), commonest_first().count());
    }

    #[test]
    fn a_name_holds_where_the_object_runs_as_in_life_and_a_discoverer_in_life_alone() {
        let rule = |text: &str| text.parse::<Rule>().unwrap();
        assert_eq!(discoverer_of("xq4_153", Rule::default()), Some("Richard K. Guy"));
        assert_eq!(discoverer_of("xq4_153", rule("HighLife")), None);
        for (apgcode, in_rule, name) in [
            ("xs7_2596", "HighLife", Some("loaf")),
            ("xq4_153", "HighLife", Some("glider")),
            ("xs6_356", "HighLife", None),
            ("xs4_33", "23/3/4", Some("block")),
            ("xp2_7", "23/3/4", None),
            ("xp2_7", "B2/S", None),
            ("xs4_33", "B3/S23H", None),
            ("xs4_33", "Bosco", None),
        ] {
            assert_eq!(name_of(apgcode, rule(in_rule)), name, "{apgcode} in {in_rule}");
        }
        let page = catagolue_page("xs4_33", rule("HighLife"));
        assert_eq!(page.unwrap(), "https://catagolue.hatsya.com/object/xs4_33/b36s23");
    }
}
