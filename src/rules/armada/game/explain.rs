//! Each broken rule in words: its code, what is wrong, and the way forward.

use std::ops::RangeInclusive;

use super::{
    Battle, RefusedOrder, UnitStatus, Violation, geometry::DEPTH, order::Position, verbs::*,
};
use crate::{
    error::{Refusal, Suggestion, hint},
    history::Roster,
    rules::{Param, armada::fleet::Size, legal_actions, no_player_named},
    text::{count, list},
};

impl RefusedOrder {
    pub(crate) fn explain(self, roster: &Roster) -> Refusal {
        let field = self.violation.param().map(Into::into);
        Refusal { field, ..self.violation.explain(&self.battle, roster) }
    }
}

impl Violation {
    /// The input at fault, if there is a single one.
    fn param(&self) -> Option<Param> {
        use Violation::*;
        Some(match self {
            NoUnit | NamedTwice(_) | WrongStatus { .. } | NotYourUnit(_) | NotLent(_) => UNITS,
            DeployCount | ShipFirst(_) | AlreadyActivated(_) | ActivationCount => UNITS,
            ReserveShips(_) | TooManySquadrons { .. } | NotOneShip => UNITS,
            NoPositions | OffTheTable(_) | OutsideSetupArea(_) | NearEdge(_) => POSITION,
            TooClose { .. } | TooFar { .. } | OutsideZone { .. } => POSITION,
            NotOffered(_) => OBJECTIVE_NAME,
            NotAnOpponent { .. } => PLAYER_WORDS,
            NoSuchObstacle(_) => OBSTACLE_KIND,
            NotYourToken(_) | TokenInUse { .. } => ARRIVAL_TOKEN,
            NothingToOverrule => OVERRULE,
            NotHuge(_) => SHIP,
            OverlapsShip(_) => OVERLAPS,
            NotOverlapped(_) => SQUADRONS,
            FirstResolvesFirst { .. } => WHEN,
            OutsideOwnFleet { .. } | OutsideTarget { .. } => ON,
            TokensNeedObjective | NoTokenValue { .. } => TOKEN_TOTALS,
            ScoreTooLow { .. } => SCORES,
            WrongWinner(_) => WINNER,
            _ => return None,
        })
    }

