//! Invented monsters, in every form that a block comes in.

mod audited;
mod cases;
mod clauses;
mod everyday;
mod forms;
mod merging;
mod prose;
mod rewritten;
mod riders;
mod rows;
mod truth;

use super::{Assumptions, Imported, Printer, Unreadable};

fn read_with(text: &str, assumed: &Assumptions) -> Vec<Result<Imported, Unreadable>> {
    let mut all = Vec::new();
    super::read(text, assumed, &Vec::new, |_| true, |one| all.push(one));
    all
}

fn read(text: &str) -> Vec<Result<Imported, Unreadable>> {
    read_with(text, &Assumptions::default())
}

fn row(imported: &Imported) -> String {
    Printer::default().row(imported.clone())
}
