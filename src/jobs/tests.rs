use super::account::Account;
use super::ledger::Job;
use super::*;
use crate::base::error::Result;
use crate::base::options::Watch;
use crate::base::random::Random;
use crate::search::tests::{Thicket, timeless};
use crate::{Control, End, ErrorKind, Options, Search, Stats};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Unit u is worth u + 2^64, so that a unit lost, doubled or cut to 64 bits shows. It cancels `control`
/// once it has counted `patience` units.
struct Numbers {
    len: u64,
    counted: AtomicU64,
    patience: u64,
    control: Control,
}

impl Numbers {
    fn new(len: u64, patience: u64) -> Self {
        Numbers { len, counted: AtomicU64::new(0), patience, control: Control::new() }
    }

    fn total(len: u64) -> u128 {
        (0..len).map(|unit| u128::from(unit) + (1 << 64)).sum()
    }

    fn run(&self, run: &LongRun, threads: usize) -> Result<(u128, End)> {
        let options = Options::new().threads(threads).control(&self.control);
        count(self, "numbers", run, &options).map(|outcome| (outcome.found, outcome.end))
    }
}

impl Units for Numbers {
    fn len(&self) -> u64 {
        self.len
    }

    fn memory_per_counter(&self) -> u64 {
        1
    }

    fn counter(&self) -> Result<Box<dyn Counter + '_>> {
        Ok(Box::new(self))
    }
}

impl Counter for &Numbers {
    fn appetite(&self) -> usize {
        7
    }

    fn count(&mut self, units: &[u64], watch: &Watch) -> Result<Vec<u128>> {
        let subtotals = units.iter().take_while(|_| watch.check().is_ok()).map(|&unit| {
            if self.counted.fetch_add(1, Relaxed) + 1 >= self.patience {
                self.control.cancel();
            }
            u128::from(unit) + (1 << 64)
        });
        Ok(subtotals.collect())
    }
}

fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.ckpt");
    (folder, path)
}

fn refusal(path: &Path, run: &LongRun) -> String {
    let before = fs::read(path).unwrap();
    let error = Numbers::new(40_000, u64::MAX).run(run, 1).unwrap_err();
    assert_eq!((error.kind(), fs::read(path).unwrap()), (ErrorKind::Checkpoint, before), "{error}");
    error.to_string()
}

#[test]
fn interrupted_units_resume_to_the_exact_total_and_none_is_counted_twice() {
    let mut random = Random::new(1);
    for len in [0, 1, 500, 50_001] {
        let ((_folder, path), mut counted) = (scratch(), 0);
        let run = LongRun::new().checkpoint(&path);
        let total = loop {
            let numbers = Numbers::new(len, 1 + random.below(1 + len as usize / 4) as u64);
            let (total, end) = numbers.run(&run, 1 + random.below(4)).unwrap();
            counted += numbers.counted.into_inner();
            assert_eq!(read(&path).unwrap().total(), total);
            if end == End::Complete {
                break total;
            }
        };
        assert_eq!((total, counted), (Numbers::total(len), len));
    }
}

#[test]
fn an_interrupted_tree_resumes_to_the_exact_total() {
    let mut random = Random::new(2);
    for (seed, depth) in [(3, 2), (3, 12), (5, 12)] {
        let (tree, (_folder, path)) = (Thicket::new(seed, depth), scratch());
        let ((expected, whole), mut stats) = (tree.by_recursion(), Stats::default());
        let total = loop {
            let options = match random.below(2) {
                0 => Options::new().max_nodes(random.below(whole.nodes as usize / 8 + 2) as u64),
                _ => Options::new().threads(5).limit(1 + random.below(expected.len() + 1) as u64),
            };
            let search = Search::with_options(tree.clone(), &options);
            let outcome = search.par_count_long("thicket", &LongRun::new().checkpoint(&path)).unwrap();
            stats.absorb(&outcome.stats);
            if outcome.end == End::Complete {
                break outcome.found;
            }
        };
        assert_eq!((total, timeless(stats)), (expected.len() as u128, whole));

        let run = LongRun::new().checkpoint(&path).recheck(0.3, 1).unwrap();
        assert_eq!(Search::new(tree).par_count_long("thicket", &run).unwrap().answer(), Some(total));
        let changed = Search::new(Thicket::new(seed + 100, depth)).par_count_long("thicket", &run);
        assert!(changed.unwrap_err().to_string().contains("another problem"));
    }
}

#[test]
fn shards_are_even_and_add_up() {
    let tree = Thicket::new(3, 12);
    let shards = |count| (1..=count).map(move |index| LongRun::new().shard(index, count).unwrap());
    let of_tree = shards(3).map(|run| Search::new(tree.clone()).par_count_long("", &run).unwrap().found);
    assert_eq!(of_tree.sum::<u128>(), tree.by_recursion().0.len() as u128);
    for (len, count) in [(3, 5), (1000, 7), (50_001, 16)] {
        let parts: Vec<_> =
            shards(count).map(|run| Numbers::new(len, u64::MAX).run(&run, 2).unwrap()).collect();
        assert!(parts.iter().all(|part| part.1 == End::Shard));
        assert_eq!(parts.iter().map(|part| part.0).sum::<u128>(), Numbers::total(len));
        let fair = len as f64 / f64::from(count);
        assert!(len < 100 || parts.iter().all(|part| ((part.0 >> 64) as f64 / fair - 1.0).abs() < 0.02));
    }
    assert_eq!([0, 1, 7, 8, 9, 16_383].map(|block| Shard::of(block, 8).index), [1, 2, 8, 1, 2, 6]);
}

