//! What an action depends on, which tells whether the order of two actions matters.

use crate::event::Actor;

/// A named part of the state, and how an action uses it. It works like a lock.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConflictKey {
    pub(crate) key: String,
    /// Actions of one group share the key. With `None` the action needs it alone.
    pub(crate) group: Option<u32>,
}

impl ConflictKey {
    /// The action conflicts with any other that has this key.
    pub(crate) fn exclusive(key: impl Into<String>) -> Self {
        Self { key: key.into(), group: None }
    }

    /// This is like a read lock: the action does not clash with others that use the key this way.
    pub(crate) fn shared(key: impl Into<String>) -> Self {
        Self::among(key, 0)
    }

    /// The action shares this key only with those of the same group.
    pub(crate) fn among(key: impl Into<String>, group: u32) -> Self {
        Self { key: key.into(), group: Some(group) }
    }

    /// The key that keeps one actor's actions in order.
    pub(crate) fn seat(actor: Actor) -> Self {
        Self::exclusive(match actor {
            Actor::Player(player) => format!("seat {player}"),
            Actor::Official => "seat of the officials".into(),
        })
    }

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.key == other.key && !Self::share_a_group(self.group, other.group)
    }

    /// Whether two uses of one key leave each other alone.
    pub(crate) fn share_a_group(a: Option<u32>, b: Option<u32>) -> bool {
        a.is_some() && a == b
    }
}
