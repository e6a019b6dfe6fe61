//! The sudoku verbs for players and setters, run as a user runs them.
#![cfg(feature = "cli")]

use serde_json::Value;
use std::path::Path;
use std::process::Command;

const EASY: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const WING: &str = "3...9.........8.41.......29.3...1.5...79....6.6...2.3.....1....92..6...5.5...3..8";
const SMALL: &str = "...24......12...";

/// Runs a verb in `folder` on a file of these lines: the exit status, standard output and standard error.
fn run_in(folder: &Path, verb: &str, lines: &[&str], options: &[&str]) -> (i32, String, String) {
    std::fs::write(folder.join("in.txt"), lines.join("\n")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnback"));
    let output = command.current_dir(folder).args(["sudoku", verb, "in.txt"]).args(options).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(verb: &str, lines: &[&str], options: &[&str]) -> (i32, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), verb, lines, options)
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The text of each page of the folder's out.pdf; `None` where no program can read it.
fn pages(folder: &Path) -> Option<Vec<String>> {
    let Ok(output) = Command::new("pdftotext").current_dir(folder).args(["-raw", "out.pdf", "-"]).output()
    else {
        assert!(std::env::var_os("CI").is_none(), "pdftotext is missing");
        println!("SKIPPED: pdftotext is missing");
        return None;
    };
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    Some(String::from_utf8(output.stdout).unwrap().split_terminator('\u{c}').map(String::from).collect())
}

#[test]
fn every_record_gets_a_rating_or_its_verdict() {
    let (several, clashing) = (EASY.replace(['5', '3'], "."), EASY.replacen('.', "5", 1));
    let (status, out, notes) = run("rate", &[WING, &several, &clashing, EASY], &["--threads", "3"]);
    assert_eq!((status, out.as_str()), (1, "4.2 hard XY-wing\nmultiple\nnone\n1.2 easy hidden single\n"));
    assert!(
        notes.contains("in.txt: line 2: more than one") && notes.contains("line 3: no solution"),
        "{notes}"
    );

    let (status, out, _) = run("rate", &[WING, &EASY[1..], EASY], &["--format", "json"]);
    let rated = objects(&out);
    assert_eq!((status, rated.len()), (2, 3));
    assert_eq!((&rated[0]["rating"], &rated[1]["verdict"]), (&4.2.into(), &"invalid".into()));

    let (status, out, notes) = run("rate", &[&format!("1P{}", ".".repeat(623))], &[]);
    assert!(status == 2 && out == "invalid\n" && notes.contains("up to 16x16"), "{notes}");
}

#[test]
fn the_whole_walk_fills_every_blank_once() {
    let (status, out, _) = run("hint", &[WING], &["--all", "--format", "json"]);
    let mut grid = WING.as_bytes().to_vec();
    for placed in objects(&out).iter().map(|step| &step["placed"]).filter(|placed| !placed.is_null()) {
        let (cell, digit) = (placed["cell"].as_str().unwrap().as_bytes(), placed["digit"].as_str().unwrap());
        let at = usize::from(9 * (cell[1] - b'1') + cell[3] - b'1');
        assert_eq!(std::mem::replace(&mut grid[at], digit.as_bytes()[0]), b'.');
    }
    assert_eq!((status, run("solve", &[WING], &[]).1.trim().as_bytes()), (0, &grid[..]));
}

#[test]
fn the_steps_of_many_puzzles_come_in_order_with_their_lines() {
    let lines = [WING, "", &EASY.replace(['5', '3'], "."), EASY];
    let (status, out, _) = run("hint", &lines, &["--steps", "2", "--format", "json", "--threads", "3"]);
    let steps =
        Vec::from_iter(objects(&out).iter().map(|it| (it["line"].as_u64().unwrap(), it["step"].as_u64())));
    assert_eq!((status, steps), (1, vec![(1, Some(1)), (1, Some(2)), (3, None), (4, Some(1)), (4, Some(2))]));
    assert!(run("hint", &[WING, EASY], &["--format", "line"]).1.contains("\nline 2: 1.2 hidden single"));
    assert_eq!(run("hint", &[WING, EASY], &["--progress", EASY]).0, 2);
}

#[test]
fn verbs_for_classic_puzzles_refuse_a_variant() {
    for verb in ["rate", "hint", "minimize", "canonical"] {
        let (status, _, notes) = run(verb, &[EASY], &["--rules", "anti-king"]);
        assert!(status == 2 && notes.contains("variant (anti-king)"), "{verb}: {notes}");
    }
}

#[test]
fn a_rating_that_times_out_is_stopped() {
    let (status, out, _) = run("rate", &[WING], &["--timeout", "1ns"]);
    assert_eq!((status, out.as_str()), (3, "stopped\n"));
}

#[test]
fn a_mistake_is_named_before_the_hint() {
    let (status, out, _) = run("hint", &[EASY], &["--progress", &EASY.replacen('.', "1", 1)]);
    assert!(
        status == 1 && out.starts_with("One mistake: the 1 in r1c3 is wrong.") && out.contains("Step 1"),
        "{out}"
    );
    let (status, out, _) = run("hint", &[EASY], &["--progress", &EASY.replacen('.', "4", 1)]);
    assert!(status == 0 && out.starts_with("No mistakes"), "{out}");
    assert_eq!(run("hint", &[EASY], &["--progress", SMALL]).0, 2);
    let (status, out, _) = run("hint", &[&EASY.replace(['5', '3'], ".")], &[]);
    assert_eq!((status, out.as_str()), (1, "multiple\n"));
}

#[test]
fn a_booklet_has_its_title_as_text_then_puzzles_then_solutions() {
    let (folder, title) = (tempfile::tempdir().unwrap(), r"Łódź) Tj (\ «Σ» Судоку <b>%");
    let options = ["-o", "out.pdf", "--per-page", "2", "--title", title];
    assert_eq!(run_in(folder.path(), "print", &[EASY, WING, &EASY.replace(['5', '3'], ".")], &options).0, 1);
    let Some(pages) = pages(folder.path()) else { return };
    assert!(pages.len() == 3 && pages.iter().all(|page| page.contains(title)), "{pages:?}");
    assert!(
        pages[0].contains("Puzzle 2") && pages[0].contains("4.2") && pages[1].contains("several solutions")
    );
    let squeezed = |page: &str| page.split_whitespace().collect::<String>();
    assert!(squeezed(&pages[0]).contains(&WING.replace('.', "")));
    assert!(squeezed(&pages[2]).contains(run("solve", &[WING], &[]).1.trim()));
}

#[test]
fn a_variant_is_printed_with_its_marks_and_its_rules() {
    let (folder, killer) =
        (tempfile::tempdir().unwrap(), ".Shape~4x4.Cage~7~R1C1~R1C2.Thermo~R2C1~R3C2.AntiKnight");
    assert_eq!(run_in(folder.path(), "print", &[killer, SMALL], &["-o", "out.pdf"]).0, 1);
    let Some(pages) = pages(folder.path()) else { return };
    assert!(["7", "cage", "thermometer", "knight's"].iter().all(|word| pages[0].contains(word)), "{pages:?}");
}

#[test]
fn a_booklet_that_would_be_wrong_is_not_written() {
    let refusal = |lines: &[&str], options: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let (status, _, notes) = run_in(folder.path(), "print", lines, options);
        assert!(status == 2 && !folder.path().join("out.pdf").exists(), "{notes}");
        assert_eq!(std::fs::read_to_string(folder.path().join("in.txt")).unwrap(), lines.join("\n"));
        notes
    };
    assert!(refusal(&[EASY], &["-o", "out.pdf", "--title", "数独"]).contains("U+6570"));
    assert!(refusal(&[EASY], &["-o", "out.pdf", "--per-page", "3"]).contains("1, 2, 4 or 6"));
    assert!(refusal(&[EASY, &EASY[1..], EASY], &["-o", "out.pdf"]).contains("line 2"));
    assert!(
        refusal(&[EASY, ".Thermo~R1C1~R5C5"], &["-o", "out.pdf"]).contains("line 2: cannot draw thermometer")
    );
    assert!(refusal(&[SMALL; 10_001], &["-o", "out.pdf"]).contains("10,000"));
    assert!(refusal(&[EASY], &["-o", "./in.txt"]).contains("overwrite"));
}
