//! The names that can stand at a place in a script, and what each means.

use std::collections::BTreeSet;

use lsp_types::{CompletionItemKind as ItemKind, TextDocumentPositionParams};

use super::outline::{Symbol, code};
use super::protocol;
use super::workspace::{Game, Script, Workspace};
use crate::base::Location;
use crate::script::tokens::{Kind, Token};
use crate::script::{Entry, EntryKind, Machine, lint};
use crate::tools::reference;

#[rustfmt::skip]
pub const KEYWORDS: &[&str] = &[
    "let", "const", "fn", "if", "else", "switch", "for", "in", "while", "loop", "break", "continue", "return", "throw",
    "try", "catch", "import", "export", "as", "this", "true", "false",
];

pub struct Api {
    entries: Vec<Entry>,
    /// Rhai's own functions, which have no entries.
    standard: Vec<String>,
}

impl Api {
    pub fn of(machine: &Machine) -> Self {
        let is_plain =
            |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !name.ends_with('_');
        let mut standard: Vec<String> = lint::native_functions(machine).into_keys().filter(is_plain).collect();
        standard.retain(|name| !machine.entries.iter().any(|entry| entry.name == name && entry.owner.is_none()));
        Self { entries: machine.entries.clone(), standard }
    }
}

/// Something that a name can mean.
pub struct Meaning<'a> {
    pub name: &'a str,
    pub kind: ItemKind,
    pub declaration: String,
    pub about: String,
    pub defined: Option<(&'a Location, &'a Symbol)>,
}

impl<'a> Meaning<'a> {
    fn bare(name: &'a str, kind: ItemKind) -> Self {
        Self { name, kind, declaration: String::new(), about: String::new(), defined: None }
    }

    fn of_entry(entry: &'a Entry) -> Self {
        let kind = match (entry.kind, entry.owner) {
            (EntryKind::Function, None) => ItemKind::FUNCTION,
            (EntryKind::Function, Some(_)) => ItemKind::METHOD,
            (EntryKind::Variable, _) => ItemKind::VARIABLE,
            (EntryKind::Property | EntryKind::ReadOnly, _) => ItemKind::PROPERTY,
        };
        let about = format!("{}\n\n```rhai\n{}\n```", reference::description(entry), entry.example);
        Self { declaration: entry.signature.to_owned(), about, ..Self::bare(entry.name, kind) }
    }

    fn is_function(&self) -> bool {
        [ItemKind::FUNCTION, ItemKind::METHOD].contains(&self.kind)
    }
}

/// The brackets that are still open after `code`, innermost first, as their index and the commas since.
pub fn open_brackets(code: &[Token]) -> Vec<(usize, usize)> {
    let (mut open, mut in_parameters) = (Vec::new(), false);
    for (at, token) in code.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => open.push((at, 0)),
            ")" | "]" | "}" => drop(open.pop()),
            "fn" => open.clear(),
            "|" => in_parameters = !in_parameters && matches!(code[at.saturating_sub(1)].text, "(" | ","),
            "," if !in_parameters => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
            _ => {}
        }
    }
    open.reverse();
    open
}

