//! Variants in each verb. `variants.tsv` has counts that Interactive Sudoku Solver confirmed.

use super::{PUZZLE, SAMPLES, SOLUTION, expect, run};
use serde_json::{Value, json};

const THERMO: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C3_4~R4C2_3~R4C4_1";
const LOOSE: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R2C1_3";

fn samples() -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(format!("{SAMPLES}/variants.tsv")).unwrap();
    table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

#[test]
fn the_samples_get_their_counts_and_solutions_on_any_number_of_threads() {
    let (samples, solved) = (samples(), run("solve variants.tsv --threads 1", ""));
    let counts: Vec<_> = samples.iter().map(|row| &*row[2]).collect();
    expect("count variants.tsv", "", 0, &counts.join("\n"), &[]);
    assert_eq!(run("solve variants.tsv --threads 3", ""), solved);
    let checked = run("check variants.tsv", "").out;
    assert_eq!([solved.out.lines().count(), checked.lines().count()], [samples.len(); 2]);
    for ((row, solved), checked) in samples.iter().zip(solved.out.lines()).zip(checked.lines()) {
        match &*row[2] {
            "0" => assert_eq!([solved, checked], ["none"; 2]),
            "1" => assert_eq!([solved, checked], [&row[3], "unique"]),
            _ => assert!(solved.ends_with(" multiple") && checked == "multiple", "{row:?}"),
        }
    }
}

#[test]
fn candidates_are_the_digits_of_the_listed_solutions() {
    let few = samples().into_iter().filter(|row| (2..300).contains(&row[2].parse::<u64>().unwrap()));
    let classic = PUZZLE.replacen("53", "..", 1);
    for puzzle in few.map(|row| row[1].clone()).take(5).chain([LOOSE.into(), classic]) {
        let listed = run("list", &puzzle).out;
        let word = |cell: usize| {
            let is_seen = |digit: &char| listed.lines().any(|line| line[cell..].starts_with(*digit));
            String::from_iter(('1'..='9').chain('A'..='G').filter(is_seen))
        };
        let words: Vec<_> = (0..listed.find('\n').unwrap()).map(word).collect();
        expect("candidates", &puzzle, 0, &words.join(" "), &[]);
        let object: Value = serde_json::from_str(&run("candidates --format json", &puzzle).out).unwrap();
        assert_eq!(object, json!({"line": 1, "verdict": "multiple", "candidates": words}));
    }
    expect("candidates", ".Cage~2~R1C1~R1C2\n.Knot~R1C1", 2, "none\ninvalid", &["unknown rule Knot"]);
}

#[test]
fn candidates_are_read_back_as_pencil_marks() {
    for puzzle in [PUZZLE.replacen("53", "..", 1), "12..34..........".into()] {
        for format in ["line", "grid"] {
            let marks = run(&format!("candidates --format {format}"), &puzzle).out;
            assert_eq!(run("list", &marks), run("list", &puzzle), "{marks}");
        }
    }
}

#[test]
fn rules_are_added_to_every_puzzle() {
    let solution = "576234981123789456489156237218473569947562813365891724854617392692348175731925648";
    expect("solve ordinary/diagonal.txt --rules diagonal", "", 0, solution, &[]);
    let empty = "................\n".repeat(2) + ".Shape~4x4";
    expect("count --rules diagonal", &empty, 0, "48\n48\n48", &[]);
    expect("count --rules diagonal --rules Anti_Knight --strategy fewest", &empty, 0, "0\n0\n0", &[]);
    expect("count --rules anti-king", &format!("{PUZZLE}\n").repeat(3), 0, "0\n0\n0", &[]);
    expect("check --rules diagonal", SOLUTION, 1, "wrong", &["diagonal: r", "must differ"]);
    expect("solve --rules killer", PUZZLE, 2, "", &["\"killer\" is no rule of the whole grid", "windoku"]);
}

#[test]
fn a_broken_rule_is_named_with_its_cells() {
    let file = format!("{THERMO} 1234341221434321\n{LOOSE} 2134342112434312");
    expect("check", &file, 1, "unique\nwrong", &["line 2:", "thermometer: r1c1 and r1c2 are 2 and 1"]);
    expect(&format!("solve {LOOSE}~R1C1_2~R1C2_1"), "", 1, "none", &["thermometer: r1c1 and r1c2"]);
    for verb in ["trace", "explore -o -"] {
        let story = run(&format!("{verb} .Shape~4x4.Cage~7~R1C1~R1C2 --limit 1"), "");
        assert!(story.status == 0 && story.out.contains("killer cage"), "{verb}: {story:?}");
    }
}

#[test]
fn every_strategy_and_a_checkpoint_honour_the_rules() {
    let (listed, folder) = (run("list", LOOSE), tempfile::tempdir().unwrap());
    let count = listed.out.lines().count().to_string();
    for strategy in ["first-empty", "fewest"] {
        assert_eq!(run(&format!("list --strategy {strategy}"), LOOSE).out.len(), listed.out.len());
        expect(&format!("count --strategy {strategy}"), LOOSE, 0, &count, &[]);
    }
    let saved = format!("count --checkpoint {}", folder.path().join("saved").display());
    expect(&saved, LOOSE, 0, &count, &[]);
    assert_eq!(run(&saved, THERMO).status, 2);
}

#[test]
fn prose_is_warned_of_unless_the_puzzle_is_unique() {
    let with_prose = |line: &str| {
        let cell = |symbol: &u8| match symbol {
            b'.' => json!({}),
            _ => json!({"value": symbol - b'0', "given": true}),
        };
        let rows: Vec<Vec<_>> = line.as_bytes().chunks(4).map(|row| row.iter().map(cell).collect()).collect();
        format!("{:#}", json!({"size": 4, "ruleset": "Knights differ.", "grid": rows}))
    };
    for verb in ["solve", "count", "check", "list", "candidates"] {
        for (line, is_warned) in
            [("...24......12...", false), ("...24.......2...", true), ("11..............", true)]
        {
            let notes = run(verb, &with_prose(line)).notes;
            assert_eq!(
                notes.contains("warning: its prose may carry further rules"),
                is_warned,
                "{verb} {line}"
            );
        }
    }
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    for verb in ["rate", "hint"] {
        for run in [run(verb, THERMO), run(&format!("{verb} --rules windoku"), PUZZLE)] {
            assert!(run.status == 2 && run.notes.contains("this is a variant ("), "{verb}: {run:?}");
        }
    }
    expect("solve https://sudokupad.app/abc123", "", 2, "invalid", &["only an id", "f-puzzles export"]);
}
