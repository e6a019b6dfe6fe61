//! A nonogram, solved a line at a time. A long line can be filled in billions of ways, but keys count them at once.
//!
//! Run with `cargo run --example nonogram`.

use turnback::{Keyed, Natural, Problem, Search};

/// The lengths of the runs of black cells, in each row and in each column.
const ROWS: [&[usize]; 7] = [&[2, 2], &[4, 4], &[9], &[7], &[5], &[3], &[1]];
const COLUMNS: [&[usize]; 9] = [&[2], &[4], &[5], &[5], &[5], &[5], &[5], &[4], &[2]];

/// Whether a cell is black, if that is known.
type Cell = Option<bool>;

/// Lays the runs from left to right. Each takes the white cell after it too, so `cells` ends with a spare one.
#[derive(Clone)]
struct Line {
    runs: &'static [usize],
    cells: Vec<Cell>,
    at: usize,
    laid: usize,
}

impl Line {
    fn new(runs: &'static [usize], cells: &[Cell]) -> Self {
        Line { runs, cells: [cells, &[Some(false)]].concat(), at: 0, laid: 0 }
    }

    /// The black cells that a choice lays.
    fn blacks(&self, is_run: bool) -> usize {
        if is_run { self.runs[self.laid] } else { 0 }
    }
}

/// A choice is whether the next run begins here.
impl Problem for Line {
    type Choice = bool;
    type Choices = [bool; 2];

    fn choices(&self) -> [bool; 2] {
        [true, false]
    }

    fn allows(&self, &is_run: &bool) -> bool {
        if is_run && self.laid == self.runs.len() {
            return false;
        }
        let covered = self.cells.get(self.at..=self.at + self.blacks(is_run));
        let ends = covered.and_then(<[Cell]>::split_last);
        ends.is_some_and(|(white, blacks)| *white != Some(true) && !blacks.contains(&Some(false)))
    }

    fn choose(&mut self, &is_run: &bool) {
        self.at += self.blacks(is_run) + 1;
        self.laid += usize::from(is_run);
    }

    fn undo(&mut self, &is_run: &bool) {
        self.laid -= usize::from(is_run);
        self.at -= self.blacks(is_run) + 1;
    }

    fn is_solution(&self) -> bool {
        self.at == self.cells.len() && self.laid == self.runs.len()
    }
}

/// What is still to come depends on how far the line has got, and not on where the earlier runs lie.
impl Keyed for Line {
    type Key = (usize, usize);

    fn key(&self) -> (usize, usize) {
        (self.at, self.laid)
    }
}

fn ways(runs: &'static [usize], cells: &[Cell]) -> Natural {
    Search::new(Line::new(runs, cells)).keyed().count().found
}

/// Fills in each cell that has one colour in every way to fill its line, until there is none left.
fn solve() -> String {
    let mut grid = vec![None; ROWS.len() * COLUMNS.len()];
    let width = COLUMNS.len();
    let rows = ROWS.iter().enumerate().map(|(row, runs)| (*runs, (row * width..).take(width).collect()));
    let columns =
        COLUMNS.iter().enumerate().map(|(at, runs)| (*runs, (at..grid.len()).step_by(width).collect()));
    let lines: Vec<(_, Vec<usize>)> = rows.chain(columns).collect();
    let mut earlier = Vec::new();
    while earlier != grid {
        earlier.clone_from(&grid);
        for (runs, line) in &lines {
            let cells: Vec<Cell> = line.iter().map(|&at| grid[at]).collect();
            let all = ways(runs, &cells);
            for (nth, &at) in line.iter().enumerate().filter(|(nth, _)| cells[*nth].is_none()) {
                let with = |colour| [&cells[..nth], &[Some(colour)], &cells[nth + 1..]].concat();
                grid[at] = [true, false].into_iter().find(|&colour| ways(runs, &with(colour)) == all);
            }
        }
    }
    let sign = |cell: &Cell| cell.map_or('?', |is_black| if is_black { '#' } else { '.' });
    grid.chunks(width).map(|row| row.iter().map(sign).chain(['\n']).collect::<String>()).collect()
}

fn main() {
    print!("{}", solve());
    let count = Search::new(Line::new(&[1; 25], &[None; 100])).keyed().count();
    println!(
        "25 single cells fit a line of 100 in {} ways, counted in {} nodes.",
        count.found, count.stats.nodes
    );
}

#[test]
fn the_picture_comes_out_and_the_key_passes_the_audit() {
    assert_eq!(solve(), ".##...##.\n####.####\n#########\n.#######.\n..#####..\n...###...\n....#....\n");
    assert_eq!(ways(&[1; 25], &[None; 100]).to_string(), "78367246720143449328");
    Search::new(Line::new(&[2, 1, 3], &[None; 14])).audit_key().assert_passed();
}
