//! Every command stays within twice its memory budget, or refuses clearly.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use crate::{lifescope, stdout};

const BUDGET_MIB: u64 = 24;

/// The peak in KiB, whether it succeeded, and its messages.
fn measure(folder: &std::path::Path, arguments: &str) -> (u64, bool, String) {
    let mut command = Command::new("time");
    command.args(["--format=%M", env!("CARGO_BIN_EXE_lifescope")]).args(arguments.split(' '));
    let output = command.arg(format!("--max-memory={BUDGET_MIB}M")).current_dir(folder).output().expect("GNU time");
    let messages = String::from_utf8(output.stderr).unwrap();
    (messages.lines().last().unwrap().parse().unwrap(), output.status.success(), messages)
}

#[test]
fn commands_keep_to_twice_their_budget() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // This soup all but fills the budget.
    let full = "--soup 8800x8800 --seed 1";
    stdout(lifescope(folder, "run --soup 4000x4000 --seed 1 -g 0 -o tree.mc"));
    stdout(lifescope(folder, "run --soup 8400x8400 --seed 1 --density 0.02 -g 0 -o large.rle"));
    let gzip = |name: &str, text: String| {
        let mut file = flate2::write::GzEncoder::new(File::create(folder.join(name)).unwrap(), Default::default());
        file.write_all(text.as_bytes()).unwrap();
    };
    gzip("some-words.gz", format!("{}x = 1, y = 1\no!", "#C a\n".repeat(100_000)));
    gzip("words-before.gz", format!("{}x = 1, y = 1\no!", "#C a\n".repeat(600_000)));
    gzip("words-after.gz", format!("x = 1, y = 1\no!\n{}", "a\n".repeat(600_000)));
    gzip("one-comment.gz", format!("#C {}\nx = 1, y = 1\no!", "a".repeat(15 << 20)));
    let mut archive = zip::ZipWriter::new(File::create(folder.join("rules.zip")).unwrap());
    let unused = format!("@RULE Unused\n{}", "\u{e9}\n".repeat(5 << 20));
    for (name, text) in
        [("a.rule", &*unused), ("b.rule", &unused), ("c.rule", &unused), ("a.rle", "x = 1, y = 1, rule = Maze\no!")]
    {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    std::fs::copy(folder.join("rules.zip"), folder.join("large.zip")).unwrap();
    File::options().write(true).open(folder.join("large.zip")).unwrap().set_len(200 << 20).unwrap();
    let done = [
        "run rules.zip -g 0",
        "run some-words.gz -g 0 -o out.rle",
        "run FULL -g 10",
        "run --soup 300x300 --seed 1 --rule R500,C0,M1,S12500..500000,B12500..250000,NM -g 2 --threads 16",
        "run FULL -g 0 -o out.mc",
        "run FULL -g 0 -o out.rle",
        "run FULL -g 0 --symmetry 2-fold --cells 60000000",
        "run FULL -g 0 --engine hashlife -o out.mc",
        "run --soup 1000x1000 --seed 1 -g 5000 --engine hashlife -o out.mc",
        "run large.rle -g 1 --board torus:8400x8400",
        "run tree.mc -g 1 -o out.cells",
        "run tree.mc -g 1 --engine tiles",
        "identify --soup 500x500 --seed 1 --rule B/S012345678",
        "trace FULL -g 3 --at 0,0 --rule B/S012345678 --density 0.05",
        "render FULL -o out.png",
        "render --soup 5000x5000 -o out.gif --frames 2",
        "census FULL -g 0",
        "census FULL -g 0 --threads 16 --density 0.08",
        "census --soup 2000x2000 --seed 1 -g 0 --density 0.1 --rule B/S012345678",
        "census --soup 16x16 --seeds 0..3000 --threads 200",
        "census --soup 4000x4000 --seeds 0..2 -g 50",
    ];
    let refused = [
        "run --soup 12000x12000 -g 0",
        "run --soup 12000x12000 -g 0 --engine hashlife",
        "run --soup 12000x12000 -g 0 --engine hashlife --symmetry 2-fold --cells 100000000",
        "run --soup 6000x6000 -g 2 --engine hashlife",
        "identify FULL",
        "run large.zip -g 0",
        "run words-before.gz -g 0",
        "run words-after.gz -g 0",
        "run one-comment.gz -g 0",
        "census --merge /dev/zero",
        "identify --soup 1000x1000 --rule B/S012345678",
        "render FULL -o out.gif --frames 2",
        "render --preset acorn -o out.png --size 8000x8000",
    ];
    let (program, ..) = measure(folder, "run --preset block -g 0");
    for arguments in done.into_iter().chain(refused) {
        let (peak, succeeded, messages) = measure(folder, &arguments.replace("FULL", full));
        assert!(peak.saturating_sub(program) <= 2 * BUDGET_MIB * 1024, "{arguments}: {peak} KiB");
        assert_eq!(succeeded, done.contains(&arguments), "{arguments}: {messages}");
        let advice = if arguments.contains(".zip") { ": unpack it first" } else { " (see --max-memory)" };
        assert!(
            succeeded || messages.contains(&format!("memory budget of 24.00 MiB{advice}")),
            "{arguments}: {messages}"
        );
    }
}

#[test]
fn a_macrocell_file_that_was_written_under_a_budget_is_read_under_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let table = "@RULE Many\n@TABLE\nn_states:256\nneighborhood:Moore\n";
    std::fs::write(folder.join("Many.rule"), table).unwrap();
    let (program, ..) = measure(folder, "run --preset block -g 0");
    // Each all but fills the budget.
    for soup in ["8800x8800 -g 0", "3000x3000 --rule 345/2/4 -g 9", "3300x3300 --rule Many --rules . --density 1 -g 0"]
    {
        let (_, is_written, messages) = measure(folder, &format!("run --seed 1 --soup {soup} -o a.mc"));
        assert!(is_written, "{soup}: {messages}");
        let (peak, is_read, messages) = measure(folder, "run a.mc -g 0 -o a.rle");
        assert!(is_read && peak.saturating_sub(program) <= 2 * BUDGET_MIB * 1024, "{soup}: {messages}");
        let cells = |text: String| text.split_once("x = ").unwrap().1.to_owned();
        let expected = stdout(lifescope(folder, &format!("run --seed 1 --soup {soup} -o -")));
        assert!(cells(std::fs::read_to_string(folder.join("a.rle")).unwrap()) == cells(expected), "{soup}");
    }
}

#[test]
fn a_macrocell_file_has_the_same_cells_however_little_room_there_was_to_write_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stdout(lifescope(folder.path(), &format!("run {arguments}")));
    run("--soup 700x500 --seed 1 -g 300 -o tight.mc --max-memory 1M");
    run("--soup 700x500 --seed 1 -g 300 -o roomy.mc");
    assert_eq!(run("tight.mc -g 0 -o -"), run("roomy.mc -g 0 -o -"));
    let size = |name: &str| folder.path().join(name).metadata().unwrap().len();
    assert!(size("tight.mc") > size("roomy.mc"));
}
