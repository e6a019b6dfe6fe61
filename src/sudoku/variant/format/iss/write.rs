//! Writes an ISS string. A rule for which ISS has no name is stated by those that it has.

use super::super::{are_neighbours, groups, moved};
use super::{codes, diagonal, square};
use crate::sudoku::variant::check::window;
use crate::sudoku::{Cell, Rule, Shape, Variant};
use std::fmt;

/// The puzzle as a string of [Interactive Sudoku Solver](https://sigh.github.io/Interactive-Sudoku-Solver/),
/// which [`parse`](str::parse) reads back as a puzzle with the same solutions.
///
/// ```
/// use turnback::sudoku::{Rule, Variant};
/// let puzzle: Variant = ".Shape~4x4 .Cage~3~R1C1~R1C2".parse()?;
/// assert_eq!(puzzle.with(Rule::AntiKing)?.to_string(), ".Shape~4x4.Cage~3~R1C1~R1C2.AntiKing");
/// # Ok::<(), turnback::Error>(())
/// ```
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, side) = (self.grid.shape, self.grid.shape.side());
        let mut items = Vec::new();
        if Shape::usual(side).is_some_and(|usual| usual != shape) {
            items.push(".NoBoxes".into());
        }
        let regions: Vec<_> = self.regions().collect();
        if self.has_unusual_boxes() {
            items.push(jigsaw(shape, |cell| shape.box_of(cell)));
            items.extend(regions.iter().map(|cells| item("AllDifferent", cells)));
        } else if !regions.is_empty() {
            items.push(jigsaw(shape, |cell| {
                regions.iter().position(|cells| cells.contains(&cell)).unwrap_or(side)
            }));
        }
        let given = |index| {
            let set = Some(self.grid.permitted(index)).filter(|&set| set != shape.all_digits())?;
            Some(candidates(shape.cell(index), (1..=side as u8).filter(|digit| set >> (digit - 1) & 1 == 1)))
        };
        let givens: String = (0..shape.area()).filter_map(given).collect();
        items.extend((!givens.is_empty()).then(|| format!(".{givens}")));
        let writer = Writer { variant: self, side, has_strict_kropki: self.has_strict_kropki() };
        items.extend(self.rules.iter().flat_map(|rule| writer.items(rule)));
        if side != 9 || items.is_empty() {
            items.insert(0, format!(".Shape~{side}x{side}"));
        }
        f.write_str(&items.concat())
    }
}

impl Variant {
    fn has_unusual_boxes(&self) -> bool {
        self.grid.shape.has_boxes() && Shape::usual(self.grid.shape.side()) != Some(self.grid.shape)
    }

    /// Whether ISS's one strict rule for dots says just what this puzzle's do.
    fn has_strict_kropki(&self) -> bool {
        let is_unusual_dot =
            |rule: &&Rule| matches!(rule, Rule::Difference(0 | 2.., _) | Rule::Ratio(1 | 3.., _));
        self.rules.contains(&Rule::StrictDifference(1))
            && self.rules.contains(&Rule::StrictRatio(2))
            && !self.demands().iter().any(is_unusual_dot)
    }
}

struct Writer<'a> {
    variant: &'a Variant,
    side: usize,
    has_strict_kropki: bool,
}

