//! The JSON of f-puzzles: a grid, and a key for each kind of rule.

use super::{groups, moved, ray};
use crate::base::error::{Error, Result};
use crate::sudoku::{Cell, Grid, Relation, Rule, Shape, Variant};
use serde_json::Value;

/// Keys that say nothing about the solution, or that are read with the grid.
const NO_RULES: [&str; 14] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "successMessage",
    "metadata",
    "id",
];
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

/// Whether the text has a grid that holds objects. A classic puzzle's JSON has digits there.
pub(crate) fn is_json(text: &str) -> bool {
    let has_cells = |after: &str| after.chars().filter(|c| !c.is_whitespace()).take(4).eq(":[[{".chars());
    text.split("\"grid\"").skip(1).any(has_cells)
}

pub(super) fn read(text: &str) -> Result<Variant> {
    let puzzle: Value =
        serde_json::from_str(text).map_err(|error| Error::input(format!("f-puzzles JSON: {error}")))?;
    let mut variant = grid(&puzzle).map_err(|error| error.at("f-puzzles grid"))?;
    let reading = Reading { puzzle: &puzzle, side: variant.grid.shape.side() };
    for (key, value) in puzzle.as_object().into_iter().flatten() {
        if NO_RULES.contains(&key.as_str()) || DRAWINGS.contains(&key.as_str()) || is_unset(value) {
            continue;
        }
        for entry in entries(value) {
            let rules =
                reading.rules(key, entry).map_err(|error| error.at(format!("f-puzzles {key:.40}")))?;
            rules.into_iter().try_for_each(|rule| variant.add(rule))?;
        }
    }
    variant.caveat = caveat(&puzzle);
    Ok(variant)
}

fn caveat(puzzle: &Value) -> Option<&'static str> {
    // Some editors also draw the rules that f-puzzles itself cannot show.
    let is_free =
        |drawing: &Value| is_unset(&drawing["fromConstraint"]) && is_unset(&drawing["isNewConstraint"]);
    let is_coloured = |cell: &Value| !is_unset(&cell["c"]) || !is_unset(&cell["cArray"]);
    let has_drawings = DRAWINGS.iter().flat_map(|key| entries(&puzzle[key])).any(is_free)
        || entries(&puzzle["grid"]).iter().flat_map(entries).any(is_coloured);
    match (!is_unset(&puzzle["ruleset"]) || !is_unset(&puzzle["metadata"]["rules"]), has_drawings) {
        (true, true) => Some("its prose and drawings may carry further rules, which are not read"),
        (true, false) => Some("its prose may carry further rules, which are not read"),
        (false, true) => Some("its drawings may carry further rules, which are not read"),
        (false, false) => None,
    }
}

fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(entries) => entries.is_empty(),
        _ => false,
    }
}

/// A list's entries. Anything else that is set is its own only entry.
fn entries(value: &Value) -> &[Value] {
    match value {
        Value::Array(entries) => entries,
        _ if is_unset(value) => &[],
        _ => std::slice::from_ref(value),
    }
}

fn unexpected(value: &Value, expected: &str) -> Error {
    Error::input(format!("{:.30} is not {expected}", value.to_string()))
}

/// Numbers are mostly written as strings. A clue without one, or with `?`, asks nothing.
fn number<N: TryFrom<u64>>(value: &Value) -> Result<Option<N>> {
    if is_unset(value) || value == "?" {
        return Ok(None);
    }
    let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
    number
        .and_then(|number| number.try_into().ok())
        .map(Some)
        .ok_or_else(|| unexpected(value, "a number that fits here"))
}

fn numbers(list: &Value) -> Result<Vec<u8>> {
    entries(list).iter().filter_map(|value| number(value).transpose()).collect()
}

