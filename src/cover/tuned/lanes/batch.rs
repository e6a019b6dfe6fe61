//! One step for the top nodes of a stack: each is counted, dropped, advanced by its forced moves, or branched.

use super::judge::{Rows, Verdict, any};
use super::node::{self, Chunk, Tag, WORDS};
use super::plan::Plan;
use super::repeats::Repeats;
use super::row::{Block, LANES, Ones, Row, occupied, transpose, word_of};
use super::stack::{LANE_COST, Stack};
use crate::cover::tuned::strand::{NOTE_COST, Worker};
use fearless_simd::prelude::*;
use std::sync::Arc;

/// A batch stops branching once it has this many children, which bounds the stack.
const MOST_CHILDREN: usize = 4 * LANES;
/// The cycles to make a child or a forced move, for each chunk.
const MOVE_COST: u64 = 12;

/// One thread's buffers.
#[derive(Default)]
pub(in crate::cover::tuned) struct Batch {
    parents: Vec<Chunk>,
    rows: Rows,
    repeats: Repeats,
    /// By an option's place in the plan: the lanes that take it, and which words of that row are not zero.
    chosen: Vec<Row>,
    occupied: Vec<u8>,
    words: Ones,
    moves: Ones,
    lanes: Ones,
}

/// Advances the top `lanes` nodes, and returns the work. If `IS_SMALL`, a node is one chunk.
#[inline(always)]
pub(super) fn advance<S: Simd, const IS_SMALL: bool>(
    simd: S,
    stack: &mut Stack,
    lanes: usize,
    worker: &mut Worker,
) -> u64 {
    let Stack { matrix, nodes, height, plans, slots, .. } = stack;
    let Worker { batch, books, gauge, found, .. } = worker;
    let Batch { parents, rows, repeats, chosen, occupied, words, moves, lanes: lane_list } = batch;
    let (shape, plan) = (matrix.shape::<IS_SMALL>(), &*plans[plans.len() - 1].1);
    let (stride, base) = (shape.stride, *height - lanes);
    parents.clear();
    parents.extend_from_slice(&nodes[base * stride..*height * stride]);
    let parents = &mut parents[..];

    rows.make_room(64 * WORDS * shape.width, plan);
    turn(simd, parents, stride, plan, rows);
    rows.find_live(simd, plan);
    let Verdict { solved, forced, mut branching, content } = rows.judge(simd, plan, Row::below(lanes));
    let mut work = plan.cost() + LANE_COST * lanes as u64;

    for &lane in lane_list.lanes(simd, solved).iter().rev() {
        let node = &parents[lane as usize * stride..][..stride];
        slots.found[Tag(node[0][0]).slot()] += 1;
        if let Some(found) = found {
            work += NOTE_COST * matrix.write_solution(&node[shape.width..], found) as u64;
        }
    }
    let mut look_up_work = 0;
    if books.has_memo() {
        let wanted = repeats.wanted(lane_list.lanes(simd, branching), parents, stride, gauge);
        if wanted != Row::NONE {
            repeats.find_keys(simd, matrix, plan, rows);
            let lanes = lane_list.lanes(simd, wanted);
            look_up_work =
                repeats.look_up(matrix, plan, lanes, parents, &mut branching, (slots, books, gauge));
        }
    }

    choose(simd, plan, rows, forced.or(branching), chosen, occupied);
    let occupied = (0..).zip(occupied.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)));
    let words = words.of(simd, 8 * plan.options.len(), occupied);
    let chosen = &chosen[..];
    let among = |lanes: Row| {
        words
            .iter()
            .map(move |&at| (at, chosen[at as usize / 8].0[at as usize % 8] & lanes.0[at as usize % 8]))
    };
    let most = among(forced.or(branching)).map(|(_, word)| word.count_ones() as usize).sum();
    let split = |at: u32| (at as usize % LANES, plan.options[at as usize / LANES] as usize);
    work += MOVE_COST * (most * stride) as u64;

    // Of two forced moves that clash, the second is left out. Its item is then found to have no way.
    for &at in moves.of(simd, most, among(forced)) {
        let (lane, option) = split(at);
        shape.take_if_live(&mut parents[lane * stride..][..stride], option);
    }

    let (moves, mut children) = (moves.of(simd, most, among(branching)), [0u32; LANES]);
    moves.iter().for_each(|&at| children[at as usize % LANES] += 1);
    let mut kept = forced;
    if moves.len() > MOST_CHILDREN {
        kept = kept.or(postpone(&mut branching, &children));
    }
    let content = content.and(branching);
    let room = (base + 2 * lanes + moves.len().min(MOST_CHILDREN + plan.options.len())) * stride;
    if nodes.len() < room {
        nodes.resize(room, Chunk::default());
    }

    // Each lane's children lie together, the first on top. `children` comes to say where the next one goes.
    let mut top = base;
    for &lane in lane_list.lanes(simd, kept.or(branching)) {
        let (lane, parent) = (lane as usize % LANES, &mut parents[lane as usize * stride..][..stride]);
        let (tag, is_kept) = (Tag(parent[0][0]), kept.has(lane));
        let count = if is_kept { 1 } else { children[lane] + u32::from(content.has(lane)) };
        nodes[top * stride..][..stride].copy_from_slice(parent);
        parent[0][0] = tag.of_child(count).0;
        top += count as usize;
        children[lane] = top as u32;
    }
    let is_whole = kept == forced;
    for &at in moves {
        let (lane, option) = split(at);
        if is_whole || branching.has(lane) {
            children[lane] -= 1;
            let parent = &mut parents[lane * stride..][..stride];
            shape.write_child(parent, option, &mut nodes[children[lane] as usize * stride..][..stride]);
            if let Some(first) = matrix.option_flags {
                node::set(parent, first + option as u32);
            }
        }
    }
    if content != Row::NONE {
        for &lane in lane_list.lanes(simd, content) {
            let (lane, last) = (lane as usize, children[lane as usize] as usize - 1);
            nodes[last * stride..][..stride].copy_from_slice(&parents[lane * stride..][..stride]);
        }
    }
    *height = top;

    let narrowed = (top - base >= LANES).then(|| narrow(plan, rows, kept.or(branching))).flatten();
    if let Some(narrowed) = narrowed {
        work += plan.cost();
        plans.push((base, Arc::new(narrowed)));
    }
    gauge.note_work(work);
    work + look_up_work
}

