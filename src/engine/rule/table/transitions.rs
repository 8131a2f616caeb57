//! A `@TABLE`: the first transition that matches gives the next state, and without one a cell stays.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::lines::{Line, Parsed, parse_states};
use super::symmetry::Symmetry;

/// Once variables and symmetries are spelt out.
const MOST_TRANSITIONS: usize = 1 << 20;
const MOST_BYTES: usize = 64 << 20;

/// The cell itself, then its neighbours clockwise.
fn inputs_of(neighbourhood: &str) -> Option<&'static [[isize; 2]]> {
    Some(match neighbourhood {
        "moore" => &[[0, 0], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
        "vonneumann" => &[[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]],
        "hexagonal" => &[[0, 0], [0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]],
        "onedimensional" => &[[0, 0], [-1, 0], [1, 0]],
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Transitions {
    pub states: u16,
    pub inputs: &'static [[isize; 2]],
    pub lacks_symmetry: bool,
    /// For each 64 transitions, each input and each state: which of them accept it.
    accepted: Vec<u64>,
    results: Vec<u8>,
}

#[derive(Default)]
struct Reader {
    all: Transitions,
    symmetry: String,
    variables: BTreeMap<String, Vec<u8>>,
    /// The sets of states that inputs accept, numbered so that equal ones can be told.
    sets: Vec<Vec<u8>>,
    numbers: HashMap<Vec<u8>, u32>,
}

impl Transitions {
    pub fn parse(lines: &[Line<'_>]) -> Parsed<Self> {
        let mut reader = Reader { symmetry: "none".into(), ..Reader::default() };
        lines.iter().try_for_each(|&(number, line)| reader.read(line).map_err(|cause| (Some(number), cause)))?;
        reader.check_settings().map(|()| reader.all).map_err(|_| (None, "lacks n_states or neighborhood".into()))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.accepted[..]) + self.results.len()
    }

    pub fn next(&self, cells: &[u8]) -> u8 {
        let states = usize::from(self.states);
        for (group, accepted) in self.accepted.chunks_exact(states * cells.len()).enumerate() {
            let matching = accepted
                .chunks_exact(states)
                .zip(cells)
                .fold(!0, |all, (input, &state)| all & input[usize::from(state)]);
            if matching != 0 {
                return self.results[64 * group + matching.trailing_zeros() as usize];
            }
        }
        cells[0]
    }
}

impl Reader {
    fn check_settings(&self) -> Result<(), String> {
        if self.all.states == 0 || self.all.inputs.is_empty() {
            Err("n_states and neighborhood must come first".into())
        } else {
            Ok(())
        }
    }

    fn read(&mut self, line: &str) -> Result<(), String> {
        let punctuation = if line.split_whitespace().next() == Some("var") { ",={}" } else { "," };
        let is_separator = |c: char| c.is_whitespace() || punctuation.contains(c);
        let mut words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        // A remark after a transition may have a colon too.
        let is_key = |(key, _): &(&str, &str)| !key.trim().contains(|c: char| c.is_whitespace() || c == ',');
        if let Some((key, value)) = line.to_ascii_lowercase().split_once(':').filter(is_key) {
            let has_begun = !self.all.results.is_empty() || !self.variables.is_empty();
            match (key.trim(), value.trim()) {
                ("symmetries", name) => self.symmetry = name.into(),
                _ if has_begun => return Err("n_states and neighborhood must come first".into()),
                ("n_states", number) => self.all.states = parse_states(number)?,
                ("neighborhood", name) => {
                    let known = "Moore, vonNeumann, hexagonal and oneDimensional";
                    self.all.inputs = inputs_of(name).ok_or(format!("the neighborhoods are {known}"))?;
                }
                (key, _) => return Err(format!("'{key}' is no setting")),
            }
            return Ok(());
        }
        self.check_settings()?;
        if let ["var", name, members @ ..] = &words[..] {
            let mut states = members.iter().map(|word| self.states_of(word)).collect::<Result<Vec<_>, _>>()?.concat();
            let mut seen = [false; 256];
            states.retain(|&state| !std::mem::replace(&mut seen[usize::from(state)], true));
            self.variables.insert(
                (*name).into(),
                Some(states).filter(|states| !states.is_empty()).ok_or("the variable is empty")?,
            );
            return Ok(());
        }
        let count = self.all.inputs.len() + 1;
        let is_short = |first: &str| {
            first.len() == count && !self.variables.contains_key(first) && !line.starts_with(&format!("{first},"))
        };
        if let [first, rest @ ..] = &words[..]
            && (rest.is_empty() || is_short(first))
        {
            words = first.split_inclusive(|_| true).collect();
        }
        // As in Golly, whatever follows the result is a remark.
        let words = words.get(..count).ok_or(format!("a transition needs {count} states"))?;
        // Around one state, braces can mean nothing else.
        let words: Vec<&str> = words
            .iter()
            .map(|word| word.strip_prefix('{').and_then(|word| word.strip_suffix('}')).unwrap_or(word))
            .collect();
        if words.iter().any(|word| word.contains(['{', '}'])) {
            return Err("a transition can have no set in braces: give the set a name with var".into());
        }
        self.add(&words)
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        let state = word.parse::<u8>().ok().filter(|&state| u16::from(state) < self.all.states);
        let states = self.variables.get(word).cloned().or(state.map(|state| vec![state]));
        states.ok_or_else(|| format!("'{word}' is neither a variable nor one of the {} states", self.all.states))
    }

    fn number_of(&mut self, mut states: Vec<u8>) -> u32 {
        states.sort_unstable();
        *self.numbers.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as u32 - 1
        })
    }

    /// A variable that stands more than once has the same state in each place.
    fn add(&mut self, words: &[&str]) -> Result<(), String> {
        let symmetry = Symmetry::parse(&self.symmetry, words.len() - 2)?;
        self.all.lacks_symmetry |= !symmetry.is_full(words.len() - 2);
        let is_bound = |word: &&&str| {
            self.variables.contains_key(**word) && words.iter().filter(|other| other == word).count() > 1
        };
        let bound: BTreeMap<&str, Vec<u8>> =
            words.iter().filter(is_bound).map(|&word| (word, self.variables[word].clone())).collect();
        let cases = bound.values().try_fold(1usize, |cases, states| cases.checked_mul(states.len()));
        for case in 0..cases.filter(|&cases| cases <= MOST_TRANSITIONS).ok_or_else(too_large)? {
            let mut rest = case;
            let mut pick = |states: &[u8]| {
                let state = states[rest % states.len()];
                rest /= states.len();
                state
            };
            let picked: BTreeMap<&str, u8> = bound.iter().map(|(&name, states)| (name, pick(states))).collect();
            let sets = words
                .iter()
                .map(|word| picked.get(word).map_or_else(|| self.states_of(word), |&state| Ok(vec![state])));
            let mut sets = sets.collect::<Result<Vec<_>, _>>()?;
            let Some(&[result]) = sets.pop().as_deref() else {
                return Err("a variable can be the result only if it is also an input".into());
            };
            let inputs: Vec<u32> = sets.into_iter().map(|states| self.number_of(states)).collect();
            symmetry.orders(&inputs[1..]).iter().try_for_each(|ring| self.push(inputs[0], ring, result))?;
        }
        Ok(())
    }

    fn push(&mut self, centre: u32, ring: &[u32], result: u8) -> Result<(), String> {
        let (states, all) = (usize::from(self.all.states), &mut self.all);
        let (index, group) = (all.results.len(), states * all.inputs.len());
        if index >= MOST_TRANSITIONS || all.bytes() > MOST_BYTES {
            return Err(too_large());
        }
        all.accepted.resize((index / 64 + 1) * group, 0);
        let inputs = all.accepted[index / 64 * group..].chunks_exact_mut(states);
        for (input, &set) in inputs.zip([centre].iter().chain(ring)) {
            self.sets[set as usize].iter().for_each(|&state| input[usize::from(state)] |= 1 << (index % 64));
        }
        all.results.push(result);
        Ok(())
    }
}

fn too_large() -> String {
    "the table is too large: with its variables and symmetries spelt out, it can have a million transitions, in 64 MiB"
        .into()
}
