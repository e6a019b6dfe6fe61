//! Every kernel, at every vector level and thread count, against plain Algorithm X.

use super::partial::Move;
use super::tuned::{self, Tuning};
use super::{Cover, Solutions};
use crate::base::random::Random;
use crate::base::simd::Level;
use crate::tools::Instance;
use crate::{End, ErrorKind, LongRun, Natural, Options};
use std::ops::ControlFlow;
use std::time::Duration;

/// Random options, by turns with colours and bounds.
fn random_cover(seed: u64, items: usize, options: usize) -> Cover {
    let (mut random, mut cover) = (Random::new(seed), Cover::new());
    let (primary, secondary) =
        (items.div_ceil(2) + random.below(items / 2), random.below(items) * (seed % 2) as usize);
    for item in 0..primary {
        let (least, slack) =
            if seed % 4 >= 2 && random.below(3) == 0 { (random.below(4), random.below(3)) } else { (1, 0) };
        cover.bounded(&format!("p{item}"), least as u32..=(least + slack).max(1) as u32).unwrap();
    }
    (0..secondary).for_each(|item| _ = cover.secondary(&format!("s{item}")).unwrap());
    let longest = 2 + random.below(4);
    for _ in 0..options / 2 + random.below(options / 2) {
        let mut all = Vec::from_iter(0..primary + secondary);
        random.shuffle(&mut all);
        all.truncate(1 + random.below(longest));
        let mut entry = |item: usize| match item.checked_sub(primary) {
            None => format!("p{item}"),
            Some(item) => format!("s{item}{}", ["", ":a", ":a", ":b", ":long"][random.below(5)]),
        };
        cover.option(all.into_iter().map(&mut entry).collect::<Vec<_>>()).unwrap();
    }
    cover
}

/// Constraints as tables of colours on a few secondary items; by turns with more items, and with bounds.
fn random_tables(seed: u64, tables: usize) -> Cover {
    let (mut random, mut cover) = (Random::new(seed), Cover::new());
    let (variables, colours) = (3 + tables * 2 / 3, &[":a", ":b", ":c", ""][..2 + seed as usize % 3]);
    (0..tables).for_each(|table| _ = cover.primary(&format!("t{table}")).unwrap());
    (0..variables).for_each(|variable| _ = cover.secondary(&format!("v{variable}")).unwrap());
    cover.bounded("some", 1..=3).unwrap().option(["some"]).unwrap();
    for table in 0..tables {
        let mut scope = Vec::from_iter(0..variables);
        random.shuffle(&mut scope);
        scope.truncate(2 + random.below(2));
        for _ in 0..colours.len().pow(scope.len() as u32) + random.below(6) {
            let mut entries = vec![format!("t{table}")];
            entries.extend(
                scope.iter().map(|variable| format!("v{variable}{}", colours[random.below(colours.len())])),
            );
            match random.below(12) {
                0 if seed.is_multiple_of(2) => entries.push("some".into()),
                1 if seed.is_multiple_of(5) => drop(entries.pop()),
                _ => {}
            }
            cover.option(entries).unwrap();
        }
    }
    cover
}

fn dominoes(rows: usize, columns: usize) -> Cover {
    let (mut cover, cell) = (Cover::new(), |row: usize, column: usize| format!("{row}.{column}"));
    let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    cells().for_each(|(row, column)| _ = cover.primary(&cell(row, column)).unwrap());
    for (row, column) in cells() {
        for (below, beside) in [(row, column + 1), (row + 1, column)] {
            if below < rows && beside < columns {
                cover.option([cell(row, column), cell(below, beside)]).unwrap();
            }
        }
    }
    cover
}

/// The partitions of a set: long columns, and many children for each node.
fn partitions(size: usize) -> Cover {
    let mut cover = Cover::new();
    (0..size).for_each(|item| _ = cover.primary(&item.to_string()).unwrap());
    for part in 1..1 << size {
        cover.option((0..size).filter(|item| part >> item & 1 == 1).map(|item| item.to_string())).unwrap();
    }
    cover
}

fn sorted(mut solutions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    solutions.sort();
    solutions
}

fn by_textbook(cover: &Cover, strategy: &str, options: &Options) -> Option<Vec<Vec<usize>>> {
    let mut all = Vec::new();
    let listed = cover.textbook(strategy).unwrap().list(&options.clone().threads(1), &mut |batch| {
        all.extend(batch);
        ControlFlow::Continue(())
    });
    listed.answer().map(|_| sorted(all))
}

/// The defaults; a matrix at once, and new starts; matrices only deep down; none; and a forgetful memo.
fn tunings(level: Level, options: usize) -> [Tuning; 5] {
    let usual = Tuning { level, slice: 20_000, ..Tuning::new(&Options::new()) };
    [
        usual,
        Tuning { patience: 0, fewest_to_restart: 0, slice: 5000, ..usual },
        Tuning { patience: 0, most_options: options / 3, ..usual },
        Tuning { most_options: 0, ..usual },
        Tuning { patience: 0, memo_bytes: 1 << 19, ..usual },
    ]
}

