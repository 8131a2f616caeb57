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

/// Rules that are best seen as a soup: name, notation, a word on each, and the density that suits it.
pub(crate) const SHOWPIECES: [(&str, &str, &str, f64); 14] = [
    ("Brian's Brain", "/2/3", "Brian Silverman's swarm of spaceships", 0.2),
    ("Star Wars", "345/2/4", "Mirek Wojtowicz's fleets and space stations", 0.3),
    ("Fireworks", "2/13/21", "John Elliott's bursts and spirals", 0.02),
    ("Bloomerang", "234/34678/24", "John Elliott's ribbons", 0.35),
    ("Lava", "12345/45678/8", "Mirek Wojtowicz's flows that cool to a crust", 0.14),
    ("Frogs", "12/34/3", "Scott Robert Ladd's hopping ships", 0.3),
    ("Transers", "345/26/5", "John Elliott's circuits and sparks", 0.3),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "Kellie Evans's crawling bugs", 0.5),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", "David Griffeath's vote, which draws coastlines", 0.5),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Kellie Evans's churning foam", 0.33),
    ("LifeHistory", "LifeHistory", "Life that remembers where it has been", 0.08),
    ("Immigration", "Immigration", "Don Woods's Life in two colours", 0.35),
    ("QuadLife", "QuadLife", "Life in four colours", 0.35),
    ("WireWorld", "WireWorld", "Brian Silverman's electrons on wires", 0.4),
];

/// Other names that are understood.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("Banners", "2367/3457/5"), ("Caterpillars", "124567/378/4"), ("Cooties", "23/2/8"), ("Lines", "012345/458/3"),
    ("Sticks", "3456/2/6"), ("Xtasy", "1456/2356/16"), ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"), ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"), ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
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
    ("Walled Cities", "B45678/S2345"), ("Conway--", "B3/S2-ei3"), ("InverseLife", "B0123478/S34678"),
    ("Blinkers", "B345/S2"), ("Gems Minor", "B34578/S456"), ("Grounded Life", "B35/S23"), ("Star Trek", "B3/S0248"),
    ("Dance", "B34/S35"), ("Lifeguard 2", "B3/S4567"), ("Rings 'n' Slugs", "B56/S14568"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"), ("HighFlock", "B36/S12"), ("DryFlock", "B37/S12"), ("Salad", "B2i34c/S2-i3"),
    ("Bombers", "345/24/25"), ("Brain 6", "6/246/3"), ("BelZhab", "23/23/8"), ("BelZhab Sediment", "145678/23/8"),
    ("Burst", "0235678/3468/9"), ("Burst II", "235678/3468/9"), ("Chenille", "05678/24567/6"),
    ("Circuit Genesis", "2345/1234/8"), ("Ebb and Flow", "012478/36/18"), ("Ebb and Flow II", "012468/37/18"),
    ("Faders", "2/2/25"), ("Flaming Starbows", "347/23/8"), ("Frozen Spirals", "356/23/6"), ("Glisserati", "035678/245678/7"),
    ("Glissergy", "035678/245678/5"), ("Living on the Edge", "345/3/6"), ("Meteor Guns", "01245678/3/8"),
    ("Nova", "45678/2478/25"), ("OrthoGo", "3/2/4"), ("Prairie on Fire", "345/34/6"), ("RainZha", "2/23/8"),
    ("Rake", "3467/2678/6"), ("SediMental", "45678/25678/4"), ("Snake", "03467/25/6"), ("SoftFreeze", "13458/38/6"),
    ("Spirals", "2/234/5"), ("Swirl", "23/34/8"), ("ThrillGrill", "1234/34/48"), ("Transers II", "0345/26/6"),
    ("Wanderers", "345/34678/5"), ("Worms", "3467/25/6"),
];

pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let showpieces = SHOWPIECES.iter().map(|&(name, notation, ..)| (name, notation));
    NAMED_RULES.iter().map(|&(name, notation, _)| (name, notation)).chain(showpieces).chain(ALIASES.iter().copied())
}

pub(crate) fn name_of(notation: &str) -> Option<&'static str> {
    all().find(|&(_, known)| known == notation).map(|(name, _)| name)
}

/// Case, spaces and the punctuation between words make no difference. `Conway--` is not `Conway`.
fn letters(name: &str) -> String {
    let (name, is_joiner) = (name.trim(), |c: char| c.is_whitespace() || "'’&-_".contains(c));
    let inner = name.len() - name.trim_start_matches(is_joiner).len()..name.trim_end_matches(is_joiner).len();
    let kept = name.char_indices().filter(|&(at, c)| !(is_joiner(c) && inner.contains(&at)));
    kept.map(|(_, c)| c).collect::<String>().to_lowercase()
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
