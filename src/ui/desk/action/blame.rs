//! A refusal does not name its field, so this guesses. A wrong guess only misplaces the message.

use super::{LIST, Verb, field_of, name_of, values};
use crate::{error::Error, ui::desk::request::Fields};

impl Verb {
    /// The field that a refusal is most likely about.
    pub(in crate::ui::desk) fn blame(&self, form: &Fields, error: &Error) -> Option<String> {
        let message = error.to_string().to_lowercase();
        let filled: Vec<_> = self
            .arguments()
            .map(|own| (own, values(own, form)))
            .filter(|(_, values)| !values.is_empty())
            .collect();
        let mentioned = |value: &String| {
            let name = value.rsplit_once('=').map_or(&**value, |(name, _)| name).to_lowercase();
            let is_apart = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
            let mut found = message.match_indices(&name).map(|(at, _)| at);
            let is_whole = |at: usize| {
                is_apart(message[..at].chars().next_back())
                    && is_apart(message[at + name.len()..].chars().next())
            };
            found.any(is_whole).then_some(name.len())
        };
        let by_flag = || {
            self.arguments().find(|own| {
                message.contains(&if own.is_positional() {
                    format!("<{}>", name_of(own))
                } else {
                    field_of(own)
                })
            })
        };
        let by_hint = || {
            let flags = self.arguments().filter(|own| !own.is_positional());
            let found = flags.filter_map(|own| Some((error.hint().find(&field_of(own))?, own)));
            found.min_by_key(|(at, _)| *at).map(|(_, own)| own)
        };
        let by_list = || filled.iter().map(|(own, _)| *own).find(|own| name_of(own) == LIST);
        // Players' names are in most messages, so the longest match is the better guess.
        let by_value = || {
            let lengths = filled.iter().filter_map(|(own, values)| {
                Some((*own, values.iter().filter_map(mentioned).max()?))
            });
            lengths.max_by_key(|(_, length)| *length).map(|(own, _)| own)
        };
        let by_name = || self.arguments().find(|own| mentioned(&name_of(own).into()).is_some());
        let only = || filled.first().filter(|_| filled.len() == 1).map(|(own, _)| *own);
        by_flag()
            .or_else(by_list)
            .or_else(by_hint)
            .or_else(by_value)
            .or_else(by_name)
            .or_else(only)
            .map(field_of)
    }
}
