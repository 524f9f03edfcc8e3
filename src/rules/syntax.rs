//! Shared by the rulesets' grammars: reading typed words with clap, and spelling them again.

use std::fmt::Display;

use clap::{
    Command, Subcommand,
    error::{ContextKind, ErrorKind},
};

use crate::{
    error::{Code, Refusal, Suggestion, hint},
    text,
};

pub(super) fn grammar<T: Subcommand>() -> Command {
    T::augment_subcommands(Command::new("record"))
        .bin_name("warlog record")
        .about(None)
        .no_binary_name(true)
        .subcommand_required(true)
        .disable_help_subcommand(true)
        .subcommand_value_name("ACTION")
        .subcommand_help_heading("Actions")
}

/// Verbs and flags are read in any letter case.
pub(super) fn parse<T: Subcommand>(words: &[String]) -> Result<T, Refusal> {
    let grammar = grammar::<T>();
    let verbs: Vec<&str> = grammar.get_subcommands().map(Command::get_name).collect();
    let Some((verb, length)) = find_verb(words, &verbs) else {
        return Err(unknown_verb(words.first().map_or("", String::as_str), &verbs));
    };
    let tidy = |word: &String| match word.split_once('=') {
        _ if !word.starts_with("--") => word.clone(),
        Some((flag, value)) => format!("{}={value}", flag.to_lowercase()),
        None => word.to_lowercase(),
    };
    let words = [verb.to_owned()].into_iter().chain(words[length..].iter().map(tidy));
    let matches = grammar.clone().try_get_matches_from(words);
    matches
        .and_then(|matches| T::from_arg_matches(&matches))
        .map_err(|error| explain(&error, verb, &grammar))
}

/// The verb that `words` start with, and how many of them it takes: `end turn` is `end-turn`.
fn find_verb<'a>(words: &[String], verbs: &[&'a str]) -> Option<(&'a str, usize)> {
    [2, 1].into_iter().find_map(|length| {
        let parts = words.get(..length)?.iter().map(|word| text::fold(&word.replace('_', "")));
        // A lone `-` is standard input, not the second half of a verb.
        let typed = parts
            .map(|part| Some(part).filter(|part| !part.is_empty()))
            .collect::<Option<String>>()?;
        verbs.iter().find(|verb| text::fold(verb) == typed).map(|verb| (*verb, length))
    })
}

pub(super) fn has_verb<T: Subcommand>(words: &[String]) -> bool {
    find_verb(words, &grammar::<T>().get_subcommands().map(Command::get_name).collect::<Vec<_>>())
        .is_some()
}

/// The verbs of `T`, then those of `More` that are new and not `unused`.
pub(super) fn with_more<T: Subcommand, More: Subcommand>(unused: &[&str]) -> Command {
    let (own, more) = (grammar::<T>(), grammar::<More>());
    let is_new = |verb: &&Command| {
        own.find_subcommand(verb.get_name()).is_none() && !unused.contains(&verb.get_name())
    };
    own.clone().subcommands(
        more.get_subcommands().filter(is_new).map(|verb| verb.clone().display_order(500)),
    )
}

fn unknown_verb(typed: &str, verbs: &[&str]) -> Refusal {
    let hint = match text::pick("action", typed, verbs) {
        Ok(at) => format!("did you mean {}?", verbs[at]).into(),
        Err(miss) => miss.hint,
    };
    let typed: String = typed.chars().take(100).collect();
    let hint = hint![hint, "; ", Suggestion::ShowNext, " prints the legal actions"];
    Refusal::new(Code::Syntax, format!("\"{typed}\" is not an action"), hint)
}

fn explain(error: &clap::Error, verb: &str, grammar: &Command) -> Refusal {
    let rendered = error.to_string();
    let cause = rendered.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let cause = cause.replace(
        "the following required arguments were not provided:",
        &format!("{verb} also needs"),
    );
    let usage = grammar.find_subcommand(verb).map(|verb| verb.clone().render_usage().to_string());
    let usage = format!("write {}", usage.unwrap_or_default().trim_start_matches("Usage: "));
    let hint = match error.get(ContextKind::SuggestedArg) {
        Some(flag) => format!("did you mean {flag}?"),
        None if error.kind() == ErrorKind::UnknownArgument => {
            format!("{usage}, with quotes around names that have spaces")
        }
        None => usage,
    };
    let hint = format!("{}; see `warlog record {verb} --help`", hint.trim_end());
    Refusal::new(Code::Syntax, cause.split_whitespace().collect::<Vec<_>>().join(" "), hint)
}

/// Splits `NAME=NUMBER`.
pub(super) fn amount(typed: &str) -> Result<(String, u32), String> {
    let parts = typed
        .rsplit_once('=')
        .and_then(|(name, n)| Some((name.trim().to_owned(), n.trim().parse().ok()?)));
    parts.ok_or_else(|| "expected a name, = and a whole number, such as \"Han Solo=6\"".into())
}

/// Builds an action's words.
pub(crate) struct Words(Vec<String>);

impl Words {
    pub(super) fn new(verb: &str) -> Self {
        Self(vec![verb.into()])
    }

    pub(super) fn word(mut self, word: impl Display) -> Self {
        self.0.push(word.to_string());
        self
    }

    /// The flag once for each value.
    pub(super) fn flag<T: Display>(self, flag: &str, values: impl IntoIterator<Item = T>) -> Self {
        values
            .into_iter()
            .fold(self, |words, value| words.word(format_args!("--{flag}")).word(value))
    }

    pub(super) fn switch(self, flag: &str, on: bool) -> Self {
        if on { self.word(format_args!("--{flag}")) } else { self }
    }

    pub(super) fn done(self) -> Vec<String> {
        self.0
    }
}
