//! Arguments that name one of a few values. The library's own types stay free of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(PossibleValue, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(name, _)| name)).map(move |name| {
        choices.iter().find(|(choice, _)| choice.matches(&name, true)).expect("clap has checked the name").1
    })
}
