//! The JUnit XML report that CI services read.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::outcome::{Outcome, printable};
use crate::base::{Result, fault, replace_file};

/// Each file is a suite.
pub fn write_junit(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let mut report = Report::new("sandlot");
    for of_one_file in outcomes.chunk_by(|a, b| a.file == b.file) {
        let mut suite = TestSuite::new(printable(&of_one_file[0].file));
        suite.add_test_cases(of_one_file.iter().map(case));
        suite.set_time(of_one_file.iter().map(|outcome| outcome.time).sum());
        report.add_test_suite(suite);
    }
    report.set_time(outcomes.iter().map(|outcome| outcome.time).sum());
    let xml = report.to_string().map_err(|error| fault!("cannot make the JUnit report: {error}"))?;
    replace_file(path, xml.as_bytes())
}

fn case(outcome: &Outcome) -> TestCase {
    let (name, kind) = match outcome.name.as_str() {
        "" => ("compiles", NonSuccessKind::Error),
        name => (name, NonSuccessKind::Failure),
    };
    let status = outcome.fault.as_ref().map_or_else(TestCaseStatus::success, |fault| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(printable(&fault.message)).set_description(printable(&fault.in_full));
        status
    });
    let mut case = TestCase::new(name, status);
    case.set_classname(printable(&outcome.file)).set_time(outcome.time);
    case
}
