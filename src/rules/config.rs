//! Settings as users write them: TOML, forgiving of letter case and curly quotes.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Deserialize, Deserializer, de};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::did_you_mean;
use crate::{
    error::{Error, Field, Hint, Result, hint},
    text,
};

/// Some settings as TOML, from a config file or from one `KEY=VALUE`.
#[derive(Clone)]
pub(crate) struct Config {
    origin: Origin,
    toml: String,
}

/// Where a config came from.
#[derive(Clone)]
enum Origin {
    File {
        name: String,
    },
    Setting {
        key: String,
        value: String,
    },
    /// A form's field, which needs no naming because its refusal is shown beside it.
    Field {
        key: String,
    },
}

/// A mistake in the settings, and where it is.
pub(crate) struct Flaw {
    key: &'static str,
    /// The way from the key's value to the part at fault, with the innermost turn first.
    path: Vec<Turn>,
    message: String,
    hint: Hint,
}

/// One turn on the way into a list or a table.
enum Turn {
    Item(usize),
    /// A table's key, a list's text, or the item of a list that has this `name`.
    Named(String),
}

impl Turn {
    /// Of several items with the name, it is the last, because that is the one given twice.
    fn take<'a, 'text>(&self, from: &'a DeValue<'text>) -> Option<&'a Spanned<DeValue<'text>>> {
        let wanted = match self {
            Self::Item(index) => return from.as_array()?.get(*index),
            Self::Named(name) => fold_key(name),
        };
        if let Some(table) = from.as_table() {
            let mut entries = table.iter();
            return entries
                .find(|(key, _)| fold_key(key.get_ref()) == wanted)
                .map(|(_, value)| value);
        }
        from.as_array()?.iter().rfind(|item| {
            let name = item.get_ref().get("name").unwrap_or(item);
            name.get_ref().as_str().is_some_and(|name| fold_key(name) == wanted)
        })
    }
}

/// The form in which a name is equal to the bare key that [`normalize`] makes of it.
pub(super) fn fold_key(name: &str) -> String {
    text::fold(&name.replace('_', ""))
}

impl Flaw {
    pub(super) fn new(
        key: &'static str,
        message: impl Into<String>,
        hint: impl Into<Hint>,
    ) -> Self {
        Self { key, path: Vec::new(), message: message.into(), hint: hint.into() }
    }

    /// Says which item of the key's list is at fault.
    pub(super) fn in_item(mut self, index: usize) -> Self {
        self.path.push(Turn::Item(index));
        self
    }

    /// Says that what is at fault so far lies within the entry or item that has this name.
    pub(super) fn under(mut self, name: &str) -> Self {
        self.path.push(Turn::Named(name.into()));
        self
    }

    /// Gives a flaw unless `holds`. `rule` follows the key's name, as in "must be from 1 to 99".
    pub(super) fn unless(holds: bool, key: &'static str, rule: &str) -> Result<(), Self> {
        if holds {
            return Ok(());
        }
        Err(Self::new(key, format!("{key} {rule}"), "change it, or leave it out"))
    }
}

impl Config {
    pub(crate) fn file(name: impl Into<String>, text: &str) -> Self {
        Self { origin: Origin::File { name: name.into() }, toml: normalize(text) }
    }

    /// Reads `KEY=VALUE`. A value that is not TOML is taken as a string.
    pub(crate) fn setting(typed: &str) -> Result<Self> {
        let Some((key, value)) = typed.split_once('=') else {
            let set = Field::SETTING;
            let hint = hint!["write ", set, " KEY=VALUE, such as ", set, " mode=full"]
                .on_page("write a setting, an equals sign and its value");
            return Err(Error::usage(format!("{set} {typed} has no value"), hint)
                .message_on_page(format!("the setting {typed} has no value")));
        };
        let mut toml = normalize(&format!("{key} = {value}"));
        if DeTable::parse(&toml).is_err() {
            toml = format!("{} = {}", normalize(key), toml::Value::from(value.trim()));
        }
        Ok(Self { origin: Origin::Setting { key: key.into(), value: value.into() }, toml })
    }

    /// Reads what a form's field for `key` holds.
    pub(crate) fn field(key: &str, value: &str) -> Result<Self> {
        let origin = Origin::Field { key: key.into() };
        Ok(Self { origin, ..Self::setting(&format!("{key}={value}"))? })
    }

