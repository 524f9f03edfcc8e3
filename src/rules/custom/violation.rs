//! The rules that an action can break.

use super::{
    action::{BattleId, UnitId},
    state::{Account, SideId},
};
use crate::{event::PlayerId, text::Name};

#[derive(Debug)]
pub(crate) enum Violation {
    GameOver,
    NotStarted,
    Started,
    TooFewSides,
    PlayersOnly,
    OfficialsOnly,
    /// What kind of thing is missing, such as "territory", and its name.
    Unknown(&'static str, Name),
    NoChange,

    UnknownPlayer(PlayerId),
    NotEnlisted(PlayerId),
    AlreadyEnlisted(PlayerId),
    NewcomerPlays(PlayerId),
    HasLeft(PlayerId),
    IsOut(SideId),
    NeedsSide,
    NeedsHome,
    HasHome(SideId),

    SameSide(PlayerId),
    NeedsTerritory(SideId),
    NeedsDefender(PlayerId),
    OwnTerritory {
        territory: Name,
        side: SideId,
    },
    OutOfReach {
        territory: Name,
        side: SideId,
    },
    WrongDefender {
        territory: Name,
        holder: SideId,
    },
    Held {
        territory: Name,
        holder: SideId,
    },
    Busy(BattleId),
    BattleLimit(PlayerId),
    NoClaims,
    NoBattle,
    SeveralBattles(Vec<BattleId>),
    NotTheirsToCallOff(BattleId),
    Reported(BattleId),
    NotInBattle(PlayerId),
    NoDraws {
        lead: u32,
    },

    NoUnits,
    NoCurrency,
    NoRepairs,
    NoHitPoints,
    UnitNameTaken(UnitId),
    TooManyUnits(PlayerId),
    UnitGone(UnitId),
    RepairAmount {
        unit: UnitId,
        damage: u32,
    },
    WrongOwner(Name),
    NotSpendable(Name),
    OwnAccount(Account),
    CannotAfford {
        account: Account,
        price: i64,
    },
    TooMuch {
        account: Account,
        amount: i64,
    },

    NeedsPlayer(SideId),
    NotHeld {
        territory: Name,
        side: SideId,
    },
    TooManyChanges,
    NeedsReason,
    HasProposal(PlayerId),
    NoProposal,
    /// `touched` are the sides, other than the proposer's, that the proposal would change.
    CannotAnswer {
        proposer: PlayerId,
        touched: Vec<SideId>,
    },
    BadDefinition,
    SidesChanged,
}
