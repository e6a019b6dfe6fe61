//! Looks for valid solutions below rejected choices.
//!
//! The unpruned tree is huge, but a solution that was wrongly cut usually passes only one wrong rejection.
//! So round k visits the paths that overrule `allows` at most k times (limited discrepancy search).

use super::guard::guard;
use super::report::describe;
use super::{Auditor, MistakeKind, Step, Verify, choices_of, path};
use crate::base::outcome::End;
use std::fmt::Debug;

/// Where only `allows` ends a branch, overruling it goes on for ever. Branches are followed this much
/// deeper than the search itself went, or twice as deep.
const FURTHER: usize = 100;

pub(super) fn examine<P>(root: &P, search_depth: usize, auditor: &mut Auditor) -> Result<(), End>
where
    P: Verify + Clone + Debug,
    P::Choice: Debug,
{
    let deepest = search_depth + search_depth.max(FURTHER);
    let mut overrulings = 1;
    while round(root, overrulings, deepest, auditor)? {
        // Doubling keeps the repeated work small.
        overrulings *= 2;
    }
    Ok(())
}

/// Returns whether a path was left because it needs more than `overrulings`.
fn round<P>(root: &P, overrulings: usize, deepest: usize, auditor: &mut Auditor) -> Result<bool, End>
where
    P: Verify + Clone + Debug,
    P::Choice: Debug,
{
    // A state that breaks the rules may well make the problem panic. It is then no solution.
    let step_for = |state: P, overruled: usize, auditor: &Auditor| {
        let choices = guard("choices", || choices_of(&state, auditor)).unwrap_or_default();
        Step { state, choices, next: 0, extra: overruled }
    };
    let (mut steps, mut has_more) = (vec![step_for(root.clone(), 0, auditor)], false);
    while let Some(step) = steps.last_mut() {
        let Some(choice) = step.choices.get(step.next) else {
            steps.pop();
            continue;
        };
        step.next += 1;
        let overruled = step.extra + usize::from(guard("allows", || !step.state.allows(choice)) != Ok(false));
        if overruled > overrulings {
            has_more = true;
            continue;
        }
        auditor.spend()?;
        let mut child = step.state.clone();
        if guard("choose", || child.choose(choice)).is_err() {
            continue;
        }

        if overruled > 0 && guard("verify", || child.verify()) == Ok(true) {
            let through_first_rejection = steps.iter().take_while(|step| step.extra == 0).count();
            auditor.note(MistakeKind::UnsafePruning, through_first_rejection, path(&steps), || {
                format!(
                    "`allows` rejects the last choice, yet it leads to a solution that `verify` accepts, by the choices \
                     {}. Reject a choice only if no solution can follow from it.",
                    describe(&path(&steps).map(|(_, choice)| choice).collect::<Vec<_>>())
                )
            });
        }
        if steps.len() < deepest {
            steps.push(step_for(child, overruled, auditor));
        } else {
            auditor.audit.end = End::MaxNodes;
        }
    }
    Ok(has_more)
}
