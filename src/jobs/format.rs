//! A ledger as text. `docs/long-runs.md` specifies the format; every later release must read version 1.

use super::ledger::{Block, Covers, Job, Ledger, MOST_BLOCKS};
use crate::base::error::{Error, ErrorKind, Result};
use crate::search::Span;
use std::collections::BTreeSet;

pub(super) const MAGIC: &str = "turnback checkpoint ";
const VERSION: u32 = 1;
/// Bounds that no real job comes near, and that keep sums and sets in range whatever a file says.
const MOST_UNITS: u64 = 1 << 30;
const SUBTOTAL_BITS: u32 = 112;

pub(super) fn encode(ledger: &Ledger) -> String {
    let Ledger { job, shard, blocks } = ledger;
    let name = serde_json::Value::from(job.name.as_str());
    let mut text = format!("{MAGIC}{VERSION}\njob {name}\nunits {}\nshard {shard}\n", job.units);
    text.extend(job.tree.map(|checksum| format!("tree {checksum:08x}\n")));
    for (number, Block { subtotal, covers }) in blocks {
        let words = match covers {
            Covers::All => Vec::new(),
            Covers::Places(places) => encode_places(places),
            Covers::AllBut(spans) => {
                ["left".into()].into_iter().chain(spans.iter().map(encode_span)).collect()
            }
        };
        text += &[vec![number.to_string(), subtotal.to_string()], words].concat().join(" ");
        text.push('\n');
    }
    text.clone() + &seal(text.as_bytes())
}

fn seal(body: &[u8]) -> String {
    format!("crc32 {:08x}\n", crc32fast::hash(body))
}

fn encode_places(places: &BTreeSet<u64>) -> Vec<String> {
    let places: Vec<u64> = places.iter().copied().collect();
    let runs = places.chunk_by(|place, next| place + 1 == *next);
    ["done".into()].into_iter().chain(runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1]))).collect()
}

fn encode_span(Span { path, floor, end }: &Span) -> String {
    let path: Vec<String> = path.iter().map(usize::to_string).collect();
    let end = if *end == usize::MAX { "*".into() } else { end.to_string() };
    format!("{}:{floor}:{end}", path.join("."))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Ledger> {
    let refuse = |cause: String| Error::new(ErrorKind::Checkpoint, cause);
    let text = String::from_utf8_lossy(bytes);
    let Some(version) = text.lines().next().and_then(|line| line.strip_prefix(MAGIC)) else {
        let what = if bytes.is_empty() { "it is empty, and so" } else { "it is" };
        return Err(refuse(format!("{what} not a turnback checkpoint")));
    };
    if let Some(newer) = version.parse::<u64>().ok().filter(|&version| version > VERSION.into()) {
        return Err(refuse(format!("it has format version {newer}, which needs a newer turnback")));
    }
    let (body, last_line) = bytes.split_at(bytes.len() - seal(&[]).len());
    if last_line != seal(body).as_bytes() {
        return Err(refuse("it is damaged or cut short: its checksum does not match".into()));
    }
    let mut line_number = 0;
    let body = String::from_utf8_lossy(body);
    let ledger = decode_lines(body.lines().inspect(|_| line_number += 1));
    ledger.ok_or_else(|| refuse(format!("it is damaged at line {line_number}")))
}

fn decode_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Ledger> {
    let mut lines = lines.peekable();
    let mut field = |name: &str| lines.next_if(|line| line.starts_with(name)).map(|line| &line[name.len()..]);
    field(MAGIC).filter(|version| version.parse() == Ok(VERSION))?;
    let name = serde_json::from_str(field("job ")?).ok()?;
    let units = field("units ")?.parse().ok().filter(|&units| units <= MOST_UNITS)?;
    let shard = field("shard ")?.parse().ok()?;
    let tree = field("tree ").map(|checksum| u32::from_str_radix(checksum, 16)).transpose().ok()?;
    if tree.is_some() && units > MOST_BLOCKS.into() {
        return None;
    }

    let mut ledger = Ledger::new(Job { name, units, tree }, shard);
    for line in lines {
        let mut words = line.split(' ');
        let number = words.next()?.parse().ok().filter(|&n| n < ledger.job.blocks() && shard.holds(n))?;
        let subtotal =
            words.next()?.parse::<u128>().ok().filter(|subtotal| subtotal >> SUBTOTAL_BITS == 0)?;
        let covers = match (words.next(), tree) {
            (None, _) => Covers::All,
            (Some("done"), None) => Covers::Places(decode_places(words, ledger.job.block_len(number))?),
            (Some("left"), Some(_)) => {
                let spans: Vec<Span> = words.map(decode_span).collect::<Option<_>>()?;
                (!spans.is_empty()).then_some(Covers::AllBut(spans))?
            }
            _ => return None,
        };
        if ledger.blocks.insert(number, Block { subtotal, covers }).is_some() {
            return None;
        }
    }
    Some(ledger)
}

fn decode_places<'a>(runs: impl Iterator<Item = &'a str>, block_len: u64) -> Option<BTreeSet<u64>> {
    let mut places = BTreeSet::new();
    for run in runs {
        let (first, last) = run.split_once('-')?;
        places.extend(first.parse::<u64>().ok()?..=last.parse().ok().filter(|&last| last < block_len)?);
    }
    (1..block_len).contains(&(places.len() as u64)).then_some(places)
}

fn decode_span(text: &str) -> Option<Span> {
    let [path, floor, end] = text.split(':').collect::<Vec<_>>()[..] else { return None };
    let path: Vec<usize> = path.split('.').map(|index| index.parse().ok()).collect::<Option<_>>()?;
    let (floor, end) = (floor.parse().ok()?, if end == "*" { usize::MAX } else { end.parse().ok()? });
    // The choice taken at the floor lies before the end; a choice that is merely next may be the end.
    let first_untried =
        path.get(floor).and_then(|index: &usize| index.checked_add(usize::from(floor + 1 < path.len())))?;
    (first_untried <= end).then_some(Span { path, floor, end })
}