    /// A table with one row for each rule, so it is long but flat.
    fn explain(self, battle: &Battle, roster: &Roster) -> Refusal {
        use Violation::*;
        let team = |side| battle.team_name(side, roster);
        let owner = |member| battle.fleet_name(member, roster);
        let unit = |piece| battle.unit_name(piece, roster);
        let awaited = || battle.awaited(roster);
        let next = || hint![awaited(), "; ", legal_actions()];
        let activate = || {
            hint!["activate a ship; if a card lets you pass, cite it with ", EFFECT, " CARD"]
                .on_page("activate a ship; if a card lets you pass, name that card")
        };
        let foreign = |piece: usize, hint: &str| {
            let owner = owner(battle.pieces[piece].member);
            let message = format!("{} is in the fleet of {owner}", battle.unit_name(piece, roster));
            Refusal::new("armada/not-your-unit", message, hint)
        };
        let out_of_reach = |code: &'static str, card, piece, member| {
            let hint = format!("choose a unit in the fleet of {}", owner(member));
            Refusal::new(code, format!("{card} cannot affect {}", unit(piece)), hint)
        };
        match self {
            GameOver => Refusal::new(
                "armada/game-over",
                format!("the game is over: {}", awaited()),
                hint![
                    "an official can correct it with ",
                    Suggestion::Undo,
                    " or ",
                    Suggestion::amend()
                ].on_page(hint!["an official can correct it on ", Suggestion::amend()]),
            ),
            NotNow => Refusal::new(
                "armada/not-now",
                "that cannot be done at this point of the game",
                next(),
            ),
            PlayersOnly => no_player_named(),
            NotPlaying(player) => Refusal::new(
                "armada/not-playing",
                format!("{} is not in this game", roster.name(player)),
                format!("it is between {}", list((0..battle.members.len()).map(owner), "and")),
            ),
            AdmiralDecides(admiral) => Refusal::new(
                "armada/admiral-decides",
                "that is for the team's Grand Admiral",
                format!("{} records it", roster.name(admiral)),
            ),
            OtherSidesTurn(due) => Refusal::new(
                "armada/not-your-turn",
                format!("it is the turn of {}, not of {}", team(due), team(due.other())),
                hint![awaited(), "; if a card changes the order, cite it with ", EFFECT, " CARD"].on_page(hint![awaited(), "; if a card changes the order, name that card"]),
            ),
            NotAwaited(player) => Refusal::new(
                "armada/not-your-turn",
                format!("it is not the turn of {}", roster.name(player)),
                next(),
            ),
            NoUnit => Refusal::new("armada/no-unit", "no unit is named", next()),
            UnknownUnit(label) => Refusal::new(
                "armada/unknown-unit",
                format!("this game has no {label}"),
                hint![Suggestion::ShowState, " lists the units"],
            ),
            NamedTwice(piece) => Refusal::new(
                "armada/named-twice",
                format!("{} is named twice", unit(piece)),
                "name each unit once",
            ),
            WrongStatus { piece, wanted } => {
                let friends = battle.pieces_of(battle.side_of_unit(piece));
                let choices = friends.filter(|&friend| battle.pieces[friend].status == wanted);
                Refusal::new(
                    "armada/unit-status",
                    format!("{} is {}", unit(piece), battle.pieces[piece].status.word()),
                    format!("{}: {}", wanted.word(), battle.unit_list(choices, roster)),
                )
            }
            NotYourUnit(piece) => foreign(piece, "each player records their own fleet's units"),

            NoTie { cheaper } => Refusal::new(
                "armada/no-tie",
                format!("no coin is needed: {} has fewer points", team(cheaper)),
                next(),
            ),
            FalseReveal => Refusal::new(
                "armada/false-reveal",
                "that is not the secret that was committed to",
                hint![
                    "reveal on the device that recorded the flip, or toss a real coin: ",
                    COIN.with(PLAYER_WORDS, "NAME").suggestion(None)
                ].on_page("reveal on the device that made the flip, or toss a real coin and say who won"),
            ),
            NotTheChooser { chooser } => {
                let why = match [chooser, chooser.other()].map(|side| battle.cost(side)) {
                    [less, more] if less < more => format!("has {less} points against {more}"),
                    _ => "won the toss".into(),
                };
                let message = format!("{} {why}, and so chooses who is first", team(chooser));
                Refusal::new("armada/not-the-chooser", message, next())
            }
            ObjectiveInAllOut => {
                Refusal::new("armada/no-objective", "an All-Out Offensive has no objective", next())
            }
            FirstPlayerChooses => Refusal::new(
                "armada/first-chooses",
                format!("the first player, {}, chooses the objective", team(battle.first_side())),
                next(),
            ),
            NotOffered(objective) => {
                let choices = battle.offered_objectives().iter().map(|offered| &offered.name);
                Refusal::new(
                    "armada/not-offered",
                    format!("{objective} is not one of the second player's objectives"),
                    format!("choose {}", list(choices, "or")),
                )
            }
            NoSuchObstacle(kind) => {
                let left = battle.obstacles_left().into_iter().map(|kind| kind.word());
                Refusal::new(
                    "armada/no-such-obstacle",
                    format!("no {} is left to place", kind.word()),
                    format!("left to place: {}", list(left, "and")),
                )
            }
            DeployCount => Refusal::new(
                "armada/deploy-count",
                "a deployment turn is one ship or two squadrons",
                "a single squadron goes last, once all of the fleet's ships are down",
            ),
            ShipFirst(member) => {
                let ships = battle.ships(member, UnitStatus::Undeployed);
                Refusal::new(
                    "armada/ship-first",
                    "squadrons deploy beside a friendly ship, and none is down",
                    format!("deploy one of {}", battle.unit_list(ships, roster)),
                )
            }

            NoPositions => Refusal::new(
                "armada/no-positions",
                "positions are only kept in an All-Out Offensive",
                "leave out the position",
            ),
            OffTheTable(position) => outside(position, "play area", 0..=battle.length()),
            OutsideSetupArea(position) => outside(position, "setup area", battle.setup_area()),
            NearEdge(position) => {
                let margin = battle.distance(3);
                let farthest = DEPTH.saturating_sub(margin).saturating_sub(1);
                Refusal::new(
                    "armada/near-edge",
                    format!("{position} is within distance 3 of a team's edge"),
                    format!("keep it between {} and {farthest} mm across", u32::from(margin) + 1),
                )
            }
            TooClose { position, other, distance } => Refusal::new(
                "armada/too-close",
                format!("{position} is within distance {distance} of the one at {other}"),
                format!("keep them more than {} mm apart", battle.distance(distance)),
            ),
            TooFar { position, token } => Refusal::new(
                "armada/too-far",
                format!("{position} is beyond distance 1 of the token at {token}"),
                format!("keep within {} mm of it", battle.distance(1)),
            ),
            OutsideZone { position, zone } => Refusal::new(
                "armada/outside-zone",
                format!("{position} is beyond distance 3 of the team's own edge"),
                format!("keep it between {} and {} mm across", zone.start(), zone.end()),
            ),

            ReserveShips(member) => {
                let ships = battle.ships(member, UnitStatus::Undeployed).into_iter().map(|ship| {
                    let size = battle.size(ship).map_or("unknown size", Size::word);
                    format!("{} ({size})", unit(ship))
                });
                Refusal::new(
                    "armada/reserve-ships",
                    "a reserve is two small or medium ships, or one large ship",
                    format!("the fleet has {}", list(ships, "and")),
                )
            }
            TooManySquadrons { most } => Refusal::new(
                "armada/too-many-squadrons",
                "up to two squadrons may go with each ship",
                format!("name at most {}", count(most, "squadron")),
            ),
            NotAnOpponent { named, enemy } => Refusal::new(
                "armada/not-an-opponent",
                format!("{} is not an opponent", named.name(roster)),
                format!("choose {}", list(battle.fleets_of(enemy).map(owner), "or")),
            ),
            NotRoundStart => Refusal::new(
                "armada/not-round-start",
                "that is only possible at the start of a round after the first",
                "wait for the start of the next round, before its first activation",
            ),
            AlreadyChose => Refusal::new(
                "armada/one-choice",
                "a player deploys one ship or moves one token in a round, and has chosen",
                next(),
            ),
            NotYourToken(side) => Refusal::new(
                "armada/not-your-token",
                "it takes one of the team's own victory tokens",
                format!("the team's tokens are {}", list(battle.token_numbers(side), "and")),
            ),
            TokenInUse { number } => Refusal::new(
                "armada/token-in-use",
                format!("a teammate has come in at token {number} this round"),
                "choose another of the team's tokens",
            ),
            NotOneShip => Refusal::new(
                "armada/one-ship",
                "reinforcements are one ship, with up to two squadrons",
                "name exactly one ship",
            ),
            AssaultFirst => Refusal::new(
                "armada/assault-first",
                "the assaulting team brings in its reinforcements first",
                next(),
            ),
            PlayerOut(member) => Refusal::new(
                "armada/player-out",
                format!("{} has no units left, so the team plays on alone", owner(member)),
                next(),
            ),
            OverlapsShip(ship) => Refusal::new(
                "armada/overlaps-ship",
                format!("{} is a ship, and only squadrons may be overlapped", unit(ship)),
                "deploy clear of it",
            ),
            OverlapFirst => Refusal::new(
                "armada/overlap-first",
                "the overlapped squadrons have to be placed first",
                next(),
            ),
            OpponentPlaces => Refusal::new(
                "armada/opponent-places",
                "the other team places the overlapped squadrons",
                next(),
            ),
            NotOverlapped(piece) => Refusal::new(
                "armada/not-overlapped",
                format!("{} was not overlapped", unit(piece)),
                next(),
            ),

            AlreadyActivated(piece) => {
                let ready = battle.unactivated(battle.side_of_unit(piece), battle.is_ship(piece));
                Refusal::new(
                    "armada/already-activated",
                    format!("{} has activated this round", unit(piece)),
                    format!("still to activate: {}", battle.unit_list(ready, roster)),
                )
            }
            ActivationCount => Refusal::new(
                "armada/activation-count",
                "a turn is one ship, or a pair of squadrons",
                next(),
            ),
            ShipsFirst => Refusal::new(
                "armada/ships-first",
                "squadrons activate once every ship has",
                hint![
                    "a ship's squadron command is recorded with ",
                    COMMAND.with(UNITS, "SQUADRON").suggestion(None)
                ].on_page("a ship that has just activated can command squadrons instead"),
            ),
            NothingToOverrule => Refusal::new(
                "armada/nothing-to-overrule",
                "there is no choice to overrule",
                "only a teammate's activation can be overruled, before anything else is recorded",
            ),
            NoPassToken(side) => Refusal::new(
                "armada/no-pass-token",
                format!("{} has no pass token", team(side)),
                activate(),
            ),
            PassTwice => {
                Refusal::new("armada/pass-twice", "a side cannot pass twice in a row", activate())
            }
            NotLent(piece) => foreign(piece, "only its owner can lend it, by recording this"),
            NoCommand => Refusal::new(
                "armada/no-command",
                "only squadrons are commanded, by a friendly ship that has just activated",
                next(),
            ),
            FirstResolvesFirst { timing } => Refusal::new(
                "armada/first-resolves-first",
                format!(
                    "the first player resolves effects first, \
                     and the second has begun theirs for \"{timing}\""
                ),
                hint!["the moment has passed; if this is a later one, give it another ", WHEN].on_page("the moment has passed; if this is a later one, give it another timing"),
            ),
            OutsideOwnFleet { card, piece, fleet } => {
                out_of_reach("armada/own-fleet-only", card, piece, fleet)
            }
            OutsideTarget { card, piece, target } => {
                out_of_reach("armada/target-only", card, piece, target)
            }
            RoundUnfinished => Refusal::new(
                "armada/round-unfinished",
                "some units have not activated",
                hint![
                    awaited(),
                    "; ",
                    SKIP.input().suggestion(None),
                    " leaves the rest of a phase unrecorded"
                ].on_page(hint![awaited(), "; or skip the rest of the phase"]),
            ),

            NotHuge(ship) => Refusal::new(
                "armada/not-huge",
                format!("{} is not a huge ship, so its damage scores nothing", unit(ship)),
                "only record it once it is destroyed",
            ),
            ObjectivePointsInAllOut => Refusal::new(
                "armada/no-objective",
                "an All-Out Offensive scores only destroyed units, not victory tokens",
                "leave out tokens and bonuses",
            ),
            BelowZero => Refusal::new(
                "armada/below-zero",
                "that would take the total below 0",
                hint![Suggestion::ShowState, " shows the totals"],
            ),
            TokensNeedObjective => Refusal::new(
                "armada/tokens-need-objective",
                "a victory token's value depends on the objective, and none is recorded",
                format!("{}; or give the points as a bonus", awaited()),
            ),
            NoTokenValue { objective } => Refusal::new(
                "armada/no-token-value",
                format!("{objective} gives no victory tokens"),
                "give its points as a bonus",
            ),
            TwoTotals(side) => Refusal::new(
                "armada/named-twice",
                format!("{} is given two totals", team(side)),
                "give each side one",
            ),
            ScoreTooLow { side, stated, recorded } => Refusal::new(
                "armada/score-too-low",
                format!(
                    "{} cannot have scored {stated}: the record already shows {}",
                    team(side),
                    recorded.arithmetic()
                ),
                hint![
                    "correct the score or the losses, or leave out ",
                    SCORES,
                    " to have it worked out"
                ].on_page("correct the score or the losses, or leave the scores empty to have them worked out"),
            ),
            UndecidedTie => Refusal::new(
                "armada/tie-needs-first",
                "the scores are equal, and the record does not say who was second",
                hint![
                    "record who was first, then the result again; ",
                    Suggestion::ShowNext,
                    " prints the commands"
                ].on_page(hint!["say who was first player on ", Suggestion::ShowNext, ", and then report the result again"]),
            ),
            WrongWinner(outcome) => Refusal::new(
                "armada/wrong-winner",
                format!("by this report {}", battle.describe_outcome(outcome, roster)),
                hint!["add what is missing: ", LOST, " UNIT, ", TOKEN_TOTALS, " NAME=N, "]
                    .then(hint![SCORES, " NAME=N, ", WIPED, " NAME or ", CONCEDE, " NAME"]).on_page("add what is missing: losses, victory tokens, the scores, or who conceded or lost every ship"),
            ),
        }
    }
}

fn outside(position: Position, area: &str, along: RangeInclusive<u16>) -> Refusal {
    let (start, end) = along.into_inner();
    Refusal::new(
        "armada/outside-area",
        format!("{position} is outside the {area}"),
        format!(
            "it runs from {start} to {end} mm along the table, and from 0 to {DEPTH} mm across"
        ),
    )
}
