//! Exercises the public Rust API with `default-features = false`. Deterministic; exits 0; writes only in a temporary folder.
use std::cmp::Reverse;
use std::error::Error as StdError;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Duration;
use turnback::explore::{Comparison, Cost, Page, Step, StepKind, trace};
use turnback::{
    Audit, Bounded, Control, End, Error, ErrorKind, Estimate, Event, Explain, Finding, Findings, Flow, Forecast,
    Interval, LongRun, Merged, Mistake, MistakeKind, Options, Outcome, Problem, Report, Search, Solutions, Stats,
    Verify, merge, parens, queens, sudoku,
};
type Done = Result<(), Box<dyn StdError>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug { None, Undo, Strict, Weak, Panic }

/// Langford pairs: the two copies of k have k places between them.
#[derive(Clone, Debug, PartialEq)]
struct Langford { n: usize, starts: Vec<usize>, used: Vec<u8>, bug: Bug }

fn buggy(n: usize, bug: Bug) -> Langford { Langford { n, starts: vec![], used: vec![0; 2 * n], bug } }
fn langford(n: usize) -> Langford { buggy(n, Bug::None) }
impl Langford { fn k(&self) -> usize { self.n - self.starts.len() } }

impl Problem for Langford {
    type Choice = usize;
    type Choices = Range<usize>;
    fn choices(&self) -> Range<usize> { if self.k() == 0 { 0..0 } else { 0..2 * self.n - self.k() - 1 } }
    fn allows(&self, &at: &usize) -> bool {
        let (left, right) = (self.used[at] == 0, self.used[at + self.k() + 1] == 0);
        match self.bug { Bug::Strict => left && right && at > 0, Bug::Weak => left, _ => left && right }
    }
    fn choose(&mut self, &at: &usize) {
        assert!(self.bug != Bug::Panic || self.k() != 2, "planted");
        for place in [at, at + self.k() + 1] { self.used[place] += 1 }
        self.starts.push(at);
    }
    fn undo(&mut self, &at: &usize) {
        self.starts.pop();
        if self.bug != Bug::Undo { for place in [at, at + self.k() + 1] { self.used[place] -= 1 } }
    }
    fn is_solution(&self) -> bool { self.k() == 0 }
}
impl Verify for Langford { fn verify(&self) -> bool { self.used.iter().all(|&n| n == 1) } }
impl Bounded for Langford {
    type Cost = Reverse<usize>;
    fn cost(&self) -> Reverse<usize> { Reverse(self.starts[0]) }
    fn bound(&self) -> Reverse<usize> { Reverse(self.starts.first().copied().unwrap_or(usize::MAX)) }
}
impl Explain for Langford {
    fn label(&self, at: &usize) -> String { format!("{} at {at}", self.k()) }
    fn reason(&self, _: &usize) -> Option<String> { Some("taken".into()) }
    fn view(&self) -> String { format!("{:?}", self.used) }
    fn lookups(&self, _: &usize) -> u64 { 2 }
    fn node_lookups(&self) -> u64 { 0 }
}

/// Only the required methods; not Clone, not Send, and it borrows.
struct Stairs<'a> { left: u32, strides: &'a [u32], _local: std::rc::Rc<()> }
impl Problem for Stairs<'_> {
    type Choice = u32;
    type Choices = Vec<u32>;
    fn choices(&self) -> Vec<u32> { self.strides.iter().copied().filter(|&s| s <= self.left).collect() }
    fn choose(&mut self, stride: &u32) { self.left -= stride }
    fn undo(&mut self, stride: &u32) { self.left += stride }
    fn is_solution(&self) -> bool { self.left == 0 }
}

fn under(n: usize, options: Options) -> Search<Langford> { Search::with_options(langford(n), &options) }
fn starts(state: &Langford) -> Vec<usize> { state.starts.clone() }
fn shareable<T: Send + Sync + 'static>() {}

