//! Decides what one line is: a whole puzzle, a row of a grid, or something between them.

use super::row::Row;
use super::stack::Gap;
use super::whole::{self, Habit};
use super::words::{self, WIDEST, count, has_blank, is_figure, is_grid_word, is_ornament, words};
use super::{Layout, Record};

pub(super) const SEVERAL_PUZZLES: &str = "more than one puzzle on a line; --column picks one from a table";

pub(super) enum Line {
    Puzzle(Record),
    Row(Row),
    Gap(Gap),
}

pub(super) fn read(line: u64, text: &str, layout: &Layout, habit: &mut Habit) -> Line {
    let (trimmed, text) = (text.trim(), words::without_comment(text));
    if words::is_comment(trimmed) || words::is_total(trimmed) {
        return Line::Gap(Gap::comment(trimmed, line));
    }
    if let Some(record) = puzzle_among_words(line, text, layout, habit) {
        return Line::Puzzle(record);
    }
    if let Err(error) = words(text).try_for_each(|word| whole::refuse_mangled(line, word)) {
        return Line::Puzzle(Record::new(line, Err(error)));
    }
    let Some(mut row) = Row::read(line, text, layout).or_else(|| cells_among_prose(line, text, layout))
    else {
        return match words(text).find(|word| is_stump(word, habit)) {
            Some(word) => {
                Line::Puzzle(Record::new(line, whole::puzzle(Row::packed(line, text, [word]), layout, habit)))
            }
            None => Line::Gap(Gap::title(trimmed, line)),
        };
    };
    // A row may have a label, or end in a delimiter.
    let is_long = row.cells.len() > WIDEST + usize::from(row.are_apart);
    if trimmed.is_empty() && row.cells.is_empty() {
        Line::Gap(Gap::EMPTY_LINE)
    } else if is_ornament(&text.replace(char::is_whitespace, "")) && !could_be_blanks(&row, is_long, habit) {
        Line::Gap(Gap::RULE)
    } else if is_numeric_title(trimmed, &row) {
        Line::Gap(Gap::title(trimmed, line))
    } else if is_long && (row.heads_columns() || row.heads_columns_after_corner()) {
        habit.is_indexed = !row.heads_columns();
        Line::Gap(Gap::title(trimmed, line))
    } else if is_long {
        row.keep_cells(usize::from(habit.is_indexed && row.are_apart)..row.cells.len());
        Line::Puzzle(Record::new(line, whole::puzzle(row, layout, habit)))
    } else {
        Line::Row(row)
    }
}

/// Whether a short word, among one-line puzzles, is what is left of one.
fn is_stump(word: &str, habit: &Habit) -> bool {
    let blanks = count(word, |letter| Some(letter) == habit.blank);
    word.len() > 8 && word.chars().all(is_figure) && 3 * blanks > word.len() && !is_ornament(word)
}

/// Whether a line of dashes, say, may be blank cells. For a row, its neighbours have the last word.
fn could_be_blanks(row: &Row, is_long: bool, habit: &Habit) -> bool {
    let Some(first) = row.cells.first().filter(|first| first.is_blank()) else { return false };
    let is_as_before = first.is(|sign| Some(sign) == habit.blank)
        && habit.side.map(|side| side * side) == Some(row.cells.len());
    row.cells.iter().all(|cell| cell.text() == first.text()) && (!is_long || is_as_before)
}

/// `2026-01-05 10:30`, `05/01/2026`, `9x9`, `No. 12` or `--- 12 ---`.
fn is_numeric_title(text: &str, row: &Row) -> bool {
    let text = text.trim_matches([',', ';', '"']);
    let first = text.split([' ', 'T']).next().unwrap_or(text);
    let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_date = |sign| match first.splitn(3, sign).collect::<Vec<_>>()[..] {
        [year, month, day] | [day, month, year] if is_year(year) => {
            words::is_number(year)
                && [month, day].iter().all(|part| part.len() == 2 && words::is_number(part))
        }
        _ => false,
    };
    let is_size =
        text.split_once(['x', 'X']).is_some_and(|(a, b)| a == b && a.parse().is_ok_and(|side: u8| side > 3));
    let mut plain = words(text).filter(|word| !is_ornament(word));
    let is_one_number = plain.next().is_some_and(words::is_number) && plain.next().is_none();
    let is_ornate = is_one_number && !row.has_even_groups() && !row.are_apart;
    ['-', '.', '/'].into_iter().any(is_date) || is_size || is_ornate || text.starts_with("No")
}