    /// The key, if this is one setting and not a file.
    pub(crate) fn key(&self) -> Option<&str> {
        match &self.origin {
            Origin::Setting { key, .. } | Origin::Field { key } => Some(key),
            Origin::File { .. } => None,
        }
    }

    /// Whether the two have a key in common.
    pub(crate) fn shares_key_with(&self, other: &Self) -> bool {
        let (Ok(own), Ok(other)) = (DeTable::parse(&self.toml), DeTable::parse(&other.toml)) else {
            return false;
        };
        own.get_ref().keys().any(|key| other.get_ref().contains_key(&**key.get_ref()))
    }

    /// Refuses a file that has no setting in it, for a game that takes all its rules from the file.
    pub(super) fn check_is_not_empty(&self) -> Result<()> {
        if DeTable::parse(&self.toml).is_ok_and(|table| table.get_ref().is_empty()) {
            let hint = "check that it is the right file, or write template = \"ladder\" in it";
            return Err(self.locate(Error::refused("there are no rules in it", hint), None));
        }
        Ok(())
    }

    /// Refuses a key that the whole config, `T`, does not have, and an entry that lacks a key.
    pub(crate) fn check_keys<T: JsonSchema>(&self) -> Result<()> {
        // `read` says what is wrong with the syntax.
        let Ok(table) = DeTable::parse(&self.toml) else { return Ok(()) };
        let generator = SchemaSettings::default().with(|with| with.inline_subschemas = true);
        let schema = generator.into_generator().into_root_schema_for::<T>();
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        self.check_keys_in(&root, schema.as_value())
    }

    fn check_keys_in(&self, value: &Spanned<DeValue>, schema: &serde_json::Value) -> Result<()> {
        if let Some(items) = value.get_ref().as_array() {
            return items.iter().try_for_each(|item| self.check_keys_in(item, &schema["items"]));
        }
        let Some(table) = value.get_ref().as_table() else { return Ok(()) };
        let Some(known) = schema["properties"].as_object() else {
            let each = &schema["additionalProperties"];
            return table.values().try_for_each(|value| self.check_keys_in(value, each));
        };
        for (key, value) in table {
            let Some(schema) = known.get(&**key.get_ref()) else {
                let hint = did_you_mean("setting", key.get_ref(), known.keys());
                let error = Error::refused(
                    format!("there is no setting called \"{}\"", key.get_ref()),
                    hint,
                );
                return Err(self.locate(error, Some(key.span().start)));
            };
            self.check_keys_in(value, schema)?;
        }
        let required = schema["required"].as_array().into_iter().flatten();
        match required.filter_map(|key| key.as_str()).find(|&key| !table.contains_key(key)) {
            None => Ok(()),
            Some(key) => {
                let hint = format!("add {key} = ... to it");
                let error = Error::refused(format!("this entry has no {key}"), hint);
                Err(self.locate(error, Some(value.span().start)))
            }
        }
    }

    /// Reads the settings that `T` has. Call [`Self::check_keys`] first.
    pub(crate) fn read<T: de::DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.toml).map_err(|error| {
            let hint = "correct it and try again: text goes in quotes, lists in [brackets], \
                numbers are digits only, and switches are true or false";
            let offset = error.span().map(|span| span.start);
            self.locate(Error::refused(reword(error.message()), hint), offset)
        })
    }

    /// Turns a flaw into an error that points at the last config to set its key.
    pub(super) fn blame(configs: &[Self], flaw: Flaw) -> Error {
        let error = Error::refused(flaw.message, flaw.hint);
        let offset = |config: &Self| {
            let table = DeTable::parse(&config.toml).ok()?;
            let value = table.get_ref().get(flaw.key)?;
            let mut turns = flaw.path.iter().rev();
            let mut innermost = value;
            while let Some(inner) = turns.next().and_then(|turn| turn.take(innermost.get_ref())) {
                innermost = inner;
            }
            Some(innermost.span().start)
        };
        match configs.iter().rev().find_map(|config| Some((config, offset(config)?))) {
            Some((config, offset)) => config.locate(error, Some(offset)),
            None => error,
        }
    }

    /// Says that `error` is in this config, at the byte `offset` if that is known.
    fn locate(&self, error: Error, offset: Option<usize>) -> Error {
        match (&self.origin, offset) {
            (Origin::File { name }, Some(offset)) => {
                let line = 1 + self.toml.bytes().take(offset).filter(|&byte| byte == b'\n').count();
                error.at(format_args!("{name} line {line}")).for_field(Field::CONFIG)
            }
            (Origin::File { name }, None) => error.at(name).for_field(Field::CONFIG),
            (Origin::Setting { key, value }, _) => {
                error.at(format_args!("{} {key}={value}", Field::SETTING)).for_setting(key)
            }
            (Origin::Field { key }, _) => error.for_setting(key),
        }
    }
}

