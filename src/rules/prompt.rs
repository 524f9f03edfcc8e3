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
    /// The values that make sense now. With none, the form leaves the argument out.
    Choices(Vec<String>),
    /// The same, for a positional argument that takes several of them.
    Several(Vec<String>),
    /// A number for each name, given as `NAME=N`.
    Amounts(Vec<Amount>),
}

pub(crate) struct Amount {
    pub(crate) name: String,
    /// Shown beside the field, such as "3 of 17 so far".
    pub(crate) note: String,
}