/// A whole puzzle with spaces between its cells, after a label or before a remark.
fn cells_among_prose(line: u64, text: &str, layout: &Layout) -> Option<Row> {
    const FEWEST_CELLS: usize = 50;
    let is_cell = |word: &&str| word.chars().all(is_figure) && (word.len() < 10 || !is_ornament(word));
    let mut stretches = text.split(':').filter_map(|part| {
        let mut cells = words(part).skip_while(|word| !is_cell(word)).take_while(is_cell);
        let first = cells.next()?;
        let last = cells.last().unwrap_or(first);
        Some(&part[words::offset(part, first)..words::offset(part, last) + last.len()])
    });
    Row::read(
        line,
        stretches.find(|cells| count(cells, is_figure) >= FEWEST_CELLS && !is_ornament(cells))?,
        layout,
    )
}

/// A puzzle written as one word. Other words are an id, a rating, a remark or its solution.
fn puzzle_among_words(line: u64, text: &str, layout: &Layout, habit: &mut Habit) -> Option<Record> {
    let grids = words(text)
        .map(|word| word.split_once('#').filter(|(head, _)| head.len() == 81).map_or(word, |(head, _)| head));
    let mut grids: Vec<&str> = grids.filter(|word| is_grid_word(word)).take(64).collect();
    let longest = *grids.iter().max_by_key(|word| word.len())?;
    if is_part_of_grid(longest, text, layout) {
        return None;
    }
    if has_blank(longest) {
        // Beside a puzzle, a long id is no second one.
        grids.retain(|word| 2 * word.len() > longest.len());
    }
    let word = grids.remove(grids.iter().position(|word| has_blank(word)).unwrap_or(0));
    let is_scrap = |other: &str| {
        other.chars().all(is_figure) && count(other, words::is_blank) > 2 && !is_ornament(other)
    };
    if !has_blank(word) && grids.is_empty() && (habit.has_solution || words(text).any(is_scrap)) {
        return Some(Record::invalid(line, "a solution whose puzzle is missing or cut short"));
    }
    let is_puzzle = |other: &&str| {
        other.len().abs_diff(word.len()) < 8
            && 8 * count(other, |l| words::is_blank(l) || l == '0') > word.len()
    };
    if grids.iter().any(is_puzzle) {
        return Some(Record::invalid(line, SEVERAL_PUZZLES));
    }
    let mut record = Record::new(line, whole::puzzle(Row::packed(line, text, [word]), layout, habit));
    record.solution =
        grids.first().map(|&other| whole::solution(Row::packed(line, text, [other]), &record, layout));
    if record.puzzle.is_ok() {
        (habit.start, habit.has_solution) = (Some(words::offset(text, word)), record.solution.is_some());
    }
    Some(record)
}

/// Whether a word that could be a puzzle is rather a large grid's row, or one of a puzzle's groups.
fn is_part_of_grid(word: &str, text: &str, layout: &Layout) -> bool {
    let len = word.chars().count();
    if len >= 81 {
        return false;
    }
    let all = words(text).count();
    let are_groups = all > 2
        && words(text).all(|word| word.chars().count() == len)
        && whole::shape_of(len * all, layout).is_some();
    are_groups || len <= WIDEST && (all == 1 || all > 9 && words::has_one_case(text))
}

/// Whether the line opens a section of an .sdk file that holds a player's work, not a puzzle.
pub(super) fn opens_notes(text: &str) -> bool {
    let name = text.trim().to_lowercase().replace(' ', "");
    ["[state]", "[pencilmarks]", "[candidates]", "[colors]", "[colours]", "[solution]"]
        .contains(&name.as_str())
}
