//! A variant is one record wherever a puzzle may stand.

use super::*;
use serde_json::{Value, json};

const ISS: &str = ".Shape~4x4.~R1C1_1.AntiKing.Cage~5~R1C2~R1C3";

fn fpuzzles() -> Value {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = json!({"value": 1, "given": true});
    let (cage, line) = (["R1C2", "R1C3"], ["R4C1", "R4C2", "R4C3", "R4C4"]);
    json!({"title": "No. #1 {\"a\"}, // b", "line": [{"lines": [line]}], "size": 4, "grid": grid,
           "antiking": true, "killercage": [{"cells": cage, "value": "5"}]})
}

fn records(file: &str, layout: Layout) -> Vec<Record> {
    Reader::new(file.as_bytes(), layout).collect::<Result<_>>().expect(file)
}

/// Each record as an ISS string, a classic line or an error.
fn shown(file: &str, layout: Layout) -> Vec<String> {
    let show = |record: Record| match record.into_variant() {
        Ok(variant) => variant.as_classic().map_or_else(|| variant.to_string(), Grid::to_string),
        Err(error) => error.to_string(),
    };
    records(file, layout).into_iter().map(show).collect()
}

#[test]
fn every_format_stands_in_every_place() {
    let jigsaw =
        format!("{PUZZLE}{}", ["111222333", "444555666", "777888999"].map(|row| row.repeat(3)).concat());
    let texts = [
        ISS.into(),
        ".AntiKnight".into(),
        jigsaw.parse::<Variant>().unwrap().to_link(),
        fpuzzles().to_string(),
        format!("A,v{}B^3{}", "0".repeat(6), "0".repeat(69)),
        format!("3x3:d:k:769:769:{}", "0:".repeat(79)),
        format!("{} {}", &jigsaw[..81], &jigsaw[81..]),
        jigsaw,
    ];
    for text in texts {
        let expected = text.parse::<Variant>().expect(&text).to_string();
        let (csv, string) = (format!("\"{}\"", text.replace('"', "\"\"")), json!(text).to_string());
        let files = [
            format!("{text}\n@\n{text}"),
            format!("Monday\r\n{text}\r\n# {text}\r\n@\r\n\r\n  {text}  \r\n"),
            format!("1\t{text}\t2.5\n2\t@\t1\n#3\t{text}\t"),
            format!("a,{csv}\nb,@\n#3,{csv}"),
            format!("name;link\nSum of all;{csv}\nb;@\nc;{csv}"),
            format!("id,puzzle,source\n#1,{csv},https://sudokupad.app/a1\n2,@,\n3,{csv},sudoku"),
            format!("puzzle\tsolutions\n{text}\t1\n@\t1\n{text}\t2"),
            format!("[{string}, \"@\",\n{string}]"),
            format!(
                "{{\"url\":\"f-puzzles.com/?id=a\",\"puzzle\":{string}}}\n{{\"grid\":\"@\"}}\n{{\"iss\":{string}}}"
            ),
        ];
        for file in files.map(|file| file.replace('@', PUZZLE)) {
            assert_eq!(shown(&file, Layout::new()), [&expected, PUZZLE, &expected], "{file}");
        }
        if !text.starts_with('{') {
            let file = format!("Puzzle #1: {text} # hard\n2 {text}");
            assert_eq!(shown(&file, Layout::new().blank('A')), [&*expected; 2], "{file}");
        }
    }
}

#[test]
fn json_and_iss_files_may_take_many_lines() {
    let (one, classic) = (fpuzzles(), json!({"puzzle": PUZZLE}));
    for value in [json!([one, classic, one]), json!({"all": [{"id": 1, "puzzle": one}, classic, one]})] {
        for file in [format!("{value}"), format!("{value:#}")] {
            assert_eq!(shown(&file, Layout::new()), [ISS, PUZZLE, ISS], "{file}");
        }
    }
    assert_eq!(shown(&format!("{one:#}\n{PUZZLE}\n{one:#}"), Layout::new()), [ISS, PUZZLE, ISS]);
    let cut = shown(&format!("{:.150}\n{one}", one.to_string()), Layout::new());
    assert!(cut.len() == 2 && cut[0].contains("line 1: f-puzzles JSON: EOF") && cut[1] == ISS, "{cut:?}");

    let tall = ISS.replace('.', "\n.");
    let remarked = tall.replace("King", "King # no. 2\n# Cages.").replacen("4x4\n", "4x4", 1);
    let file = format!("# One\n{tall}\n\n{ISS}\n{ISS}\n{remarked}");
    assert_eq!(shown(&file, Layout { joins_items: true, ..Layout::new() }), [ISS; 4]);
    assert_eq!(tall.parse::<Variant>().unwrap().to_string(), ISS);
    let last = records(&tall, Layout::new()).pop().unwrap().into_variant().unwrap();
    assert!(last.caveat().unwrap().contains(".iss"));
}

#[test]
fn a_variant_is_never_taken_for_a_classic_puzzle() {
    let zeros = PUZZLE.replace('.', "0");
    expect(ISS, &["line 1: this is a variant (anti-king, killer cage)"]);
    expect(&format!("@\t{ISS}\n{ISS}\t{ISS}\n{ISS},~R2C2"), &["more than one puzzle"; 3]);
    expect(&format!("https://a.org/SudokuX.htm?bd={zeros}"), &["link is to a variant"]);
    expect(
        "@\nhttps://sudokupad.app/abc\n[One](https://f-puzzles.com/?id=abc)",
        &["P", "only an id", "only an id"],
    );
    expect("@ https://sudokupad.app/abc\n# https://sudokupad.app/abc\nMade with .Net\n@", &["P", "P"]);
    expect(&format!("https://sudokupad.app/{zeros}\n{}", zeros.replacen('7', "<", 1)), &["P", "81 expected"]);
    expect_with(Layout { rules: vec![Rule::AntiKing], ..Layout::new() }, "@\n@\n&", &["(anti-king)"; 3]);
}

#[test]
fn a_stated_solution_has_the_variants_shape() {
    let (puzzle, solution) = (".Shape~5x5.AntiKnight", "1234534512512342345145123");
    let files = ["P S", "1,P,S", "puzzle,solution\nP,S", "{\"puzzle\":\"P\",\"solution\":\"S\"}"];
    for file in files.map(|file| file.replace('S', solution).replace('P', puzzle)) {
        let stated = records(&file, Layout::new()).remove(0).solution;
        assert_eq!(stated.map(|grid| grid.unwrap().to_string()).as_deref(), Some(solution), "{file}");
    }
}
