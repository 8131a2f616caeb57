//! What objects are called.
//!
//! The names and discoverers of Life's objects are those that LifeWiki's contributors and the Life Lexicon give.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::engine::Rule;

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

pub(crate) fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let growth = || GROWTHS.into_iter().find(|&(code, _)| code == apgcode).map(|(_, name)| name);
    NAMES.get(apgcode).map(|&(name, _)| name).or_else(growth).filter(|_| rule.without_markings().is_conway())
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

/// The address of the object's page.
pub(crate) fn catagolue_page(apgcode: &str, rule: Rule) -> String {
    let rule = rule.without_markings().to_string().to_ascii_lowercase().replace('/', "");
    format!("https://catagolue.hatsya.com/object/{apgcode}/{rule}")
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
    fn names_and_discoverers_are_for_life_alone() {
        let high_life = "B36/S23".parse().unwrap();
        assert_eq!(discoverer_of("xq4_153", Rule::default()), Some("Richard K. Guy"));
        assert_eq!(
            (title_of("xq4_153", high_life), discoverer_of("xq4_153", high_life)),
            ("period-4 spaceship 153".into(), None)
        );
        assert_eq!(catagolue_page("xs4_33", high_life), "https://catagolue.hatsya.com/object/xs4_33/b36s23");
    }
}
