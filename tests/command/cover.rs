use crate::{run, shell};
use std::fs;
use tempfile::TempDir;

const SMALL: &str = "a b c | x\na b x:red\nc x:red\nb c\na\nc x:blue\n";

/// A folder that holds `small.dlx`, and the problem of 10 queens as `queens.dlx`.
fn folder() -> TempDir {
    let names = |kind: char, count: usize| String::from_iter((0..count).map(|it| format!("{kind}{it} ")));
    let mut queens = format!("{}{}| {}{}\n", names('r', 10), names('c', 10), names('a', 19), names('b', 19));
    for (row, column) in (0..100).map(|square| (square / 10, square % 10)) {
        queens += &format!("r{row} c{column} a{} b{}\n", row + column, row + 9 - column);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("small.dlx"), SMALL).unwrap();
    fs::write(folder.path().join("queens.dlx"), queens).unwrap();
    folder
}

#[test]
fn every_format_of_every_strategy_passes_the_check() {
    let folder = folder();
    for strategy in ["auto", "first-item", "fewest"] {
        let count = run(folder.path(), &format!("cover count queens.dlx --strategy {strategy}"));
        assert_eq!(count, (0, "724\n".into(), String::new()));
        for format in ["line", "json --stats"] {
            let list = format!("turnback cover list queens.dlx --strategy {strategy} --format {format}");
            let (status, report, _) =
                shell(folder.path(), &format!("{list} | turnback cover check queens.dlx --all"));
            assert!(status == 0 && report.contains("724"), "{report}");
        }
    }
}

#[test]
fn the_order_depends_on_neither_threads_nor_vector_level() {
    let folder = folder();
    let list = |level: &str, threads: u32| {
        shell(
            folder.path(),
            &format!("TURNBACK_SIMD={level} turnback cover list queens.dlx --threads {threads}"),
        )
    };
    assert_eq!(list("baseline", 1), list("avx512", 3));
}

#[test]
fn the_check_names_each_kind_of_fault() {
    let folder = folder();
    for (answers, all, fault) in [
        ("1 5", "", "options 1 and 5 give x the colours red and blue"),
        ("1 3", "", "options 1 and 3 both hold b"),
        ("1", "", "no option holds c"),
        ("1 2 2", "", "option 2 is chosen twice"),
        ("1 6", "", "there is no option 6: the last is 5"),
        ("0 1", "", "options count from 1"),
        ("1 two", "", "\"two\" is not the number of an option"),
        ("2 1", " --all", "3 4"),
    ] {
        fs::write(folder.path().join("answers"), answers).unwrap();
        let (status, report, _) = run(folder.path(), &format!("cover check small.dlx answers{all}"));
        assert!(status == 1 && report.contains(fault), "{answers}: {report}");
    }
}

#[test]
fn statuses_tell_no_solution_a_faulty_file_and_a_partial_count_apart() {
    let folder = folder();
    let piped =
        |text: &str, verb: &str| shell(folder.path(), &format!("printf '{text}' | turnback cover {verb}"));
    assert_eq!(piped("a b\\na", "count"), (0, "0\n".into(), String::new()));
    assert_eq!(piped("a b\\na", "solve"), (1, String::new(), "there is no solution\n".into()));
    assert_eq!(piped("0:1|a", "list"), (0, "\n".into(), String::new()));
    let (status, _, message) = piped("a b\\n\\na c", "count");
    assert!(status == 2 && message.contains("<stdin>: line 3: \"c\" is not one of the items"), "{message}");
    let (status, count, message) = piped("a | x\\nx\\na", "count");
    assert!(status == 0 && count == "1\n" && message.contains("option 1 holds no primary item"), "{message}");
    let (status, count, _) = run(folder.path(), "cover count queens.dlx --timeout 0.000001");
    assert!(status == 3 && count.ends_with("+\n"), "{count}");
}

#[test]
fn shards_merge_and_refuse_another_problem() {
    let folder = folder();
    for index in 1..=3 {
        let words = format!("cover count queens.dlx --shard {index}/3 --checkpoint {index}");
        assert_eq!(run(folder.path(), &words).0, 0);
        assert_eq!(run(folder.path(), &format!("{words} --recheck 0.1 --seed 1")).0, 0);
    }
    assert_eq!(run(folder.path(), "merge 1 2 3"), (0, "724\n".into(), String::new()));
    assert_eq!(run(folder.path(), "cover count small.dlx --shard 1/3 --checkpoint 1").0, 2);
}
