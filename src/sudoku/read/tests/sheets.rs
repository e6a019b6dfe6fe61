//! Spreadsheets' labels and margins, other spellings, long lines, and reading back what we write.

use super::*;

/// The grid's rows with `between` between their cells, each after its label.
fn sheet(grid: &Grid, labels: &[String], blank: &str, between: &str) -> String {
    let cell = |&digit: &u8| if digit == 0 { blank.into() } else { grid.symbol(digit) };
    let row = |(at, row): (usize, &[u8])| {
        labels.get(at).cloned().into_iter().chain(row.iter().map(cell)).collect::<Vec<_>>().join(between)
            + "\n"
    };
    grid.digits.chunks(grid.shape.side()).enumerate().map(row).collect()
}

#[test]
fn labels_of_rows_and_columns_are_no_cells() {
    let random = &mut Random::new(1);
    let kinds: [fn(u8) -> String; 4] = [
        |at| at.to_string(),
        |at| (at + 1).to_string(),
        |at| char::from(b'A' + at).into(),
        |at| format!("R{}", at + 1),
    ];
    for shape in ["2x2", "2x3", "2x4", "3x3", "4x4"].map(|text| text.parse::<Shape>().unwrap()) {
        let symbols = if shape.side() > 9 { Symbols::NUMBERS } else { Symbols::STANDARD };
        let grid = random_puzzle(shape, shape.area() * 3 / 4, 0, random).with_symbols(symbols).unwrap();
        let [zero, one, letters, named] =
            kinds.map(|kind| (0..shape.side() as u8).map(kind).collect::<Vec<_>>());
        let (down, none) = (Vec::from_iter(one.iter().rev().cloned()), Vec::new());
        let worded = Vec::from_iter(zero.iter().map(|number| format!("col_{number}")));
        for rows in [&zero, &one, &letters, &named, &down, &none] {
            for columns in [&zero, &one, &letters, &worded, &none] {
                for (blank, between) in [("", ","), ("0", ";"), ("", "\t"), (".", " ")] {
                    let corner = if rows.is_empty() { "" } else { between };
                    let head = if columns.is_empty() {
                        String::new()
                    } else {
                        format!("{corner}{}\n", columns.join(between))
                    };
                    let text = head + &sheet(&grid, rows, blank, between);
                    assert_eq!(read_with(&text, Layout::new()), [grid.to_string()], "{text}");
                    let two = format!("{text}\n{text}");
                    assert_eq!(read_with(&two, Layout::new()), [grid.to_string(), grid.to_string()], "{two}");
                }
            }
        }
    }
}

#[test]
fn labels_survive_a_slip_and_a_delimiter_at_each_end() {
    let numbers: Vec<_> = (1..=9).map(|number| number.to_string()).collect();
    let file = format!(",{}\n{}", numbers.join(","), sheet(&PUZZLE.parse().unwrap(), &numbers, "", ","));
    for file in [file.replace('\n', ",\n"), file.replacen('1', "", 1), file.replacen('5', "NaN", 1)] {
        expect(&file, &["P"]);
    }
}

#[test]
fn a_first_row_and_column_that_count_up_may_be_cells() {
    let in_order = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let turned: String = (0..81).map(|at| &in_order[at % 9 * 9 + at / 9..][..1]).collect();
    for line in [in_order, &turned] {
        let rows = sheet(&line.parse().unwrap(), &[], "", ",");
        expect(&rows, &[line]);
        expect(&rows.repeat(9), &[line; 9]);
    }
}

#[test]
fn a_data_frame_may_have_a_column_for_each_cell() {
    let heads: Vec<_> = (0..81).map(|number| number.to_string()).collect();
    let (heads, cells) =
        (heads.join(","), PUZZLE.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(","));
    expect(&format!("{heads}\n{cells}\n"), &["P"]);
    expect(&format!(",{heads}\n0,{cells}\n1,{cells}\n"), &["P", "P"]);
}

#[test]
fn a_sheet_with_a_row_too_many_is_not_cut_to_fit() {
    for blank in ["*", "-", "_", ".", "0", "x"] {
        for between in [";", " "] {
            let (rows, blanks) =
                (sheet(&PUZZLE.parse().unwrap(), &[], blank, between), [blank; 9].join(between));
            expect(&format!("{rows}{blanks}\n"), &["has 10 rows"]);
            expect(&format!("{rows}\n{blanks}\n{rows}"), &["P", "has 10 rows"]);
        }
    }
}

#[test]
fn stripped_tabs_are_given_back() {
    let sparse = "1........ .2....... ......... 3..9..... ....5.... ..6...... 7........ .......8. ....4....";
    for line in [PUZZLE, &sparse.replace(' ', "")] {
        let rows = sheet(&line.parse().unwrap(), &[], "", "\t");
        let stripped: String = rows.lines().map(|row| row.trim_end().to_owned() + "\n").collect();
        expect(&stripped, &[line]);
        expect(&format!("One\n{stripped}\nTwo\n{stripped}"), &[line, line]);
    }
}

