//! Each broken rule in words, with its code and the way forward.

use super::{
    Violation,
    adjust::MAX_CHANGES,
    definition::OwnerKind,
    economy::MAX_UNITS,
    state::SideId,
    verbs::{AGAINST, AT, HOME, SPENDER},
    wording::Wording,
};
use crate::{
    error::{Refusal, Suggestion, hint},
    rules::{legal_actions, no_player_named, record_as_official},
    text::{count, list},
};

impl Wording<'_> {
    pub(super) fn explain(self, violation: Violation) -> Refusal {
        use Violation::*;
        let Self { campaign, roster } = self;
        let name = |player| self.player(player);
        match violation {
            GameOver => Refusal::new(
                "custom/game-over",
                format!(
                    "the campaign is over: {}",
                    self.ending(campaign.winners.as_deref().unwrap_or_default())
                ),
                hint!["an official can correct a mistake with ", Suggestion::Undo]
                    .on_page(hint!["an official can correct a mistake on ", Suggestion::Undo]),
            ),
            NotStarted => Refusal::new(
                "custom/not-started",
                "the campaign has not started",
                "an official starts it, once two sides have players",
            ),
            Started => {
                Refusal::new("custom/started", "the campaign has started already", legal_actions())
            }
            TooFewSides => Refusal::new(
                "custom/too-few-sides",
                "fewer than two sides have a player",
                hint!["let the players enlist first; ", legal_actions()],
            ),
            PlayersOnly => no_player_named(),
            OfficialsOnly => Refusal::new(
                "custom/officials-only",
                "only an official may do that",
                record_as_official(),
            ),
            Unknown(kind, missing) => Refusal::new(
                "custom/unknown-name",
                format!("there is no {kind} called {missing} now"),
                legal_actions(),
            ),
            NoChange => Refusal::new(
                "custom/no-change",
                "that would change nothing",
                "say what is to change",
            ),

            UnknownPlayer(player) => roster.unknown_player(player),
            NotEnlisted(player) => Refusal::new(
                "custom/not-enlisted",
                format!("{} has not enlisted", name(player)),
                hint!["they can enlist at any time; ", legal_actions()],
            ),
            AlreadyEnlisted(player) => Refusal::new(
                "custom/already-enlisted",
                format!("{} has enlisted already", name(player)),
                "to change sides, leave and then enlist again",
            ),
            NewcomerPlays(player) => Refusal::new(
                "custom/newcomer-plays",
                format!("{} has played in this campaign already", name(player)),
                "choose someone else to take over",
            ),
            HasLeft(player) => Refusal::new(
                "custom/has-left",
                format!("{} has left the campaign", name(player)),
                "they can enlist again, or an official can replace them",
            ),
            IsOut(side) => Refusal::new(
                "custom/out",
                format!("{} is out of the campaign", self.side(&side)),
                "a side that has lost its home plays no more; choose another",
            ),
            NeedsSide => Refusal::new(
                "custom/needs-side",
                "no side is named",
                format!(
                    "enlist for {}",
                    list(campaign.definition.teams.iter().map(|team| &team.name), "or")
                ),
            ),
            NeedsHome => {
                let hint = match campaign.homes().next() {
                    Some(_) => hint![
                        "choose it with ",
                        HOME,
                        format!(": {}", list(campaign.homes(), "or"))
                    ],
                    None => "no territory is free: ask an official to release one".into(),
                };
                Refusal::new("custom/needs-home", "a new player needs a home", hint).for_field(HOME)
            }
            HasHome(side) => Refusal::new(
                "custom/has-home",
                format!("{} cannot pick a home", self.side(&side)),
                "enlist without one",
            )
            .for_field(HOME),

            SameSide(player) => Refusal::new(
                "custom/same-side",
                format!("{} is on the challenger's own side", name(player)),
                "challenge a player of another side",
            ),
            NeedsTerritory(side) => {
                let hint = hint!["name it with ", AT, "; ", self.targets(&side)];
                Refusal::new("custom/needs-territory", "a battle is fought for a territory", hint)
                    .for_field(AT)
            }
            NeedsDefender(player) => Refusal::new(
                "custom/needs-defender",
                "no opponent is named",
                format!("name {}", list(campaign.opponents_of(player).into_iter().map(name), "or")),
            ),
            OwnTerritory { territory, side } => Refusal::new(
                "custom/own-territory",
                format!("{} holds {territory} already", self.side(&side)),
                self.targets(&side),
            ),
            OutOfReach { territory, side } => Refusal::new(
                "custom/out-of-reach",
                format!("{} holds nothing that is linked to {territory}", self.side(&side)),
                self.targets(&side),
            ),
            WrongDefender { territory, holder } => Refusal::new(
                "custom/wrong-defender",
                format!("{territory} is held by {}", self.side(&holder)),
                match campaign.members().get(&holder) {
                    Some(members) => {
                        format!("challenge {}", list(members.iter().copied().map(name), "or"))
                    }
                    None => "that side has no player now: ask an official to release the territory"
                        .into(),
                },
            ),
            Held { territory, holder } => Refusal::new(
                "custom/held",
                format!("{territory} is held by {}", self.side(&holder)),
                format!("the unheld territories are {}", list(campaign.homes(), "and")),
            ),
            Busy(battle) => Refusal::new(
                "custom/battle-open",
                format!("a battle is open already: {}", self.battle(&battle)),
                "wait for its result, or until it is declined or withdrawn",
            ),
            BattleLimit(player) => Refusal::new(
                "custom/battle-limit",
                format!(
                    "{} has reached this round's limit of {}",
                    name(player),
                    count(campaign.definition.battles.per_round as usize, "battle")
                ),
                "wait until an official ends the round",
            ),
            NoClaims => Refusal::new(
                "custom/no-claims",
                "in this campaign a territory is taken only in battle",
                "challenge any opponent for it",
            ),
            NoBattle => {
                let open = campaign.open_battles().map(|battle| self.battle(&battle.id));
                let hint = match Vec::from_iter(open) {
                    open if open.is_empty() => hint!["a challenge opens one; ", legal_actions()],
                    open => format!("the open battles are {}", list(open, "and")).into(),
                };
                Refusal::new("custom/no-battle", "no such battle is open", hint)
            }
            SeveralBattles(battles) => {
                let param =
                    if battles.iter().all(|battle| battle.at.is_some()) { AT } else { AGAINST };
                let battles = list(battles.iter().map(|battle| self.battle(battle)), "and");
                let message = format!("several battles are open: {battles}");
                Refusal::new("custom/several-battles", message, hint!["say which with ", param])
                    .for_field(param)
            }
            NotTheirsToCallOff(battle) => Refusal::new(
                "custom/not-yours",
                format!("that player cannot call off {} in this way", self.battle(&battle)),
                format!(
                    "{} can withdraw it, and {} can decline it",
                    name(battle.attacker),
                    name(battle.defender)
                ),
            ),
            Reported(battle) => Refusal::new(
                "custom/reported",
                format!(
                    "that would call off {}, whose result has been reported",
                    self.battle(&battle)
                ),
                "confirm the report or report it differently; only an official can call it off now",
            ),
            NotInBattle(player) => Refusal::new(
                "custom/not-in-battle",
                format!("{} does not fight in this battle", name(player)),
                "name only its two players, and their units",
            ),
            NoDraws { lead } => Refusal::new(
                "custom/no-draws",
                match lead {
                    0 => "this campaign has no draws".into(),
                    _ => format!(
                        "a lead of {lead} is too small to win, and this campaign has no draws"
                    ),
                },
                "settle it at the table, and name the winner",
            ),

            NoUnits => {
                Refusal::new("custom/no-units", "this campaign keeps no units", legal_actions())
            }
            NoCurrency => Refusal::new(
                "custom/no-currency",
                "units cost nothing in this campaign",
                "leave out the cost",
            ),
            NoRepairs => Refusal::new(
                "custom/no-repairs",
                "this campaign has no repairs",
                "if the table agrees to one, propose it as a change",
            ),
            NoHitPoints => Refusal::new(
                "custom/no-hit-points",
                "a unit needs at least 1 hit point",
                "give it some",
            ),
            UnitNameTaken(unit) => Refusal::new(
                "custom/name-taken",
                format!("{} has a unit called {} already", name(unit.owner), unit.name),
                format!("choose another name, such as {} 2", unit.name),
            ),
            TooManyUnits(player) => Refusal::new(
                "custom/too-many-units",
                format!("{} has had {MAX_UNITS} units, which is the limit", name(player)),
                "use the name of one that is retired or destroyed",
            ),
            UnitGone(unit) => Refusal::new(
                "custom/unit-gone",
                format!("{} is destroyed or retired", self.unit(&unit)),
                "leave it out; if that is a mistake, propose a change",
            ),
            RepairAmount { unit, damage } => Refusal::new(
                "custom/repair-amount",
                format!("{} has {damage} damage", self.unit(&unit)),
                match damage {
                    0 => {
                        "choose a damaged unit; reported damage counts once it is confirmed".into()
                    }
                    _ => format!("repair 1 to {damage} points"),
                },
            ),
            WrongOwner(counter) => {
                let is_of_units =
                    campaign.counter(&counter).is_ok_and(|rules| rules.of == OwnerKind::Unit);
                let (whose, hint) = if is_of_units {
                    (
                        "each",
                        hint!["name the unit; to spend it, use ", SPENDER].on_page("name the unit"),
                    )
                } else {
                    ("no", "leave out the unit".into())
                };
                Refusal::new(
                    "custom/wrong-owner",
                    format!("{whose} unit has its own {counter}"),
                    hint,
                )
            }
            NotSpendable(counter) => Refusal::new(
                "custom/not-spendable",
                format!("{counter} cannot be spent or given away"),
                "if the table agrees, propose it as a change",
            ),
            OwnAccount(account) => Refusal::new(
                "custom/own-counter",
                format!("{} would give {} to itself", self.owner(&account), account.counter),
                "choose someone who has a count of their own",
            ),
            CannotAfford { account, price } => {
                let least = campaign.value_after(&account, i64::MIN);
                let (owner, counter) = (self.owner(&account), &account.counter);
                let value = campaign.value(&account);
                Refusal::new(
                    "custom/cannot-afford",
                    format!("that costs {price} {counter}, and {owner} has {value}"),
                    format!("at most {} can be paid now", value.saturating_sub(least)),
                )
            }
            TooMuch { account, amount } => {
                let most = campaign.value_after(&account, amount);
                Refusal::new(
                    "custom/too-much",
                    format!("{} can have at most {most} {}", self.owner(&account), account.counter),
                    format!("give at most {}", most.saturating_sub(campaign.value(&account))),
                )
            }

            NeedsPlayer(side) => Refusal::new(
                "custom/needs-player",
                format!("that belongs to a player, and not to {} as a whole", self.side(&side)),
                "name the player instead of the side",
            ),
            NotHeld { territory, side } => Refusal::new(
                "custom/not-held",
                format!("{} does not hold {territory}", self.side(&side)),
                format!("it holds {}", list(campaign.holdings(&side), "and")),
            ),
            TooManyChanges => Refusal::new(
                "custom/too-many-changes",
                format!("that is more than {MAX_CHANGES} changes at once"),
                "record them in several parts",
            ),
            NeedsReason => {
                Refusal::new("custom/needs-reason", "a proposal needs a reason", "say why")
            }
            HasProposal(player) => Refusal::new(
                "custom/has-proposal",
                format!("{} has a proposal that nobody has answered", name(player)),
                "wait for the answer, or reject it yourself to take it back",
            ),
            NoProposal => {
                Refusal::new("custom/no-proposal", "no such proposal is open", legal_actions())
            }
            CannotAnswer { proposer, touched } => Refusal::new(
                "custom/cannot-answer",
                format!("that player cannot answer {}'s proposal", name(proposer)),
                match &touched[..] {
                    [] => "an opponent or an official answers it".into(),
                    [side] => format!(
                        "it affects {}, so that side or an official answers it",
                        self.side(side)
                    ),
                    _ => "it affects several sides, so an official answers it".into(),
                },
            ),
            BadDefinition => Refusal::new(
                "custom/bad-definition",
                "those rules cannot be played",
                "enter them again, to see what is wrong with them",
            ),
            SidesChanged => Refusal::new(
                "custom/sides-changed",
                "the new rules do not keep the sides",
                if campaign.has_teams() {
                    "keep every side under its name; more can be added"
                } else {
                    "list no sides, because here each player is one"
                },
            ),
        }
    }

    /// Says where the side could attack.
    fn targets(self, side: &SideId) -> String {
        match self.campaign.targets_of(side) {
            targets if targets.is_empty() => "no territory can be attacked now".into(),
            targets => format!("{} can attack {}", self.side(side), list(targets, "or")),
        }
    }
}