fn assert_all_kernels_find(cover: &Cover, expected: &[Vec<usize>]) {
    let mut orders = Vec::new();
    for (nth, level) in Level::available().into_iter().enumerate() {
        let options = Options::new().threads([3, 1, 2][nth]);
        for (kind, tuning) in tunings(level, cover.option_count()).into_iter().enumerate() {
            let count = tuned::count(cover, &options, tuning);
            assert_eq!(
                (count.found, count.end),
                (expected.len().into(), End::Complete),
                "{tuning:?}\n{cover}"
            );

            let mut solutions = Solutions::new(cover, &options, tuning);
            let mut listed: Vec<_> = solutions.by_ref().take(3 * nth).collect();
            let all = solutions.par_for_each(|solution| {
                listed.push(solution.to_vec());
                ControlFlow::Continue(())
            });
            assert_eq!((all.found, all.end), (expected.len() as u128, End::Complete));
            match orders.get(kind) {
                Some(order) => assert!(listed == *order, "the order differs: {tuning:?}\n{cover}"),
                None => {
                    assert!(sorted(listed.clone()) == expected, "{tuning:?}\n{cover}");
                    orders.push(listed);
                }
            }
        }
    }
}

#[test]
fn algorithm_x_finds_the_sets_of_options_that_the_checker_accepts() {
    for seed in 0..200 {
        let cover = random_cover(seed, 5, 11);
        let members =
            |set: usize| Vec::from_iter((0..cover.option_count()).filter(|option| set >> option & 1 == 1));
        let valid = (0..1 << cover.option_count()).map(members).filter(|set| cover.verify(set).is_ok());
        let expected = sorted(valid.collect());
        for strategy in ["first-item", "fewest"] {
            assert_eq!(by_textbook(&cover, strategy, &Options::new()).unwrap(), expected, "{cover}");
        }
        if seed < 40 {
            assert_all_kernels_find(&cover, &expected);
        }
    }
}

#[test]
fn every_kernel_agrees_with_algorithm_x_on_random_problems() {
    let mut with_solutions = [0; 4];
    for seed in 0..96 {
        let (items, options) = [(10, 50), (18, 70), (7, 300), (150, 330)][seed as usize / 4 % 4];
        let cover = random_cover(seed, items, options);
        if let Some(expected) = by_textbook(&cover, "fewest", &Options::new().max_nodes(12_000)) {
            assert_all_kernels_find(&cover, &expected);
            with_solutions[seed as usize % 4] += usize::from(expected.len() > 100);
        }
    }
    assert!(with_solutions.iter().all(|&problems| problems > 1), "{with_solutions:?}");
}

#[test]
fn every_kernel_agrees_with_algorithm_x_on_tables_of_colours() {
    let mut with_solutions = 0;
    for seed in 0..30 {
        let cover = random_tables(seed, 4 + seed as usize % 7);
        if let Some(expected) = by_textbook(&cover, "fewest", &Options::new().max_nodes(12_000)) {
            assert_all_kernels_find(&cover, &expected);
            with_solutions += usize::from(expected.len() > 20);
        }
    }
    assert!(with_solutions > 5, "{with_solutions}");
}

#[test]
fn every_kernel_agrees_with_algorithm_x_on_wide_deep_and_bushy_problems() {
    let mut wide = dominoes(4, 5);
    for item in 0..300 {
        wide.primary(&format!("p{item}")).unwrap().secondary(&format!("s{item}")).unwrap();
    }
    for item in 0..300 {
        for colour in ["red", "blue"] {
            let ends = [item, item + 1].map(|end| format!("s{}:{colour}", end % 300));
            wide.option([format!("p{item}")].into_iter().chain(ends)).unwrap();
        }
    }
    for cover in [wide, dominoes(6, 6), partitions(9)] {
        assert_all_kernels_find(&cover, &by_textbook(&cover, "fewest", &Options::new()).unwrap());
    }
}

#[test]
fn repeats_are_counted_once_and_counts_have_any_size() {
    let options = Options::new().timeout(Duration::from_secs(60));
    assert_eq!(dominoes(12, 12).count(&options).answer(), Some(53_060_477_521_960_000.into()));
    assert_eq!(partitions(12).count(&options).answer(), Some(4_213_597.into()));

    let (mut before, mut fibonacci) = (dashu_int::UBig::ONE, dashu_int::UBig::ONE);
    for length in 2..=3000 {
        (before, fibonacci) = (fibonacci.clone(), before + fibonacci);
        if [300, 3000].contains(&length) {
            assert_eq!(dominoes(length, 2).count(&options).answer(), Some(Natural(fibonacci.clone())));
        }
    }
}

