//! The one error type: a message in the script author's words, and where it applies.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use codespan_reporting::diagnostic::{self as report, Label, LabelStyle, Severity};
use codespan_reporting::files::SimpleFiles;
use codespan_reporting::term;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A text file, under the name that errors give it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// The word that starts at a line and column, both counted from 1.
    pub fn word_at(source: &Arc<Source>, line: usize, column: usize) -> Self {
        let text = &source.text;
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let whole = text[line_start..].lines().next().unwrap_or("");
        let offset = whole.char_indices().nth(column.saturating_sub(1)).map_or(whole.len(), |(offset, _)| offset);
        let rest = &whole[offset..];
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
        Self { source: source.clone(), span: line_start + offset..line_start + offset + length }
    }

    /// A whole line, less its indentation.
    pub fn line(source: &Arc<Source>, line: usize) -> Self {
        let start = Self::word_at(source, line, 1).span.start;
        let whole = source.text[start..].lines().next().unwrap_or("").trim_end();
        let indent = whole.len() - whole.trim_start().len();
        Self { source: source.clone(), span: start + indent..start + whole.len() }
    }

    pub fn whole_line(&self) -> &str {
        let start = self.source.text[..self.span.start].rfind('\n').map_or(0, |end| end + 1);
        self.source.text[start..].lines().next().unwrap_or("")
    }

    /// Moves to `word`, if it stands in the statement that starts here.
    fn narrowed_to(self, word: &str) -> Self {
        let rest = &self.source.text[self.span.start..];
        let statement = &rest[..rest.find(';').unwrap_or(rest.len())];
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let found = statement
            .match_indices(word)
            .find(|(at, _)| !statement[..*at].ends_with(in_word) && !statement[at + word.len()..].starts_with(in_word));
        match found {
            Some((at, _)) => Self { span: self.span.start + at..self.span.start + at + word.len(), ..self },
            None => self,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let before = &self.source.text[..self.span.start];
        let column = before.rsplit('\n').next().unwrap_or("").chars().count() + 1;
        write!(f, "{}:{}:{column}", self.source.name, before.matches('\n').count() + 1)
    }
}

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub message: String,
    pub is_warning: bool,
    /// The word to underline once the place is known.
    pub word: Option<String>,
    pub hint: Option<String>,
    pub place: Option<Place>,
    pub related: Vec<(Place, String)>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        // A message can quote a script's string, which may be megabytes long.
        const LONGEST: usize = 8000;
        let mut message = message.into();
        if message.len() > LONGEST {
            message.replace_range(
                message.floor_char_boundary(LONGEST - 200)..message.floor_char_boundary(message.len() - 200),
                "…",
            );
        }
        Self(Box::new(Details { message, ..Details::default() }))
    }

    /// An error about a misspelt `word`, which suggests one of `known` or lists them.
    pub fn unknown<'a>(message: impl Into<String>, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 16;
        let known: Vec<&str> = known.into_iter().collect();
        let error = Self::error(message).about(word);
        match closest(word, known.iter().copied()) {
            Some(near) => error.with_hint(format!("did you mean `{near}`?")),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                error.with_hint(format!("choose from: {}", known.join(", ")))
            }
            None => error,
        }
    }

    pub fn into_warning(mut self) -> Self {
        self.is_warning = true;
        self
    }

    pub fn about(mut self, word: &str) -> Self {
        self.word.get_or_insert_with(|| word.to_owned());
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn with_related(mut self, place: Place, label: &str) -> Self {
        self.related.push((place, label.to_owned()));
        self
    }

    /// Says which parameter or property had the bad value.
    pub fn for_value(mut self, name: &str) -> Self {
        if self.word.is_none() && self.place.is_none() {
            self.message = format!("`{name}`: {}", self.message);
        }
        self.about(name)
    }

    /// Sets the place. An error that already has one, such as a line of a model, keeps it and gains this too.
    pub fn at(mut self, place: Place) -> Self {
        if self.place.is_some() {
            return self.with_related(place, "reached from here");
        }
        self.place = Some(match self.word.as_deref() {
            Some(word) if !word.is_empty() => place.narrowed_to(word),
            _ => place,
        });
        self
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut files = SimpleFiles::new();
        let mut label = |style, place: &Place, text: &str| {
            let file = files.add(place.source.name.clone(), place.source.text.clone());
            Label::new(style, file, place.span.clone()).with_message(text)
        };
        let mut report = report::Diagnostic::new(if self.is_warning { Severity::Warning } else { Severity::Error });
        report.message.clone_from(&self.message);
        match &self.place {
            Some(place) => report.labels.push(label(LabelStyle::Primary, place, self.hint.as_deref().unwrap_or(""))),
            None => report.notes.extend(self.hint.clone()),
        }
        report.labels.extend(self.related.iter().map(|(place, text)| label(LabelStyle::Secondary, place, text)));
        report.notes.extend(self.notes.iter().cloned());
        let text = term::emit_into_string(&term::Config::default(), &files, &report).map_err(|_| fmt::Error)?;
        f.write_str(text.trim_end())
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes memory for the product of the two lengths.
    const LONGEST: usize = 100;
    let lower = Some(word).filter(|word| word.len() <= LONGEST)?.to_lowercase();
    let allowed = lower.chars().count().div_ceil(3);
    let scored = candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len() <= LONGEST)
        .filter_map(|candidate| {
            let other = candidate.to_lowercase();
            let distance = strsim::damerau_levenshtein(&lower, &other);
            let abbreviates =
                lower.len().min(other.len()) >= 3 && (lower.starts_with(&other) || other.starts_with(&lower));
            // As OpenGL's "lequal" is for "less_equal".
            let contracts = other.split_once('_').is_some_and(|(first, rest)| {
                lower.strip_suffix(rest).is_some_and(|start| !start.is_empty() && first.starts_with(start))
            });
            // People seldom miss the first letter as well as others: "psition" is not a slip for "friction".
            let starts_apart = lower.chars().next() != other.chars().next();
            let is_slip = distance <= if starts_apart { allowed.div_ceil(3) } else { allowed };
            let is_slip = is_slip && distance < other.len().max(2);
            (is_slip || abbreviates || contracts).then_some((!contracts, distance, starts_apart, candidate))
        });
    scored.min().map(|(.., candidate)| candidate)
}

/// Turns a panic into an error, so that the game outlives a fault in Sandlot.
pub fn surviving_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err(Diagnostic::error("Sandlot itself failed here; the message above says where")))
}

macro_rules! fault {
    ($($format:tt)*) => { $crate::base::Diagnostic::error(format!($($format)*)) };
}

macro_rules! bail {
    ($($format:tt)*) => { return Err($crate::base::fault!($($format)*)) };
}
pub(crate) use {bail, fault};