/// Replaces the jargon in a message of toml's, whose errors have nothing but their text.
fn reword(message: &str) -> String {
    // toml takes any bare word that starts with f or t, such as full, for a bad boolean.
    if message.starts_with("invalid boolean") {
        return "this word is neither true nor false, nor in quotes".into();
    }
    message
        .replace("expected u32", "expected a whole number, 0 or more")
        .replace("expected i32", "expected a whole number within 2 billion of 0")
        .replace("expected i16", "expected a whole number within 32,000 of 0")
        .replace("expected a boolean", "expected true or false")
        .replace("expected a sequence", "expected a list")
        .replace("duplicate key", "this setting is given twice")
        .replace('\n', "; ")
}

/// Lower-cases all that is outside strings (keys, `TRUE`), and straightens the quotes around
/// strings. Lines keep their numbers.
fn normalize(text: &str) -> String {
    enum In {
        Code,
        Comment,
        /// A string, with the straight quote that ends it and whether the user's quote was curly.
        Text(char, bool),
        /// The character after a backslash, with whether the string's quote was curly.
        Escape(bool),
        /// A string between triple quotes, which may span lines.
        LongText(&'static str),
    }
    let mut normalized = String::with_capacity(text.len());
    let mut state = In::Code;
    let mut chars = text.chars();
    loop {
        let rest = chars.as_str();
        let triple = ["\"\"\"", "'''"].into_iter().find(|quotes| rest.starts_with(quotes));
        let toggled = match (&state, triple) {
            (In::Code, Some(quotes)) => Some(In::LongText(quotes)),
            (In::LongText(open), Some(quotes)) if *open == quotes => Some(In::Code),
            _ => None,
        };
        if let Some(toggled) = toggled {
            state = toggled;
            normalized.extend(chars.by_ref().take(3));
            continue;
        }
        let Some(c) = chars.next() else { return normalized };
        let before_letter = chars.as_str().starts_with(char::is_alphabetic);
        let (next, written) = match (state, c) {
            (In::LongText(quotes), _) => (In::LongText(quotes), c),
            (_, '\n') => (In::Code, c),
            // A chat puts backquotes on the lines around a pasted file.
            (In::Code, '`') if chars.as_str().starts_with("``") => (In::Comment, '#'),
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
        normalized.push(written);
    }
}

/// Reads one of an enum's words in any letter case.
pub(super) fn choice<'de, D: Deserializer<'de>, T: de::DeserializeOwned + JsonSchema>(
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

/// Declares settings once, for both the wire type and the config that overrides it. If the fields
/// have values, those are the type's `Default`.
macro_rules! settings {
    ($(#[$about:meta])* $settings:ident, $config:ident:
        $($(#[$doc:meta])* $field:ident: $kind:ty,)+
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $settings {
            $(pub(crate) $field: $kind),+
        }

        #[derive(serde::Deserialize, schemars::JsonSchema)]
        pub(crate) struct $config {
            $($(#[$doc])* $field: Option<$kind>),+
        }

        impl $settings {
            pub(crate) fn lay_over(&mut self, config: $config) {
                $(if let Some(value) = config.$field {
                    self.$field = value;
                })+
            }
        }
    };
    ($(#[$about:meta])* $settings:ident, $config:ident:
        $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)+
    ) => {
        settings!($(#[$about])* $settings, $config: $($(#[$doc])* $field: $kind,)+);

        impl Default for $settings {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }
    };
}
pub(super) use settings;
