//! Ctrl+C keeps the work that was done.

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::{json, lifescope, stdout};

/// Interrupts the program once it has worked for a while.
fn interrupted(folder: &Path, arguments: &str) -> (Value, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifescope"));
    command.args(arguments.split(' ')).arg("--json").current_dir(folder);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let ticks_worked = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        assert!(!stat.contains(") Z "), "it ended by itself");
        stat.split(' ').nth(13).unwrap().parse().unwrap()
    };
    while ticks_worked() < 30 {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    assert_eq!(status.code(), Some(130));
    (serde_json::from_slice(&stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn a_search_prints_the_seeds_that_it_finished() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for soups in ["--soup 16x16", "--soup 150x150 --threads 3"] {
        let (part, message) = interrupted(folder, &format!("census {soups} --seeds 5..1000000000"));
        std::fs::write(folder.join("part.json"), part.to_string()).unwrap();
        assert!(message.contains("interrupted") && part["boards"].as_u64() > Some(0), "{message}");

        // The ranges that it names complete the table, here up to a nearer end.
        let end = part["seeds"].as_array().unwrap().last().unwrap()[1].as_u64().unwrap() + 10;
        let mut merge = "census --merge part.json".to_owned();
        for (index, seeds) in message.split_whitespace().filter(|word| word.contains("..")).enumerate() {
            let rest =
                json(folder, &format!("census {soups} --seeds {}", seeds.replace("1000000000", &end.to_string())));
            std::fs::write(folder.join(format!("{index}.json")), rest.to_string()).unwrap();
            merge += &format!(" {index}.json");
        }
        assert_eq!(json(folder, &merge), json(folder, &format!("census {soups} --seeds 5..{end}")));
    }
}

#[test]
fn a_run_writes_the_generation_that_it_reached() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let soup = "run --soup 300x300 --seed 1 --board torus:300x300 --rule B34/S34";
    let (report, message) = interrupted(folder, &format!("{soup} -g 1000000000000 -o kept.rle"));
    let generation = &report["generation"];
    assert!(message.contains(&format!("interrupted: reached generation {generation} ")), "{message}");
    let kept = std::fs::read_to_string(folder.join("kept.rle")).unwrap();
    assert_eq!(kept, stdout(lifescope(folder, &format!("{soup} -g {generation} -o -"))));
}
