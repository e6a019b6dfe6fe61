//! The queens contests.

use crate::contest::{Entry, Per, Program, Result, hold};
use crate::{Settings, Workload};

/// The published numbers of solutions, from n = 0 (OEIS A000170).
#[rustfmt::skip]
pub(crate) const SOLUTIONS: [u64; 25] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
    4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736,
];

/// A program that must print the count for `n`.
pub(crate) fn entry(program: &Program, n: usize) -> Result<Entry<'static>> {
    let expected =
        SOLUTIONS.get(n).ok_or(format!("the benchmark has no count to verify n = {n} by"))?.to_string();
    Ok(Entry::counting(program.on(n), expected))
}

fn race(title: &str, n: usize, programs: &[Program], rounds: u32, settings: &Settings) -> Result {
    let entries = programs.iter().map(|program| entry(program, n)).collect::<Result<Vec<_>>>()?;
    hold(&format!("queens count {n}{title}"), Per::Run, &entries, rounds, settings)
}

pub(crate) fn against_peers(settings: &Settings) -> Result {
    let mut programs = vec![Program::turnback("turnback", "queens count {} --threads 1")];
    programs.extend(settings.peers(Workload::Queens));
    settings.queens.iter().try_for_each(|&n| race("", n, &programs, settings.rounds, settings))
}

pub(crate) fn threads(settings: &Settings) -> Result {
    let programs = [settings.threads, 1].map(|threads| {
        Program::turnback(&format!("--threads {threads}"), &format!("queens count {{}} --threads {threads}"))
    });
    settings
        .queens
        .iter()
        .max()
        .map_or(Ok(()), |&n| race(", by threads", n, &programs, settings.rounds, settings))
}

pub(crate) fn baseline(settings: &Settings) -> Result {
    let programs = [
        Program::turnback("auto, baseline", "queens count {} --threads 1").at_level("baseline"),
        Program::turnback("bits", "queens count {} --threads 1 --strategy bits"),
    ];
    race(", without AVX2", 14, &programs, settings.rounds, settings)
}

pub(crate) fn small(settings: &Settings) -> Result {
    race("", 8, &[Program::turnback("turnback", "queens count {}")], 30 * settings.rounds, settings)
}
