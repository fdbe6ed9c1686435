//! Finds the mistakes in a game and its tests without running either.

use super::testing::Suite;
use crate::assets::Library;
use crate::base::Diagnostic;
use crate::script::{Machine, lint};

/// `machine` must have the test functions.
pub fn findings(machine: &Machine, library: &Library, suite: &Suite) -> Vec<Diagnostic> {
    lint::check(machine, library, &suite.tests(machine))
}

/// Such as "2 errors, 1 warning", or `None` if all is well.
pub fn summary(findings: &[Diagnostic]) -> Option<String> {
    let warnings = findings.iter().filter(|finding| finding.is_warning).count();
    let counts = [(findings.len() - warnings, "error"), (warnings, "warning")].into_iter().filter(|(n, _)| *n > 0);
    let parts: Vec<String> = counts.map(|(n, kind)| format!("{n} {kind}{}", if n == 1 { "" } else { "s" })).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