/// Makes rows of the nodes' flags.
#[inline(always)]
fn turn<S: Simd>(simd: S, nodes: &[Chunk], stride: usize, plan: &Plan, rows: &mut Rows) {
    let blocks: &mut [Block] = rows.flags.as_chunks_mut().0;
    for &word in &plan.words {
        let block = &mut blocks[word];
        for (lane, node) in (0..LANES).zip(nodes.chunks_exact(stride)) {
            *word_of(block, lane) = node.as_flattened()[word];
        }
        transpose(simd, block);
    }
}

/// Finds, for each option, those of `lanes` where it is live and holds a picked item.
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    plan: &Plan,
    rows: &Rows,
    lanes: Row,
    chosen: &mut Vec<Row>,
    words: &mut Vec<u8>,
) {
    chosen.resize(chosen.len().max(plan.options.len()), Row::NONE);
    words.clear();
    words.resize(plan.options.len().next_multiple_of(8), 0);
    let (lanes, mut tests) = (lanes.load(simd), &plan.tests[..]);
    let mut options = rows.live.iter().zip(chosen).zip(words);
    for run in &plan.runs {
        let run_tests;
        (run_tests, tests) = tests.split_at(run.options * run.tests);
        super::unrolled!(run.primary, len => for (tests, ((live, chosen), words)) in run_tests.chunks_exact(run.tests).zip(&mut options) {
            let row = any(simd, &rows.picked, &tests[..len]) & live.load(simd) & lanes;
            (*chosen, *words) = (row.into(), occupied(row));
        });
    }
}

/// Keeps only the top lanes of `branching`, until they have enough children. Returns the others.
fn postpone(branching: &mut Row, children: &[u32; LANES]) -> Row {
    let mut made = 0;
    let is_last = |&lane: &usize| {
        made += children[lane] as usize;
        made >= MOST_CHILDREN
    };
    let postponed = branching.and(Row::below((0..LANES).rev().find(is_last).unwrap_or(0)));
    *branching = branching.without(postponed);
    postponed
}

/// The plan of the options that are live in these lanes, if that is much smaller.
#[inline(always)]
fn narrow(plan: &Plan, rows: &Rows, lanes: Row) -> Option<Plan> {
    let (mut kept, mut len) = (vec![0; plan.options.len() + 1], 0);
    for (place, live) in (0..).zip(&rows.live[..plan.options.len()]) {
        kept[len] = place;
        len += usize::from(live.and(lanes) != Row::NONE);
    }
    (len + 32 < plan.options.len() * 3 / 4).then(|| plan.narrowed(&kept[..len]))
}
