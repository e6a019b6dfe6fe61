//! The real shaders, on whatever adapter there is, against the CPU.

use super::device::{Kernel, Store, Task, Workspace};
use super::*;
use crate::End;
use crate::base::simd::Level;

fn open(tuning: Tuning) -> Option<Device> {
    match Device::open(tuning) {
        Err(error) if error.to_string().starts_with("no GPU") && std::env::var_os("CI").is_none() => {
            println!("SKIPPED: no Vulkan driver; Debian's mesa-vulkan-drivers has one that needs no GPU");
            None
        }
        opened => Some(opened.unwrap()),
    }
}

/// Compares `samples` units from all over the numbering, or all of them.
fn assert_same_as_cpu(device: &Device, n: usize, samples: u64, most_listed: u64) {
    let (join, watch) = (Join::new(n, Level::current()), Options::new().start());
    let samples = samples.min(join.len());
    let units = Vec::from_iter((0..samples).map(|i| join.len() * (2 * i + 1) / (2 * samples)));
    let expected = join.counter().unwrap().count(&units, &watch).unwrap();
    let mut batcher = Batcher::new(&join, device);
    batcher.most_listed = batcher.most_listed.min(most_listed);
    let counted = batcher.subtotals(&units, &watch).unwrap();
    assert_eq!(counted, Some(expected), "n = {n}, {:?}", device.tuning);
}

#[test]
fn units_match_the_cpu() {
    let Some(device) = open(Tuning::default()) else { return };
    (0..=14).for_each(|n| assert_same_as_cpu(&device, n, u64::MAX, u64::MAX));
    for (n, samples) in [(17, 8), (19, 3), (20, 3), (21, 1)] {
        assert_same_as_cpu(&device, n, samples, u64::MAX);
    }
}

#[test]
fn other_settings_change_no_subtotal() {
    let Some(device) = open(Tuning::parse("groups=8, extra=4").unwrap()) else { return };
    for (n, samples) in [(6, 99), (9, 99), (12, 20), (15, 5), (20, 1)] {
        assert_same_as_cpu(&device, n, samples, u64::MAX);
    }
}

#[test]
fn units_too_large_for_the_buffers_are_split() {
    let Some(mut device) = open(Tuning::default()) else { return };
    device.tuning.buffer_bytes = 1 << 18;
    assert_same_as_cpu(&device, 16, 200, u64::MAX);
    assert_same_as_cpu(&device, 13, 10, 10);
    assert_same_as_cpu(&device, 18, 3, 1000);
    let join = Join::new(22, Level::current());
    let refusal = Batcher::new(&join, &device).subtotals(&[100_000], &Options::new().start()).unwrap_err();
    assert!(refusal.to_string().contains("do not fit"), "{refusal}");
}

#[test]
fn a_workgroup_that_does_not_finish_is_noticed() {
    let Some(device) = open(Tuning::default()) else { return };
    let probes = 70_000 * 128;
    let mut workspace = Workspace::new(&device);
    workspace.reserve(Store::Keys, probes as usize);
    workspace.write(Store::Slots, &[0, probes]);
    // All keys are 0, so every pair matches. Only Mesa's software driver cuts the loop short.
    match workspace.run(
        Kernel::Join,
        &[Task { words: [0, 0, 0, 256], cost: 1 }; 2],
        2,
        &Options::new().start(),
    ) {
        Ok(tallies) => assert_eq!(tallies, Some(vec![probes.wrapping_mul(512), 1])),
        Err(error) => assert!(error.to_string().contains("finished only 0 of 2"), "{error}"),
    }
}

#[test]
fn a_tally_carries_into_its_high_word() {
    let Some(device) = open(Tuning::default()) else { return };
    let mut workspace = Workspace::new(&device);
    workspace.reserve(Store::Keys, 1 << 22);
    workspace.write(Store::Slots, &[0, 1 << 22]);
    let tallies = workspace.run(
        Kernel::Join,
        &[Task { words: [0, 0, 0, 256], cost: 1 }; 5],
        2,
        &Options::new().start(),
    );
    assert_eq!(tallies, Ok(Some(vec![1 << 30, 1])));
}

#[test]
fn a_subtotal_that_the_cpu_disputes_stops_the_count() {
    let Some(device) = open(Tuning::default()) else { return };
    let (join, other) = (Join::new(10, Level::current()), Join::new(11, Level::current()));
    let (batcher, cpu) = (Batcher::new(&join, &device), other.counter().unwrap());
    let mut counter = GpuCounter { name: "it", batcher, cpu, appetite: 1, calls: &0.into() };
    let counted = counter.count(&Vec::from_iter(0..join.len()), &Options::new().start());
    assert_eq!(counted.unwrap_err().kind(), ErrorKind::Mismatch);
}

#[test]
fn the_cpu_finishes_a_checkpoint_after_the_device_is_lost() {
    let Some(device) = open(Tuning::default()) else { return };
    let (gpu, folder, options) =
        (Gpu { device: device.into() }, tempfile::tempdir().unwrap(), Options::new());
    let run = LongRun::new().checkpoint(folder.path().join("saved"));
    assert_eq!(gpu.count(13, &run, &options.clone().threads(1).limit(100)).unwrap().end, End::Limit);
    assert_eq!(gpu.count_unique(10, &LongRun::new(), &options).unwrap().answer(), Some(92));
    gpu.device.lose();
    assert_eq!(gpu.count(13, &run, &options).unwrap_err().kind(), ErrorKind::Gpu);
    let run = run.recheck(1.0, 1).unwrap();
    assert_eq!(crate::queens::count_long(13, &run, &options).unwrap().answer(), Some(73712));
}

#[test]
fn a_loss_in_the_middle_of_a_count_is_an_error_and_the_finished_units_are_saved() {
    let Some(device) = open(Tuning::default()) else { return };
    let (gpu, folder) = (Gpu { device: device.into() }, tempfile::tempdir().unwrap());
    let (path, control) = (folder.path().join("saved"), crate::Control::new());
    let (run, options) = (LongRun::new().checkpoint(&path), Options::new().control(&control));
    let error = std::thread::scope(|scope| {
        let counting = scope.spawn(|| gpu.count(17, &run, &options));
        while control.progress() == 0.0 && !counting.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        gpu.device.lose();
        counting.join().unwrap().unwrap_err()
    });
    assert_eq!(error.kind(), ErrorKind::Gpu, "{error}");
    assert!(crate::merge(&[&path]).unwrap().count(&Options::new()).found > 0);
    assert_eq!(crate::queens::count_long(17, &run, &options).unwrap().answer(), Some(95_815_104));
}

#[test]
fn a_malformed_setting_is_named() {
    for setting in ["groups=5", "extra", "buffer=0", "adapter=-1", "speed=9"] {
        assert!(Tuning::parse(setting).unwrap_err().to_string().contains(setting));
    }
}
