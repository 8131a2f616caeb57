//! Tells the families of rules that we do not run, so that a refusal can name them.

/// Golly has an algorithm of its own for these, and no table.
const CONSTRUCTORS: [&str; 3] = ["jvn29", "nobili32", "hutton32"];

/// `text` is in lower case, without spaces, and is no rule of ours.
pub(super) fn family_of(text: &str) -> Option<&'static str> {
    let has_digit_after =
        |start: &str| text.strip_prefix(start).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_counts = has_digit_after("b")
        || text.starts_with("b/")
        || (text.contains('/') && (has_digit_after("") || text.starts_with('/')));
    // Such a letter may follow the counts, or the number of states.
    let ends_with =
        |ends: &[&str]| is_counts && text.split('/').skip(1).any(|part| ends.iter().any(|end| part.ends_with(end)));
    let has_part = |letter: char| is_counts && text.split(['/', '_']).any(|part| part.starts_with(letter));
    Some(match () {
        _ if CONSTRUCTORS.contains(&text) => "von Neumann's constructors",
        _ if text.contains('|') => "alternating rules",
        _ if (has_digit_after("m") && text.contains(',')) || text.starts_with("ms,d") => "Margolus rules",
        _ if text.starts_with("2pca4,") => "partitioned cellular automata",
        _ if has_digit_after("3d") && text.contains('/') => "three-dimensional rules",
        _ if has_part('f') && has_part('k') => "BSFKL rules",
        _ if ends_with(&["l", "le", "lv", "li", "lo"]) => "triangular rules in B/S notation",
        _ if ends_with(&["ht"]) => "tripod rules in B/S notation",
        _ if has_part('d') || ends_with(&["d", "dp"]) => "deficient and extended Generations rules",
        _ => return None,
    })
}
