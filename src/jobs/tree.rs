//! Checkpoints and shards for any count on the engine.
//!
//! Unit 0 is the crown of the tree, and each further unit is what lies below one node of the cut. A unit
//! is a block of its own. One that is under way is saved as the spans left of it, so no work is lost
//! however large it is, and any number of threads can take it up again.

use super::account::Account;
use super::ledger::{Covers, Job, Ledger};
use super::long_run::{LongRun, Recheck};
use super::shard::Shard;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::natural::Natural;
use crate::base::options::{Options, Watch};
use crate::base::outcome::{End, Outcome, Stats};
use crate::search::{Cut, Problem, Search, Span, Work, count_spans};
use std::collections::BTreeMap;

impl<P: Problem + Clone + Send> Search<P> {
    /// As [`par_count`](Self::par_count), with a checkpoint or as one shard.
    ///
    /// `name` should say all that the count depends on, such as `"pentominoes 6x10"`: a checkpoint with
    /// another name is refused, and so is one whose tree begins differently. Limits on nodes and time, and
    /// the statistics, cover this call alone.
    pub fn par_count_long(self, name: &str, run: &LongRun) -> Result<Outcome<u128>> {
        let Search { problem, options, .. } = &self;
        let watch = options.start();
        let cut = match Cut::new(problem.clone(), &watch) {
            Ok(cut) => cut,
            Err(end) => return Ok(watch.finish(0, end)),
        };
        let mut account = Account::open(Job::of_tree(name, &cut), run)?;
        if let Some(sample) = run.recheck
            && let end = recheck(problem, &cut, &account.ledger, sample, options, &watch)?
            && end.is_partial()
        {
            return Ok(watch.finish(account.total(), end));
        }

        let blocks: Vec<u32> = account.blocks_left().collect();
        let (end, stats) = add_up(problem, &cut, &blocks, &mut account, options, &watch)?;
        let total = account.total().min(options.limit.map_or(u128::MAX, u128::from));
        Ok(Outcome::new(total, account.end(options.limit).unwrap_or(end), stats))
    }
}

/// Recounts a sample of the ledger's finished subtotals on the tree below `root`, and fails if one differs.
pub(crate) fn recheck_tree<P: Problem + Clone + Send>(
    root: &P,
    ledger: &Ledger,
    sample: Recheck,
    options: &Options,
) -> Result<End> {
    let watch = options.start();
    Cut::new(root.clone(), &watch).map_or_else(Ok, |cut| recheck(root, &cut, ledger, sample, options, &watch))
}

fn recheck<P: Problem + Clone + Send>(
    root: &P,
    cut: &Cut,
    ledger: &Ledger,
    sample: Recheck,
    options: &Options,
    watch: &Watch,
) -> Result<End> {
    let job = Job::of_tree(&ledger.job.name, cut);
    job.expect(&ledger.job)?;
    let blocks = sample.pick((0..job.blocks()).filter(|&block| ledger.is_finished(block)).collect());
    let mut recount = Account::new(Ledger::new(job, Shard::default()), None);
    let unlimited = Options { limit: None, ..options.clone() };
    let (end, _) = add_up(root, cut, &blocks, &mut recount, &unlimited, watch)?;
    if end.is_partial() { Ok(end) } else { ledger.compare(&recount.ledger, &blocks).map(|()| end) }
}

/// Counts what is left of `blocks` into the account, and saves it on the way and at the end.
fn add_up<P: Problem + Clone + Send>(
    root: &P,
    cut: &Cut,
    blocks: &[u32],
    account: &mut Account,
    options: &Options,
    watch: &Watch,
) -> Result<(End, Stats)> {
    let (mut spans, mut stats) = (Vec::new(), Stats::default());
    for &block in blocks {
        match (block, account.ledger.blocks.get(&block).map(|block| &block.covers)) {
            (0, _) => {
                account.advance(0, cut.crown_solutions.into(), Vec::new());
                stats = cut.crown_stats.clone();
            }
            (_, Some(Covers::AllBut(left))) => spans.extend(left.iter().map(|span| (block, span.clone()))),
            _ => spans.push((block, cut.spans[block as usize - 1].clone())),
        }
    }

    let mut saved = Ok(());
    let tend = |news: News| {
        for (block, (more, left)) in news {
            account.advance(block, more, left);
        }
        watch.report(account.share_done());
        if saved.is_ok() {
            saved = account.save_if_due();
        }
        match account.end(options.limit) {
            Some(End::Limit) => Err(End::Limit),
            _ if saved.is_err() => Err(End::Cancelled),
            _ => Ok(()),
        }
    };
    let Some((end, below)) = count_spans(root, spans, (options, watch), take_news, tend) else {
        let cause = "the checkpoint names a node that this problem does not have: the problem has changed";
        return Err(Error::new(ErrorKind::Checkpoint, cause));
    };
    saved.and_then(|()| account.save())?;
    stats.absorb(&below);
    Ok((end, Stats { elapsed: below.elapsed, ..stats }))
}

/// For each block under way: its new solutions, and all that is left of it at that same moment.
type News = BTreeMap<u32, (u128, Vec<Span>)>;

fn take_news(work: &mut Work<Natural>) -> News {
    let mut news = News::new();
    work.take_counts(|block, more, left| {
        let (count, spans) = news.entry(block).or_default();
        *count += more.to_u128().expect("solutions are met one at a time");
        spans.extend(left.cloned());
    });
    // A resumed block may have several spans, and those that no thread has begun are next in line.
    for (block, span) in work.backlog.iter().rev() {
        let Some((_, spans)) = news.get_mut(block) else { break };
        spans.push(span.clone());
    }
    news
}
