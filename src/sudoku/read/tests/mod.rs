#[cfg(feature = "cli")]
mod pieces;
mod sheets;
mod variants;

use super::*;
use crate::base::random::Random;
use crate::sudoku::testing::{random_puzzle, random_solution};

const ROUNDS: usize = 1500;
const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Each record as its puzzle's line or its error, and last the error that ended the input, if any.
fn read_with(text: impl AsRef<[u8]>, layout: Layout) -> Vec<String> {
    let show = |item: Result<Record>| match item.map(|record| record.puzzle) {
        Ok(Ok(grid)) => grid.to_string(),
        Ok(Err(error)) => format!("invalid {error}"),
        Err(error) => format!("fatal {error}"),
    };
    Reader::new(text.as_ref(), layout).map(show).collect()
}

/// Checks what is read against a pattern for each record: `P` for `PUZZLE`, or a part of the text.
/// In the file, `@` stands for `PUZZLE`, `$` for `SOLUTION` and `&` for the nine rows of `PUZZLE`.
#[track_caller]
fn expect_with(layout: Layout, file: &str, expected: &[&str]) {
    let rows: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let found =
        read_with(file.replace('@', PUZZLE).replace('$', SOLUTION).replace('&', &rows.join("\n")), layout);
    let fits = |(found, &expected): (&String, &&str)| {
        if expected == "P" { found == PUZZLE } else { found.contains(expected) }
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{file:?} gave {found:#?}"
    );
}

#[track_caller]
fn expect(file: &str, expected: &[&str]) {
    expect_with(Layout::new(), file, expected);
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// One way to write a file.
#[derive(Debug)]
struct Style {
    blank: &'static str,
    layout: usize,
    /// Above each puzzle; `{}` is its number.
    title: &'static str,
    end: &'static str,
}

impl Style {
    const GRID_LAYOUTS: usize = 6;

    fn random(random: &mut Random) -> Style {
        let layout = random.below(11);
        let titles = ["Grid {}\n", "\n", "\n# no. {}\n", "========\n", "{}.\n", "\n--- Rätsel {} ---\n"];
        Style {
            blank: if layout == 4 || layout == 5 {
                " "
            } else {
                pick(random, &[".", "0", "_", "-", "*", "x", "·"])
            },
            layout,
            title: if layout < Style::GRID_LAYOUTS { pick(random, &titles) } else { "" },
            end: pick(random, &["\n", "\r\n", "\r"]),
        }
    }

    fn write(&self, shape: Shape, grids: &[Vec<Vec<String>>]) -> String {
        let rule = format!("+{}", "-".repeat(2 * shape.box_columns() + 1)).repeat(shape.box_rows()) + "+\n";
        let mut text = String::from(if self.layout == 8 { "id;Puzzle;note\n" } else { "" });
        for (number, rows) in (1..).zip(grids) {
            let boxed = |row: &[String], inner: &str, outer: &str| {
                row.chunks(shape.box_columns()).map(|part| part.join(inner)).collect::<Vec<_>>().join(outer)
            };
            let lines = |write: &dyn Fn(usize, &[String]) -> String| -> String {
                rows.iter().enumerate().map(|(at, row)| write(at, row) + "\n").collect()
            };
            let above = |at: usize, rule: &str| {
                if at.is_multiple_of(shape.box_rows()) && at < shape.side() {
                    rule.to_owned()
                } else {
                    String::new()
                }
            };
            text += &self.title.replace("{}", &number.to_string());
            text += &match self.layout {
                0 => lines(&|_, row| row.concat()),
                1 => lines(&|_, row| row.join(" ")),
                2 => lines(&|at, row| {
                    above(at, if at > 0 { "---+---+---\n" } else { "" }) + &boxed(row, "", "|")
                }),
                3 | 4 => {
                    lines(&|at, row| format!("{}| {} |", above(at, &rule), boxed(row, " ", " | "))) + &rule
                }
                5 => lines(&|_, row| row.join(",").replace(' ', "")),
                6 => rows.concat().concat() + "\n",
                7 => format!("a{number} {}  4.5 # note\n", rows.concat().concat()),
                8 => format!("{number};{};\"one; two\"\n", rows.concat().concat()),
                9 => format!("{rows:?}\n"),
                _ => format!("{{\"id\": {number}, \"puzzle\": {rows:#?}}}\n"),
            };
        }
        text.replace('\n', self.end)
    }

    fn cells(&self, grid: &Grid) -> Vec<Vec<String>> {
        let cell = |&digit: &u8| if digit == 0 { self.blank.into() } else { grid.symbol(digit) };
        grid.digits.chunks(grid.shape.side()).map(|row| row.iter().map(cell).collect()).collect()
    }
}

/// Puzzles with a clue in every row, and with the last symbol, which settles the alphabet.
fn some_puzzles(shape: Shape, count: usize, random: &mut Random) -> Vec<Grid> {
    let is_clear = |grid: &Grid| {
        grid.digits.chunks(shape.side()).all(|row| row.iter().any(|&digit| digit != 0))
            && grid.digits.contains(&(shape.side() as u8))
    };
    std::iter::repeat_with(|| random_puzzle(shape, shape.area() * 2 / 5, 0, random))
        .filter(is_clear)
        .take(count)
        .collect()
}

#[test]
fn what_is_written_is_read_back() {
    let random = &mut Random::new(1);
    for round in 0..500 {
        let shape: Shape =
            pick(random, &["3x3", "3x3", "3x3", "2x2", "2x3", "2x4", "3x4", "4x4", "5x5"]).parse().unwrap();
        // Some files are tall enough to be let go of in parts.
        let (style, puzzles) =
            (Style::random(random), some_puzzles(shape, if round % 20 == 0 { 70 } else { 3 }, random));
        let text = style.write(shape, &puzzles.iter().map(|grid| style.cells(grid)).collect::<Vec<_>>());
        assert_eq!(
            read_with(&text, Layout::new()),
            puzzles.iter().map(Grid::to_string).collect::<Vec<_>>(),
            "{text}"
        );
    }
}

#[test]
fn a_damaged_record_is_one_error_and_spares_its_neighbours() {
    let random = &mut Random::new(2);
    for _ in 0..1500 {
        let (style, puzzles) = (Style::random(random), some_puzzles(Shape::CLASSIC, 3, random));
        let mut grids: Vec<_> = puzzles.iter().map(|grid| style.cells(grid)).collect();
        let (victim, row, column) = (random.below(3), random.below(9), random.below(9));
        let rows = &mut grids[victim];
        match random.below(5) {
            0 => drop(rows.remove(row)),
            1 => rows.insert(row, rows[row].clone()),
            2 => rows[row][column] = pick(random, &["O", "?", "é", "l"]).into(),
            3 => rows[row].insert(column, "1".into()),
            _ => rows[row] = vec!["1".into(); 8],
        }
        let text = style.write(Shape::CLASSIC, &grids);
        let found = read_with(&text, Layout::new());
        let is_right = |at: usize| {
            if at == victim { found[at].starts_with("invalid") } else { found[at] == puzzles[at].to_string() }
        };
        assert!(found.len() == 3 && (0..3).all(is_right), "{text}\n{found:#?}");
    }
}

#[test]
fn our_own_output_is_read_back_in_every_alphabet() {
    let random = &mut Random::new(3);
    for symbols in ["1-G", "0-F", "A-P", "a-p", "0-f", "numbers"] {
        let shape = "4x4".parse().unwrap();
        for grid in [random_solution(shape, random), random_puzzle(shape, 150, 0, random)] {
            let grid = grid.with_symbols(symbols.parse().unwrap()).unwrap();
            assert_eq!(grid.to_string().parse(), Ok(grid.clone()));
            assert_eq!(format!("{grid:#}").parse(), Ok(grid));
        }
    }
    let tall_boxes = random_solution("3x2".parse().unwrap(), random);
    assert_eq!(format!("{tall_boxes:#}").parse(), Ok(tall_boxes));
}

/// What a batch reads, taking the short cut wherever it is offered; and how many lines took it.
fn skim(text: &[u8], level: Level, wants_solutions: bool) -> (Vec<Record>, usize) {
    let (mut reader, mut records, mut skimmed) = (Reader::new(text, Layout::new()), Vec::new(), 0);
    let grid = |digits: [u8; 81]| Ok(Grid::from_digits(Shape::CLASSIC, &digits));
    while !reader.is_spent() {
        let mut into = Skimmed { puzzles: Vec::new(), solutions: wants_solutions.then(Vec::new) };
        for (at, line) in reader.skim(level, 3, &mut into).enumerate() {
            let solution = into.solutions.as_ref().and_then(|solutions| solutions[at]).map(grid);
            records.push(Record { solution, ..Record::new(line, grid(into.puzzles[at])) });
            skimmed += 1;
        }
        reader.step();
        records.extend(reader.ready().drain(..));
    }
    (records, skimmed)
}

fn mutate(text: &mut Vec<u8>, random: &mut Random) {
    const BYTES: &[u8] = b"\n\r\t ,;:|\"'#/[]{}()<>=-+._*x0019AOE\0\xc2\xff";
    let at = random.below(text.len() + 1);
    let end = text.len().min(at + pick(random, &[0, 1, 1, 1, 9, 82]));
    let new = match random.below(4) {
        0 => Vec::new(),
        1 => text[at..end].repeat(2),
        _ => vec![pick(random, BYTES)],
    };
    text.splice(at..end, new);
}

#[test]
fn the_short_cut_reads_what_the_rules_read() {
    let random = &mut Random::new(4);
    let forms = [
        ("", "@\n"),
        ("", "@\r\n"),
        ("", "@,$\n"),
        ("", "@:1:$\n"),
        ("", "dc05856e2273 @  1.2\n"),
        ("quizzes,solutions\n", "@,$\r\n"),
        ("id;answer;question\n", "7;$;@\n"),
        ("\"id\",\"puzzle\",\"note\"\n", "\"7\",\"@\",\"a, b\"\n"),
    ];
    for round in 0..ROUNDS {
        let (header, line) = pick(random, &forms);
        let line = line
            .replace('@', &PUZZLE.replace('.', pick(random, &[".", "0", "-", "x"])))
            .replace('$', SOLUTION);
        let mut text = (header.to_owned() + &line.repeat(14)).into_bytes();
        (0..round % 4).for_each(|_| mutate(&mut text, random));
        let mut expected: Vec<_> = Reader::new(&text[..], Layout::new()).flatten().collect();
        let wants_solutions = random.below(2) == 0;
        let (mut found, skimmed) = skim(&text, pick(random, &Level::available()), wants_solutions);
        if !wants_solutions {
            found.iter_mut().chain(&mut expected).for_each(|record| record.solution = None);
        }
        assert!(found == expected, "{}\n{found:#?}\n{expected:#?}", String::from_utf8_lossy(&text));
        assert!(round % 4 > 0 || skimmed >= 6, "only {skimmed} of {line}");
    }
}

#[test]
fn mutated_samples_give_records_or_errors_that_name_a_line() {
    let random = &mut Random::new(5);
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sudoku/layouts")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let samples: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    for _ in 0..ROUNDS {
        let mut text: Vec<u8> =
            (0..=random.below(2)).flat_map(|_| samples[random.below(samples.len())].clone()).collect();
        (0..=random.below(30)).for_each(|_| mutate(&mut text, random));
        let items: Vec<_> = Reader::new(&text[..], Layout::new()).collect();
        let (_, before_last) = items.split_last().expect("an input without a puzzle is an error");
        assert!(before_last.iter().all(|item| item.is_ok()));
        let mut errors = items.iter().flatten().filter_map(|record| record.puzzle.as_ref().err());
        assert!(errors.all(|error| error.to_string().starts_with("line ")));
    }
}

#[test]
fn titles_are_passed_over() {
    let titles = [
        "Sudoku, easy",
        "SUDOKU",
        "2026-01-05",
        "05.01.2026",
        "9x9",
        "No. 12",
        "1)",
        "49151",
        "--EASY--",
        "*** 3 ***",
        "[1] Easy",
        "Puzzle 1,,,,,,,,",
        "sha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "https://example.org/forum/viewtopic.php?t=12345678",
        "#@",
        &"-".repeat(81),
        "for row in board[0]:",
    ];
    for title in titles {
        expect(&format!("{title}\n@\n"), &["P"]);
        expect(&format!("{title}\n&\n{title}\n&\n"), &["P", "P"]);
    }
    assert_eq!(
        read_with([b"R\xe4tsel 1\n", PUZZLE.as_bytes(), b" # sch\xf6n"].concat(), Layout::new()),
        [PUZZLE]
    );
}

#[test]
fn remains_of_a_puzzle_are_not_passed_over() {
    for len in [2, 5, 16, 20, 27, 36, 64, 80] {
        expect(&format!("@\n{0}\n{0}\n@", &PUZZLE[..len]), &["P", "line 2: has", "line 3: has", "P"]);
    }
    expect("@ easy\n53..7....6.. hard\n@ easy", &["P", "has 12 cells, 81 expected", "P"]);
    expect(&format!("@\n#{}\n@", &PUZZLE[1..]), &["P", "r1c1", "P"]);
    expect("@,$\n,$\n@,$", &["P", "missing or cut short", "P"]);
    expect("id,puzzle,solution\n1,,$\n2,$\n3,@,$", &["the field is empty", "has 2 fields", "P"]);
    expect("id,puzzle\n1,\"@\n2,@\n", &["P", "P"]);
    expect("11..............", &["11.............."]);
    expect("|..|.2|\n|43|1 |\n|..|.1|\n|2.|..|", &["row 2 lacks a cell"]);
    expect("@ @", &["more than one puzzle"]);
    expect("[\"@\", null, \"53..7\", \"@\"]", &["P", "not a whole puzzle", "P"]);
    expect("{\"puzzle\": \"53..7....6..\n{\"puzzle\": \"@\"}", &["has 12 cells", "P"]);
    expect("[\"@\",", &["P", "never closed"]);
    expect("<opensudoku><game/><!-- <game data=\"@\"/> -->\n<game\n data='@'/>", &["no data", "P"]);
}

#[test]
fn a_grid_among_unseparated_ones_is_trusted_only_if_it_cannot_be_the_damaged_one() {
    let rows =
        |range: Range<usize>| range.map(|row| format!("{}\n", &SOLUTION[9 * row..][..9])).collect::<String>();
    expect(&(rows(0..9) + &rows(0..4) + &rows(5..9) + &rows(0..9)), &[SOLUTION, "has 8 rows", SOLUTION]);
    // The missing row is the last of one grid or the first of the next.
    let blank = ".........\n";
    expect(&(rows(0..8) + blank + &rows(1..9)), &["invalid", "invalid"]);
    expect(&(rows(0..4) + "\n" + &rows(4..9)), &[SOLUTION]);
    expect(&(rows(0..8) + "\n" + &rows(8..9) + &rows(0..9)), &["has 8 rows", "has 10 rows"]);
}

#[test]
fn a_spreadsheet_may_have_empty_rows_and_columns_around_its_grids() {
    let sheet = |margin: &str| -> String {
        let row = |row: usize| {
            PUZZLE[9 * row..][..9].chars().map(|cell| cell.to_string().replace('.', "")).collect::<Vec<_>>()
        };
        (0..9).map(|at| format!("{margin}{}\n", row(at).join(";"))).collect()
    };
    expect(
        &format!("Monday;;;;;;;;\n;;;;;;;;\n{0};;;;;;;;\n{0};;;;;;;;\n;;;;;;;;\n", sheet("")),
        &["P", "P"],
    );
    expect(&sheet(";;"), &["P"]);
    expect(&format!("0;1;2;3;4;5;6;7;8\n{}", sheet("")), &["P"]);
    expect(&sheet("").replace('\n', ";\n"), &["P"]);
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    let sparse = format!("1A{}", ".".repeat(254));
    expect(&sparse, &["--symbols"]);
    expect_with(Layout::new().symbols("0-F".parse().unwrap()), &sparse, &[&sparse]);
    expect(&PUZZLE.replace('9', "0"), &["--symbols"]);
    expect_with(
        Layout::new().symbols("WORD".parse().unwrap()),
        "W..D\n.D..\n..O.\nr..x",
        &["W..D.D....O.R..."],
    );
    expect("a,b\n@,@", &["--column"]);
    expect_with(Layout::new().column("B"), "a,b\n$,@", &["P"]);
    expect_with(Layout::new().column("2"), "$,@", &["P"]);
    expect_with(Layout::new().column("c"), "a,b\n$,@", &["fatal line 2: there is no column \"c\""]);
    expect_with(Layout::new().shape("2x3".parse().unwrap()), "@\n&", &["36 expected", "6 of 6 expected"]);
}

#[test]
fn stated_solutions_are_kept_beside_their_puzzles() {
    let files =
        ["@:1:$", "Answer\tQuestion\n$\t@", "{\"solution\": \"$\", \"tags\": [\"a\"], \"board\": \"@\"}"];
    for file in files.map(|file| file.replace('@', PUZZLE).replace('$', SOLUTION)) {
        let record = Reader::new(file.as_bytes(), Layout::new()).only().unwrap();
        assert_eq!((record.puzzle, record.solution), (PUZZLE.parse(), Some(SOLUTION.parse())));
    }
}

#[test]
fn endless_and_binary_input_is_refused() {
    for (byte, why) in [(b'1', "limit of 1 GiB"), (0, "binary")] {
        let error = Reader::new(std::io::repeat(byte), Layout::new()).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
    expect("\u{89}PNG\r\n\u{1a}\n\0\0\0\rIHDR", &["fatal this is binary"]);
    expect(&format!("@\n{}", "[".repeat(33)), &["P", "fatal line 2: lists nest deeper"]);
    expect("no puzzle here\n", &["fatal no puzzle found"]);
}
