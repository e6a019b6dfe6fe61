//! Counts a unit on one thread: lists the two halves of each term, and joins them.

use super::Join;
use super::half::{Lister, Order};
use super::list::List;
use super::pairs::Pairs;
use super::request::{self, Request, requests};
use super::signature::{CENTRAL, Diagonals, Layout, reach, traffic};
use super::unit::Term;
use crate::base::options::Watch;
use crate::base::outcome::End;
use crate::base::simd::dispatch;
use crate::jobs::Counter;

pub(super) struct Joiner<'a> {
    join: &'a Join,
    lister: Lister<'a>,
    /// The tops and the bottoms.
    lists: [List; 2],
    shared_tops: List,
    pairs: Pairs,
}

impl Counter for Joiner<'_> {
    /// About a millisecond's worth, so that many threads do not queue for more.
    fn appetite(&self) -> usize {
        match self.join.n() {
            ..=18 => 32,
            19..=20 => 4,
            _ => 1,
        }
    }

    fn count(&mut self, units: &[u64], watch: &Watch) -> crate::base::error::Result<Vec<u128>> {
        Ok(units.iter().map_while(|&unit| self.subtotal(unit, watch).ok()).collect())
    }
}

impl<'a> Joiner<'a> {
    pub(super) fn new(join: &'a Join) -> Self {
        let (lister, pairs) = (Lister::new(&join.quadrants, join.level), Pairs::new(join.level));
        Joiner { join, lister, lists: Default::default(), shared_tops: List::default(), pairs }
    }

    fn subtotal(&mut self, unit: u64, watch: &Watch) -> Result<u128, End> {
        watch.check()?;
        let (n, terms) = (self.join.n(), self.join.numbering.terms(unit));
        let orders_of_a_half: u64 = (1..=u64::from(n) / 2).product();
        let matches = match terms.last() {
            Some(&last) if last.top.has_middle() && orders_of_a_half <= self.join.most_listed as u64 => {
                self.share_tops(&terms, last, watch)?
            }
            _ => (terms.iter().map(|&term| self.matches(requests(n, term), &CENTRAL, watch)))
                .collect::<Result<_, _>>()?,
        };
        let weighted =
            terms.iter().zip(matches).map(|(term, matches)| i128::from(term.weight) * i128::from(matches));
        Ok(weighted.sum::<i128>().cast_unsigned())
    }

    /// The disjoint pairs of two halves. One that is too long to list is split as `pairs` would
    /// split it, but before it is listed, on the first of the `unused` diagonals.
    pub(super) fn matches(
        &mut self,
        requests: [Request; 2],
        unused: &[Diagonals],
        watch: &Watch,
    ) -> Result<u64, End> {
        let (n, [top, bottom]) = (self.join.n(), requests);
        let live = request::live(n, requests);
        let layout = &Layout::new(live, top.taken | bottom.taken, traffic(n, top.half, bottom.half));
        let most = if unused.is_empty() { usize::MAX } else { self.join.most_listed };
        for (side, request) in requests.into_iter().enumerate() {
            let (list, strips) = (&mut self.lists[side], &request.half.strips(n));
            list.len = 0;
            self.lister.append(Order { request, strips, layout, most }, list, watch)?;
            if list.len > most {
                let parts = request::split(requests, side, unused[0]);
                return parts.into_iter().map(|part| self.matches(part, &unused[1..], watch)).sum();
            }
        }
        self.pairs.count(&mut self.lists, layout.key(live), watch)
    }

    /// The matches of each term of an off-centre unit whose halves are never too long to list.
    /// A term has the tops of the one before it and a few strips more, so each strip is listed once.
    fn share_tops(&mut self, terms: &[Term], last: Term, watch: &Watch) -> Result<Vec<u64>, End> {
        let n = self.join.n();
        let all_tops = Request { free: 0, ..requests(n, last)[0] };
        let bottoms = terms.iter().map(|&term| requests(n, term)[1]);
        let below =
            bottoms.clone().fold(0, |below, bottom| below | reach(n, bottom.half, true) | bottom.free);
        let layout = &Layout::new(reach(n, last.top, false) & below, 0, traffic(n, last.top, last.bottom));
        let (mut matches, mut listed, most) = (Vec::with_capacity(terms.len()), 0, usize::MAX);
        self.shared_tops.len = 0;
        for (term, bottom) in terms.iter().zip(bottoms) {
            let strips = &term.top.strips(n)[listed..];
            self.lister.append(
                Order { request: all_tops, strips, layout, most },
                &mut self.shared_tops,
                watch,
            )?;
            listed += strips.len();
            let ([tops, bottoms], free) = (&mut self.lists, layout.key(bottom.free));
            dispatch!(self.join.level, simd => match layout.is_wide() {
                true => tops.select::<_, 2, 2>(simd, &self.shared_tops, free),
                false => tops.select::<_, 1, 1>(simd, &self.shared_tops, free),
            });
            bottoms.len = 0;
            self.lister.append(
                Order { request: bottom, strips: &bottom.half.strips(n), layout, most },
                bottoms,
                watch,
            )?;
            let live = layout.key(reach(n, bottom.half, true)) & !free;
            matches.push(self.pairs.count(&mut self.lists, live, watch)?);
        }
        Ok(matches)
    }
}