fn engine() -> Done {
    let _ = [shareable::<Options>, shareable::<Control>, shareable::<Error>, shareable::<Outcome<u128>>, shareable::<sudoku::Grid>, shareable::<queens::Board>];
    assert_eq!(Search::new(Stairs { left: 10, strides: &[1, 2], _local: Default::default() }).count().answer(), Some(89));
    let count: Outcome<u128> = Search::new(langford(7)).count();
    let Stats { nodes, rejected, levels, elapsed, .. } = count.stats.clone();
    assert_eq!((count.found, count.end, levels[0], levels[7], levels.iter().sum()), (52, End::Complete, 1, 52, nodes));
    assert!(rejected > 0 && elapsed < Duration::from_secs(600));
    let all: Vec<_> = Search::new(langford(7)).solutions(starts).collect();
    assert!(all.len() == 52 && all.is_sorted());
    for threads in [0, 1, 3] {
        let search = under(7, Options::new().threads(threads));
        let shared = search.clone().par_count();
        assert_eq!((shared.found, shared.stats.nodes, shared.stats.rejected), (52, nodes, rejected));
        assert_eq!(search.clone().par_first(starts).found.as_ref(), all.first());
        let mut listed = vec![];
        let given = search.clone().par_for_each(starts, |one| { listed.push(one); ControlFlow::Continue(()) });
        assert_eq!((given.found, &listed), (52, &all));
        assert_eq!(search.par_for_each(starts, |_| ControlFlow::Break(())).end, End::Cancelled);
    }
    assert_eq!(Search::new(langford(3)).first(starts).answer(), Some(Some(vec![0, 2, 1])));
    assert_eq!(Search::new(langford(5)).first(starts).answer(), Some(None));
    let mut lazy: Solutions<_, _> = under(7, Options::new().limit(2)).solutions(starts);
    assert_eq!(lazy.end(), None);
    assert_eq!((lazy.by_ref().count(), lazy.end()), (2, Some(End::Limit)));
    assert!(lazy.stats().nodes < nodes);
    let starved = under(7, Options::new().max_nodes(10)).count();
    assert_eq!((starved.end, starved.stats.nodes, starved.answer()), (End::MaxNodes, 10, None));
    assert_eq!(under(24, Options::new().timeout(Duration::from_millis(5))).par_count().end, End::Timeout);
    let control = Control::new();
    assert!(!control.is_cancelled() && control.progress() == 0.0);
    control.clone().cancel();
    assert_eq!(under(24, Options::default().control(&control)).count().end, End::Cancelled);
    let ends = [End::Complete, End::Limit, End::Shard, End::Timeout, End::MaxNodes, End::Cancelled];
    assert_eq!(ends.map(End::is_partial), [false, false, true, true, true, true]);

    let mut seen = [0u64; 6];
    let _ = Search::new(langford(7)).visit(|event, _| {
        #[allow(unreachable_patterns)]
        let slot = match event {
            Event::Root => 0, Event::Choose(_) => 1, Event::Reject(_) => 2, Event::Solution => 3, Event::Undo(_) => 4, Event::DeadEnd => 5,
            _ => return Flow::Continue,
        };
        seen[slot] += 1;
        Flow::Continue
    });
    assert!(seen[..5] == [1, nodes - 1, rejected, 52, nodes - 1] && seen[5] > 0);
    let skip = |event: Event<'_, usize>, _: &Langford| if matches!(event, Event::Choose(_)) { Flow::Skip } else { Flow::Continue };
    assert_eq!(Search::new(langford(7)).visit(skip).stats.levels, [1, 6]);
    assert_eq!(Search::new(langford(7)).visit(|_, _| Flow::Stop).end, End::Cancelled);
    let best = Search::new(langford(7)).minimize(starts);
    assert_eq!(best.found, Some((Reverse(5), all.iter().find(|one| one[0] == 5).unwrap().clone())));
    assert!(best.stats.nodes < nodes);
    let small: Estimate = under(7, Options::new().timeout(Duration::from_secs(600))).estimate(1);
    assert!(small.is_exact && small.probes == 0 && small.seconds.low >= 0.0);
    assert_eq!([small.nodes.value, small.rejected.value, small.solutions.value], [nodes as f64, rejected as f64, 52.0]);
    let large = under(12, Options::new().timeout(Duration::from_secs(600))).estimate(1);
    let Interval { value, low, high, .. } = large.solutions;
    assert!(!large.is_exact && low <= value && value <= high && (1e5..4e5).contains(&value));
    Ok(())
}

