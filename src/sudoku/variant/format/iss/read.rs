//! Reads an ISS string, item by item.

use super::super::{are_neighbours, groups, moved, ray};
use super::{codes, diagonal, square};
use crate::base::error::{Error, Result};
use crate::sudoku::variant::validate::DEEPEST;
use crate::sudoku::{Automaton, Cell, Grid, Rule, Shape, Variant};
use std::collections::HashMap;
use std::str::FromStr;

/// The most arguments, pairs of cells and automata's edges that a string may unfold into. It is past what a
/// puzzle may hold, and bounds the work done before that is known.
const MOST_WORK: usize = 2_000_000;

struct Item<'a> {
    text: &'a str,
    name: &'a str,
    arguments: Vec<&'a str>,
    /// What stands before its `.End`.
    inside: Vec<Item<'a>>,
}

impl Item<'_> {
    fn blame(&self, error: Error) -> Error {
        let more = if self.text.chars().count() > 40 { "..." } else { "" };
        error.at(format!(".{:.40}{more}", self.text))
    }
}

pub(in super::super) fn read(text: &str) -> Result<Variant> {
    let text: String = text.split_whitespace().collect();
    let Some(text) = text.strip_prefix('.') else {
        return Err(Error::input("an ISS string starts with a dot"));
    };
    let items = nest(&mut text.split('.'), None, 0)?;
    let shape = shape(&items)?;
    let mut reading = Reading { shape, shift: (0, 0), work: 0, automata: HashMap::new() };
    let (mut variant, mut marks) = (Variant::new(Grid::empty(shape)), vec![shape.all_digits(); shape.area()]);
    for item in items.iter().filter(|item| !matches!(item.name, "Shape" | "NoBoxes")) {
        for rule in reading.rules(item)? {
            if let Rule::Digits(cell, digits) = &rule {
                let set = &mut marks[shape.index(*cell)];
                let common = digits.iter().fold(0, |set, digit| set | 1 << (digit - 1)) & *set;
                // A given that contradicts another stays a rule, which a message can name.
                if common != 0 {
                    *set = common;
                    continue;
                }
            }
            variant.add(rule)?;
        }
    }
    variant.grid = Grid::from_marks(shape, marks);
    Ok(variant)
}

fn nest<'a>(
    texts: &mut impl Iterator<Item = &'a str>,
    open: Option<&str>,
    depth: usize,
) -> Result<Vec<Item<'a>>> {
    if depth > DEEPEST {
        return Err(Error::too_large(format!("past the limit of {DEEPEST} rules inside each other")));
    }
    let mut items = Vec::new();
    while let Some(text) = texts.next() {
        let mut parts = text.split('~');
        let name = parts.next().unwrap_or_default();
        let inside = match name {
            "End" if open.is_some() => return Ok(items),
            "End" => return Err(Error::input("an .End closes no .Or or .And")),
            "Or" | "And" | "Replicate" => nest(texts, Some(name), depth + 1)?,
            _ => Vec::new(),
        };
        items.push(Item { text, name, arguments: parts.collect(), inside });
    }
    open.map_or(Ok(items), |name| Err(Error::input(format!(".{name} has no .End"))))
}

fn shape(items: &[Item]) -> Result<Shape> {
    let mut side = None;
    for item in items.iter().filter(|item| item.name == "Shape") {
        let stated = side_of(&item.arguments).map_err(|error| item.blame(error))?;
        if side.replace(stated).is_some_and(|earlier| earlier != stated) {
            return Err(item.blame(Error::input("the puzzle has another shape already")));
        }
    }
    let side = side.unwrap_or(9);
    let boxes = Shape::usual(side).filter(|_| items.iter().all(|item| item.name != "NoBoxes"));
    boxes.map_or_else(|| Shape::without_boxes(side), Ok)
}

