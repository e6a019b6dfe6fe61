//! No file is destroyed, and everything stops.

use crate::{results, run, shell, turnback};
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
/// Far longer than an answer takes on a busy machine, and far shorter than the work.
const SOON: Duration = Duration::from_secs(5);

#[test]
fn an_input_is_never_overwritten_by_any_name() {
    let verbs = [
        ("sudoku explore", PUZZLE),
        ("sudoku print", PUZZLE),
        ("queens explore --board", ".Q..\n....\n....\n....\n"),
    ];
    for (verb, text) in verbs {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("p"), text).unwrap();
        assert_eq!(shell(folder.path(), "ln p hard && ln -s p soft").0, 0);
        for rest in ["p -o p", "p -o ./hard", "hard -o soft", "- -o p <p", "p >>hard", "p -o /dev/fd/3 3>>p"]
        {
            let (status, _, message) = shell(folder.path(), &format!("turnback {verb} {rest}"));
            assert!(status == 2 && message.contains("the input"), "{verb} {rest}: {message}");
            assert_eq!(fs::read_to_string(folder.path().join("p")).unwrap(), text);
        }
    }
}

#[test]
fn an_output_is_whole_or_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let said = |script: &str| shell(folder.path(), script).1;
    said("echo old >page; chmod 640 page; ln -s page link; ln -s unborn dangling");
    for verb in ["queens explore 5".into(), format!("sudoku print {}", PUZZLE.trim())] {
        let script = format!(
            "ulimit -f 4; for f in link new; do turnback {verb} -o $f; echo $?; done; cat page; ls -A"
        );
        assert_eq!(said(&script), "2\n2\nold\ndangling\nlink\npage\n");
    }
    let script = "for f in link dangling; do turnback queens explore 5 -o $f; done
                  cmp page unborn && test -L link -a -L dangling && ls -l page | cut -c-10; tail -1 page";
    assert_eq!(said(script), "-rw-r-----\n</html>\n");
}

#[test]
fn pipes_and_devices_are_written_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let script = "set -e; page() { turnback queens explore 4 -o $1; }; page plain; page /dev/null
        mkfifo pipe; page pipe & cmp pipe plain; wait; test -p pipe
        page /dev/stdout | cmp - plain
        echo first >log; page /dev/stdout >>log; (echo first; cat plain) | cmp - log";
    let (status, _, message) = shell(folder.path(), script);
    assert_eq!(status, 0, "{message}");
}

#[test]
fn on_one_stream_each_reason_follows_its_answer() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blanks"), format!("{}\n", ".".repeat(81)).repeat(3000)).unwrap();
    for (verb, threads) in [("solve", 1), ("solve", 3), ("check", 3)] {
        let script = format!("turnback sudoku {verb} blanks --threads {threads} 2>&1");
        let (_, both, _) = shell(folder.path(), &script);
        let lines: Vec<&str> = both.lines().collect();
        for (line, pair) in (1..).zip(lines[..6000].chunks(2)) {
            assert!(pair[0].ends_with("multiple"), "{pair:?}");
            assert!(pair[1].starts_with(&format!("blanks: line {line}: ")), "{pair:?}");
        }
    }
}

fn send(signal: &str, child: &Child) {
    assert!(Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap().success());
}

#[test]
fn a_signal_ends_a_listing_whose_pipe_is_full() {
    for words in ["parens list 30", "parens sample 30 --count 99999999", "queens list 18", "queens trace 18"]
    {
        let mut child =
            turnback(Path::new("."), words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut unread = child.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        sleep(Duration::from_millis(200));
        let sent = Instant::now();
        send("-TERM", &child);
        let (status, _, message) = results(child.wait_with_output());
        assert!(status == 3 && message.contains("partial") && sent.elapsed() < SOON, "{words}: {message}");
    }
}

#[test]
fn huge_words_and_counts_give_up_on_time() {
    for (words, known) in [
        ("parens sample 100000000 --seed 1", ""),
        ("parens list 100000000", ""),
        ("parens count 10000000 --kinds ()[]{}", "0+\n"),
    ] {
        let started = Instant::now();
        let (status, output, _) = run(Path::new("."), &format!("{words} --timeout 0.02"));
        assert!(status == 3 && output == known && started.elapsed() < SOON, "{words}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn work_goes_on_with_the_threads_that_fit() {
    let script = "ulimit -v 4000000; for s in auto flags; do turnback queens count 12 --threads 2000 --strategy $s; done
                  turnback queens list 9 --threads 2000 | wc -l
                  turnback sudoku generate --count 300 --seed 1 --threads 2000 | turnback sudoku solve --threads 2000 | wc -l";
    assert_eq!(shell(Path::new("."), script), (0, "14200\n14200\n352\n300\n".into(), String::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_checkpoint_works_with_a_warning_where_there_are_no_locks() {
    // Lustre without `flock` gives the first, and NFS without its lock daemon the second.
    for failure in ["ENOSYS", "ENOLCK"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("no_locks.c"), include_str!("no_locks.c")).unwrap();
        let script = format!(
            "cc -shared -DFAILURE={failure} no_locks.c -o no_locks.so; export LD_PRELOAD=$PWD/no_locks.so
             count() {{ turnback queens count 10 --strategy flags --checkpoint run.ckpt $@; }}
             count --max-nodes 20000 >/dev/null; count & count & count; wait; turnback merge run.ckpt; ls -A"
        );
        let (_, output, message) = shell(folder.path(), &script);
        assert_eq!(output, "724\n724\n724\n724\nno_locks.c\nno_locks.so\nrun.ckpt\n", "{message}");
        assert_eq!(message.matches("warning: run.ckpt cannot be locked").count(), 4, "{message}");
    }
}

#[test]
fn every_problem_reads_the_same_line_ends_and_marks() {
    let said = |script| shell(Path::new("."), script).1;
    assert_eq!(said(r"printf '(())\r()()\r' | turnback parens rank"), "0\n1\n");
    let joined =
        r"printf '\xef\xbb\xbf1 3 0 2\r\n\xef\xbb\xbf2 0 3 1\r' | turnback queens check --all 4; echo $?";
    assert!(said(joined).ends_with("\n0\n"), "{}", said(joined));
}

#[test]
fn compare_has_a_row_for_the_tuned_code() {
    let (status, output, _) = run(Path::new("."), "queens compare 8 --strategy flags,auto --format json");
    let rows: Vec<serde_json::Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((status, &rows[1]["strategy"], &rows[1]["solutions"]), (0, &"auto".into(), &"92".into()));
}