impl Writer<'_> {
    /// The items that together state the rule.
    fn items(&self, rule: &Rule) -> Vec<String> {
        use Rule::*;
        let (side, shape, cells) = (self.side, self.variant.grid.shape, &rule.cells()[..]);
        let in_ratio =
            |ratio: u8, a: u8, b: u8| a.max(b) / a.min(b) == ratio && a.max(b).is_multiple_of(a.min(b));
        let table = |holds: &dyn Fn(u8, u8) -> bool| {
            format!("Pair~{}~{}", codes::write_relation(side, holds), codes::write_name(Some(rule.name())))
        };
        let head = match rule {
            FallingDiagonal => "Diagonal~-1".into(),
            RisingDiagonal => "Diagonal~1".into(),
            AntiKnight => "AntiKnight".into(),
            AntiKing => "AntiKing".into(),
            AntiConsecutive => "AntiConsecutive".into(),
            DisjointSets if self.variant.has_unusual_boxes() => {
                return self
                    .houses(|cell| Some((cell.row % shape.box_rows(), cell.column % shape.box_columns())));
            }
            DisjointSets => "DisjointSets".into(),
            Windoku if self.variant.has_unusual_boxes() => return self.houses(|cell| window(shape, cell)),
            Windoku => "Windoku".into(),
            StrictDifference(1) if self.has_strict_kropki => "StrictKropki".into(),
            StrictRatio(2) if self.has_strict_kropki => return Vec::new(),
            StrictDifference(gap) => return self.unmarked(rule, &table(&|a, b| a.abs_diff(b) != *gap)),
            StrictRatio(ratio) => return self.unmarked(rule, &table(&|a, b| !in_ratio(*ratio, a, b))),
            StrictXV => "StrictXV".into(),

            Digits(cell, digits) => return vec![format!(".{}", candidates(*cell, digits.iter().copied()))],
            Odd(cell) => return self.items(&Digits(*cell, (1..=side as u8).step_by(2).collect())),
            Even(cell) => return self.items(&Digits(*cell, (2..=side as u8).step_by(2).collect())),
            ColumnIndex(_) => "Indexing~C".into(),
            RowIndex(_) => "Indexing~R".into(),

            Difference(1, pair) if are_neighbours(*pair) => "WhiteDot".into(),
            Difference(gap, _) => table(&|a, b| a.abs_diff(b) == *gap),
            Ratio(2, pair) if are_neighbours(*pair) => "BlackDot".into(),
            Ratio(ratio, _) => table(&|a, b| in_ratio(*ratio, a, b)),
            X(pair) => if are_neighbours(*pair) { "X" } else { "Sum~10" }.into(),
            V(pair) => if are_neighbours(*pair) { "V" } else { "Sum~5" }.into(),
            GreaterThan(pair) if are_neighbours(*pair) => "GreaterThan".into(),
            GreaterThan(_) => table(&|a, b| a > b),

            // They are written together, with the grid.
            Region(_) => return Vec::new(),
            AllDifferent(_) => "AllDifferent".into(),
            // ISS takes a cage of 0 for one without a total.
            Cage(0, _) => "Sum~0".into(),
            Cage(total, _) => format!("Cage~{total}"),
            Sum(total, terms) if terms.iter().all(|term| term.1 == 1) => format!("Sum~{total}"),
            Sum(total, terms) => format!("Sum~{total}_=_{}", joined(terms.iter().map(|term| term.1), "_")),
            Quad(digits, _) if digits.is_empty() => return Vec::new(),
            Quad(digits, _) => match cells.iter().min().map(|&first| (first, square(side, first))) {
                Some((first, Some(square)))
                    if cells.len() == 4 && square.iter().all(|cell| cells.contains(cell)) =>
                {
                    return vec![format!(".Quad~{}~{}", name(first), joined(digits, "~"))];
                }
                _ => format!("ContainAtLeast~{}", joined(digits, "_")),
            },
            SameValues(sets) => format!("SameValues~{}", sets.len()),

            Thermo(_) => "Thermo".into(),
            Arrow(circle, _) if circle.len() == 1 => "Arrow".into(),
            Arrow(pill, _)
                if pill.windows(2).all(|pair| pair[0] < pair[1] && are_neighbours([pair[0], pair[1]])) =>
            {
                format!("PillArrow~{}", pill.len())
            }
            Arrow(pill, shaft) => {
                let terms = pill
                    .iter()
                    .rev()
                    .copied()
                    .zip([-1, -10, -100])
                    .chain(shaft.iter().map(|&cell| (cell, 1)));
                let figures =
                    pill[1..].iter().filter(|_| side > 9).map(|&cell| Digits(cell, (1..=9).collect()));
                return self.items(&And(figures.chain([Sum(0, terms.collect())]).collect()));
            }
            DoubleArrow(_) => "DoubleArrow".into(),
            Renban(_) => "Renban".into(),
            Whisper(gap, _) => format!("Whisper~{gap}"),
            Palindrome(_) => "Palindrome".into(),
            Between(_) => "Between".into(),
            RegionSumLine(_) => "RegionSumLine".into(),
            Zipper(_) => "Zipper".into(),
            Entropic(_) => "Entropic".into(),
            Modular(modulus, _) => format!("Modular~{modulus}"),

            LittleKiller(total, _) => {
                let (first, last) = (cells[0], cells[cells.len() - 1]);
                let runs = |&(from, to): &(Cell, Cell)| {
                    from != to && diagonal(side, from).is_some_and(|all| all.last() == Some(&to))
                };
                match [(first.min(last), first.max(last)), (first.max(last), first.min(last))]
                    .into_iter()
                    .find(runs)
                {
                    Some((start, _)) => return vec![item(&format!("LittleKiller~{total}"), &[start])],
                    None => format!("Sum~{total}"),
                }
            }
            Sandwich(total, _) => return vec![format!(".Sandwich~{total}~{}", row_or_column(cells))],
            XSum(total, _) => return vec![at_one_end("XSum", *total, cells)],
            Skyscraper(visible, _) => return vec![at_one_end("Skyscraper", (*visible).into(), cells)],

            Pair(relation, _) | PairX(relation, _) => {
                let kind = if matches!(rule, Pair(..)) { "Pair" } else { "PairX" };
                let code = codes::write_relation(side, |a, b| relation.holds(a, b));
                format!("{kind}~{code}~{}", codes::write_name(relation.name()))
            }
            Automaton(automaton, lines) => match automaton.pattern() {
                Some(pattern) if lines.len() == 1 => format!("Regex~{}", codes::write_regex(pattern)),
                _ => {
                    let code = codes::write_automaton(automaton, side, lines.len() > 1);
                    let lines = joined(lines.iter().map(|line| names(line)), "~-");
                    return vec![format!(".NFA~{code}~{}{lines}", codes::write_name(automaton.name()))];
                }
            },
            Or(rules) | And(rules) => {
                let is_or = matches!(rule, Or(_));
                let mut text = String::from(if is_or { ".Or" } else { ".And" });
                for rule in rules {
                    let items = self.items(rule);
                    text += &if is_or && items.len() != 1 {
                        format!(".And{}.End", items.concat())
                    } else {
                        items.concat()
                    };
                }
                return vec![text + ".End"];
            }
        };
        vec![item(&head, cells)]
    }

    /// The cells that share a label differ.
    fn houses(&self, label: impl Fn(Cell) -> Option<(usize, usize)>) -> Vec<String> {
        let houses = groups(self.variant.grid.shape.cells().filter_map(|cell| Some((label(cell)?, cell))));
        houses.iter().map(|house| item("AllDifferent", &house.1)).collect()
    }

    /// A strict rule, as a relation between each two neighbours that have no dot.
    fn unmarked(&self, strict: &Rule, head: &str) -> Vec<String> {
        let marks = self.variant.marks_against(strict);
        let onward = |cell| [(0, 1), (1, 0)].map(|step| Some([cell, moved(self.side, cell, step)?]));
        let pairs = self.variant.grid.shape.cells().flat_map(onward).flatten();
        let pairs = pairs.filter(|&[a, b]| !marks.contains(&[a, b]) && !marks.contains(&[b, a]));
        let lines = joined(pairs.map(|pair| names(&pair)), "~");
        Vec::from_iter((!lines.is_empty()).then(|| format!(".{head}{lines}")))
    }
}

fn item(head: &str, cells: &[Cell]) -> String {
    format!(".{head}{}", names(cells))
}

fn symbol(number: usize) -> char {
    char::from_digit(number as u32, 36).expect("no grid has 36 rows")
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", symbol(cell.row + 1), symbol(cell.column + 1))
}

fn names(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| format!("~{}", name(cell))).collect()
}

fn joined(parts: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

fn candidates(cell: Cell, digits: impl Iterator<Item = u8>) -> String {
    format!("~{}_{}", name(cell), joined(digits, "_"))
}

fn jigsaw(shape: Shape, region: impl Fn(Cell) -> usize) -> String {
    format!(".Jigsaw~{}", shape.cells().map(|cell| symbol(region(cell))).collect::<String>())
}

fn row_or_column(line: &[Cell]) -> String {
    if line[0].row == line[1].row {
        format!("R{}", line[0].row + 1)
    } else {
        format!("C{}", line[0].column + 1)
    }
}

fn at_one_end(kind: &str, clue: u32, line: &[Cell]) -> String {
    let clues = if line[0] < line[1] { format!("{clue}~") } else { format!("~{clue}") };
    format!(".{kind}~{}~{clues}", row_or_column(line))
}
