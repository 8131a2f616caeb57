//! The colour modes.

use serde::{Deserialize, Serialize};

/// What the colours of cells say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ColourMode {
    /// One colour.
    Plain,
    /// What still burns glows against the settled ash.
    Activity,
    /// Young cells are bright, and dead ones leave a fading trail.
    Age,
    /// A map at night: dim ash, glowing fires, and spaceships in a colour of their own.
    #[default]
    Night,
    /// Every cell that has been alive stays marked.
    Envelope,
    /// Each region has the colour of the time at which it came to rest.
    Rest,
}

impl ColourMode {
    pub(crate) const ALL: [Self; 6] = [Self::Night, Self::Plain, Self::Activity, Self::Age, Self::Envelope, Self::Rest];

    pub(crate) fn effect(self) -> &'static str {
        match self {
            Self::Night => "Fires glow on dim ash, and spaceships stand out",
            Self::Plain => "One colour",
            Self::Activity => "What still burns glows against the settled ash",
            Self::Age => "Young cells are bright, and dead ones leave a trail",
            Self::Envelope => "Every cell that has been alive stays marked",
            Self::Rest => "Each region has the colour of when it came to rest",
        }
    }
}
