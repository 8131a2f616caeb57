//! Spellings of the rules that are not Life-like.

use super::Rule;
use super::names::all;

fn spelt(text: &str) -> String {
    text.parse::<Rule>().map_or_else(|error| error.to_string(), |rule| rule.to_string())
}

#[test]
fn each_spelling_becomes_one_that_golly_reads() {
    for (text, canonical) in [
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s7t10", "R2,C4,M1,S7..10,B7..8,NM"),
        ("r2b0000c0s000113z", "R2,C0,S0-2,5,9,B7-8"),
        ("G3/S23/B3", "23/3/3"),
        ("g4_b2_s345", "345/2/4"),
        ("R2,C2,M1,S6-9,12,B7-8,NN", "R2,C0,S5-8,11,B7-8,NN"),
        ("R2,C2,M1,S0..9,B7..8,NM", "R2,C0,M1,S1..9,B7..8,NM"),
        ("R2,C2,M1,S3..9,B0..8,NM", "R2,C0,M0,S2..8,B0..8,NM"),
        ("R2,C2,S6-25,B7", "R2,C0,S6-24,B7"),
        ("r1,c3,s1,b2,nw123401323,0b2h", "R1,C3,S1,B2,NW123401323,0B2H"),
        ("b36s23investigator", "B36/S23Investigator"),
    ] {
        assert_eq!((spelt(text), spelt(canonical)), (canonical.into(), canonical.into()));
    }
    for name in ["r5b34t45s34t58", "g4r2b7t8s7t10", "r2b0000c0s000113z", "g4b2s345", "b2-as12", "g3b2s34h"] {
        assert_eq!(name.parse::<Rule>().unwrap().catagolue_name().as_deref(), Some(name));
    }
}

#[test]
fn a_refusal_names_the_family_or_the_limit() {
    for (text, cause) in [
        ("B45/S34L", "triangular"),
        ("34/45/3LV", "triangular"),
        ("B3/S23|B36/S23", "alternating"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("B3/S23/F0/K1/L2", "BSFKL"),
        ("3D4,5/5", "three-dimensional"),
        ("R251,C2,S1,B1,NL", "from 1 to 250"),
        ("R51,C2,S1,B1,NG", "from 1 to 50"),
        ("R2,C2,S1,B1,N@89", "needs 6 digits"),
        ("R1,C3,S1,B1,NW111111111,01", "need 3 digits"),
        ("R2,C2,S1,B10,N+", "only up to 9"),
        ("R2,C2,S1,B1,NQ", "after N comes one of"),
    ] {
        assert!(spelt(text).contains(cause), "{text}: {}", spelt(text));
    }
}

#[test]
fn every_name_stands_for_a_canonical_rule() {
    all().for_each(|(name, notation)| assert_eq!(spelt(name), notation));
}