pub struct Cursor<'a> {
    api: &'a Api,
    pub workspace: &'a Workspace,
    pub game: Game,
    file: Location,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(api: &'a Api, workspace: &'a Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let file = protocol::location(&at.text_document.uri);
        let game = workspace.game_of(&file);
        let offset = protocol::offset(&game.scripts.get(&file)?.source.text, at.position);
        Some(Self { api, workspace, game, file, offset })
    }

    pub fn script(&self) -> &Script {
        &self.game.scripts[&self.file]
    }

    pub fn text(&self) -> &str {
        &self.script().source.text
    }

    pub fn word(&self) -> Option<Token<'_>> {
        let is_here = |token: &Token| token.start <= self.offset && self.offset <= token.span().end;
        code(self.text()).into_iter().find(|token| token.kind == Kind::Word && is_here(token))
    }

    fn symbols<'s>(&'s self, files: Vec<&'s Location>, wanted: impl Fn(&Symbol) -> bool) -> Vec<Meaning<'s>> {
        let mut meanings = Vec::new();
        for file in files {
            let script = &self.game.scripts[file];
            for symbol in script.outline.symbols.iter().rev().filter(|symbol| wanted(symbol)) {
                let kind = if symbol.parameters.is_some() { ItemKind::FUNCTION } else { ItemKind::VARIABLE };
                let (declaration, about) = symbol.describe(&script.source.text);
                meanings.push(Meaning { name: &symbol.name, kind, declaration, about, defined: Some((file, symbol)) });
            }
        }
        meanings
    }

    /// The script's own names that are in scope, nearest first.
    fn own(&self) -> Vec<Meaning<'_>> {
        let is_seen = |symbol: &Symbol| symbol.scope.as_ref().is_some_and(|s| (s.start..=s.end).contains(&self.offset));
        let mut files = self.game.joined(&self.file);
        files.extend(self.game.joined(&self.game.suite.game));
        let of_tests = self.game.suite.test_file.iter().flat_map(|file| self.game.joined(file)).collect::<Vec<_>>();
        files.extend(of_tests.iter().filter(|_| of_tests.contains(&&self.file)));
        let mut unique = BTreeSet::new();
        files.retain(|file| unique.insert(*file));
        let mut meanings = self.symbols(vec![&self.file], is_seen);
        meanings.extend(self.symbols(files, |symbol| symbol.scope.is_none()));
        meanings
    }

    fn entries(&self, wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = Meaning<'_>> {
        self.api.entries.iter().filter(move |entry| wanted(entry)).map(Meaning::of_entry)
    }

    /// The API type of a variable, where its name or its `let` tells.
    fn type_of(&self, variable: &str) -> Option<&'static str> {
        let symbol = self.own().into_iter().find(|own| own.name == variable).and_then(|own| own.defined);
        let name = match symbol.map_or(Some(variable), |(_, symbol)| symbol.made_by.as_deref())? {
            "spawn" | "find" | "camera" | "sun" => "entity",
            other => other.strip_prefix("load_").unwrap_or(other),
        };
        self.api.entries.iter().filter_map(|entry| entry.owner).find(|owner| *owner == name)
    }

    /// What can stand at an offset, going by the code before it.
    pub fn meanings(&self, start: usize) -> Vec<Meaning<'_>> {
        let before = code(&self.text()[..start]);
        let back = |steps: usize| before.len().checked_sub(steps).map_or("", |at| before[at].text);
        let standard = |kind| self.api.standard.iter().map(move |name| Meaning::bare(name, kind));
        match back(1) {
            "::" => {
                let module = self.script().imports.iter().find(|(_, alias)| alias.as_deref() == Some(back(2)));
                let files = module.map(|(file, _)| self.game.joined(file)).unwrap_or_default();
                self.symbols(files, |symbol| symbol.is_exported && symbol.scope.is_none())
            }
            "." => {
                let owner = self.type_of(back(2)).filter(|_| back(3) != ".");
                let is_member = |entry: &Entry| entry.owner.is_some() && (owner.is_none() || entry.owner == owner);
                let mut members: Vec<Meaning> = self.entries(is_member).collect();
                members.extend(self.own().into_iter().filter(Meaning::is_function));
                if owner.is_none() {
                    let keys = self.game.scripts.values().flat_map(|script| &script.outline.keys);
                    members
                        .extend(keys.map(|key| Meaning::bare(key, ItemKind::FIELD)).chain(standard(ItemKind::METHOD)));
                }
                members
            }
            "{" | "," if self.is_in_entity_map(&before) => {
                self.entries(|entry| entry.owner == Some("entity") && entry.kind == EntryKind::Property).collect()
            }
            _ => {
                let aliases = self.script().imports.iter().filter_map(|(_, alias)| alias.as_deref());
                let mut all = self.own();
                all.extend(self.entries(|entry| entry.owner.is_none()).chain(standard(ItemKind::FUNCTION)));
                all.extend(aliases.map(|alias| Meaning::bare(alias, ItemKind::MODULE)));
                all.extend(KEYWORDS.iter().map(|word| Meaning::bare(word, ItemKind::KEYWORD)));
                all
            }
        }
    }

    /// Whether `code` ends directly inside the map that `spawn` or `set` takes.
    fn is_in_entity_map(&self, code: &[Token]) -> bool {
        let [(map, _), (call, argument), ..] = open_brackets(code)[..] else { return false };
        let name = code[call.saturating_sub(1)].text;
        let takes_one = |entry: &Entry| {
            let mut parameters = entry.parameters().into_iter().skip(entry.owner.is_some().into());
            entry.name == name && parameters.nth(argument).is_some_and(|name| name.starts_with("properties"))
        };
        code[map - 1].text == "#" && self.api.entries.iter().any(takes_one)
    }

    /// What a word in the text means.
    pub fn named(&self, word: Token) -> Vec<Meaning<'_>> {
        let is_call = self.text()[word.span().end..].trim_start().starts_with('(');
        let mut found = self.meanings(word.start);
        found.retain(|meaning| meaning.name == word.text && !meaning.declaration.is_empty());
        found.retain(|meaning| !is_call || meaning.is_function());
        // A variable hides all that is further out, while functions overload.
        if found.first().is_some_and(|first| first.kind == ItemKind::VARIABLE) {
            found.truncate(1);
        }
        found
    }
}
