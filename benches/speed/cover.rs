//! The exact cover contests.

use crate::contest::{Entry, Per, Program, Result, hold, timed};
use crate::{Settings, Workload};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use turnback::cover::Cover;

/// The problem that has these options. Items whose names begin with `_` are secondary.
fn stated(options: impl Iterator<Item = Vec<String>>) -> Result<Cover> {
    let (mut cover, mut declared) = (Cover::new(), std::collections::HashSet::new());
    for option in options {
        for item in option.iter().filter(|&item| declared.insert(item.clone())) {
            if item.starts_with('_') {
                cover.secondary(item)?
            } else {
                cover.primary(item)?
            };
        }
        cover.option(option)?;
    }
    Ok(cover)
}

fn pairs(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// The files that were named, or else problems with published counts (OEIS A000170, A014552 and A006717).
fn problems(settings: &Settings, folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    if !settings.covers.is_empty() {
        // Without a published count, every program must agree with the tuned code at the lowest vector level.
        let plain = Program::turnback("turnback", "cover count {}").at_level("baseline");
        let count = |path: &PathBuf| Ok(String::from_utf8(plain.on(path.display()).output()?)?.trim().into());
        return settings.covers.iter().map(|path| count(path).map(|count| (path.clone(), count))).collect();
    }
    let queens = pairs(14, 14).map(|(r, c)| {
        vec![format!("r{r}"), format!("c{c}"), format!("_a{}", r + c), format!("_b{}", r + 13 - c)]
    });
    let langford = pairs(12, 24).filter(|(digit, place)| digit + place + 2 < 24);
    let langford = langford.map(|(d, p)| vec![format!("d{d}"), format!("p{p}"), format!("p{}", p + d + 2)]);
    let latin =
        pairs(13, 13).map(|(r, c)| vec![format!("r{r}"), format!("c{c}"), format!("s{}", (r + c) % 13)]);
    let made = [
        ("queens14", stated(queens)?, crate::queens::SOLUTIONS[14]),
        ("langford12", stated(langford)?, 2 * 108_144),
        ("latin13", stated(latin)?, 1_030_367),
    ];
    let write = |(name, cover, count): (&str, Cover, u64)| {
        let path = folder.join(format!("{name}.dlx"));
        fs::write(&path, cover.to_string())?;
        Ok((path, count.to_string()))
    };
    made.into_iter().map(write).collect()
}

pub(crate) fn against_peers(settings: &Settings) -> Result {
    let folder = tempfile::tempdir()?;
    let count = |name: &str, threads: usize| {
        Program::turnback(name, &format!("cover count {{}} --threads {threads}"))
    };
    let mut programs =
        vec![count("turnback", 1), count(&format!("--threads {}", settings.threads), settings.threads)];
    programs.extend(settings.peers(Workload::Cover));
    for (path, expected) in problems(settings, folder.path())? {
        let counting = |program: &Program| Entry::counting(program.on(path.display()), expected.clone());
        let mut entries = Vec::from_iter(programs.iter().map(counting));

        let list =
            Program::turnback("list", "cover list {} --threads 1 --stats --format line").on(path.display());
        let expected = format!("solutions: {expected}\n");
        entries.push(Entry::new("list to /dev/null", move || {
            let (output, seconds) = timed(|| list.command().stdout(Stdio::null()).output());
            let said = String::from_utf8(output?.stderr)?;
            Ok(said
                .contains(&expected)
                .then_some(seconds)
                .ok_or(format!("expected {expected:?}, got {said:?}"))?)
        }));
        let title = format!("cover count {}", path.file_stem().unwrap_or_default().display());
        hold(&title, Per::Run, &entries, settings.rounds, settings)?;
    }
    Ok(())
}
