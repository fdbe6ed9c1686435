//! Completion, hover, signature help and definitions.

use std::collections::BTreeSet;

use lsp_types::{
    CompletionItem, Documentation, Hover, HoverContents, MarkupContent, MarkupKind, ParameterInformation,
    ParameterLabel, SignatureHelp, SignatureInformation,
};

use super::cursor::{Cursor, KEYWORDS, Meaning, open_brackets};
use super::outline::code;
use super::protocol;
use crate::base::Location;
use crate::script::tokens::{Kind, tokens};

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

impl Cursor<'_> {
    pub fn completions(&self) -> Vec<CompletionItem> {
        let in_prose = tokens(&self.text()[..self.offset]).last().is_some_and(|token| match token.kind {
            Kind::Word | Kind::Symbol => false,
            Kind::Template if token.text.ends_with("${") => false,
            _ => token.span().end == self.offset,
        });
        if in_prose {
            return Vec::new();
        }
        let (mut meanings, mut seen) =
            (self.meanings(self.word().map_or(self.offset, |word| word.start)), BTreeSet::new());
        meanings.retain(|meaning| seen.insert(meaning.name));
        let items = meanings.into_iter().enumerate().map(|(rank, meaning)| CompletionItem {
            label: meaning.name.to_owned(),
            kind: Some(meaning.kind),
            sort_text: Some(format!("{rank:05}")),
            detail: Some(meaning.declaration).filter(|text| !text.is_empty()),
            documentation: (!meaning.about.is_empty()).then(|| Documentation::MarkupContent(markdown(meaning.about))),
            ..Default::default()
        });
        items.collect()
    }

    pub fn hover(&self) -> Option<Hover> {
        let word = self.word()?;
        let parts: Vec<String> =
            self.named(word).iter().map(|it| format!("```rhai\n{}\n```\n{}", it.declaration, it.about)).collect();
        let contents = HoverContents::Markup(markdown(parts.join("\n\n---\n")));
        (!parts.is_empty()).then(|| Hover { contents, range: Some(protocol::range(self.text(), word.span())) })
    }

    pub fn signatures(&self) -> Option<SignatureHelp> {
        let before = code(&self.text()[..self.offset]);
        let (name, argument) = open_brackets(&before).into_iter().find_map(|(at, commas)| {
            let name = before[at.checked_sub(1)?];
            (before[at].text == "(" && name.kind == Kind::Word && !KEYWORDS.contains(&name.text))
                .then_some((name, commas))
        })?;
        let signatures: Vec<SignatureInformation> = self.named(name).into_iter().map(signature).collect();
        let has_room = |signature: &SignatureInformation| signature.parameters.iter().flatten().count() > argument;
        let active_signature = Some(signatures.iter().position(has_room).unwrap_or(0) as u32);
        (!signatures.is_empty()).then_some(SignatureHelp {
            signatures,
            active_signature,
            active_parameter: Some(argument as u32),
        })
    }

    pub fn definitions(&self) -> Vec<lsp_types::Location> {
        let place = |file: &Location, span| {
            let range = protocol::range(&self.game.scripts.get(file)?.source.text, span);
            Some(lsp_types::Location::new(self.workspace.uri(file)?, range))
        };
        let mut imports = self.script().outline.imports.iter().zip(&self.script().imports);
        let names_module = |alias: &Option<String>| {
            self.word()
                .is_some_and(|w| alias.as_deref() == Some(w.text) && self.text()[w.span().end..].starts_with("::"))
        };
        if let Some((_, (file, _))) = imports.find(|(it, _)| it.span.contains(&self.offset) || names_module(&it.alias))
        {
            return place(file, 0..0).into_iter().collect();
        }
        let defined = self.word().into_iter().flat_map(|word| self.named(word)).filter_map(|meaning| meaning.defined);
        defined.filter_map(|(file, symbol)| place(file, symbol.span.clone())).collect()
    }
}

/// Parameters go by their offsets, since a search for `x` in `text(string, x, y)` would find the wrong one.
fn signature(function: Meaning) -> SignatureInformation {
    let label = function.declaration;
    let names = code(&label).into_iter().skip_while(|token| token.text != "(").filter(|token| token.kind == Kind::Word);
    let parameters = names.map(|name| {
        let range = protocol::range(&label, name.span());
        let label = ParameterLabel::LabelOffsets([range.start.character, range.end.character]);
        ParameterInformation { label, documentation: None }
    });
    let (parameters, about) = (Some(parameters.collect()), Documentation::MarkupContent(markdown(function.about)));
    SignatureInformation { label, parameters, documentation: Some(about), active_parameter: None }
}
