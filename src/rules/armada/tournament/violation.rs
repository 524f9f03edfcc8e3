//! Each way to break a rule of the tournament, and its wording.

use super::{Round, Tournament, standings::MAX_ROUNDS, verbs::*};
use crate::{
    error::{Field, Refusal, RulingVerb, Suggestion, hint},
    event::PlayerId,
    history::Roster,
    rules::armada::{
        admission::EntryViolation,
        fleet_notation::{FILE, OWNER},
        game::RefusedOrder,
        not_an_official,
    },
    text::list,
};

/// A broken rule of the `tournament` ruleset.
#[derive(Debug)]
pub(crate) enum Violation {
    OfficialsOnly(Duty),
    UnknownPlayer(PlayerId),
    Over,

    NotDrawn,
    ResultsMissing,
    TooFewPlayers,
    CutSize { playing: usize },
    CutNeedsVersion2,
    EmptyOrExtraRound,
    SeatedTwice(PlayerId),
    NoSwissRound,
    AlreadySeated,
    HasLeft(PlayerId),
    WrongBracket,
    BracketIsRight,
    NoEliminationRound(u32),
    NotAtTable { player: PlayerId, table: u16 },
    SameTable,
    HasBegun { table: u16 },
    NoStartTime,

    NoGame { table: u16 },
    HasResult { table: u16 },
    NoList(PlayerId),
    EndsBySlip,
    ScoresWithoutGame,
    ListsAreLocked,
    NothingToOpen,
    NotEncrypted,
    Order(RefusedOrder),
    Entry(EntryViolation),
}

/// Something that only an official may do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Duty {
    Pair,
    Seat,
    GiveBye,
    Adjust,
    Flag,
    Finish,
    ReplaceList,
    SetStatus,
    LetStand,
    Arrange,
    EnterList,
    OpenLists,
}

