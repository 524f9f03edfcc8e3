//! Settings as users write them: TOML, forgiving of letter case and curly quotes.

use serde::{Deserialize, Deserializer, de};
use toml::de::DeTable;

use crate::{
    error::{Error, Hint, Result},
    text,
};

/// A config file, or one `--set KEY=VALUE`.
pub(crate) struct Config {
    origin: Origin,
    toml: String,
}

enum Origin {
    File(String),
    Setting(String),
}

/// A mistake in the settings, and the key (and list item) that holds it.
pub(crate) struct Flaw {
    pub(super) key: &'static str,
    pub(super) item: Option<usize>,
    pub(super) message: String,
    pub(super) hint: Hint,
}

impl Flaw {
    /// `rule` follows the key's name, such as "must be from 1 to 99".
    pub(super) fn unless(holds: bool, key: &'static str, rule: &str) -> Result<(), Self> {
        let flaw = || Self {
            key,
            item: None,
            message: format!("{key} {rule}"),
            hint: "change it, or leave it out".into(),
        };
        holds.then_some(()).ok_or_else(flaw)
    }
}

impl Config {
    pub(crate) fn file(name: impl Into<String>, text: &str) -> Self {
        Self { origin: Origin::File(name.into()), toml: tidy(text) }
    }

    pub(crate) fn setting(typed: &str) -> Result<Self> {
        let Some((key, value)) = typed.split_once('=') else {
            return Err(Error::usage(
                format!("--set {typed} has no value"),
                "write --set KEY=VALUE, such as --set mode=full",
            ));
        };
        let mut toml = tidy(&format!("{key} = {value}"));
        if DeTable::parse(&toml).is_err() {
            toml = format!("{} = {}", tidy(key), toml::Value::from(value.trim()));
        }
        Ok(Self { origin: Origin::Setting(typed.into()), toml })
    }

    /// For a config that is read in parts: refuses any key that the whole, `T`, does not have.
    pub(crate) fn check_keys<T: schemars::JsonSchema>(&self) -> Result<()> {
        let schema = schemars::schema_for!(T);
        let known = schema.get("properties").and_then(|keys| keys.as_object());
        let known: Vec<&str> =
            known.iter().flat_map(|keys| keys.keys()).map(|key| &**key).collect();
        // Reading a part says what is wrong with the syntax.
        let Ok(table) = DeTable::parse(&self.toml) else { return Ok(()) };
        match table.get_ref().keys().find(|key| !known.contains(&&**key.get_ref())) {
            None => Ok(()),
            Some(key) => {
                let (message, hint) = no_such_setting(key.get_ref(), &known);
                Err(self.locate(Error::refused(message, hint), Some(key.span().start)))
            }
        }
    }

    pub(crate) fn read<T: de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.toml).map_err(|error| {
            let (message, hint) = reword(error.message());
            self.locate(Error::refused(message, hint), error.span().map(|span| span.start))
        })
    }

    /// Points at the last config that set the flawed key.
    pub(super) fn blame(configs: &[Self], flaw: Flaw) -> Error {
        let error = Error::refused(flaw.message, flaw.hint);
        let offset = |config: &Self| {
            let table = DeTable::parse(&config.toml).ok()?;
            let value = table.get_ref().get(flaw.key)?;
            let item = flaw.item.and_then(|at| value.get_ref().as_array()?.get(at));
            Some(item.unwrap_or(value).span().start)
        };
        match configs.iter().rev().find_map(|config| Some((config, offset(config)?))) {
            Some((config, offset)) => config.locate(error, Some(offset)),
            None => error,
        }
    }

    fn locate(&self, error: Error, offset: Option<usize>) -> Error {
        let line =
            |offset| 1 + self.toml.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        match (&self.origin, offset) {
            (Origin::File(name), Some(offset)) => {
                error.at(format_args!("{name} line {}", line(offset)))
            }
            (Origin::File(name), None) => error.at(name),
            (Origin::Setting(typed), _) => error.at(format_args!("--set {typed}")),
        }
    }
}

fn no_such_setting(typed: &str, known: &[&str]) -> (String, Hint) {
    let hint = text::pick("setting", typed, known)
        .map_or_else(|miss| miss.hint, |at| format!("did you mean {}?", known[at]).into());
    (format!("there is no setting called \"{typed}\""), hint)
}

