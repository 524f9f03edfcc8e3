//! What a form should ask, where an action's grammar cannot say.

/// One argument of one action, as someone is about to fill it in.
pub(crate) struct Question<'a> {
    pub(crate) actor: crate::event::Actor,
    pub(crate) verb: &'a str,
    /// The flag without its dashes, or a positional argument's id.
    pub(crate) argument: &'a str,
    /// The words of an offer that the form starts from, which tell the battle or table.
    pub(crate) offer: &'a [String],
}

pub(crate) enum Prompt {
    /// The values that make sense now. With none, the form leaves out an optional argument.
    Choices(Vec<String>),
    /// The same, for a positional argument that takes several of them.
    Several(Vec<String>),
    /// A number for each name, given as `NAME=N`.
    Amounts(Vec<Amount>),
}

impl Question<'_> {
    /// What the offer gives for `flag`.
    pub(super) fn offered(&self, flag: &str) -> Option<&str> {
        self.offer.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str)
    }
}

impl Prompt {
    /// For what the device works out, or what cannot apply now.
    pub(super) const NOTHING: Self = Self::Choices(Vec::new());

    pub(super) fn choices<T: ToString>(values: impl IntoIterator<Item = T>) -> Self {
        Self::Choices(distinct(values))
    }

    pub(super) fn several<T: ToString>(values: impl IntoIterator<Item = T>) -> Self {
        Self::Several(distinct(values))
    }

    pub(super) fn amounts(names: impl IntoIterator<Item = String>) -> Self {
        Self::Amounts(names.into_iter().map(|name| Amount { name, note: String::new() }).collect())
    }
}

fn distinct<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let values = values.into_iter().map(|value| value.to_string());
    values.filter(|value| seen.insert(value.clone())).collect()
}

pub(crate) struct Amount {
    pub(crate) name: String,
    /// Shown beside the field, such as "3 of 17 so far".
    pub(crate) note: String,
}
