//! The samples: files as people save them, faulty ones, and puzzles that other solvers get wrong.

use super::{PUZZLE, SAMPLES, SOLUTION, expect, run};
use std::fs;

#[test]
fn every_layout_is_read_without_a_flag() {
    let names = fs::read_dir(format!("{SAMPLES}/layouts")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".expected")?.to_owned())).collect();
    assert_eq!(names.len(), 48);
    for name in names {
        let expected = fs::read_to_string(format!("{SAMPLES}/layouts/{name}.expected")).unwrap();
        expect(&format!("solve layouts/{name}"), "", 0, expected.trim_end(), &[]);
    }
}

/// What a line of `solve` says.
fn verdict(line: &str) -> &str {
    line.split(' ').find(|word| word.starts_with(char::is_alphabetic)).unwrap_or("unique")
}

#[test]
fn each_fault_is_named_with_its_place() {
    let cases = [
        ("clash_row.txt", 1, "none", "line 1: no solution: 4 stands twice in row 1: r1c4 and r1c9"),
        ("clash_box.txt", 1, "none", "line 1: no solution: 1 stands twice in box 1: r1c2 and r2c1"),
        ("no_solution.txt", 1, "none", "clues at r1c1, r3c1, r7c2 and r8c3 would"),
        ("no_solution_slow.txt", 1, "none", "line 1: no solution"),
        (
            "two_solutions.txt",
            1,
            "multiple",
            "differ at r1c2, r1c6, r1c8, r2c1, r2c6, r2c9, r3c7, r3c8, r4c4,",
        ),
        ("empty_grid.txt", 1, "multiple", "line 1: more than one solution"),
        ("empty_file.txt", 2, "", "no puzzle found"),
        ("short_line_in_batch.txt", 2, "unique invalid unique unique", "line 2: has 80 cells, 81 expected"),
        ("long_line.txt", 2, "invalid", "line 1: has 82 cells"),
        ("letter_O.txt", 2, "invalid", "line 1, character 32: r4c5 is the letter O; did you mean 0?"),
        ("euler_missing_row.txt", 2, "unique invalid unique", "\"Grid 02\" (line 11) has 8 rows"),
        ("ragged.json", 2, "invalid", "row 5 has 8 cells, 9 expected (and row 7 has 10)"),
        ("value_10.csv", 2, "invalid", "line 3: r3c3 is 10; allowed are 1-9"),
        ("excel_mangled.csv", 2, "invalid invalid invalid", "line 2: 1.00000E+80 is in scientific notation"),
        ("leading_zeros_lost.csv", 2, "invalid", "line 2: has 79 digits, 81 expected; leading zeros"),
    ];
    for (name, status, verdicts, note) in cases {
        let run = run(&format!("solve faulty/{name}"), "");
        let found: Vec<_> = run.out.lines().map(verdict).collect();
        assert_eq!((run.status, found.join(" ").as_str()), (status, verdicts), "{name}");
        assert!(run.notes.contains(name) && run.notes.contains(note), "{name}: {}", run.notes);
    }
    let notes =
        ["line 3: the stated solution is a valid grid, but contradicts", "2 unique, 0 multiple, 1 wrong"];
    expect("check faulty/wrong_solution_column.csv", "", 1, "unique\nwrong\nunique", &notes);
}

#[test]
fn ordinary_files_give_their_answers() {
    let labelled = "634915872125678349789234156241583967876129435593467218352791684468352791917846523";
    let with_pluses = "648591237123467589579238146261845973784913625395672418432756891816329754957184362";
    let played = "241735689356489127789126345125673894897514263463298571572841936634952718918367452";
    for (arguments, out) in [
        ("solve ordinary/labelled.csv", labelled),
        ("solve ordinary/pandas-default.csv", SOLUTION),
        ("solve ordinary/titled-sheet.csv", SOLUTION),
        ("solve ordinary/bangs.ss", SOLUTION),
        ("solve ordinary/plus_blanks.csv --blank +", with_pluses),
        ("solve ordinary/hodoku_progress.txt", played),
        ("count ordinary/hash-ids.csv", "0\n1"),
        ("count ordinary/hash-ids.txt", "1\n1\n0"),
        ("count ordinary/letters-10x10.csv", "1"),
        ("count --symbols A-D .....A..A.DC.CA.", "2"),
        ("count .....a..a.dc.cab", "2"),
        (&format!("count https://example.org/solver.htm?bd={PUZZLE}&steps=1"), "1"),
    ] {
        expect(arguments, "", 0, out, &[]);
    }
    expect("solve ordinary/plus_blanks.csv", "", 2, "invalid", &["--blank '+'"]);
    assert!(run("solve ordinary/five-rows.csv", "").out.ends_with("\ninvalid\n"));
}

#[test]
fn generated_puzzles_are_read_back_in_their_boxes() {
    for (shape, count) in [("3x2", 200), ("4x2", 10), ("5x2", 3)] {
        for format in ["csv", "json", "grid"] {
            let made = run(&format!("generate --box {shape} --seed 7 --count {count} --format {format}"), "");
            expect("check", &made.out, 0, &vec!["unique"; count].join("\n"), &[]);
        }
    }
}

#[test]
fn notorious_puzzles_get_their_verdicts() {
    let table = fs::read_to_string(format!("{SAMPLES}/verdicts.tsv")).unwrap();
    let expected: Vec<_> = table.lines().skip(1).map(|row| row.split('\t').nth(1).unwrap()).collect();
    assert_eq!(run("solve verdicts.tsv", "").out.lines().map(verdict).collect::<Vec<_>>(), expected);
    expect("count verdicts.tsv --limit 100", "", 0, "0\n0\n0\n100+\n100+\n26\n2\n1\n1", &[]);
}