/// Turns a parser's message into one for people, with a hint.
fn reword(message: &str) -> (String, Hint) {
    if let Some(rest) = message.strip_prefix("unknown field ") {
        let mut names = rest.split('`').skip(1).step_by(2);
        let typed = names.next().unwrap_or_default();
        let known: Vec<&str> = names.collect();
        return no_such_setting(typed, &known);
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        let key = key.trim_matches('`');
        return (format!("this entry has no {key}"), format!("add {key} = ... to it").into());
    }
    // The parser takes any bare word that starts with f or t, such as full, for a bad boolean.
    let message = if message.starts_with("invalid boolean") {
        "this word is neither true nor false, nor in quotes".into()
    } else {
        message
            .replace("expected u32", "expected a whole number, 0 or more")
            .replace("expected a boolean", "expected true or false")
            .replace("expected a sequence", "expected a list")
            .replace("duplicate key", "this setting is given twice")
            .replace('\n', "; ")
    };
    (message, "correct it and try again: text goes in quotes, lists in [brackets], numbers are digits only, and switches are true or false".into())
}

/// Lower-cases all that is outside strings (keys, `TRUE`), and straightens the quotes around
/// strings. Lines keep their numbers.
fn tidy(text: &str) -> String {
    enum In {
        Code,
        Comment,
        /// The straight quote that TOML needs, and whether the user's was curly.
        Text(char, bool),
        Escape(bool),
    }
    let mut tidy = String::with_capacity(text.len());
    let mut state = In::Code;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let before_letter = chars.peek().is_some_and(|next| next.is_alphabetic());
        let (next, written) = match (state, c) {
            (_, '\n') => (In::Code, c),
            (In::Code, '#') | (In::Comment, _) => (In::Comment, c),
            (In::Code, '"' | '\'') => (In::Text(c, false), c),
            (In::Code, '“' | '”' | '„') => (In::Text('"', true), '"'),
            (In::Code, '‘' | '’') => (In::Text('\'', true), '\''),
            (In::Code, '-') if before_letter => (In::Code, '_'),
            (In::Code, '\u{a0}') => (In::Code, ' '),
            (In::Code, _) => (In::Code, c.to_ascii_lowercase()),
            (In::Text('"', curly), '\\') => (In::Escape(curly), c),
            (In::Escape(curly), _) => (In::Text('"', curly), c),
            (In::Text('"', true), '“' | '”') => (In::Code, '"'),
            (In::Text('\'', true), '‘' | '’') if !before_letter => (In::Code, '\''),
            (In::Text(quote, _), _) if c == quote => (In::Code, c),
            (inside, _) => (inside, c),
        };
        state = next;
        tidy.push(written);
    }
    tidy
}

/// Reads one of an enum's words in any letter case.
pub(super) fn choice<'de, D: Deserializer<'de>, T: de::DeserializeOwned + schemars::JsonSchema>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let typed = String::deserialize(from)?;
    super::notation::value::choice(&typed.trim().replace(['_', ' '], "-")).map(Some).map_err(|_| {
        let schema = schemars::schema_for!(T);
        let words = schema.get("enum").and_then(|words| words.as_array());
        let choices = text::list(words.into_iter().flatten(), "or");
        de::Error::custom(format!("\"{typed}\" is not one of the choices: {choices}"))
    })
}

/// Copies each field that a config gives into the settings.
macro_rules! overlay {
    ($config:ident => $settings:ident: $($field:ident),+ $(,)?) => {
        $(if let Some(value) = $config.$field {
            $settings.$field = value;
        })+
    };
}
pub(super) use overlay;

/// Declares settings once for the wire type, its defaults, and the config that overrides them.
macro_rules! figures {
    ($settings:ident, $config:ident: $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr),+ $(,)?) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub(super) struct $settings {
            $(pub(super) $field: $kind),+
        }

        #[derive(serde::Deserialize, schemars::JsonSchema)]
        struct $config {
            $($(#[$doc])* $field: Option<$kind>),+
        }

        impl Default for $settings {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $settings {
            fn lay_over(&mut self, config: $config) {
                let settings = self;
                $crate::rules::config::overlay!(config => settings: $($field),+);
            }
        }
    };
}
pub(super) use figures;
