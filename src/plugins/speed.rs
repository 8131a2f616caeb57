//! How fast the board runs.

use std::fmt;
use std::str::FromStr;

use bevy::reflect::Reflect;

const LONGEST_LEAP: u32 = 100;

/// How fast the board runs. Parses from a number, `max` or `2^K`. The default is 60 a second.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Reflect)]
#[non_exhaustive]
pub enum Speed {
    /// Generations a second. Above 30 they come in pairs, so that blinkers hold still.
    Rate(f64),
    /// As fast as the machine allows.
    Unlimited,
    /// Steps of two to this power, one a fixed tick at most. `Leap(0)` is a generation a tick.
    Leap(u32),
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(60.0)
    }
}

impl Speed {
    /// Slow enough to follow a small pattern by eye.
    pub const WATCHING: Self = Self::Rate(15.0);

    /// Speeds for a slider, from the slowest to the fastest.
    pub fn stops() -> Vec<Self> {
        let rates = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000].map(|rate| Self::Rate(rate.into()));
        rates
            .into_iter()
            .chain([Self::Unlimited])
            .chain([12, 14, 16, 18, 20, 24, 28, 32, 40, 48].map(Self::Leap))
            .collect()
    }

    /// The generations of one step by hand.
    pub fn stride(self) -> u128 {
        if let Self::Leap(exponent) = self { 1 << exponent.min(LONGEST_LEAP) } else { 1 }
    }

    /// The text that it parses from.
    pub(crate) fn as_option(self) -> String {
        match self {
            Self::Rate(rate) => rate.to_string(),
            Self::Unlimited => "max".into(),
            Self::Leap(exponent) => format!("2^{exponent}"),
        }
    }

    /// Which of the [stops](Self::stops) is this speed, or the next slower one.
    pub fn stop_index(self) -> usize {
        Self::stops().iter().rposition(|&stop| stop <= self).unwrap_or(0)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.strip_prefix("2^").map(str::parse), text.parse::<f64>()) {
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Unlimited),
            (Some(Ok(exponent @ 0..=LONGEST_LEAP)), _) => Ok(Self::Leap(exponent)),
            (_, Ok(rate)) if rate > 0.0 && rate <= 1e30 => Ok(Self::Rate(rate)),
            _ => Err("expected a positive number of generations a second, max, or 2^K".into()),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(rate) => write!(out, "{rate} gen/s"),
            Self::Unlimited => out.write_str("Unlimited"),
            Self::Leap(exponent) => write!(out, "2^{exponent} a step"),
        }
    }
}