#[test]
fn a_file_that_is_not_this_runs_is_refused_and_left_alone() {
    let (_folder, path) = scratch();
    let run = LongRun::new().checkpoint(&path);
    Numbers::new(40_000, 10).run(&run, 1).unwrap();
    let good = fs::read(&path).unwrap();

    assert!(refusal(&path, &run.clone().shard(1, 2).unwrap()).contains("belongs to shard 1/1"));
    let holder = Account::open(Job::of_units("numbers", 40_000), &run).unwrap();
    assert!(refusal(&path, &run).contains("in use"));
    drop(holder);
    for place in 0..good.len() {
        let mut flipped = good.clone();
        flipped[place] ^= 1 << (place % 8);
        for damaged in [&flipped[..], &good[..place]] {
            fs::write(&path, damaged).unwrap();
            refusal(&path, &run);
        }
    }
    let other = format::encode(&Ledger::new(Job::of_units("other", 40_000), Shard::default()));
    for (text, words) in
        [("", "empty"), ("notes", "not a turnback"), ("turnback checkpoint 2\n", "newer"), (&other, "other")]
    {
        fs::write(&path, text).unwrap();
        assert!(refusal(&path, &run).contains(words), "{text}");
    }
}

#[test]
fn nonsense_under_a_good_checksum_is_refused() {
    let seal = |body: String| format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()));
    let file = |rest: &str| seal(format!("turnback checkpoint 1\njob \"x\"\n{rest}\n"));
    let units = |line: &str| file(&format!("units 40000\nshard 1/1\n{line}"));
    let tree = |line: &str| file(&format!("units 9\nshard 1/1\ntree 0\n{line}"));
    for good in [units("5 1 done 0-0 2-2"), tree("5 1 left 1.2:0:2 3:0:*")] {
        assert!(format::decode(good.as_bytes()).is_ok(), "{good}");
    }
    let too_large = format!("0 {}", u128::MAX);
    let bad_units = [
        "16384 1",
        "1 1\n1 1",
        "1 -1",
        "1 1 done 0-3",
        "1 1 done 0-2",
        "1 1 done",
        "1 1 left 0:0:*",
        &too_large,
    ];
    let bad_trees = ["1 1 left", "1 1 left 0:1:*", "1 1 left 2.0:0:2", "1 1 left :0:*", "1 1 done 0-0"];
    for bad in bad_units.map(units).into_iter().chain(bad_trees.map(tree)).chain([file("units 1\nshard 0/1")])
    {
        assert!(format::decode(bad.as_bytes()).unwrap_err().to_string().contains("damaged at line"), "{bad}");
    }
}

#[test]
fn a_wrong_subtotal_fails_a_recheck_and_a_merge() {
    let (_folder, path) = scratch();
    let run = LongRun::new().checkpoint(&path);
    Numbers::new(40_000, 1000).run(&run, 2).unwrap();
    let (honest, recheck) = (read(&path).unwrap(), run.recheck(1.0, 0).unwrap());
    assert_eq!(Numbers::new(40_000, u64::MAX).run(&recheck, 2), Ok((Numbers::total(40_000), End::Complete)));

    let mut whole = read(&path).unwrap();
    whole.absorb(&honest).unwrap();
    assert_eq!(whole.total(), Numbers::total(40_000));
    let mut forged = honest.clone();
    forged.blocks.get_mut(&0).unwrap().subtotal += 1;
    assert_eq!(whole.absorb(&forged).unwrap_err().kind(), ErrorKind::Mismatch);
    fs::write(&path, format::encode(&forged)).unwrap();
    assert_eq!(Numbers::new(40_000, u64::MAX).run(&recheck, 2).unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn the_file_of_a_vast_job_stays_small() {
    let mut ledger = Ledger::new(Job::of_units("vast", 40_000_000), Shard::default());
    let finished = ledger::Block { subtotal: 10u128.pow(15), covers: ledger::Covers::All };
    ledger.blocks.extend((0..ledger.job.blocks()).map(|block| (block, finished.clone())));
    assert!(format::encode(&ledger).len() < 400_000);
}

#[test]
fn a_forecast_of_a_small_job_is_its_total() {
    let found = forecast(&Numbers::new(300, u64::MAX), 1, &Options::new()).unwrap().answer().unwrap();
    assert_eq!((found.sampled, found.solutions.value), (300, Numbers::total(300) as f64));
    let cut_short = Numbers::new(300, 1);
    assert!(forecast(&cut_short, 1, &Options::new().control(&cut_short.control)).unwrap().end.is_partial());
}