/// The givens, the given pencil marks and the regions.
fn grid(puzzle: &Value) -> Result<Variant> {
    let rows = entries(&puzzle["grid"]);
    let side = number(&puzzle["size"])?.unwrap_or(rows.len());
    let plain = Shape::without_boxes(side)?;
    if rows.len() != side || rows.iter().any(|row| entries(row).len() != side) {
        return Err(Error::input(format!("it must have {side} rows of {side} cells")));
    }
    let usual = Shape::usual(side).unwrap_or(plain);
    let (mut marks, mut regions) = (Vec::new(), Vec::new());
    for (cell, entry) in plain.cells().zip(rows.iter().flat_map(entries)) {
        if !entry.is_object() {
            return Err(unexpected(entry, "a cell's object").at(cell));
        }
        // A value that is not given is a player's guess.
        let is_given = entry["given"] == true && !is_unset(&entry["value"]);
        let digits = numbers(&entry[if is_given { "value" } else { "givenPencilMarks" }])
            .map_err(|error| error.at(cell))?;
        if let Some(digit) = digits.iter().find(|&&digit| !(1..=side).contains(&digit.into())) {
            return Err(Error::input(format!("{cell} is {digit}; allowed are 1-{side}")));
        }
        marks.push(
            digits.iter().map(|digit| 1 << (digit - 1)).reduce(|a, b| a | b).unwrap_or(plain.all_digits()),
        );
        let region = entry
            .get("region")
            .map_or(Ok(Some(usual.box_of(cell))), number)
            .map_err(|error| error.at(cell))?;
        regions.extend(region.map(|region| (region, cell)));
    }
    let regions = groups(regions);
    let is_cut_as = |shape: &Shape| {
        let is_box = |cells: &[Cell]| {
            cells.len() == side && cells.iter().all(|&cell| shape.box_of(cell) == shape.box_of(cells[0]))
        };
        regions.len() == side && regions.iter().all(|region| is_box(&region.1))
    };
    if is_cut_as(&usual) {
        return Ok(Grid::from_marks(usual, marks).into());
    }
    let rule = |(number, cells): (usize, Vec<Cell>)| match cells.len() {
        count if count > side => {
            Err(Error::input(format!("region {number} has {count} cells, and there are {side} digits")))
        }
        count => Ok(if count == side { Rule::Region(cells) } else { Rule::AllDifferent(cells) }),
    };
    regions.into_iter().try_fold(Grid::from_marks(plain, marks).into(), |variant: Variant, region| {
        variant.with(rule(region)?)
    })
}

struct Reading<'a> {
    puzzle: &'a Value,
    side: usize,
}

