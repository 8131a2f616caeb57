//! The names of rules, as the LifeWiki has them.

/// The rules that the game offers, with a word on each.
pub(crate) const NAMED_RULES: [(&str, &str, &str); 16] = [
    ("Life", "B3/S23", "Conway's original"),
    ("HighLife", "B36/S23", "Like Life, with a small replicator"),
    ("Day & Night", "B3678/S34678", "Live and dead regions behave alike"),
    ("Morley", "B368/S245", "Rich in slow spaceships"),
    ("2x2", "B36/S125", "Patterns of blocks stay made of blocks"),
    ("Seeds", "B2/S", "Every cell dies at once, yet patterns explode"),
    ("Replicator", "B1357/S1357", "Every pattern copies itself"),
    ("Maze", "B3/S12345", "Grows corridors"),
    ("Coral", "B3/S45678", "Grows slowly, with a rough edge"),
    ("Diamoeba", "B35678/S5678", "Forms restless diamonds"),
    ("Anneal", "B4678/S35678", "Blobs smooth their borders"),
    ("Life without Death", "B3/S012345678", "No cell ever dies"),
    ("AntiLife", "B0123478/S01234678", "Life with live and dead swapped"),
    ("Just Friends", "B2-a/S12", "Non-totalistic: no birth from adjacent parents"),
    ("tlife", "B3/S2-i34q", "Non-totalistic, with a common T-shaped spaceship"),
    ("Hexagonal Life", "B2/S34H", "Six neighbours, on a sheared grid"),
];

/// Other names that are understood.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"), ("Conway's Life", "B3/S23"), ("Conway Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"), ("Game of Life", "B3/S23"), ("CGoL", "B3/S23"),
    ("GoL", "B3/S23"), ("34 Life", "B34/S34"), ("Amoeba", "B357/S1358"),
    ("Assimilation", "B345/S4567"), ("Bacteria", "B34/S456"), ("Bugs", "B3567/S15678"),
    ("Coagulations", "B378/S235678"), ("Corrosion of Conformity", "B3/S124"), ("Day and Night", "B3678/S34678"),
    ("DotLife", "B3/S023"), ("DrighLife", "B367/S23"), ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"), ("Electrified Maze", "B45/S12345"), ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"), ("Gems", "B3457/S4568"), ("Geology", "B3578/S24678"),
    ("Gnarl", "B1/S1"), ("H-trees", "B1/S012345678"), ("Holstein", "B35678/S4678"),
    ("HoneyLife", "B38/S238"), ("Iceballs", "B25678/S5678"), ("IronLife", "B36/S238"),
    ("Land Rush", "B35/S234578"), ("LeapLife", "B2n3/S23-q"), ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"), ("LowDeath", "B368/S238"), ("LowLife", "B3/S13"),
    ("Maze with Mice", "B37/S12345"), ("Mazectric", "B3/S1234"), ("Mazectric with Mice", "B37/S1234"),
    ("Move", "B368/S245"), ("Pedestrian Life", "B38/S23"), ("Persian Rug", "B234/S"),
    ("Plow World", "B378/S012345678"), ("Pseudo Life", "B357/S238"), ("Pulsar Life", "B3/S238"),
    ("Serviettes", "B234/S"), ("Slow Blob", "B367/S125678"), ("SnowLife", "B3/S1237"),
    ("Stains", "B3678/S235678"), ("Vote", "B5678/S45678"), ("Vote 4/5", "B4678/S35678"),
    ("Walled Cities", "B45678/S2345"),
];

fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED_RULES.iter().map(|&(name, notation, _)| (name, notation)).chain(ALIASES.iter().copied())
}

/// Case, spaces and punctuation make no difference.
fn letters(name: &str) -> String {
    name.chars().filter(|&c| !c.is_whitespace() && !"'’&-_".contains(c)).collect::<String>().to_lowercase()
}

pub(crate) fn notation_of(name: &str) -> Option<&'static str> {
    let wanted = letters(name);
    all().find(|(name, _)| letters(name) == wanted).map(|(_, notation)| notation)
}

/// The name that was probably meant.
pub(crate) fn near_miss(name: &str) -> Option<&'static str> {
    let wanted = letters(name.get(..name.floor_char_boundary(60))?);
    let distances = all().map(|(name, _)| (strsim::osa_distance(&letters(name), &wanted), name));
    distances.min().filter(|&(distance, _)| distance <= wanted.len() / 4).map(|(_, name)| name)
}
