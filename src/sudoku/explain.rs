//! The textbook strategies in words, for traces, comparisons and the explorer. `explain.js` draws them.

use super::shape::Unit;
use super::textbook::{Board, Clash, Fewest, FirstEmpty, Placement, Unpruned};
use super::{Cell, Flaw, Rule, Shape};
use crate::explore::{Explain, Facts, Illustrate, Scene, counting};
use serde_json::json;

/// What differs between the strategies.
trait Strategy {
    /// The check of one digit.
    fn check(&self, _choice: &Placement, _lookups: &mut u64) -> Option<Clash> {
        None
    }

    /// The checks made at a node.
    fn check_node(&self, _lookups: &mut u64) {}

    fn why_stuck(&self) -> Option<String>;
}

impl Strategy for Unpruned {
    fn check_node(&self, lookups: &mut u64) {
        if self.board.is_full() {
            self.first_clash(lookups);
        }
    }

    fn why_stuck(&self) -> Option<String> {
        let (choice, clash) = self.first_clash(&mut 0)?;
        Some(format!("{}, but {}", label(&self.board, &choice), reason(&self.board, &choice, clash)))
    }
}

impl Strategy for FirstEmpty {
    fn check(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        self.clash(choice, lookups)
    }

    fn why_stuck(&self) -> Option<String> {
        self.board.next_blank().map(starved)
    }
}

impl Strategy for Fewest {
    fn check(&self, choice: &Placement, lookups: &mut u64) -> Option<Clash> {
        self.clash(choice, lookups)
    }

    fn check_node(&self, lookups: &mut u64) {
        self.fewest(lookups);
    }

    fn why_stuck(&self) -> Option<String> {
        self.fewest(&mut 0).map(starved)
    }
}

fn starved(cell: Cell) -> String {
    format!("{cell} has no digit left")
}

fn label(board: &Board, choice: &Placement) -> String {
    format!("{} = {}", choice.cell, board.grid.symbol(choice.digit))
}

/// How the digit breaks a further rule, if that is the clash.
fn flaw(board: &Board, choice: &Placement, clash: Clash) -> Option<Flaw> {
    let Clash::Rule(number) = clash else { return None };
    Some(board.referee.as_ref()?.flaw(&board.grid, choice, number))
}

/// The other cell that holds the digit, or with which it breaks a rule.
fn culprit(board: &Board, choice: &Placement, clash: Clash) -> Option<Cell> {
    if let Some(&[first, second]) = flaw(board, choice, clash).as_ref().map(Flaw::cells) {
        return Some(if first == choice.cell { second } else { first });
    }
    let Clash::Unit(unit) = clash else { return None };
    board
        .grid
        .shape()
        .cells_of(unit)
        .find(|&cell| cell != choice.cell && board.grid.get(cell) == Some(choice.digit))
}

fn reason(board: &Board, choice: &Placement, clash: Clash) -> String {
    if let Some(flaw) = flaw(board, choice, clash) {
        return flaw.to_string();
    }
    let digit = board.grid.symbol(choice.digit);
    let (Clash::Unit(unit), Some(cell)) = (clash, culprit(board, choice, clash)) else {
        return format!("{digit} is not among this cell's pencil marks");
    };
    let unit = match unit {
        Unit::Row(_) => "row",
        Unit::Column(_) => "column",
        Unit::Box(_) => "box",
    };
    format!("{digit} is already in this {unit}, at {cell}")
}

/// What `explain.js` needs to draw a further rule.
fn sketch(rule: &Rule, shape: Shape) -> serde_json::Value {
    use Rule::*;
    let (form, total) = match rule {
        Region(_) => ("region", None),
        Cage(total, _) => ("cage", Some(total)),
        AllDifferent(_) | Sum(..) | Quad(..) | SameValues(_) | Odd(_) | Even(_) => ("cage", None),
        Thermo(_) | Arrow(..) => ("bulb", None),
        Sandwich(..) | XSum(..) | Skyscraper(..) | Automaton(..) | Or(_) => ("hidden", None),
        _ => ("line", None),
    };
    let cells = Vec::from_iter(rule.cells().into_iter().map(|cell| shape.index(cell)));
    json!({"form": form, "total": total, "cells": cells})
}

fn scene(Board { puzzle, grid, referee, .. }: &Board) -> Scene {
    let (shape, rules) = (grid.shape(), referee.as_ref().map_or(&[][..], |referee| &referee.rules));
    let setup = json!({
        "kind": "sudoku",
        "boxRows": shape.box_rows(),
        "boxColumns": shape.box_columns(),
        "rules": Vec::from_iter(rules.iter().map(|rule| sketch(rule, shape))),
        "clues": grid.digits(),
        "permitted": Vec::from_iter((0..shape.area()).map(|index| puzzle.permitted(index))),
        "symbols": Vec::from_iter((1..=shape.side() as u8).map(|digit| grid.symbol(digit))),
    });
    Scene { script: include_str!("explain.js"), setup }
}

/// Rows and columns count from 1 here, as in the labels.
fn facts(board: &Board, choice: &Placement, clash: Option<Clash>) -> Facts {
    let Placement { cell, digit } = *choice;
    let mut facts = vec![("row", cell.row + 1), ("column", cell.column + 1), ("digit", digit.into())];
    if let Some(cell) = clash.and_then(|clash| culprit(board, choice, clash)) {
        facts.extend([("by_row", cell.row + 1), ("by_column", cell.column + 1)]);
    }
    if let Some(Clash::Rule(number)) = clash {
        facts.push(("rule", number));
    }
    facts
}

macro_rules! explain {
    ($($strategy:ty),*) => {$(
        impl Explain for $strategy {
            fn label(&self, choice: &Placement) -> String {
                label(&self.board, choice)
            }

            fn reason(&self, choice: &Placement) -> Option<String> {
                Some(reason(&self.board, choice, self.check(choice, &mut 0)?))
            }

            fn view(&self) -> String {
                self.board.grid.to_string()
            }

            fn lookups(&self, choice: &Placement) -> u64 {
                counting(|lookups| self.check(choice, lookups))
            }

            fn node_lookups(&self) -> u64 {
                counting(|lookups| self.check_node(lookups))
            }

            fn illustration(&self) -> Option<&dyn Illustrate<Placement>> {
                Some(self)
            }
        }

        impl Illustrate<Placement> for $strategy {
            fn scene(&self) -> Option<Scene> {
                Some(scene(&self.board))
            }

            fn facts(&self, choice: &Placement) -> Facts {
                facts(&self.board, choice, self.check(choice, &mut 0))
            }

            fn dead_end(&self) -> Option<String> {
                if self.board.clues_clash {
                    return self.board.clashes().first().map(|flaw| flaw.to_string());
                }
                self.why_stuck()
            }
        }
    )*};
}
explain!(Unpruned, FirstEmpty, Fewest);