#[test]
fn an_id_may_begin_with_a_hash_and_a_total_is_no_record() {
    expect("#1,@\n#a7\t@\nPuzzle #3: @\nPuzzle # 4: @ # was $\n#5 @\n#abc;@\nPuzzle #one: @", &["P"; 7]);
    expect("# @\n#@\n#Solution: $\n@ #2 is $\n#1 of 12", &["P"]);
    expect("id,puzzle\n#1,@\n#2,\n# remark\nTotal,2\n,Average,3.5", &["P", "the field is empty"]);
    expect("id,puzzle,solution\n1,@,$\nTotal,,1$", &["P"]);
    let rows = sheet(&PUZZLE.parse().unwrap(), &[], "", ",");
    expect(&format!("{rows}Total,30,18,8,13,20,17,2,21,23\n"), &["P"]);
}

#[test]
fn other_spellings_are_read() {
    let framed = format!("{:#}", PUZZLE.parse::<Grid>().unwrap());
    expect(&framed.replace('|', "!"), &["P"]);
    expect(&format!(":0000:x:{}:::", PUZZLE.replace('6', "+6")), &["P"]);
    let zeros = PUZZLE.replace('.', "0");
    expect(&sheet(&PUZZLE.parse().unwrap(), &[], "NaN", ".0  ").replace("NaN.0", "NaN"), &["P"]);
    expect(&sheet(&PUZZLE.parse().unwrap(), &[], "0", ".000e+00 ").replace('\n', ".000e+00\n"), &["P"]);
    for link in ["https://a.org/s.htm?bd=@#top", "http://a.org/#@", &format!("www.a.org/play-{zeros}.html")] {
        expect(link, &["P"]);
        expect(&format!("id,puzzle\n1,{link}"), &["P"]);
        expect(&format!("@ {link}"), &["P"]);
    }
    let rows = sheet(&PUZZLE.parse().unwrap(), &[], "", ",");
    for rows in [rows.clone(), rows.replace(",\n", ",,\n")] {
        expect(&format!("const grid = [[{}]];", rows.trim_end().replace('\n', "],[")), &["P"]);
    }
    for sign in ['+', 'e', '?', '#', 'E'] {
        let rows = sheet(&PUZZLE.parse().unwrap(), &[], ".", "");
        for file in
            [PUZZLE, &rows, &framed, &sheet(&PUZZLE.parse().unwrap(), &[], ".", ","), "id,puzzle\n1,@"]
        {
            let file = file.replace('@', PUZZLE).replace('.', &sign.to_string());
            expect_with(Layout::new().blank(sign), &file, &["P"]);
            if sign != '#' {
                expect(&file, &["--blank"]);
            }
        }
    }
}

#[test]
fn every_shape_and_alphabet_is_read_back() {
    let random = &mut Random::new(2);
    let shapes = ["2x2", "2x3", "3x2", "4x2", "3x3", "5x2", "3x4", "2x6", "4x4", "8x2", "6x4", "5x5"];
    for shape in shapes.map(|text| text.parse::<Shape>().unwrap()) {
        let solution = random_solution(shape, random);
        let holed: Vec<_> =
            solution.digits.iter().map(|&digit| digit * u8::from(random.below(5) > 0)).collect();
        for symbols in ["1-P", "A-Y", "a-y", "numbers", "0-O", "ZYWVUTSRQPONMLKJIHGFEDCBA"] {
            // Only the usual alphabets can be told from the cells.
            let is_usual =
                !symbols.starts_with(['0', 'Z']) && (shape.side() < 24 || !symbols.ends_with(['y', 'Y']));
            let symbols: Symbols = symbols.parse().unwrap();
            let layout = if is_usual { Layout::new() } else { Layout::new().symbols(symbols) };
            let [puzzle, solution] = [solution.with_digits(&holed), solution.clone()]
                .map(|grid| grid.with_symbols(symbols).unwrap());
            for grid in [&puzzle, &solution] {
                assert_eq!(layout.parse(&format!("{grid:#}")).as_ref(), Ok(grid), "\n{grid:#}");
                assert_eq!(layout.clone().shape(shape).parse(&grid.to_string()).as_ref(), Ok(grid));
            }
            let json = format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}");
            for file in [format!("puzzle,solution,clues\n{puzzle},{solution},7"), json] {
                let record = Reader::new(file.as_bytes(), layout.clone()).only().unwrap();
                let (read, stated) =
                    (record.puzzle.expect(&file), record.solution.expect(&file).expect(&file));
                assert!(
                    read.digits == puzzle.digits && crate::sudoku::check(&read, &stated).is_empty(),
                    "{file}"
                );
            }
        }
    }
}

#[test]
fn a_long_line_is_read_in_parts() {
    let times = 2 * PART / 81;
    let list =
        format!("[{}]", vec![format!("{{\"puzzle\":\"{PUZZLE}\",\"note\":\"a,\\\"b\"}}"); times].join(","));
    let games = format!("<opensudoku>{}</opensudoku>", format!("<game data='{PUZZLE}'/>").repeat(times));
    for line in [list, games] {
        assert!(read_with(line, Layout::new()) == vec![PUZZLE; times]);
    }
    expect(&format!("@\n{}\n@", SOLUTION.repeat(times)), &["P", "line 2: is longer than", "P"]);
}