#[test]
fn a_problem_of_100_000_items_is_solved() {
    let cover = dominoes(250, 400);
    assert_eq!(cover.verify(&cover.solve(&Options::new()).found.unwrap()), Ok(()));
}

#[test]
fn limits_end_a_search() {
    let (endless, limited) = (dominoes(40, 40), Options::new().limit(1000));
    let count = endless.count(&limited);
    assert_eq!((count.found, count.end), (1000.into(), End::Limit));
    assert_eq!(endless.solutions(&limited).count(), 1000);
    let listed = endless.solutions(&limited).par_for_each(|_| ControlFlow::Continue(()));
    assert_eq!((listed.found, listed.end), (1000, End::Limit));
    let listed = endless.solutions(&limited).par_for_each(|_| ControlFlow::Break(()));
    assert_eq!((listed.found, listed.end), (1, End::Cancelled));

    let brief = Options::new().timeout(Duration::from_millis(50));
    assert_eq!(endless.count(&brief).end, End::Timeout);
    assert_eq!(endless.solutions(&brief).par_for_each(|_| ControlFlow::Continue(())).end, End::Timeout);
}

#[test]
fn shards_add_up_and_the_units_never_change() {
    let folder = tempfile::tempdir().unwrap();
    let covers = (0..12).map(|seed| random_cover(seed, 10, 40)).chain([dominoes(8, 8)]);
    for (nth, cover) in covers.enumerate() {
        let paths = [1, 2].map(|index| folder.path().join(format!("{nth}-{index}")));
        for (index, path) in (1..).zip(&paths) {
            let run = LongRun::new().checkpoint(path).shard(index, 2).unwrap();
            assert_eq!(cover.count_long(&run, &Options::new()).unwrap().end, End::Shard);
        }
        let merged = crate::merge(&paths).unwrap().count(&Options::new());
        assert_eq!(merged.answer().map(Natural::from), cover.count(&Options::new()).answer(), "{cover}");
    }
    let pinned = std::fs::read_to_string(folder.path().join("12-1")).unwrap();
    assert_eq!(pinned.lines().last(), Some("crc32 564bf3f8"));
}

#[test]
fn subtrees_are_counted_apart_with_a_matrix_or_without() {
    let (cover, watch) = (dominoes(6, 6), Options::new().start());
    let paths = [0, 1, 13, 30].map(|option| [Move::Take(option)]);
    let all = by_textbook(&cover, "fewest", &Options::new()).unwrap();
    let expected = paths.map(|[first]| all.iter().filter(|it| it.contains(&first.option())).count().into());
    for tuning in tunings(Level::current(), cover.option_count()) {
        let subtrees = tuned::Subtrees::new(&cover, tuning);
        assert_eq!(subtrees.counter().count(&paths.each_ref().map(|path| &path[..]), &watch), expected);
    }
}

#[test]
fn a_unit_too_large_for_a_checkpoint_is_refused() {
    let refusal = dominoes(300, 2).count_long(&LongRun::new(), &Options::new()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooLarge);
}

#[test]
fn the_format_is_read_as_people_write_it_and_written_as_it_is_read() {
    let plain = "a 2|b 0:3|c | x y\na b x:red y\nb c x:red\nx\n";
    let loose = "\u{feff}| about\r\n\r\n a\t2:2|b :3|c |x y\r\n  | more\r\na b x:red y \r\nb c x:red\r\nx";
    for text in [plain, loose] {
        assert_eq!(text.parse::<Cover>().unwrap().to_string(), plain);
    }
    let bytes = Cover::read(&b"a b | x\na x:\xe0\nb x:\xe1\nb x:\xe0\n"[..]).unwrap();
    assert_eq!(Vec::from_iter(bytes.solutions(&Options::new())), [[0, 2]]);
}

#[test]
fn a_faulty_file_gets_its_line_and_cause() {
    for (text, message) in [
        ("| nothing\n", "there is no line of items"),
        ("a a", "line 1: the item \"a\" is declared twice"),
        ("a | b | c", "line 1: the line of items has a second '|'"),
        ("a | 2|b", "line 1: \"2|b\" gives bounds to a secondary item"),
        ("3:2|a", "line 1: the lower bound of \"a\", 3, is above"),
        ("0|a", "line 1: the upper bound of \"a\" is 0"),
        ("x|a", "line 1: \"x\" in \"x|a\" is no bound"),
        ("a:b", "line 1: \"a:b\" cannot name an item"),
        ("a\n\nb", "line 3: \"b\" is not one of the items"),
        ("a\na a", "line 2: the item \"a\" is twice in one option"),
        ("a\na:red", "line 2: \"a:red\" gives a colour to a primary item"),
        ("a | x\na x:", "line 2: \"x:\" needs a colour"),
    ] {
        let error = text.parse::<Cover>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}
