use crate::ErrorKind;
use crate::sudoku::{Automaton, Cell, Grid, Relation, Rule, Shape, Variant};

/// A 4x4 with a 1 in r1c1, anti-king, and a cage of 5 in r1c2 and r1c3, as lz-string packs it.
const PACKED: &str = "N4IgzglgXgpiBcAWANCALhNAbO8SErgAWxgHMBDAAjOpupFRICcIATBAbXdADcysBXXAEYGEbjAB2CNI0EBfZMAVLFcgLrIuy7ao1\
                      bVBpXpUntajSDISMAawgSS02TFR2sORgGMyJXFxCeMO5gHCAASkIAwgBM9OFRAMwgFrwCuCAArCDqckA===";

fn read(text: &str) -> Variant {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> String {
    text.parse::<Variant>().expect_err(text).to_string()
}

/// `12 34` is r1c2 and r3c4.
fn cells(names: &str) -> Vec<Cell> {
    names
        .split(' ')
        .map(str::as_bytes)
        .map(|name| Cell::new((name[0] - b'1').into(), (name[1] - b'1').into()))
        .collect()
}

/// Which of the 576 Latin squares of 4x4 solve the puzzle.
fn solutions(puzzle: &Variant) -> Vec<Vec<u8>> {
    let rows: Vec<_> = (0..256u32).map(|n| [0, 2, 4, 6].map(|at| (n >> at & 3) as u8 + 1)).collect();
    let rows: Vec<_> = rows.into_iter().filter(|row| (1..=4).all(|digit| row.contains(&digit))).collect();
    let mut squares = vec![Vec::new()];
    for _ in 0..4 {
        let fits =
            |square: &[u8], row: &[u8; 4]| square.iter().enumerate().all(|(at, &digit)| digit != row[at % 4]);
        let longer = |square: Vec<u8>| {
            Vec::from_iter(
                rows.iter().filter(|row| fits(&square, row)).map(|row| [&square[..], row].concat()),
            )
        };
        squares = squares.into_iter().flat_map(longer).collect();
    }
    squares.retain(|digits| puzzle.check(&Grid::from_digits(puzzle.grid.shape, digits)).is_empty());
    squares
}

fn fpuzzles(keys: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{keys}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

#[test]
fn samples_are_read_and_written_back() {
    for row in include_str!("../../../../tests/sudoku/variants.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let puzzle = read(fields[1]);
        assert_eq!(read(&puzzle.to_link()), read(&puzzle.to_string()));
        assert_eq!(read(&puzzle.to_string()).rules().len(), puzzle.rules().len(), "{row}");
        if fields[3] != "-" {
            let solution = fields[3].parse().unwrap();
            assert_eq!(
                [puzzle.check(&solution), read(&puzzle.to_string()).check(&solution)],
                [[], []],
                "{row}"
            );
        }
    }
}

#[test]
fn rules_that_iss_has_no_name_for_keep_their_meaning() {
    use Rule::*;
    let pair = |names| <[Cell; 2]>::try_from(cells(names)).unwrap();
    let steps = [(0, 1, 0), (0, 2, 2), (2, 0, 3), (3, 3, 1), (3, 4, 1), (0, 3, 2)];
    let automaton = crate::sudoku::Automaton::new([0, 2], [1, 2], steps).unwrap().named("a.b~c");
    let cases = [
        vec![Difference(2, pair("11 12")), StrictDifference(2), Difference(2, pair("43 44"))],
        vec![Ratio(3, pair("11 12")), StrictRatio(4)],
        vec![X(pair("11 23")), V(pair("11 44"))],
        vec![V(pair("11 44")), GreaterThan(pair("11 33")), Difference(1, pair("21 34"))],
        vec![Or(vec![Odd(Cell::new(0, 0)), And(vec![Even(Cell::new(1, 1)), RowIndex(Cell::new(2, 1))])])],
        vec![Quad(vec![1, 1], cells("11 23 44"))],
        vec![Arrow(cells("12 11"), cells("21 22 23 24 33 44"))],
        vec![LittleKiller(7, cells("42 31")), LittleKiller(3, cells("11")), LittleKiller(6, cells("21 12"))],
        vec![LittleKiller(9, cells("41 32 23 14")), LittleKiller(5, cells("34 43"))],
        vec![XSum(7, cells("14 13 12 11")), Skyscraper(2, cells("41 31 21 11"))],
        vec![Sum(1, cells("11 22").into_iter().zip([2, -1]).collect())],
        vec![PairX(Relation::new(|a, b| a + b != 5), cells("11 22 33"))],
        vec![Automaton(automaton, vec![cells("11 12"), cells("44")])],
        vec![Automaton(crate::sudoku::Automaton::regex("[12]+4?").unwrap(), vec![cells("11 12 23")])],
    ];
    for rules in cases {
        let puzzle = rules
            .into_iter()
            .try_fold(Variant::new(Grid::empty(Shape::of_side(4).unwrap())), Variant::with)
            .unwrap();
        assert_eq!(solutions(&read(&puzzle.to_string())), solutions(&puzzle), "{puzzle}");
    }
}

#[test]
fn unusual_boxes_and_wide_automata_are_written_back() {
    let tall = Variant::new(Grid::empty("3x2".parse().unwrap())).to_string();
    assert_eq!(tall, format!(".Shape~6x6.NoBoxes.Jigsaw~{}{}", "001122".repeat(3), "334455".repeat(3)));
    let automaton = Automaton::new([0], [1], [(0, 16, 0), (0, 0, 1), (1, 1, 1)]).unwrap();
    let wide = read(".Shape~16x16").with(Rule::Automaton(automaton, vec![cells("11"), cells("22")])).unwrap();
    assert_eq!(read(&wide.to_string()), wide);
}

#[test]
fn codes_that_iss_made_mean_the_same_here() {
    let same = [
        (".NFA~SMl6cIc4chgg~_~R1C1~R1C2~R1C3", ".Thermo~R1C1~R1C2~R1C3.~R1C3_4"),
        (".NFA~SMl6coCSKGCA~_~R1C1~R2C3", ".SameValues~2~R1C1~R2C3"),
        (".Pair~Ch~_next~R1C1~R1C2~~R2C1~R2C2", ".Sum~1_=_-1_1~R1C1~R1C2.Sum~1_=_-1_1~R2C1~R2C2"),
        (".Replicate~R.Thermo~R1C1~R1C2.End", ".Thermo~R1C1~R1C2.Thermo~R2C1~R2C2"),
        (".EqualSum~R1C1~R1C2~-~R3C3", ".Arrow~R3C3~R1C1~R1C2"),
        (".Or.~R1C1_1~R1C2_2.~R1C1_4.End", ".Regex~MTJ8NC4~R1C1~R1C2"),
    ];
    for (coded, plain) in same {
        let [coded, plain] = [coded, plain].map(|text| solutions(&read(&format!(".Shape~4x4{text}"))));
        assert!(!plain.is_empty() && coded == plain);
    }
}

#[test]
fn each_key_of_fpuzzles_is_its_rule() {
    let same = [
        (r#""diagonal+":true,"antiknight":false"#, ".Diagonal~1"),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2","R2C3"],["R1C1"]]}]"#,
            ".Arrow~R1C1~R1C2~R2C3",
        ),
        (
            r#""littlekillersum":[{"cell":"R0C4","direction":"DL","value":"7"},{"cell":"R0C0"}]"#,
            ".LittleKiller~7~R1C3",
        ),
        (
            r#""xsum":[{"cell":"R5C2","value":7}],"sandwichsum":[{"cell":"R2C0","value":"0"}]"#,
            ".XSum~C2~~7.Sandwich~0~R2",
        ),
        (
            r#""maximum":[{"cell":"R1C1"},{"cell":"R1C2"}]"#,
            ".GreaterThan~R1C1~R2C1.GreaterThan~R1C2~R1C3.GreaterThan~R1C2~R2C2",
        ),
        (r#""minimum":[{"cell":"R1C1"}]"#, ".GreaterThan~R1C2~R1C1.GreaterThan~R2C1~R1C1"),
        (
            r#""nonconsecutive":true,"negative":["ratio","xv"],"ratio":[{"cells":["R1C1","R1C2"]}]"#,
            ".StrictKropki.StrictXV.BlackDot~R1C1~R1C2",
        ),
        (
            r#""clone":[{"cells":["R1C1","R1C2"],"cloneCells":["R3C3","R3C4"]}]"#,
            ".SameValues~2~R1C1~R3C3.SameValues~2~R1C2~R3C4",
        ),
        (
            r#""killercage":[{"cells":["R1C1","R2C3"]}],"odd":[{"cell":"R4C4"}]"#,
            ".AllDifferent~R1C1~R2C3.~R4C4_1_3",
        ),
    ];
    for (keys, string) in same {
        assert_eq!(read(&fpuzzles(keys)).to_string(), format!(".Shape~4x4{string}"));
    }
    assert_eq!(read(&fpuzzles(r#""title":"Plain","line":[{"isNewConstraint":true}]"#)).caveat(), None);
    assert!(read(&fpuzzles(r#""ruleset":"Knights too.""#)).caveat().unwrap().contains("prose"));
    assert!(read(&fpuzzles(r#""circle":[{"cells":["R1C1"]}]"#)).caveat().unwrap().contains("drawings"));
}

#[test]
fn every_kind_of_link_holds_the_same_puzzle() {
    let encoded = PACKED.replace('=', "%3D");
    let links = [
        format!("https://www.f-puzzles.com/?load={PACKED}"),
        format!("f-puzzles.com/?load={encoded}"),
        format!("https://sudokupad.app/fpuzzles{encoded}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{PACKED}"),
        format!("fpuzzles{PACKED}"),
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.~R1C1_1.AntiKing.Cage~5~R1C2~R1C3"
            .into(),
    ];
    for link in links {
        assert_eq!(read(&link).to_string(), ".Shape~4x4.~R1C1_1.AntiKing.Cage~5~R1C2~R1C3");
    }
}

#[test]
fn lines_give_their_cages_and_regions() {
    let killer = read(&format!("A<v{}^`3{}", "0".repeat(6), "0".repeat(69)));
    assert_eq!(killer.rules(), [Rule::Cage(10, cells("11 12 21 22")), Rule::Cage(3, cells("13 23"))]);
    let sumocue = read(&format!("3x3:d:k:769:769:{}", "0:".repeat(79)));
    assert_eq!(sumocue.to_string(), ".Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2");
    for gap in ["", " "] {
        let jigsaw = read(&format!("1..............2{gap}AAABCABBCCDBCDDD"));
        assert_eq!(jigsaw.to_string(), ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.~R1C1_1~R4C4_2");
    }
}

#[test]
fn faults_are_named() {
    let faults = [
        (".Thermo~R1C1~R1C2.Frobnicate~R1C1".into(), "unknown rule Frobnicate"),
        (".AntiQueen".into(), "unknown rule AntiQueen"),
        (".Shape~6x6.Cage~3~R1C1~R7C1".into(), "R7C1 is outside the 6x6 grid"),
        (".Shape~6x9".into(), "only square"),
        (".Shape~9x9~0-8".into(), "only square"),
        (".~R1C1_10".into(), "allowed are 1-9"),
        (".Cage~x~R1C1".into(), "\"x\" is not a number"),
        (".Or.Thermo~R1C1~R1C2".into(), ".Or has no .End"),
        (".WhiteDot~R1C1~R3C3".into(), "neighbours"),
        (".SameValues~0~R1C1".into(), "equal sets"),
        (fpuzzles(r#""teleporter":[{"cell":"R1C1"}]"#), "unknown rule teleporter"),
        (fpuzzles(r#""odd":[{"cell":"R5C1"}]"#), "4x4 grid"),
        (format!("f-puzzles.com/?load={}", &PACKED[..90]), "cut short"),
        ("https://sudokupad.app/abc123xyz".into(), "only an id"),
        ("https://f-puzzles.com/?id=yhxz5qru".into(), "only an id"),
        (format!("https://sudokupad.app/scl{PACKED}"), "only a drawing"),
        (format!("<{}", "0".repeat(80)), "r1c1 points out of the grid"),
        (format!("><{}", "0".repeat(79)), "circle"),
        ("3x3::k:1:2:".into(), "2 numbers"),
        ("1..............2AAAACABBCCDBCDDD".into(), "region A has 5 cells"),
    ];
    for (text, cause) in faults {
        assert!(refusal(&text).contains(cause), "{text}: {}", refusal(&text));
    }
}

#[test]
fn short_texts_cannot_unfold_past_the_limits() {
    // A letter, and then again and again the phrase that is being defined.
    let codes =
        [(0, 2), (u32::from(b' '), 8)].into_iter().chain((4..3000u32).map(|code| (code, code.ilog2() + 1)));
    let bits: Vec<_> = codes.flat_map(|(code, width)| (0..width).map(move |bit| code >> bit & 1)).collect();
    let symbol = |bits: &[u32]| {
        base64::alphabet::STANDARD.as_str().as_bytes()
            [bits.iter().fold(0, |six, &bit| six << 1 | bit as usize)]
    };
    let bomb = String::from_utf8(bits.chunks(6).map(symbol).collect()).unwrap();
    let texts = [
        format!("f-puzzles.com/?load={bomb}"),
        format!("{}{}", ".Or".repeat(50_000), ".End".repeat(50_000)),
        format!("{}.AntiKing{}", ".Replicate~_____".repeat(30), ".End".repeat(30)),
        ".Regex~Lns5OTk5OTk5fQ~R1C1".into(),
    ];
    for text in texts {
        assert_eq!(
            text.parse::<Variant>().map_err(|error| error.kind()),
            Err(ErrorKind::TooLarge),
            "{text:.40}"
        );
    }
}