impl Violation {
    /// A table with one row for each rule, so it is long but flat.
    pub(super) fn explain(self, tournament: &Tournament, roster: &Roster) -> Refusal {
        let round = tournament.paired();
        let add_player = || Suggestion::AddPlayer("NAME".into());
        match self {
            Self::OfficialsOnly(duty) => not_an_official(match duty {
                Duty::Pair => "pair a round",
                Duty::LetStand => "let a round stand",
                Duty::Arrange => "arrange the day",
                Duty::EnterList => "enter another player's fleet",
                Duty::OpenLists => "open another player's list",
                Duty::Seat => "seat a player",
                Duty::GiveBye => "give a bye",
                Duty::Adjust => "adjust",
                Duty::Flag => "flag a fault",
                Duty::Finish => "finish the tournament",
                Duty::ReplaceList => return not_an_official(&format!("replace a list (with {} NAME)", Field::from(OWNER))).message_on_page("only an official may replace a list"),
                Duty::SetStatus => "disqualify, reinstate, or drop someone else",
            }),
            Self::UnknownPlayer(player) => roster.unknown_player(player),
            Self::Over => {
                let amend = Suggestion::ruling(RulingVerb::Amend(None), ["round:N/table:N".into()]);
                let hint = hint!["an official can correct a result with ", amend, ", or ", Suggestion::Undo].on_page(hint!["an official can correct a result on ", Suggestion::amend()]);
                Refusal::new("tournament/over", "the tournament is over", hint)
            }

            Self::NotDrawn => Refusal::new(
                "tournament/not-drawn",
                "a round is drawn by the organizer's device, from a seal",
                hint!["record `pair`, or name the tables with ", TABLES].on_page(hint!["the organizer pairs the round on ", Suggestion::ShowNext]),
            ),
            Self::ResultsMissing => {
                let open = tournament.rounds.last().into_iter().flat_map(Round::open_tables);
                let open = open.map(|(number, table)| format!("table {number} ({})", table.seating.describe(roster)));
                let enter = RESULT.input().with_all(SLIP, ["TABLE", "SCORE", "SCORE"]).suggestion(None);
                Refusal::new(
                    "tournament/results-missing",
                    format!("round {round} has no result yet for {}", list(open, "and")),
                    hint!["enter each with ", enter, "; if someone did not come, write ", NO_SHOW, " NAME for the scores"].on_page("enter each result first, or say who did not come"),
                )
            }
            Self::TooFewPlayers => Refusal::new(
                "tournament/too-few",
                "a round takes two players",
                hint!["add them with ", add_player(), ", or ", Suggestion::AddPlayersFromFile].on_page(hint!["add them on ", add_player()]),
            ),
            Self::CutSize { playing } => Refusal::new(
                "tournament/cut-size",
                format!("there is one cut, to 2 players or more, and {playing} are playing"),
                hint!["choose another size; after the cut, `pair` gives each further round"].on_page("choose another size; after the cut, pair each further round as usual"),
            )
            .for_field(CUT_SIZE),
            Self::CutNeedsVersion2 => Refusal {
                hint: hint!["choose one of those; or ", Refusal::old_rules().hint],
                ..Refusal::new("tournament/cut-size", "under these older rules, the cut is to 2, 4, 8 or another power of two", "").for_field(CUT_SIZE)
            },
            Self::EmptyOrExtraRound => Refusal::new(
                "tournament/no-round",
                format!("a round needs a table, and a tournament has at most {MAX_ROUNDS} rounds"),
                hint!["add players with ", add_player(), ", or record finish"].on_page(hint!["add players on ", add_player(), ", or finish the tournament"]),
            ),
            Self::SeatedTwice(player) => Refusal::new(
                "tournament/seated-twice",
                format!("{} is seated twice", roster.name(player)),
                "give each player one table").for_field(TABLES),
            Self::NoSwissRound => Refusal::new(
                "tournament/no-round",
                "no Swiss round is under way",
                hint!["everyone on the roster is seated when the next is paired"].on_page("every player is seated when the next round is paired"),
            ),
            Self::AlreadySeated => Refusal::new(
                "tournament/seated-twice",
                "one of them has a table this round",
                hint!["seat a late arrival against the player with the bye, ", "or another late arrival, or with ", WITH_BYE].on_page("seat a late arrival against the player with the bye or another late arrival, or give them a bye"),
            ),
            Self::HasLeft(player) => {
                let name = roster.name(player);
                let rejoin = REJOIN.with(SUBJECT, &name).suggestion(None);
                Refusal::new(
                    "tournament/has-left",
                    format!("{name} has left the tournament"),
                    hint!["leave them out, or first put them back with ", rejoin],
                )
            }
            Self::WrongBracket => {
                let wrong = tournament.blocking_round().map(|wrong| wrong.describe(roster));
                let [again, stand] = [PAIR_AGAIN, LET_STAND].map(|verb| verb.input().suggestion(None));
                Refusal::new("tournament/wrong-bracket", wrong.unwrap_or_default(), hint!["decide first, with ", again, " or ", stand])
            }
            Self::BracketIsRight => Refusal::new(
                "tournament/bracket-is-right",
                "no correction has changed who should be in that elimination round",
                hint![Suggestion::Audit, " lists what is open"],
            ),
            Self::NoEliminationRound(number) => Refusal::new(
                "tournament/no-round",
                format!("round {number} is not an elimination round that counts"),
                hint![Suggestion::ShowPairings, " lists the rounds"],
            ),
            Self::NotAtTable { player, table } => Refusal::new(
                "tournament/wrong-table",
                format!("{} is not at table {table}", roster.name(player)),
                hint![Suggestion::ShowPairings, " lists the tables"],
            ),
            Self::SameTable => Refusal::new("tournament/same-table", "they are at the same table", "choose a player from another table"),
            Self::HasBegun { table } => Refusal::new(
                "tournament/has-begun",
                format!("the game at table {table} has a result, or is being recorded"),
                "choose a table whose game has not begun",
            ),
            Self::NoStartTime => Refusal::new("tournament/no-start-time", "a clock cannot be started in the past", "start the clock anew, with the minutes that are left"),

            Self::ScoresWithoutGame => Refusal::new(
                "tournament/not-played",
                "a no-show or a double loss has no scores and no winner to name",
                "leave those out; if a game was begun and given up, enter it as a concession",
            ),
            Self::ListsAreLocked => Refusal::new(
                "tournament/lists-locked",
                "the closed lists have been opened, so a player can no longer enter or change one",
                "ask an official, who can enter it for you",
            ),
            Self::NotEncrypted => Refusal::new("tournament/not-encrypted", "the list could not be encrypted", "enter it again"),
            Self::NothingToOpen => Refusal::new(
                "tournament/nothing-to-open",
                "this device can open no closed list",
                "a list can be opened on its owner's device, or on that of someone who was an official when it was entered",
            ),
            Self::NoGame { table } => {
                let message = match round {
                    0 => "no round is paired yet".into(),
                    _ => format!("round {round} has no game at table {table}"),
                };
                let pair = PAIR.input().suggestion(None);
                let hint = hint![Suggestion::ShowPairings, " lists the tables; ", pair, " begins a round"].on_page(hint![Suggestion::ShowPairings, " lists the tables"]);
                Refusal::new("tournament/no-such-table", message, hint)
            }
            Self::HasResult { table } => {
                let amend = RulingVerb::Amend(Some(format!("result {table} SCORE SCORE")));
                let amend = Suggestion::ruling(amend, [format!("round:{round}/table:{table}")]);
                let message = format!("table {table} has its result");
                Refusal::new("tournament/has-result", message, hint!["an official corrects it with ", amend, "; a player can object with ", Suggestion::Dispute].on_page(hint!["an official can correct it on ", Suggestion::amend()]))
            }
            Self::NoList(player) => {
                let name = roster.name(player);
                let enter = FLEET.with(FILE, "FILE").suggestion(Some("NAME".into()));
                Refusal::new(
                    "tournament/no-list",
                    format!("recording units takes both lists, and {name} has entered none"),
                    hint!["enter it with ", enter, ", or just give the two scores"].on_page("enter that list first, or just give the two scores"),
                )
            }
            Self::EndsBySlip => Refusal::new(
                "tournament/by-slip",
                "a tournament game ends with its slip",
                hint!["record `result`, which takes the scores from the record"].on_page("report the result, which takes the scores from what was recorded"),
            ),
            Self::Order(refused) => refused.explain(roster),
            Self::Entry(violation) => violation.explain(roster),
        }
    }
}