fn side_of(arguments: &[&str]) -> Result<usize> {
    let Some((size, rest)) = arguments.split_first() else { return Ok(9) };
    let (rows, columns) = size.split_once('x').ok_or_else(|| Error::input("write the size as 6x6"))?;
    let side = number(rows)?;
    let is_usual = |&part: &&str| ["", "Sudoku", rows].contains(&part.strip_prefix("1-").unwrap_or(part));
    if number::<usize>(columns)? == side && rest.iter().all(is_usual) {
        Ok(side)
    } else {
        Err(Error::input("only square sudoku grids with the digits from 1 to their side are supported"))
    }
}

fn number<N: FromStr>(text: &str) -> Result<N> {
    text.parse()
        .map_err(|_| Error::input(format!("{:?} is not a number that fits here", format!("{text:.20}"))))
}

struct Reading<'a> {
    shape: Shape,
    /// How far `Replicate` moves each cell.
    shift: (isize, isize),
    work: usize,
    /// By their item's name and code, so that copies share one.
    automata: HashMap<(&'a str, &'a str), Automaton>,
}

impl<'a> Reading<'a> {
    /// The rules that the item stands for, which must all hold.
    fn rules(&mut self, item: &Item<'a>) -> Result<Vec<Rule>> {
        self.spend(1 + item.text.len() / 4)?;
        let mut inside = Vec::new();
        match item.name {
            "Or" => {
                for item in &item.inside {
                    let rules = self.rules(item)?;
                    inside.push(<[Rule; 1]>::try_from(rules).map_or_else(Rule::And, |[rule]| rule));
                }
                Ok(vec![Rule::Or(inside)])
            }
            "And" => {
                for item in &item.inside {
                    inside.extend(self.rules(item)?);
                }
                Ok(vec![Rule::And(inside)])
            }
            "Replicate" => {
                let outer = self.shift;
                for (down, right) in self.shifts(&item.arguments).map_err(|error| item.blame(error))? {
                    self.shift = (outer.0 + down, outer.1 + right);
                    for item in &item.inside {
                        inside.extend(self.rules(item)?);
                    }
                }
                self.shift = outer;
                Ok(inside)
            }
            _ => self.plain(item.name, &item.arguments).map_err(|error| item.blame(error)),
        }
    }

