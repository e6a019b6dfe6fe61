//! Long files, slow pipes and interrupts.

use super::{PUZZLE, SOLUTION, command, run};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use turnback::sudoku::Grid;

fn spawn(arguments: &str) -> Child {
    command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_long_file_is_answered_in_order_on_any_number_of_threads() {
    let (mut input, mut expected) = (String::new(), String::new());
    for line in 0..30_000 {
        // Each line's digits are turned, so that an answer out of place shows.
        let turn = |text: &str| -> String {
            text.chars()
                .map(|cell| {
                    cell.to_digit(10).map_or(cell, |digit| char::from(b'1' + ((digit + line) % 9) as u8))
                })
                .collect()
        };
        let (puzzle, answer) = match line % 1000 {
            17 => (turn(&PUZZLE[1..]), "invalid".into()),
            18 => (turn(&PUZZLE.replacen('.', "5", 1)), "none".into()),
            19 => ("...24......12...".into(), "1342421334212134".into()),
            _ => (turn(PUZZLE), turn(SOLUTION)),
        };
        input += &(puzzle + "\r\n");
        expected += &(answer + "\n");
    }
    let alone = run("solve --threads 1", &input);
    assert!(alone.status == 2 && alone.out == expected && alone.notes.contains("line 29018: has 80 cells"));
    assert!(run("solve --threads 3", &input) == alone);

    let mut child = spawn("solve");
    let mut pipe = child.stdin.take().unwrap();
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    assert!(child.wait_with_output().unwrap().stdout == expected.as_bytes());
}

#[test]
fn threads_that_read_pieces_of_a_file_give_what_one_reader_gives() {
    let rows =
        |puzzle: &str| (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect::<String>() + "\n";
    let in_table = |puzzle: &str| format!("{puzzle},{SOLUTION}\n");
    type Form<'a> = &'a dyn Fn(&str) -> String;
    let forms: [(_, Form, _); 3] = [
        ("\u{feff}", &|puzzle| format!("{puzzle}\n"), 50_000),
        ("quiz,solution\n", &in_table, 40_000),
        ("", &rows, 12_000),
    ];
    for (head, write, len) in forms {
        // The notes name lines. Halfway, a puzzle of another size sends the threads back to one reader.
        let record = |at: usize| match at % 997 {
            _ if at == len / 2 => "...24......12...\n\n".into(),
            5 => write(&PUZZLE.replacen('.', "5", 1)),
            6 => write(&PUZZLE.replacen('.', "@", 1)),
            _ => write(PUZZLE),
        };
        let input = head.to_string() + (0..len).map(record).collect::<String>().trim_end();
        let alone = run("solve --threads 1", &input);
        assert_eq!((alone.status, alone.out.lines().count()), (2, len));
        assert!(run("solve --threads 3", &input) == alone);
    }
}

#[test]
fn each_answer_comes_before_the_next_puzzle_is_sent() {
    let mut child = spawn("solve --threads 4");
    let (mut pipe, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let rows: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let (bare, framed) = (rows.join("\n"), format!("{:#}", PUZZLE.parse::<Grid>().unwrap()));
    for puzzle in [&framed, &format!("{bare}\n"), PUZZLE, PUZZLE, &bare, PUZZLE] {
        pipe.write_all(format!("{puzzle}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    drop(pipe);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pause_changes_no_answer() {
    let rows: Vec<_> = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    let sheet = include_str!("ordinary/titled-sheet.csv");
    let (top, bottom) = sheet.split_at(sheet.trim_end().rfind('\n').unwrap() + 1);
    let unsolvable = include_str!("faulty/no_solution.txt");
    for (before, after) in [(top, bottom), (&rows.concat(), &rows[8]), (unsolvable, "\n")] {
        let mut child = spawn("solve --format json");
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(before.as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        pipe.write_all(after.as_bytes()).unwrap();
        drop(pipe);
        let out = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(out, run("solve --format json", &format!("{before}{after}")).out);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let mut child = spawn("list faulty/empty_grid.txt");
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn an_interrupt_marks_the_count_as_partial() {
    let mut child = spawn("count");
    let (mut pipe, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    // The first answer shows that both lines are read, and that the handler is in place.
    pipe.write_all(format!("{PUZZLE}\n{}\n", ".".repeat(81)).as_bytes()).unwrap();
    drop(pipe);
    assert_eq!(answers.next().unwrap().unwrap(), "1");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(answers.all(|answer| answer.unwrap().ends_with('+')));
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(3) && String::from_utf8_lossy(&output.stderr).contains("interrupted")
    );
}
