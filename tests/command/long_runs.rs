use crate::{have, results, run, shell, turnback};
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

fn wait_for_blocks(file: &Path) {
    while fs::read_to_string(file).map_or(0, |text| text.lines().count()) < 7 {
        sleep(Duration::from_millis(2));
    }
}

#[test]
fn hundreds_of_kills_change_no_total() {
    let folder = tempfile::tempdir().unwrap();
    let mut seed = 1u64;
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % bound
    };
    for (job, total) in [("queens count 16", "14772512\n"), ("queens count 12 --strategy flags", "14200\n")] {
        // Lives grow longer until the job ends, so a slow machine gets there too.
        let (mut kills, mut longest_life) = (0, 15_000);
        loop {
            let words = format!("{job} --checkpoint run.ckpt --threads {}", 2 + below(3));
            let mut child = turnback(folder.path(), &words).stdout(Stdio::piped()).spawn().unwrap();
            sleep(Duration::from_micros(below(longest_life)));
            child.kill().unwrap();
            let (status, output, _) = results(child.wait_with_output());
            if status == -1 {
                (kills, longest_life) = (kills + 1, longest_life + 300);
                continue;
            }
            assert_eq!((status, output.as_str()), (0, total), "after {kills} kills");
            fs::remove_file(folder.path().join("run.ckpt")).unwrap();
            if kills >= 150 {
                break;
            }
            longest_life = 15_000;
        }
    }
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_work_and_a_running_count_keeps_its_file() {
    for (signal, job) in [("INT", "queens count 22"), ("TERM", "queens count 22 --strategy bits")] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, words) = (folder.path(), format!("{job} --checkpoint run.ckpt"));
        let child = turnback(folder, &words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_for_blocks(&folder.join("run.ckpt"));
        let rival = run(folder, &words);
        shell(folder, &format!("kill -{signal} {}", child.id()));
        let (status, count, message) = results(child.wait_with_output());

        assert!(rival.0 == 2 && rival.2.contains("in use"), "{rival:?}");
        assert!(
            status == 3 && count.ends_with("+\n") && message.contains("interrupted"),
            "{count} {message}"
        );
        assert_eq!(run(folder, "merge run.ckpt").1, count);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_keeps_the_last_save() {
    for job in ["queens count 16", "queens count 12 --strategy bits"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, words) = (folder.path(), format!("{job} --checkpoint run.ckpt"));
        let (status, output, message) = shell(folder, &format!("ulimit -f 2; turnback {words}"));
        assert!(status == 2 && output.is_empty() && message.contains("run.ckpt: cannot save"), "{message}");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
        assert_eq!(run(folder, "merge run.ckpt").0, 3);
        assert_eq!(run(folder, &words), run(folder, job));
    }
}

#[test]
fn shards_merge_into_the_count() {
    for job in ["queens count 13", "queens count 12 --unique", "queens count 11 --strategy flags"] {
        let folder = tempfile::tempdir().unwrap();
        let run = |words: &str| run(folder.path(), words);
        for (name, shard) in [("a", "1/3"), ("b", "2/3"), ("c", "3/3"), ("half", "1/2")] {
            let (status, part, _) = run(&format!("{job} --shard {shard} --checkpoint {name}"));
            assert!(status == 0 && part.ends_with("+\n"), "{part}");
        }
        let (status, part, message) = run("merge a c");
        assert!(status == 3 && part.ends_with("+\n") && message.contains("shard 2/3"), "{message}");
        assert_eq!(run("merge a b c a half"), run(job));

        run("queens count 9 --checkpoint other");
        let (status, _, message) = run("merge a other");
        assert!(status == 2 && message.contains("other: it belongs to the job"), "{message}");
    }
}

#[test]
fn the_gnu_parallel_recipe_in_the_docs_works() {
    if have("parallel") {
        let page = fs::read_to_string("docs/long-runs.md").unwrap();
        let recipe = page.split("```").find_map(|block| block.strip_prefix("sh\nparallel ")).unwrap();
        let (status, output, message) =
            shell(tempfile::tempdir().unwrap().path(), &format!("parallel {recipe}"));
        assert_eq!((status, output.lines().last()), (0, Some("365596")), "{message}");
    }
}
