//! What happens in a game, and the sentence for each such thing.

use serde::Serialize;

use super::{
    Battle, MemberIndex, PieceIndex, Side, Stage,
    battle::Phase,
    order::Obstacle,
    score::{Outcome, Score},
};
use crate::{
    event::PlayerId,
    history::Roster,
    text::{Name, count},
};

/// One thing that happened while an order was carried out.
///
/// Two reports agree if their effects are equal, and news is among the effects. So the news of a
/// coin or a result is frozen: it must tell apart exactly what version 1's sentences did. It holds
/// no value that the sentence or the new state does not show, and lists units in the battle's order.
/// A side or a unit stands for its name, as names are unique and one replay has one roster.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum News {
    CitedCard(Name),

    WonToss(Side),
    Committed(Side),
    Revealed(Side),
    BecameFirst(Side),
    GotPassTokens(Side, usize),
    ChoseObjective(Name),

    PlacedObstacle(Side, Obstacle),
    PlacedToken { member: MemberIndex, number: usize },
    Reserved(MemberIndex, Vec<PieceIndex>),
    Deployed(MemberIndex, Vec<PieceIndex>),
    Targeted { member: MemberIndex, target: MemberIndex },
    SkippedStage(Stage),

    Reinforced(MemberIndex, Vec<PieceIndex>),
    MovedToken { member: MemberIndex, number: u8 },
    Held(MemberIndex),
    PlacedOverlapped(Side, Vec<PieceIndex>),
    Activated(Side, Vec<PieceIndex>),
    Overruled,
    Passed { side: Side, tokens_left: usize },
    Commanded { ship: PieceIndex, squadrons: Vec<PieceIndex>, lender: Option<MemberIndex> },
    Resolved { player: PlayerId, card: Name, on: Vec<PieceIndex> },
    SkippedPhase(Phase),
    RoundBegan(u32),

    Lost(PieceIndex),
    Crippled(PieceIndex),
    Repaired(PieceIndex),
    TokenTotal(Side, u32),
    BonusTotal(Side, u32),
    WipedOut(Side),
    EndedByWipeout,
    EndedWithRound(u32),
    Scored(Side, Score),
    Won(Outcome),
}

impl News {
    /// The news as a sentence. `battle` is the game that gave it, before or after the order.
    pub(crate) fn describe(&self, battle: &Battle, roster: &Roster) -> String {
        use News::*;
        let team = |side: &Side| battle.team_name(*side, roster);
        let owner = |member: &MemberIndex| battle.fleet_name(*member, roster);
        let unit = |piece: &PieceIndex| battle.unit_name(*piece, roster);
        let units = |pieces: &[PieceIndex]| battle.unit_list(pieces.iter().copied(), roster);
        match self {
            CitedCard(card) => format!("by the effect of {card}"),

            WonToss(side) => format!("{} wins the toss, and chooses who is first", team(side)),
            Committed(side) => format!("{} commits to a secret", team(side)),
            Revealed(side) => format!("{} reveals the secret", team(side)),
            BecameFirst(side) => format!("{} is first player for the whole game", team(side)),
            GotPassTokens(side, tokens) => {
                format!("{} has fewer ships, and gets {}", team(side), count(*tokens, "pass token"))
            }
            ChoseObjective(name) => format!("the objective is {name}"),

            PlacedObstacle(side, kind) => {
                format!("{} places an obstacle: {}", team(side), kind.word())
            }
            PlacedToken { member, number } => {
                format!("{} places victory token {number}", owner(member))
            }
            Reserved(member, pieces) => format!("{} sets aside {}", owner(member), units(pieces)),
            Deployed(member, pieces) => format!("{} deploys {}", owner(member), units(pieces)),
            Targeted { member, target } => {
                format!("the commander of {} is aimed at {}", owner(member), owner(target))
            }
            SkippedStage(stage) => format!("the rest is not recorded: {}", stage.word()),

            Reinforced(member, pieces) => format!("{} brings in {}", owner(member), units(pieces)),
            MovedToken { member, number } => {
                format!("{} moves victory token {number} instead of deploying", owner(member))
            }
            Held(member) => format!("{} brings in nothing this round", owner(member)),
            PlacedOverlapped(side, pieces) => {
                format!("{} places {} beside the ship", team(side), units(pieces))
            }
            Activated(side, pieces) => format!("{} activates {}", team(side), units(pieces)),
            Overruled => "the Grand Admiral overrules the last activation".into(),
            Passed { side, tokens_left } => {
                format!("{} passes, and has {} left", team(side), count(*tokens_left, "pass token"))
            }
            Commanded { ship, squadrons, lender: None } => {
                format!("{} commands {}", unit(ship), units(squadrons))
            }
            Commanded { ship, squadrons, lender: Some(lender) } => {
                format!("{} commands {}, lent by {}", unit(ship), units(squadrons), owner(lender))
            }
            Resolved { player, card, on } if on.is_empty() => {
                format!("{} resolves {card}", roster.name(*player))
            }
            Resolved { player, card, on } => {
                format!("{} resolves {card} on {}", roster.name(*player), units(on))
            }
            SkippedPhase(phase) => format!("the rest is not recorded: {}", phase.word()),
            RoundBegan(round) => format!("round {round} begins"),

            Lost(piece) => {
                let scorer = team(&battle.side_of_unit(*piece).other());
                let points = battle.unit(*piece).cost();
                format!("{} is lost: {points} points to {scorer}", unit(piece))
            }
            Crippled(ship) => {
                let points = battle.unit(*ship).cost().div_ceil(2);
                format!("{} has lost half its hull or more: {points} points", unit(ship))
            }
            Repaired(ship) => format!("{} is no longer crippled", unit(ship)),
            TokenTotal(side, total) => {
                format!("{} has {}", team(side), count(*total as usize, "victory token"))
            }
            BonusTotal(side, total) => {
                format!("{} has a bonus of {total} from the objective", team(side))
            }
            WipedOut(side) => {
                format!("{} has no ships left, so the game ends with this round", team(side))
            }
            EndedByWipeout => "a side has no ships left, so the game ends at once".into(),
            EndedWithRound(round) => format!("round {round} ends, and with it the game"),
            Scored(side, score) => format!("{} scores {}", team(side), score.arithmetic()),
            Won(outcome) => battle.describe_outcome(*outcome, roster),
        }
    }
}
