//! One step for the top nodes of a stack: each is counted, dropped or replaced by its children.

use super::branch::Branches;
use super::judge::{Rows, Verdict};
use super::matrix::Matrix;
use super::node::{Chunk, Tag, WORDS};
use super::plan::Plan;
use super::propagate::Propagator;
use super::repeats::{self, Repeats};
use super::row::{Block, LANES, Row, transpose, word_of};
use super::stack::Stack;
use crate::base::simd::{Level, dispatch};
use crate::cover::tuned::strand::{NOTE_COST, Worker};
use fearless_simd::prelude::*;

/// The cycles that a batch takes for each lane that is in use, apart from its plan.
const LANE_COST: u64 = 25;
/// The cycles to make a child, for each chunk.
const CHILD_COST: u64 = 8;

/// One thread's buffers.
#[derive(Default)]
pub(in crate::cover::tuned) struct Batch {
    parents: Vec<Chunk>,
    rows: Rows,
    propagator: Propagator,
    repeats: Repeats,
    branches: Branches,
}

/// Advances the top `lanes` nodes, and returns the work.
pub(super) fn advance(stack: &mut Stack, lanes: usize, worker: &mut Worker) -> u64 {
    let (base, stride, list) = (stack.height - lanes, stack.matrix.stride, &mut [0; LANES]);
    let room = base..stack.height + stack.headroom();
    let (verdict, mut work) = worker.batch.judge(worker.level, stack, lanes);
    let Stack { matrix, nodes, height, plans, slots, blame, .. } = stack;
    let Worker { level, batch, books, gauge, found, .. } = worker;
    let Batch { parents, rows, repeats, branches, .. } = batch;
    let (matrix, plan, level) = (&**matrix, &*plans[plans.len() - 1].1, *level);
    let Verdict { solved, failed, forced, mut branching } = verdict;

    let wanted = match books.has_memo() {
        true => dispatch!(level, _ => repeats::wanted(branching.lanes(list), parents, stride, gauge)),
        false => Row::NONE,
    };
    if !wanted.is_none() {
        dispatch!(level, simd => repeats.find_keys(simd, matrix, plan, rows));
    }
    if rows.has_changed {
        let kept = forced.or(branching).or(if found.is_some() { solved } else { Row::NONE });
        dispatch!(level, simd => turn_back(simd, matrix, plan, rows, kept.lanes(list), parents));
    }
    dispatch!(level, _ => for &lane in solved.lanes(list).iter().rev() {
        let node = &parents[lane as usize * stride..][..stride];
        slots.found[Tag(node[0][0]).slot()] += 1;
        if let (Some(found), Some(seating)) = (&mut *found, &matrix.seating) {
            work += NOTE_COST * seating.write(matrix.record, &node[matrix.width..], found) as u64;
        }
    });
    let look_up_work =
        repeats.look_up(matrix, plan, wanted.lanes(list), parents, &mut branching, (slots, books, gauge));

    let going = forced.or(branching);
    dispatch!(level, simd => branches.pick(simd, plan, rows, going));
    *height = dispatch!(level, _ => match stride {
        1 => branches.write::<true>((matrix, plan), going.lanes(list), parents, nodes, room),
        _ => branches.write::<false>((matrix, plan), going.lanes(list), parents, nodes, room),
    });
    work += CHILD_COST * ((*height - base) * stride) as u64;

    let is_due = dispatch!(level, _ => blame.note(plan, rows, failed));
    if *height - base >= LANES || is_due {
        let kept = dispatch!(level, _ => live_rows(plan, rows, going));
        if kept.len() + 32 < plan.options.len() * 3 / 4 || is_due {
            work += 2 * plan.pass_cost();
            let narrowed = plan.narrowed(&kept, &blame.failures);
            stack.push_plan(base, narrowed);
        }
    }
    gauge.note_work(work);
    work + look_up_work
}

impl Batch {
    /// Takes the top nodes as `parents`, and makes their `rows`. Returns what became of each, and the work.
    fn judge(&mut self, level: Level, stack: &mut Stack, lanes: usize) -> (Verdict, u64) {
        let Batch { parents, rows, propagator, .. } = self;
        let (matrix, plan) = (&*stack.matrix, &*stack.plans[stack.plans.len() - 1].1);
        let stride = matrix.stride;
        parents.clear();
        parents.extend_from_slice(&stack.nodes[(stack.height - lanes) * stride..stack.height * stride]);
        rows.prepare(64 * WORDS * stride, plan);
        dispatch!(level, simd => {
            turn(simd, parents, stride, plan, rows);
            rows.find_live(simd, plan);
        });

        // A round must cost less than its lanes would in later batches.
        let lane_cost = plan.cost() / LANES as u64 + LANE_COST + CHILD_COST * stride as u64;
        let enough = (plan.pass_cost() / lane_cost).min(LANES as u64 / 2) * lanes as u64 / LANES as u64 + 1;
        let (mut open, mut passes) = (Row::below(lanes), 0);
        if stack.propagates || !plan.needs.is_empty() {
            passes = dispatch!(level, simd => propagator.run(simd, (matrix, plan), rows, &mut open, enough));
        }
        let verdict = dispatch!(level, simd => rows.judge(simd, plan, open));
        stack.propagates = if passes == 0 { verdict.forced.count() >= enough } else { passes > 1 };
        (verdict, plan.cost() + 2 * passes * plan.pass_cost() + LANE_COST * lanes as u64)
    }
}

/// Makes rows of the nodes' flags.
#[inline(always)]
fn turn<S: Simd>(simd: S, nodes: &[Chunk], stride: usize, plan: &Plan, rows: &mut Rows) {
    let blocks: &mut [Block] = rows.flags.as_chunks_mut().0;
    for &word in &plan.words {
        let block = &mut blocks[word];
        for (part, nodes) in (0..8).zip(nodes.as_flattened().chunks(64 * WORDS * stride)) {
            for (row, node) in block.iter_mut().zip(nodes.chunks_exact(WORDS * stride)) {
                row.0[part] = node[word];
            }
        }
        transpose(simd, block);
    }
}

/// Writes the rows into the nodes of these lanes, and adds the moves that were made to their records.
#[inline(always)]
fn turn_back<S: Simd>(
    simd: S,
    matrix: &Matrix,
    plan: &Plan,
    rows: &mut Rows,
    lanes: &[u16],
    nodes: &mut [Chunk],
) {
    let (blocks, nodes): (&mut [Block], _) = (rows.flags.as_chunks_mut().0, nodes.as_flattened_mut());
    let record = WORDS * matrix.width..WORDS * matrix.stride;
    for word in plan.words.iter().copied().chain(record.clone()) {
        let (block, kept) = (&mut blocks[word], if record.contains(&word) { u64::MAX } else { 0 });
        if kept != 0 && block.iter().fold(Row::NONE, |any, &row| any.or(row)).is_none() {
            continue;
        }
        transpose(simd, block);
        for lane in lanes.iter().map(|&lane| lane as usize) {
            let held = &mut nodes[lane * WORDS * matrix.stride + word];
            *held = *held & kept | *word_of(block, lane);
        }
    }
}

/// The places of the options that are live in any of these lanes.
#[inline(always)]
fn live_rows(plan: &Plan, rows: &Rows, lanes: Row) -> Vec<u32> {
    let (mut kept, mut len) = (vec![0; plan.options.len() + 1], 0);
    for (place, live) in (0..).zip(&rows.live[..plan.options.len()]) {
        kept[len] = place;
        len += usize::from(!live.and(lanes).is_none());
    }
    kept.truncate(len);
    kept
}