fn audit() -> Done {
    let good: Audit = Search::new(langford(4)).audit();
    good.assert_passed();
    assert!(good.passed() && good.mistakes.is_empty() && good.end == End::Complete && good.nodes > 0);
    let _: &[String] = &good.remarks;
    let planted = [(Bug::Undo, MistakeKind::BadUndo), (Bug::Strict, MistakeKind::UnsafePruning), (Bug::Weak, MistakeKind::WeakCheck), (Bug::Panic, MistakeKind::Panic)];
    for (bug, kind) in planted {
        let audit = Search::new(buggy(4, bug)).audit();
        let mistake: &Mistake = audit.mistakes.iter().find(|one| one.kind == kind).expect("the planted mistake");
        assert!(!audit.passed() && mistake.path.len() == mistake.choices.len() && !mistake.advice.is_empty());
        assert!(!audit.to_string().is_empty() && !mistake.to_string().is_empty());
    }
    let _ = [MistakeKind::LateCheck, MistakeKind::UnsteadyChoices];
    let starved = under(7, Options::new().max_nodes(10)).audit();
    assert!(!starved.passed() && starved.mistakes.is_empty() && starved.end == End::MaxNodes);
    Ok(())
}

fn explore() -> Done {
    let options = Options::new();
    let mut steps = vec![];
    let traced = trace(langford(3), &options, |step: &Step| {
        assert!(step.to_json().starts_with('{') && !step.to_string().is_empty() && step.depth() <= 3);
        steps.push((step.kind(), step.label().to_owned(), step.reason().map(str::to_owned)));
        Flow::Continue
    });
    assert_eq!((traced.found, &steps[0]), (2, &(StepKind::Choose, "3 at 0".into(), None)));
    assert_eq!(steps[1], (StepKind::Reject, "2 at 0".into(), Some("taken".into())));
    let number = |kind| steps.iter().filter(|step| step.0 == kind).count() as u64;
    assert_eq!([StepKind::Undo, StepKind::Solution, StepKind::DeadEnd].map(number), [traced.stats.nodes - 1, 2, 0]);
    let mut table = Comparison::new();
    let cost: &Cost = table.run("mine", langford(4), &options);
    let tried = cost.outcome.stats.nodes - 1 + cost.outcome.stats.rejected;
    assert_eq!((cost.strategy.as_str(), cost.outcome.found, cost.lookups), ("mine", 2, Some(2 * tried)));
    assert!(cost.estimate.is_none() && cost.estimated_lookups.is_none());
    assert!(table.costs().len() == 1 && table.to_string().contains("mine"));
    let mut page = Page::new("Langford");
    assert_eq!(page.record("mine", langford(4), &options).found, 2);
    assert!(page.html().starts_with("<!doctype html>"));
    Ok(())
}