    fn plain(&mut self, name: &'a str, arguments: &[&'a str]) -> Result<Vec<Rule>> {
        use Rule::*;
        let side = self.shape.side();
        let (first, rest) = arguments.split_first().map_or(("", arguments), |(first, rest)| (*first, rest));
        let rule = match (name, arguments) {
            ("" | "Given", _) => return arguments.iter().map(|given| self.given(given)).collect(),
            ("Jigsaw", [layout] | [_, layout]) => return self.regions(layout),
            ("RegionSize", [size]) if number(size) == Ok(side) => return Ok(Vec::new()),
            // Advice to ISS's own search.
            ("SearchPriority", _) => return Ok(Vec::new()),
            ("Diagonal", ["1"]) => RisingDiagonal,
            ("Diagonal", ["-1"]) => FallingDiagonal,
            ("AntiKnight", []) => AntiKnight,
            ("AntiKing", []) => AntiKing,
            ("AntiConsecutive", []) => AntiConsecutive,
            ("DisjointSets", []) => DisjointSets,
            ("Windoku", []) => Windoku,
            ("StrictKropki", []) => return Ok(vec![StrictDifference(1), StrictRatio(2)]),
            ("StrictXV", []) => StrictXV,
            ("Indexing", ["C", ..]) => return Ok(self.cells(rest)?.into_iter().map(ColumnIndex).collect()),
            ("Indexing", ["R", ..]) => return Ok(self.cells(rest)?.into_iter().map(RowIndex).collect()),

            ("WhiteDot", _) => return self.between_neighbours(arguments, |pair| Difference(1, pair)),
            ("BlackDot", _) => return self.between_neighbours(arguments, |pair| Ratio(2, pair)),
            ("X", _) => return self.between_neighbours(arguments, X),
            ("V", _) => return self.between_neighbours(arguments, V),
            ("GreaterThan", _) => return self.between_neighbours(arguments, GreaterThan),

            ("AllDifferent", _) => AllDifferent(self.cells(arguments)?),
            ("Cage", ["0" | "", ..]) => AllDifferent(self.cells(rest)?),
            ("Cage", _) => Cage(number(first)?, self.cells(rest)?),
            ("Sum", _) => self.sum(first, rest)?,
            ("EqualSum", _) => {
                let lines = self.lines(arguments)?;
                let weigh = |line: &[Cell], weight| Vec::from_iter(line.iter().map(|&cell| (cell, weight)));
                let equal = |pair: &[Vec<Cell>]| Sum(0, [weigh(&pair[0], 1), weigh(&pair[1], -1)].concat());
                return Ok(lines.windows(2).map(equal).collect());
            }
            ("Quad", _) => {
                let cells = square(side, self.cell(first)?);
                Quad(
                    self.digits(rest.iter().copied())?,
                    cells.ok_or_else(|| Error::input("its square leaves the grid"))?,
                )
            }
            ("ContainAtLeast", _) => Quad(self.digits(first.split('_'))?, self.cells(rest)?),
            ("SameValues", _) => {
                let (sets, cells) = (number::<usize>(first)?, self.cells(rest)?);
                if cells.is_empty() || !cells.len().is_multiple_of(sets) {
                    return Err(Error::input(format!("{} cells do not make {sets} equal sets", cells.len())));
                }
                SameValues(cells.chunks(cells.len() / sets).map(<[Cell]>::to_vec).collect())
            }

            ("Thermo", _) => Thermo(self.cells(arguments)?),
            ("Arrow", _) => Arrow(vec![self.cell(first)?], self.cells(rest)?),
            ("PillArrow", _) => {
                let mut pill = self.cells(rest)?;
                let shaft = pill.split_off(number::<usize>(first)?.min(pill.len()));
                pill.sort_unstable();
                Arrow(pill, shaft)
            }
            ("DoubleArrow", _) => DoubleArrow(self.cells(arguments)?),
            ("Renban", _) => Renban(self.cells(arguments)?),
            ("Whisper", _) if first.starts_with(['R', 'r']) => Whisper(5, self.cells(arguments)?),
            ("Whisper", _) => Whisper(number(first)?, self.cells(rest)?),
            ("Palindrome", _) => Palindrome(self.cells(arguments)?),
            ("Between", _) => Between(self.cells(arguments)?),
            ("RegionSumLine", _) => RegionSumLine(self.cells(arguments)?),
            ("Zipper", _) => Zipper(self.cells(arguments)?),
            ("Entropic", _) => Entropic(self.cells(arguments)?),
            ("Modular", _) => Modular(number(first)?, self.cells(rest)?),

            ("LittleKiller", [total, start]) => {
                let cells = diagonal(side, self.cell(start)?);
                LittleKiller(
                    number(total)?,
                    cells.ok_or_else(|| Error::input("it must start at the grid's edge"))?,
                )
            }
            ("Sandwich", [total, line]) => Sandwich(number(total)?, self.row_or_column(line)?),
            ("XSum", [_, _] | [_, _, _]) => return self.at_either_end(first, rest, XSum),
            ("Skyscraper", [_, _] | [_, _, _]) => return self.at_either_end(first, rest, Skyscraper),

            ("Pair" | "PairX" | "Binary" | "BinaryX", _) => {
                // The older names have two symbols of base64url the other way round.
                let swap = |symbol| {
                    if symbol == '-' {
                        '_'
                    } else if symbol == '_' {
                        '-'
                    } else {
                        symbol
                    }
                };
                let code =
                    if name.starts_with('B') { first.chars().map(swap).collect() } else { first.to_string() };
                let (relation, rule) =
                    (codes::read_relation(&code, side)?, if name.ends_with('X') { PairX } else { Pair });
                return named(rest, |name, cells| Ok(rule(relation.clone().named(name), self.cells(cells)?)));
            }
            ("Regex" | "NFA", _) => {
                let automaton = self.automaton(name, first)?;
                return named(rest, |name, cells| {
                    Ok(Automaton(automaton.clone().named(name), self.lines(cells)?))
                });
            }

            ("Shape" | "NoBoxes", _) => return Err(Error::input("it cannot stand inside another rule")),
            (
                "Jigsaw" | "Diagonal" | "AntiKnight" | "AntiKing" | "AntiConsecutive" | "DisjointSets"
                | "Windoku",
                _,
            )
            | (
                "StrictKropki" | "StrictXV" | "Indexing" | "LittleKiller" | "Sandwich" | "XSum"
                | "Skyscraper",
                _,
            ) => {
                return Err(Error::input(format!("these are not the arguments that {name} takes")));
            }
            _ => return Err(Error::input(format!("unknown rule {name:.40}"))),
        };
        Ok(vec![rule])
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            return Err(Error::too_large(format!(
                "the puzzle unfolds past the limit of {MOST_WORK} cells and steps"
            )));
        }
        Ok(())
    }

    /// `R1C2`, with `a` for 10.
    fn cell(&self, text: &str) -> Result<Cell> {
        let side = self.shape.side();
        let place = |symbol: u8| (char::from(symbol).to_digit(36)? as usize).checked_sub(1);
        let named = match *text.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => place(row).zip(place(column)),
            _ => None,
        };
        let (row, column) = named.ok_or_else(|| {
            Error::input(format!("{:?} is not a cell; write R1C2, with a for 10", format!("{text:.20}")))
        })?;
        moved(side, Cell::new(row, column), self.shift)
            .ok_or_else(|| Error::input(format!("{text} is outside the {side}x{side} grid")))
    }

    fn cells(&self, texts: &[&str]) -> Result<Vec<Cell>> {
        texts.iter().map(|text| self.cell(text)).collect()
    }

    fn lines(&self, texts: &[&str]) -> Result<Vec<Vec<Cell>>> {
        texts.split(|&text| text == "-").map(|line| self.cells(line)).collect()
    }

    fn digits<'t>(&self, texts: impl Iterator<Item = &'t str>) -> Result<Vec<u8>> {
        let side = self.shape.side();
        let digit = |text| match number::<usize>(text)? {
            digit if (1..=side).contains(&digit) => Ok(digit as u8),
            other => Err(Error::input(format!("it asks for {other}; allowed are 1-{side}"))),
        };
        texts.map(digit).collect()
    }

    /// `R1C2_4`, or `R1C2_1_3_5` for candidates.
    fn given(&self, text: &str) -> Result<Rule> {
        let (cell, digits) = text
            .split_once('_')
            .ok_or_else(|| Error::input(format!("{text:.20} has no digit; write R1C2_4")))?;
        let cell = self.cell(cell)?;
        Ok(Rule::Digits(cell, self.digits(digits.split_terminator('_')).map_err(|error| error.at(cell))?))
    }

    /// One symbol may mark all the cells that are in no region.
    fn regions(&self, layout: &str) -> Result<Vec<Rule>> {
        let (side, area, found) = (self.shape.side(), self.shape.area(), layout.chars().count());
        if found != area {
            return Err(Error::input(format!("its layout has {found} cells, {area} expected")));
        }
        let regions = groups(layout.chars().zip(self.shape.cells()));
        let (regions, others): (Vec<_>, Vec<_>) =
            regions.into_iter().partition(|region| region.1.len() == side);
        if let [(symbol, cells), _, ..] = &others[..] {
            return Err(Error::input(format!("region {symbol} has {} cells, {side} expected", cells.len())));
        }
        Ok(regions.into_iter().map(|region| Rule::Region(region.1)).collect())
    }

    /// The rule holds from each cell to each of its neighbours that is listed later.
    fn between_neighbours(&mut self, texts: &[&str], rule: fn([Cell; 2]) -> Rule) -> Result<Vec<Rule>> {
        self.spend(texts.len().saturating_pow(2))?;
        let cells = &self.cells(texts)?;
        let pairs =
            (0..cells.len()).flat_map(|at| cells[at + 1..].iter().map(move |&later| [cells[at], later]));
        let rules: Vec<_> = pairs.filter(|&pair| are_neighbours(pair)).map(rule).collect();
        if rules.is_empty() { Err(Error::input("no two of its cells are neighbours")) } else { Ok(rules) }
    }

    /// The total is `10`, or `10_=_2_-1` with a weight for each cell.
    fn sum(&self, total: &str, cells: &[&str]) -> Result<Rule> {
        let (total, weights) = match total.split_once("_=_") {
            Some((total, weights)) => (total, weights.split('_').map(number).collect::<Result<_>>()?),
            None => (total, vec![1; cells.len()]),
        };
        if weights.len() != cells.len() {
            return Err(Error::input(format!("it has {} weights for {} cells", weights.len(), cells.len())));
        }
        Ok(Rule::Sum(number(total)?, self.cells(cells)?.into_iter().zip(weights).collect()))
    }

    /// `R3` from the left, or `C12` from the top.
    fn row_or_column(&self, text: &str) -> Result<Vec<Cell>> {
        let side = self.shape.side();
        let place = |prefix: [char; 2]| {
            let place = text.strip_prefix(prefix)?;
            let place = place.parse().or_else(|_| usize::from_str_radix(place, 17)).ok()?;
            (1..=side).contains(&place).then(|| place - 1)
        };
        match (place(['R', 'r']), place(['C', 'c'])) {
            (Some(row), _) => Ok(ray(side, Cell::new(row, 0), (0, 1))),
            (_, Some(column)) => Ok(ray(side, Cell::new(0, column), (1, 0))),
            _ => Err(Error::input(format!("{text:.20} is no row or column of the {side}x{side} grid"))),
        }
    }

    fn at_either_end<N: FromStr>(
        &self,
        line: &str,
        clues: &[&str],
        rule: fn(N, Vec<Cell>) -> Rule,
    ) -> Result<Vec<Rule>> {
        let near = self.row_or_column(line)?;
        let far = near.iter().rev().copied().collect();
        let ends = clues.iter().zip([near, far]).filter(|end| !end.0.is_empty());
        ends.map(|(clue, cells)| Ok(rule(number(clue)?, cells))).collect()
    }

    fn automaton(&mut self, name: &'a str, code: &'a str) -> Result<Automaton> {
        if let Some(automaton) = self.automata.get(&(name, code)) {
            return Ok(automaton.clone());
        }
        let automaton = if name == "NFA" {
            codes::read_automaton(code, self.shape.side())
        } else {
            codes::read_regex(code)
        }?;
        self.spend(automaton.graph.edges.iter().flatten().map(|edge| edge.1.count_ones() as usize).sum())?;
        self.spend(automaton.graph.edges.len())?;
        self.automata.insert((name, code), automaton.clone());
        Ok(automaton)
    }

    /// `Replicate` flags the cells, counted from its origin, to which the origin is moved.
    fn shifts(&self, arguments: &[&str]) -> Result<Vec<(isize, isize)>> {
        let flags = codes::read_flags(arguments.first().unwrap_or(&""))?;
        let origin = self.cell(arguments.get(1).unwrap_or(&"R1C1"))?;
        let targets = (self.shape.index(origin)..).zip(flags).filter(|target| target.1);
        let shift = |cell: Cell| {
            (cell.row as isize - origin.row as isize, cell.column as isize - origin.column as isize)
        };
        Ok(targets.map(|target| shift(self.shape.cell(target.0))).collect())
    }
}

/// One rule for each run of cells. An empty argument starts another run, and so does `_name`.
fn named(arguments: &[&str], rule: impl Fn(&str, &[&str]) -> Result<Rule>) -> Result<Vec<Rule>> {
    let is_cell = |text: &str| !text.is_empty() && !text.starts_with('_');
    let (mut rules, mut name) = (Vec::new(), String::new());
    for run in arguments.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
        if let Some(code) = run[0].strip_prefix('_') {
            name = codes::read_name(code);
        } else if is_cell(run[0]) {
            rules.push(rule(&name, run)?);
        }
    }
    if rules.is_empty() { Err(Error::input("it has no cells")) } else { Ok(rules) }
}
