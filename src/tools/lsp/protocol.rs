//! Between Sandlot's files and byte offsets, and the protocol's URIs and UTF-16 positions.

use std::path::Path;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::workspace::Workspace;
use crate::base::{Diagnostic, Location, Place};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A buffer that has never been saved gets a path made from its URI, which no file has.
pub fn location(uri: &Uri) -> Location {
    let decoded = percent_decode_str(uri.as_str()).decode_utf8_lossy();
    let path = decoded.strip_prefix("file://localhost").or(decoded.strip_prefix("file://")).unwrap_or(&decoded);
    // As in `file:///c:/games`.
    let on_drive = path.strip_prefix('/').filter(|rest| cfg!(windows) && rest.get(1..2) == Some(":"));
    Location::on_disk(Path::new(on_drive.unwrap_or(path)))
}

/// A `builtin:` file has none.
pub fn uri(file: &Location) -> Option<Uri> {
    let Location::Disk(path) = file else { return None };
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
}

/// A source is named by its path from the working directory.
pub fn file_of(place: &Place) -> Option<Location> {
    (!place.source.name.starts_with("builtin:")).then(|| Location::on_disk(Path::new(&place.source.name)))
}

/// A position past the end of its line or text means that end.
pub fn offset(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let before = text[start..].chars().take_while(|character| {
        units += character.len_utf16();
        *character != '\n' && units <= position.character as usize
    });
    start + before.map(char::len_utf8).sum::<usize>()
}

pub fn range(text: &str, span: std::ops::Range<usize>) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let before = &text[..offset];
        let column = before.rsplit('\n').next().unwrap_or("").encode_utf16().count();
        Position::new(before.matches('\n').count() as u32, column as u32)
    });
    Range { start, end }
}

pub fn diagnostic(finding: &Diagnostic, workspace: &Workspace) -> lsp_types::Diagnostic {
    let range_of = |place: &Place| range(&place.source.text, place.span.clone());
    let related = finding.related.iter().filter_map(|(place, label)| {
        let location = lsp_types::Location::new(workspace.uri(&file_of(place)?)?, range_of(place));
        Some(DiagnosticRelatedInformation { location, message: label.clone() })
    });
    let lines = [&finding.message].into_iter().chain(&finding.hint).chain(&finding.notes);
    lsp_types::Diagnostic {
        range: finding.place.as_ref().map(range_of).unwrap_or_default(),
        severity: Some(if finding.is_warning { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR }),
        source: Some("sandlot".to_owned()),
        message: lines.cloned().collect::<Vec<_>>().join("\n"),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}