fn jobs(folder: &Path) -> Done {
    let options = Options::new().threads(2);
    let run = LongRun::new().checkpoint(folder.join("whole"));
    let part = under(11, Options::new().max_nodes(200_000)).par_count_long("langford 11", &run)?;
    assert!(part.end == End::MaxNodes && part.found < 35_584);
    assert_eq!(under(11, options.clone()).par_count_long("langford 11", &run)?.answer(), Some(35_584));
    assert_eq!(under(11, options.clone()).par_count_long("langford 11", &run.clone().recheck(0.01, 1)?)?.answer(), Some(35_584));
    assert_eq!(under(11, options.clone()).par_count_long("other", &run).unwrap_err().kind(), ErrorKind::Checkpoint);
    assert_eq!(under(8, options.clone()).par_count_long("langford 11", &run).unwrap_err().kind(), ErrorKind::Checkpoint);
    assert!(std::fs::read_to_string(folder.join("whole"))?.starts_with("turnback checkpoint 1\njob \"langford 11\"\n"));
    let [mine, theirs] = ["l", "q"].map(|name| [1, 2].map(|i| folder.join(format!("{name}{i}"))));
    for i in 0..2 {
        let shard = LongRun::new().shard(i as u32 + 1, 2)?;
        assert_eq!(under(11, options.clone()).par_count_long("langford 11", &shard.clone().checkpoint(&mine[i]))?.end, End::Shard);
        assert_eq!(queens::count_long(12, &shard.checkpoint(&theirs[i]), &options)?.end, End::Shard);
    }
    let half: Merged = merge(&mine[..1])?;
    assert_eq!((half.job(), half.shards(), half.missing(), half.count(&options).answer()), ("langford 11", 2, &[2][..], None));
    assert_eq!(merge(&mine)?.count(&options).answer(), Some(35_584));
    assert_eq!(merge(&theirs)?.count(&options).answer(), Some(14_200));
    assert_eq!(merge(&theirs)?.recheck(0.5, 1, &options)?.answer(), Some(()));
    assert_eq!(queens::count_unique_long(10, &LongRun::default(), &options)?.answer(), Some(92));
    assert_eq!(LongRun::new().shard(3, 2).unwrap_err().kind(), ErrorKind::Input);
    assert!(merge([folder.join("absent")]).is_err());
    assert_eq!(Error::from(std::io::Error::from(std::io::ErrorKind::NotFound)).kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    let _ = [ErrorKind::Mismatch, ErrorKind::Gpu];
    Ok(())
}

fn queens() -> Done {
    use queens::textbook::{Bits, Flags, Scan, Unpruned};
    use queens::{Board, Check, Columns, Fault};
    let options = Options::new().threads(2);
    assert_eq!((queens::count(10, &options)?.found, queens::count_unique(8, &options)?.found), (724, 12));
    assert_eq!(queens::count(queens::MAX_COUNT_SIDE + 1, &options).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(queens::MAX_COUNT_SIDE >= 28 && queens::MAX_SOLVE_SIDE >= 100_000_000 && Board::MAX_SIDE >= 4096);
    let columns: Columns = queens::solve(1000)?.unwrap();
    assert_eq!(columns.len(), 1000);
    queens::verify(&columns.collect::<Vec<_>>())?;
    assert!(queens::solve(3)?.is_none());
    let seeded: Vec<_> = queens::solve_seeded(8, 1, &options)?.found.unwrap().collect();
    assert_eq!(seeded.len(), 8);
    let fault: Fault = queens::verify(&[0, 1]).unwrap_err();
    assert!(!fault.to_string().is_empty());
    let mut board = Board::new(8)?;
    assert_eq!((board.count_unique(&options)?.found, board.unique_solutions(&options).count()), (12, 12));
    board.place(0, 0)?;
    board.block(1, 4)?;
    assert!(board.place(8, 0).is_err() && board.is_blocked(1, 4) && board.conflict().is_none());
    assert_eq!((board.side(), board.queens().collect::<Vec<_>>(), board.count(&options)?.found), (8, vec![(0, 0)], 3));
    assert!(board.to_string().starts_with('Q'));
    let mut listed: queens::Solutions = board.solutions(&options);
    let all: Vec<Vec<usize>> = listed.by_ref().collect();
    assert_eq!((&all[0][..], listed.end()), (&[0, 5, 7, 2, 6, 3, 1, 4][..], Some(End::Complete)));
    assert_eq!(board.solutions(&options).par_for_each(|_| ControlFlow::Continue(())).found, 3);
    board.verify(&board.solve(&options).found.unwrap())?;
    board.verify(&board.solve_seeded(1, &options).found.unwrap())?;
    assert!(Search::new(Flags::new(&board)).solutions(|state| state.columns().to_vec()).eq(all));
    let five = Board::new(5)?;
    let counts = [Search::new(Unpruned::new(&five)).count(), Search::new(Scan::new(&five)).count(), Search::new(Bits::new(&five)?).count()];
    assert_eq!(counts.map(|count| count.found), [10; 3]);
    Search::new(Scan::new(&five)).audit().assert_passed();
    let report: Report = Check::new().all(4).run(&b"1 3 0 2\n1 3 0 2\n0 1 2 3\n"[..], &options)?.found;
    let missing: &Findings = report.missing.as_ref().unwrap();
    let invalid: &Finding = &report.invalid.first()[0];
    assert_eq!((report.answers, report.passed(), missing.count(), missing.first()[0].answer.as_str()), (3, false, Some(1), "2 0 3 1"));
    assert_eq!((invalid.line, report.duplicate.as_ref().unwrap().count()), (Some(3), Some(1)));
    assert!(!invalid.reason.is_empty() && !report.to_string().is_empty() && Findings::KEPT == 100);
    let _: &[String] = &report.notes;
    assert!(Check::new().board(&board).run(&b"0 5 7 2 6 3 1 4\n"[..], &options)?.found.passed());
    let forecast: Forecast = queens::forecast(10, 1, &options)?.found;
    assert!(forecast.solutions.value > 0.0 && forecast.seconds.value >= 0.0 && forecast.sampled <= forecast.units);
    let _: u64 = forecast.memory_per_thread;
    Ok(())
}

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn sudoku() -> Done {
    use sudoku::textbook::{Fewest, FirstEmpty, Placement, Unpruned};
    use sudoku::{Booklet, Cell, Flaw, Generated, Grid, Hint, Layout, Level, Paper, Rating, Reader, Recipe, Record, Shape, Symbols, Symmetry, Verdict};
    let options = Options::new().threads(2);
    let (puzzle, solved, two): (Grid, Grid, Grid) = (PUZZLE.parse()?, SOLVED.parse()?, ".....1..1.43.31.".parse()?);
    assert_eq!((puzzle.shape(), puzzle.clues(), puzzle.get(Cell::new(0, 1)), puzzle.get(Cell::new(0, 2))), (Shape::CLASSIC, 30, Some(3), None));
    assert_eq!(puzzle.to_string(), PUZZLE);
    assert_eq!(Grid::new(Shape::of_side(9)?, puzzle.digits().iter().copied())?, puzzle);
    let verdict = sudoku::solve(&puzzle, &options).found;
    assert!(matches!(&verdict, Verdict::Unique(grid) if *grid == solved) && verdict.solution() == Some(&solved) && verdict.reason(&puzzle).is_none());
    assert!(matches!(sudoku::solve(&two, &options).found, Verdict::Multiple(a, b) if a != b));
    let clash = Grid::from_rows([[1, 1, 0, 0], [0; 4], [0; 4], [0; 4]])?;
    let flaws: Vec<Flaw> = clash.clashes();
    assert!(flaws[0].cells() == [Cell::new(0, 0), Cell::new(0, 1)] && !flaws[0].to_string().is_empty());
    assert!(matches!(sudoku::solve(&clash, &options).found, Verdict::None) && Verdict::Undecided.solution().is_none());
    let wrong: Grid = PUZZLE.replacen("53.", "531", 1).parse()?;
    assert!(sudoku::suspects(&wrong, &options).found.contains(&Cell::new(0, 2)));
    assert_eq!(sudoku::solve_any(&puzzle, &options).found.as_ref(), Some(&solved));
    assert_eq!(sudoku::count(&Grid::empty(Shape::new(2, 2)?), &options).found, 288);
    let mut listed: sudoku::Solutions = sudoku::list(&two, &options);
    assert_eq!((listed.by_ref().filter(|grid| sudoku::check(&two, grid).is_empty()).count(), listed.end()), (2, Some(End::Complete)));
    assert!(!sudoku::check(&puzzle, &puzzle).is_empty());
    let many = sudoku::solve_many(&[puzzle.clone(), clash], &options);
    assert_eq!((many[0].found.solution(), many[1].found.solution()), (Some(&solved), None));
    let mut cells: [[u8; 81]; 2] = [puzzle.digits().try_into()?, wrong.digits().try_into()?];
    assert_eq!(sudoku::solve_in_place(&mut cells, &options)?.found, [1, 0]);
    assert_eq!((&cells[0][..], &cells[1][..]), (solved.digits(), wrong.digits()));
    let six: Shape = "2x3".parse()?;
    assert_eq!((six.box_rows(), six.box_columns(), six.side(), Cell::new(0, 2).to_string()), (2, 3, 6, "r1c3".into()));
    let letters: Symbols = "A-D".parse()?;
    let lettered = two.clone().with_symbols(letters)?;
    assert_eq!((lettered.to_string(), lettered.symbols()), (".....A..A.DC.CA.".into(), letters));
    assert_ne!(Symbols::STANDARD, Symbols::NUMBERS);
    assert_eq!(Layout::new().shape(two.shape()).symbols(letters).parse("....\n.A..\nA.DC\n.CA.")?.digits(), two.digits());
    let table = format!("id,mine\n1,{PUZZLE}\n");
    let record: Record = Reader::new(table.as_bytes(), Layout::new().column("mine")).next().unwrap()?;
    assert_eq!((record.line, record.solution.is_none(), record.puzzle?), (2, true, puzzle.clone()));
    assert_eq!("123".parse::<Grid>().unwrap_err().kind(), ErrorKind::Input);

    let recipe = Recipe::new().shape(Shape::CLASSIC).level(Level::Hard).symmetry(Symmetry::Rotational);
    let mut made: sudoku::Puzzles = sudoku::generate(&recipe, 1, &options.clone().limit(1))?;
    let Generated { puzzle: hard, solution, .. } = made.next().unwrap()?;
    assert_eq!(hard.to_string().len(), 81);
    assert!(made.next().is_none() && made.end() == Some(End::Limit) && sudoku::check(&hard, &solution).is_empty());
    assert_eq!(sudoku::rate(&hard)?.level(), "hard".parse()?);
    assert!(Recipe::default().rating(4.0..=5.4).is_ok() && sudoku::rate(&two).is_err());
    assert_eq!([Level::Easy, Level::Medium, Level::Tricky, Level::Hard, Level::Expert].map(|level| level.to_string()), ["easy", "medium", "tricky", "hard", "expert"]);
    for symmetry in [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal] { assert_eq!(symmetry, symmetry.to_string().parse()?) }
    let rating: Rating = sudoku::rate(&puzzle)?;
    assert!(rating.level() == Level::Easy && rating.value() < 2.0 && !rating.is_lower_bound() && !rating.technique().is_empty());
    let hints: Vec<Hint> = sudoku::hints(&puzzle, None)?.collect();
    assert_eq!(hints.iter().filter_map(Hint::placed).filter(|&(cell, digit)| solved.get(cell) == Some(digit)).count(), 51);
    let hint = &hints[0];
    assert!(hint.removed().is_empty() && !hint.cells().is_empty() && !hint.drawing().is_empty() && hint.rating().value() <= rating.value());
    assert_eq!(sudoku::hints(&puzzle, Some(&wrong))?.mistakes().len(), 1);
    let booklet = Booklet::new().title("Compat")?.paper(Paper::Letter).per_page(2)?.solutions(false);
    assert!(booklet.pdf(&[puzzle.clone()], &options)?.found.unwrap().starts_with(b"%PDF") && "a4".parse::<Paper>()? == Paper::A4);
    assert_eq!(Search::new(Fewest::new(&puzzle)).first(|state| state.grid().clone()).found, Some(solved));
    assert_eq!((Search::new(FirstEmpty::new(&two)).count().found, Search::new(Unpruned::new(&two)).count().found), (2, 2));
    let Placement { cell: Cell { row, column, .. }, digit, .. } = FirstEmpty::new(&puzzle).choices().next().unwrap();
    assert_eq!((row, column, digit), (0, 2, 1));
    Ok(())
}

fn parens() -> Done {
    use parens::textbook::{Counters, Unpruned};
    use parens::{Check, Fault, Natural, Rules};
    let (options, plain, mixed) = (Options::new(), Rules::default(), Rules::new().kinds("()[]")?.max_depth(2));
    let big: Natural = parens::count(100, &plain, &options)?.found;
    assert_eq!((big.to_string().as_str(), big.to_u128()), ("896519947090131496687170070074100632420837521538745909320", None));
    assert!(big == big.to_string().parse()? && big == Natural::from_le_bytes(&big.to_le_bytes()));
    assert_eq!(parens::count(3, &mixed, &options)?.found, Natural::from(32));
    let words: Vec<String> = parens::list(3, &plain)?.collect();
    assert_eq!(words, ["((()))", "(()())", "(())()", "()(())", "()()()"]);
    assert_eq!((parens::rank("(())()", &plain)?, parens::unrank(3, &2.into(), &plain)?), (2.into(), "(())()".into()));
    let mut text = vec![];
    assert_eq!(parens::list(3, &plain)?.starting_at(&3.into())?.write_lines(&mut text, &options)?.found, 2);
    assert_eq!(text, b"()(())\n()()()\n");
    assert_eq!(parens::sample(6, &plain, 1)?.next().unwrap().len(), 12);
    assert_eq!(parens::check("([])", &mixed), Ok(2));
    let fault: Fault = parens::check("(]", &mixed).unwrap_err();
    assert_eq!((fault.position(), fault.partner()), (1, Some(0)));
    assert_eq!(Error::from(fault).kind(), ErrorKind::Input);
    assert_eq!(Check::new(&plain).all(3).run(&text[..], &options)?.found.missing.unwrap().count(), Some(3));
    assert!(Search::new(Counters::new(3, &plain)?).solutions(Counters::word).eq(words.clone()));
    assert!(Search::new(Unpruned::new(3, &plain)?).solutions(Unpruned::word).eq(words));
    Search::new(Counters::new(3, &plain)?).audit().assert_passed();
    assert!(Rules::new().kinds("(").is_err());
    Ok(())
}

pub(crate) fn main() -> Done {
    let folder = std::env::temp_dir().join(format!("turnback-compat-{}", std::process::id()));
    std::fs::create_dir(&folder)?;
    let done = jobs(&folder);
    std::fs::remove_dir_all(&folder)?;
    done.and(engine()).and(audit()).and(explore()).and(queens()).and(sudoku()).and(parens())?;
    println!("compat.rs: ok");
    Ok(())
}
