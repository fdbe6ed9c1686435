//! The API reference is true.

use sandlot::tools::reference::{PRELUDE, entries};

use crate::support::Project;

#[test]
fn every_example_in_the_reference_runs() {
    let tests = entries()
        .into_iter()
        .enumerate()
        .map(|(number, entry)| format!("fn test_{number}_{}() {{ {}; step(2); }}\n", entry.name, entry.example));
    Project::new(&tests.fold(PRELUDE.to_owned(), |script, test| script + test.as_str())).sandlot("test").succeeds();
}

#[test]
fn the_reference_page_is_current() {
    let page = Project::new("").sandlot("api --markdown").succeeds().out;
    assert!(page == include_str!("../../docs/reference.md"), "run `make docs`");
}
