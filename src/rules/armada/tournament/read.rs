//! Reading the tournament's actions from what was entered.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Action, PairingMethod, PlayerStatus, Seating, Tournament, Violation,
    closed_lists::{ClosedList, ListKey},
    verbs::*,
};
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Digest, PlayerId, codec},
    rules::{
        ActionInput, ParseContext,
        armada::{admission::FleetEntry, fleet_notation, game},
        no_player_named,
        notation::value,
    },
    text::Note,
};

/// Looks up the names of one input in the tournament.
pub(super) struct Reader<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) input: &'a ActionInput,
    pub(super) context: &'a ParseContext<'a>,
}

fn not_from_the_log() -> Refusal {
    Refusal::new(
        Code::Syntax,
        "that is not as the log shows it",
        "copy the whole line from the log",
    )
}

impl Reader<'_> {
    pub(super) fn action(&self) -> Result<Action, Refusal> {
        let Self { input, context, .. } = *self;
        let reason = || input.read_optional(REASON, Note::typed);
        let change_status = |status| {
            Ok::<_, Refusal>(Action::Status { player: self.subject()?, status, reason: reason()? })
        };
        Ok(match input.verb {
            PAIR => self.pair()?,
            CUT => Action::Draw { cut: Some(input.read(CUT_SIZE, value::number)?) },
            SEAT => self.seat()?,
            RESULT => self.result()?,
            CONFIRM => {
                let table = input.read_optional(TABLE, value::number)?;
                Action::Confirm { table: table.map_or_else(|| self.actors_table(), Ok)? }
            }
            FLEET => {
                let settings = &self.tournament.settings;
                let current_limits = settings.added.current_costs.then_some(&settings.limits);
                Action::Fleet(FleetEntry::read_for(
                    fleet_notation::owner(input, context)?,
                    current_limits,
                    input,
                    context,
                )?)
            }
            CLOSED_FLEET => self.closed_list()?,
            OPEN_LISTS => Action::OpenLists(input.read_all(LIST_KEYS, |words| {
                words.chunks_exact(2).map(|pair| self.list_key(&pair[0], &pair[1])).collect()
            })?),
            SWAP => {
                let seat = |typed: &str| {
                    context.player(typed).and_then(|player| Ok((player, self.table_of(player)?)))
                };
                Action::Swap([input.read(PLAYER, seat)?, input.read(SWAPPED_WITH, seat)?])
            }
            DROP => change_status(PlayerStatus::Dropped)?,
            REJOIN => change_status(PlayerStatus::Playing)?,
            DISQUALIFY => change_status(PlayerStatus::Disqualified)?,
            BYE => self.earned_bye()?,
            ADJUST => Action::Adjust {
                player: self.subject()?,
                points: input.read_optional(POINTS, value::number)?.unwrap_or(0),
                margin: input.read_optional(MARGIN, value::number)?.unwrap_or(0),
                reason: reason()?,
            },
            FLAG => Action::Flag {
                kind: input.read(FAULT, value::choice)?,
                note: input.read(NOTE, Note::typed)?,
            },
            FINISH => Action::Finish,
            PAIR_AGAIN => {
                Action::PairAgain { round: self.bracket_round()?, tables: self.present_tables()? }
            }
            LET_STAND => Action::LetStand {
                round: self.bracket_round()?,
                due: input.read_each(DUE, |typed| context.player(typed))?,
            },
            _ => self.arrangement()?.map_or_else(|| self.order(), Ok)?,
        })
    }

    fn closed_list(&self) -> Result<Action, Refusal> {
        let player = self.input.read(PLAYER, |typed| self.context.player(typed))?;
        let decode = |typed: &str| codec::decode(&STANDARD_NO_PAD.decode(typed).ok()?);
        let (public_key, ciphertext, boxes) =
            self.input.read(CIPHERTEXT, |typed| decode(typed).ok_or_else(not_from_the_log))?;
        Ok(Action::ClosedFleet(ClosedList { player, public_key, ciphertext, boxes }.into()))
    }

    fn list_key(&self, name: &str, key: &str) -> Result<(PlayerId, ListKey), Refusal> {
        Ok((
            self.context.player(name)?,
            ListKey(Digest::from_hex(key).ok_or_else(not_from_the_log)?),
        ))
    }

    /// The player who is named, or else the actor.
    fn subject(&self) -> Result<PlayerId, Refusal> {
        let named = self.input.read_optional(SUBJECT, |typed| self.context.player(typed))?;
        match (named, self.context.actor) {
            (Some(player), _) | (None, Actor::Player(player)) => Ok(player),
            (None, Actor::Official) => {
                let hint =
                    hint!["write the player's name after the action"].on_page("choose the player");
                Err(Refusal::new(Code::Syntax, "no player is named", hint).for_field(SUBJECT))
            }
        }
    }

    /// The round that is named, or else the first with the wrong players.
    fn bracket_round(&self) -> Result<u32, Refusal> {
        let named = self.input.read_optional(BRACKET_ROUND, value::number)?;
        let first = || self.tournament.wrong_rounds().next().map(|wrong| wrong.number);
        named.or_else(first).ok_or_else(|| self.explain(Violation::BracketIsRight))
    }

    pub(super) fn explain(&self, violation: Violation) -> Refusal {
        violation.explain(self.tournament, self.context.roster)
    }

    /// A player who has not left. A replay does not check that, because a player may drop on their own
    /// device while the organizer pairs.
    fn present_player(&self, typed: &str) -> Result<PlayerId, Refusal> {
        let player = self.context.player(typed)?;
        if self.tournament.has_left(player) {
            Err(self.explain(Violation::HasLeft(player)))
        } else {
            Ok(player)
        }
    }

    fn tables(
        &self,
        player: impl Fn(&str) -> Result<PlayerId, Refusal>,
    ) -> Result<Vec<Seating>, Refusal> {
        let paired = self.input.read_each(TABLES, &player)?;
        let games = paired.chunks(2).map(|pair| Seating(pair[0], pair.get(1).copied()));
        let byes =
            self.input.read_each(BYES, &player)?.into_iter().map(|player| Seating(player, None));
        Ok(games.chain(byes).collect())
    }

    fn present_tables(&self) -> Result<Vec<Seating>, Refusal> {
        self.tables(|typed| self.present_player(typed))
    }

    fn pair(&self) -> Result<Action, Refusal> {
        let Self { tournament, input, context } = *self;
        let is_imported = input.has(IMPORTED);
        let tables = if is_imported {
            self.tables(|typed| context.player(typed))?
        } else {
            self.present_tables()?
        };
        if !tables.is_empty() {
            // Swiss rounds do not resume after the cut.
            let is_in_cut =
                !is_imported && tournament.rounds.last().is_some_and(|last| last.elimination);
            let how = if is_imported { PairingMethod::Imported } else { PairingMethod::ByHand };
            let elimination = input.has(ELIMINATION) || is_in_cut;
            // The action says who was due, so that only a later correction makes the round a wrong one.
            let is_checked = elimination && !is_imported && tournament.enforces_bracket();
            return Ok(
                match is_checked
                    .then(|| tournament.due_instead(tournament.rounds.len(), &tables))
                    .flatten()
                {
                    Some(due) => Action::PairAgainstRanking { tables, due },
                    None => Action::Pair { tables, how, elimination },
                },
            );
        }
        if input.has(ELIMINATION) || is_imported {
            let message =
                format!("{ELIMINATION} and {IMPORTED} describe tables, and none is named");
            let cut = CUT.with(CUT_SIZE, "SIZE").suggestion(None);
            let hint = hint!["name each with ", TABLES, " NAME NAME, or draw the cut with ", cut]
                .on_page("name the players at each table, or begin the cut");
            return Err(Refusal::new(Code::Syntax, message, hint)
                .message_on_page("no table is named")
                .for_field(TABLES));
        }
        Ok(Action::Draw { cut: None })
    }

    fn seat(&self) -> Result<Action, Refusal> {
        let input = self.input;
        let mut opponent = input.read_optional(OPPONENT, |typed| self.present_player(typed))?;
        if opponent.is_none() && !input.has(WITH_BYE) {
            opponent = Some(self.idle_player()?);
        }
        Ok(Action::Seat(Seating(input.read(PLAYER, |typed| self.present_player(typed))?, opponent)))
    }

    /// The last player with a bye this round that was not earned, and who has not left.
    fn idle_player(&self) -> Result<PlayerId, Refusal> {
        let tournament = self.tournament;
        let byes = tournament.tables().iter().filter(|table| table.seating.is_bye());
        let is_idle = |&player: &PlayerId| {
            !tournament.earned_byes.contains(&(tournament.paired(), player))
                && !tournament.has_left(player)
        };
        byes.map(|table| table.seating.0).rfind(is_idle).ok_or_else(|| {
            let hint = hint![
                "name another late arrival too, or add ",
                WITH_BYE,
                ", or leave them to the next round"
            ].on_page("name another late arrival too, give a bye instead, or leave them to the next round");
            Refusal::new("tournament/no-opponent", "nobody has a bye this round", hint)
                .for_field(OPPONENT)
        })
    }

    fn earned_bye(&self) -> Result<Action, Refusal> {
        let Self { tournament, input, context } = *self;
        let round = input.read_optional(ROUND, value::number)?.unwrap_or(tournament.paired() + 1);
        if round <= tournament.paired() {
            let seat = SEAT.with(PLAYER, "NAME").with_switch(WITH_BYE, true).suggestion(None);
            let hint = hint!["for this round use ", seat, "; for an earlier one, adjust"].on_page("for this round, seat the player with a bye; for an earlier one, make an adjustment");
            let message = format!("round {round} is paired already");
            return Err(Refusal::new("tournament/round-paired", message, hint).for_field(ROUND));
        }
        Ok(Action::EarnedBye { player: input.read(PLAYER, |typed| context.player(typed))?, round })
    }

    /// An order in the game at the table that is named, or else at the actor's.
    fn order(&self) -> Result<Action, Refusal> {
        let Self { input, context, .. } = *self;
        let named = input.read_optional(AT_TABLE, value::number)?;
        let table = named.map_or_else(|| self.actors_table(), Ok)?;
        let order = self.battle_at(table)?.read(input, context)?;
        Ok(Action::Order { table, order })
    }

    pub(super) fn battle_at(&self, table: u16) -> Result<game::Battle, Refusal> {
        self.tournament.battle_at(table).map_err(|violation| self.explain(violation))
    }

    pub(super) fn no_game(&self, table: u16) -> Refusal {
        self.explain(Violation::NoGame { table })
    }

    pub(super) fn actors_table(&self) -> Result<u16, Refusal> {
        let Actor::Player(player) = self.context.actor else { return Err(no_player_named()) };
        self.table_of(player)
    }

    pub(super) fn table_of(&self, player: PlayerId) -> Result<u16, Refusal> {
        let Some(table) = self.tournament.table_number(player) else {
            let message = format!("{} has no table this round", self.context.roster.name(player));
            let hint = hint![Suggestion::ShowPairings, " lists the tables"];
            return Err(Refusal::new("tournament/no-such-table", message, hint));
        };
        Ok(table)
    }
}