impl Reading<'_> {
    /// The rules that one entry under this key stands for.
    fn rules(&self, key: &str, entry: &Value) -> Result<Vec<Rule>> {
        use Rule::*;
        let (value, cell, cells) =
            (&entry["value"], || self.cell(&entry["cell"]), || self.cells(&entry["cells"]));
        let pair = || <[Cell; 2]>::try_from(cells()?).map_err(|_| unexpected(&entry["cells"], "two cells"));
        let lines = |rule: &dyn Fn(Vec<Cell>) -> Rule| Ok(self.lines(entry)?.into_iter().map(rule).collect());
        let flag = |rule| if entry == true { Ok(rule) } else { Err(unexpected(entry, "true or false")) };
        let rule = match key {
            "diagonal+" => flag(RisingDiagonal)?,
            "diagonal-" => flag(FallingDiagonal)?,
            "antiknight" => flag(AntiKnight)?,
            "antiking" => flag(AntiKing)?,
            "disjointgroups" => flag(DisjointSets)?,
            "nonconsecutive" if is_unset(&self.puzzle["difference"]) && is_unset(&self.puzzle["ratio"]) => {
                flag(AntiConsecutive)?
            }
            "nonconsecutive" => flag(StrictDifference(1))?,
            "negative" => match entry.as_str() {
                Some("ratio") => return self.strict("ratio", 2, StrictRatio),
                Some("difference") => return self.strict("difference", 1, StrictDifference),
                Some("xv") => StrictXV,
                Some("foglight") => return Ok(Vec::new()),
                _ => return Err(Error::input(format!("unknown rule {:.40}", entry.to_string()))),
            },

            "odd" => Odd(cell()?),
            "even" => Even(cell()?),
            "maximum" => return self.against_neighbours(key, cell()?, GreaterThan),
            "minimum" => {
                return self.against_neighbours(key, cell()?, |[low, high]| GreaterThan([high, low]));
            }
            "columnindexer" => return Ok(cells()?.into_iter().map(ColumnIndex).collect()),
            "rowindexer" => return Ok(cells()?.into_iter().map(RowIndex).collect()),
            "difference" => Difference(number(value)?.unwrap_or(1), pair()?),
            "ratio" => Ratio(number(value)?.unwrap_or(2), pair()?),
            "xv" => match value.as_str() {
                Some("X" | "x") => X(pair()?),
                Some("V" | "v") => V(pair()?),
                _ if is_unset(value) => return Ok(Vec::new()),
                _ => return Err(unexpected(value, "X or V")),
            },

            "extraregion" => AllDifferent(cells()?),
            "killercage" => match number(value)? {
                None | Some(0) => AllDifferent(cells()?),
                Some(total) => Cage(total, cells()?),
            },
            "quadruple" => Quad(numbers(&entry["values"])?, cells()?),
            "clone" => {
                let (cells, copies) = (cells()?, self.cells(&entry["cloneCells"])?);
                if cells.len() != copies.len() {
                    return Err(Error::input(format!(
                        "it has {} cells and {} copies",
                        cells.len(),
                        copies.len()
                    )));
                }
                return Ok(cells
                    .into_iter()
                    .zip(copies)
                    .map(|(a, b)| SameValues(vec![vec![a], vec![b]]))
                    .collect());
            }

            "arrow" => {
                let mut circle = cells()?;
                circle.sort_unstable();
                return lines(&|line| Arrow(circle.clone(), line[1..].to_vec()));
            }
            "thermometer" => return lines(&Thermo),
            "slowthermometer" => {
                return lines(&|line| Pair(Relation::new(|a, b| a <= b).named("slow thermometer"), line));
            }
            "renban" => return lines(&|line| Renban(each_once(line))),
            "nabner" => {
                return lines(&|line| {
                    PairX(Relation::new(|a, b| a.abs_diff(b) > 1).named("nabner"), each_once(line))
                });
            }
            "whispers" => {
                let gap = number(value)?.unwrap_or(self.side.div_ceil(2) as u8);
                return lines(&|line| Whisper(gap, line));
            }
            "palindrome" => return lines(&Palindrome),
            "betweenline" => return lines(&Between),
            "regionsumline" => return lines(&RegionSumLine),
            "doublearrow" => return lines(&DoubleArrow),
            "zipperline" => return lines(&Zipper),
            "entropicline" => return lines(&Entropic),
            "modularline" => return lines(&|line| Modular(3, line)),

            "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper" => {
                let Some(clue) = number::<u32>(value)? else { return Ok(Vec::new()) };
                let line = self.seen_from(entry, key == "littlekillersum")?;
                match key {
                    "littlekillersum" => LittleKiller(clue, line),
                    "sandwichsum" => Sandwich(clue, line),
                    "xsum" => XSum(clue, line),
                    _ => Skyscraper(clue.try_into().unwrap_or(u8::MAX), line),
                }
            }
            _ => return Err(Error::input(format!("unknown rule {key:.40}"))),
        };
        Ok(vec![rule])
    }

    /// `R1C12`, counted from 1, so that a clue outside the grid may have 0.
    fn place(&self, name: &Value) -> Result<Cell> {
        let parts = name.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
        let place = parts.and_then(|(row, column)| Some(Cell::new(row.parse().ok()?, column.parse().ok()?)));
        place.ok_or_else(|| unexpected(name, "a cell, such as \"R1C2\""))
    }

    fn cell(&self, name: &Value) -> Result<Cell> {
        moved(self.side, self.place(name)?, (-1, -1))
            .ok_or_else(|| unexpected(name, &format!("in the {0}x{0} grid", self.side)))
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>> {
        let names = names.as_array().ok_or_else(|| unexpected(names, "a list of cells"))?;
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The editor leaves a line of one cell wherever it was clicked.
    fn lines(&self, entry: &Value) -> Result<Vec<Vec<Cell>>> {
        let lines = entry["lines"].as_array().ok_or_else(|| unexpected(entry, "an entry with lines"))?;
        let lines = lines.iter().map(|line| self.cells(line)).collect::<Result<Vec<_>>>()?;
        Ok(lines.into_iter().filter(|line| line.len() > 1).collect())
    }

    /// The cells at which a clue outside the grid looks.
    fn seen_from(&self, entry: &Value, is_diagonal: bool) -> Result<Vec<Cell>> {
        let (place, direction) = (self.place(&entry["cell"])?, &entry["direction"]);
        let inward = |place: usize| isize::from(place == 0) - isize::from(place > self.side);
        let edge = (inward(place.row), inward(place.column));
        let step = match direction.as_str() {
            _ if !is_diagonal => edge,
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(unexpected(direction, "UL, UR, DL or DR")),
        };
        let first = moved(self.side, place, (step.0 - 1, step.1 - 1)).filter(|_| edge != (0, 0));
        let first = first.ok_or_else(|| unexpected(&entry["cell"], "just outside the grid, looking in"))?;
        Ok(ray(self.side, first, step))
    }

    /// One strict rule for each number that the dots of this kind have.
    fn strict(&self, key: &str, usual: u8, rule: fn(u8) -> Rule) -> Result<Vec<Rule>> {
        let dots = entries(&self.puzzle[key]).iter().map(|dot| Ok(number(&dot["value"])?.unwrap_or(usual)));
        let numbers = each_once(dots.collect::<Result<_>>()?);
        Ok(if numbers.is_empty() { vec![rule(usual)] } else { numbers.into_iter().map(rule).collect() })
    }

    /// The rule holds from the cell to each neighbour that has no such mark itself.
    fn against_neighbours(&self, key: &str, cell: Cell, rule: fn([Cell; 2]) -> Rule) -> Result<Vec<Rule>> {
        let marks = entries(&self.puzzle[key]);
        if marks.len() > self.side * self.side {
            return Err(Error::input("it marks more cells than the grid has"));
        }
        let marked = marks.iter().map(|mark| self.cell(&mark["cell"])).collect::<Result<Vec<_>>>()?;
        let neighbours =
            [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(|step| moved(self.side, cell, step));
        Ok(neighbours.filter(|other| !marked.contains(other)).map(|other| rule([cell, other])).collect())
    }
}

fn each_once<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        kept.extend((!kept.contains(&item)).then_some(item));
        kept
    })
}
