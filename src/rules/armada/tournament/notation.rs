//! How actions are written, and what the forms offer. They are read in `read.rs`.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Action, Arrangement, Ending, PairingMethod, PlayerStatus, Seating, Settings, Slip,
    StoredSettings, Tournament, Violation, read::Reader, settings, verbs::*,
};
use crate::{
    error::{Error, Refusal, Result, hint},
    event::{Actor, PlayerId, Secrets, Step, codec},
    history::Roster,
    rules::{
        ActionInput, Config, Context, MainSetting, Notation, ParseContext, Prompt, Question,
        Remarks, Verb,
        armada::{
            fleet_notation,
            game::{self, Battle},
        },
        competition::Competition,
        notation::{self, find_verb},
    },
    text::count,
};

impl Notation for Tournament {
    const MAIN_SETTINGS: &[MainSetting] = &[
        MainSetting {
            key: "format",
            question: "Format",
            usual: "Standard (400 points)",
            others: &[("sector-fleet", "Sector Fleet (600 points)")],
        },
        MainSetting {
            key: "points",
            question: "Points for each fleet",
            usual: "As usual for the format",
            others: &[],
        },
        MainSetting {
            key: "round_robin",
            question: "Pairing",
            usual: "Swiss rounds",
            others: &[("true", "Round robin: everyone plays everyone")],
        },
        MainSetting {
            key: "closed_lists",
            question: "Fleet lists",
            usual: "Open: every player can read them",
            others: &[("true", "Closed until round 1 is paired")],
        },
    ];

    fn configure(configs: &[Config]) -> Result<StoredSettings> {
        Settings::configure(configs).map(StoredSettings)
    }

    fn remarks(StoredSettings(settings): &StoredSettings) -> Remarks {
        let rounds = settings.game.rounds;
        let warning = (rounds != game::GameRules::default().rounds).then(|| {
            Error::refused(
                format!("the setting “rounds” makes each game last {}; it is not the length of the tournament", count(rounds as usize, "round")),
                "if that was meant, start it again with the setting “swiss_rounds” instead",
            )
        });
        Remarks { warning, reading: None }
    }

    fn config_schema() -> schemars::Schema {
        schemars::schema_for!(settings::TournamentConfig)
    }

    #[cfg(test)]
    fn state_schema() -> schemars::Schema {
        crate::rules::output_schema::<super::present::TournamentState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        use game::verbs::{DECLARE, HOLD, LEND, MOVE_TOKEN, PLACE, PLACE_TOKEN, TARGET};
        let unused = [DECLARE, PLACE_TOKEN, TARGET, MOVE_TOKEN, HOLD, PLACE, LEND];
        game::verbs::after(TOURNAMENT, &unused)
    }

    /// Reads words with the tournament's verbs, or else with a game's, which may end in `--table N`.
    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        let orders = game::verbs::ALL;
        if find_verb(TOURNAMENT, words).is_some() || find_verb(orders, words).is_none() {
            return notation::parse(TOURNAMENT, words);
        }
        match words {
            [order @ .., flag, table] if flag.strip_prefix("--") == Some(AT_TABLE.name) => {
                Ok(notation::parse(orders, order)?.with(AT_TABLE, table))
            }
            _ => notation::parse(orders, words),
        }
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        Reader { tournament: self, input, context }.action()
    }

    fn needs_seal(&self, action: &Action) -> bool {
        matches!(
            action,
            Action::Draw { .. }
                | Action::PairAgainstRanking { .. }
                | Action::PairAgain { .. }
                | Action::Pair { how: PairingMethod::Drawn | PairingMethod::ByHand, .. }
        )
    }

    /// Closed lists are opened in the same breath as the first round is paired.
    fn before_seal(&self, secrets: &Secrets) -> Option<Action> {
        Some(self.list_keys(Actor::Official, secrets))
            .filter(|keys| !keys.is_empty())
            .map(Action::OpenLists)
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Result<Action, Violation> {
        Ok(match action {
            Action::Draw { cut } => self.draw(cut, secrets.last_seal(), roster)?,
            Action::PairAgain { round, tables } if tables.is_empty() => {
                Action::PairAgain { round, tables: self.draw_again(round)? }
            }
            Action::LetStand { round, due } if due.is_empty() => {
                Action::LetStand { round, due: self.wrong_round(round)?.due.to_vec() }
            }
            Action::Order { table, order } => Action::Order {
                table,
                order: self.battle_at(table)?.complete(context.actor, order, secrets),
            },
            Action::Fleet(entry) if self.takes_closed_list(entry.player) => {
                self.close_list(context, &entry, secrets)?
            }
            Action::OpenLists(keys) if keys.is_empty() => {
                Action::OpenLists(self.list_keys(context.actor, secrets))
            }
            Action::Arrange(Arrangement::Clock { round, minutes, started: None, .. }) => {
                Action::Arrange(self.arrangements.start_clock(round, minutes, context.now))
            }
            other => other,
        })
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        let name = |player: &PlayerId| roster.name(*player);
        let with_tables = |input: ActionInput, tables: &[Seating]| {
            tables.iter().fold(input, |input, Seating(first, second)| match second {
                Some(second) => input.with_all(TABLES, [name(first), name(second)]),
                None => input.with(BYES, name(first)),
            })
        };
        match action {
            Action::Pair { tables, how, elimination } => {
                let input = PAIR
                    .input()
                    .with_switch(ELIMINATION, *elimination)
                    .with_switch(IMPORTED, *how == PairingMethod::Imported);
                with_tables(input, tables)
            }
            Action::PairAgainstRanking { tables, .. } => {
                with_tables(PAIR.input().with_switch(ELIMINATION, true), tables)
            }
            Action::PairAgain { round, tables } => {
                with_tables(PAIR_AGAIN.with(BRACKET_ROUND, round), tables)
            }
            Action::LetStand { round, due } => {
                LET_STAND.with(BRACKET_ROUND, round).with_each(DUE, due.iter().map(name))
            }
            Action::Draw { cut: None } => PAIR.input(),
            Action::Draw { cut: Some(size) } => CUT.with(CUT_SIZE, size),
            Action::Seat(Seating(first, second)) => SEAT
                .input()
                .with_switch(WITH_BYE, second.is_none())
                .with(PLAYER, name(first))
                .with_each(OPPONENT, second.iter().map(name)),
            Action::Result { table, slip } => slip.write(*table, roster),
            Action::Confirm { table } => CONFIRM.with(TABLE, table),
            Action::Order { table, order } => {
                game::write(order, None, roster).with(AT_TABLE, table)
            }
            Action::Fleet(entry) => entry.write(FLEET.input(), roster),
            Action::Status { player, status, reason } => {
                let verb = match status {
                    PlayerStatus::Playing => REJOIN,
                    PlayerStatus::Dropped => DROP,
                    PlayerStatus::Disqualified => DISQUALIFY,
                };
                verb.input().with_each(REASON, reason).with(SUBJECT, name(player))
            }
            Action::EarnedBye { player, round } => {
                BYE.with(ROUND, round).with(PLAYER, name(player))
            }
            Action::Adjust { player, points, margin, reason } => ADJUST
                .with(POINTS, points)
                .with(MARGIN, margin)
                .with_each(REASON, reason)
                .with(SUBJECT, name(player)),
            Action::Flag { kind, note } => FLAG.with(FAULT, kind.word()).with(NOTE, note),
            Action::Finish => FINISH.input(),
            Action::Arrange(arrangement) => arrangement.write(self, roster),
            Action::Swap([(one, _), (other, _)]) => {
                SWAP.with(PLAYER, name(one)).with(SWAPPED_WITH, name(other))
            }
            Action::MoveTable { player, to, .. } => {
                FIX_TABLE.with(PLAYER, name(player)).with(FIXED_TABLE, to)
            }
            Action::ClosedFleet(list) => {
                let secret = codec::encode(&(list.public_key, &list.ciphertext, &list.boxes));
                CLOSED_FLEET
                    .with(PLAYER, name(&list.player))
                    .with(CIPHERTEXT, STANDARD_NO_PAD.encode(secret))
            }
            Action::OpenLists(keys) => {
                keys.iter().fold(OPEN_LISTS.input(), |input, (player, key)| {
                    input.with_all(LIST_KEYS, [name(player), key.0.to_string()])
                })
            }
        }
    }

    fn blank(&self, action: &Action, _: &Roster) -> Option<ActionInput> {
        let Action::Result { table, .. } = action else { return None };
        Some(RESULT.with(SLIP, table).with_all(SLIP, ["SCORE", "SCORE"]))
    }

    /// A tie's slip names its winner. With new scores, that name would mean a win from behind.
    fn check_correction(&self, old: &Action, new: &Action) -> Result<(), Refusal> {
        let (Action::Result { slip: old, .. }, Action::Result { slip: new, .. }) = (old, new)
        else {
            return Ok(());
        };
        let was_tie = old.ending == Ending::MutualDestruction
            || (old.ending == Ending::Played && old.scores[0] == old.scores[1]);
        if !was_tie || new.winner != old.winner || !self.is_unexplained_win(new) {
            return Ok(());
        }
        let hint = hint![
            "leave out ",
            WINNER,
            "; or, if the other player lost every ship, say that with ",
            WIPED
        ]
        .on_page("choose nobody as the winner; or, if the other player lost every ship, say that");
        let message = "the correction keeps the winner of the old tie, who now has the lower score";
        Err(Refusal::new("tournament/wrong-winner", message, hint).for_field(WINNER))
    }

    fn place(&self, step: &Step) -> String {
        match &step.0[..] {
            [] => "any time".into(),
            [round] => format!("round:{}/pairing", round.saturating_add(1)),
            [round, table] => format!("round:{round}/table:{table}"),
            [round, table, within @ ..] => {
                format!("round:{round}/table:{table}/{}", Battle::place(within))
            }
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        let everyone = || Prompt::choices(roster.people().iter().map(|person| &person.name));
        let present = || {
            let present = roster.people().iter().filter(|person| !self.has_left(person.id));
            Prompt::choices(present.map(|person| &person.name))
        };
        let number = match question.actor {
            Actor::Player(player) => self.table_number(player),
            Actor::Official => {
                question.offer.and_then(|offer| offer.values(SLIP).first()?.parse().ok())
            }
        };
        let table = number.and_then(|number| self.table(number));
        let players = table.map(|table| table.seating.players().map(|player| roster.name(player)));
        Some(match (question.param, players) {
            _ if question.verb == FLEET => return fleet_notation::prompt(question, roster),
            (param, _)
                if [IMPORTED, CLAIMED, DUE, LIST_KEYS, CLOCK_ROUND, STARTED].contains(&param) =>
            {
                Prompt::NOTHING
            }
            (SCORES, Some(_)) => Prompt::NOTHING,
            (param, _) if [TABLES, BYES, SWAPPED_WITH, ARRIVALS].contains(&param) => present(),
            (param, _) if [DOUBLE_LOSS, CUT_SIZE].contains(&param) => return None,
            (PLAYER | OPPONENT, _) if question.verb == SEAT => present(),
            (PLAYER | SUBJECT, _) if TOURNAMENT.contains(&question.verb) => match question.actor {
                Actor::Player(_) => Prompt::NOTHING,
                Actor::Official => everyone(),
            },
            (SLIP, Some(players)) => Prompt::amounts(players),
            (WIPED | CONCEDE | WINNER | NO_SHOW, Some(players)) => Prompt::choices(players),
            _ => match self.battle_at(number?) {
                Ok(battle) => return battle.prompt(question, roster),
                // Without both lists, nothing can be worked out from units.
                Err(_) if question.verb == RESULT => Prompt::NOTHING,
                Err(_) => return None,
            },
        })
    }

    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String> {
        if question.param == SWISS_ROUNDS {
            let plan = self.plan(roster);
            return Some(format!(
                "For {}, {} is usual.",
                count(plan.turnout, "player"),
                plan.suggested_rounds
            ));
        }
        fleet_notation::guidance(question, roster, &self.settings.limits, |player| {
            self.has_list(player)
        })
    }

    fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        let Actor::Player(player) = actor else {
            let is_playing =
                self.rounds.last().is_some_and(|round| round.open_tables().next().is_some());
            if self.finished {
                return vec![DISQUALIFY, ADJUST];
            }
            let seating = if is_playing { SEAT } else { PAIR };
            let mut verbs = vec![seating, FLEET, DROP, REJOIN, DISQUALIFY, BYE, ADJUST];
            if self.allows_arrangements() {
                verbs.extend([PLAN, CLUB, FIX_TABLE]);
                verbs.extend([SWAP, CLOCK, EXTRA_TIME].into_iter().filter(|_| is_playing));
                verbs.extend((!self.closed_lists.is_empty()).then_some(OPEN_LISTS));
            }
            return verbs;
        };
        let table = self.table_number(player);
        let battle = table.and_then(|table| self.battle_at(table).ok());
        let is_open =
            table.and_then(|table| self.table(table)).is_some_and(|table| table.is_open());
        let mut verbs =
            battle.filter(|_| is_open).map(|battle| battle.other_verbs(actor)).unwrap_or_default();
        match self.statuses.get(&player) {
            _ if self.finished => {}
            Some(PlayerStatus::Disqualified) => {}
            Some(PlayerStatus::Dropped) => verbs.push(REJOIN),
            _ if self.settings.added.closed_lists && !self.takes_closed_list(player) => {
                verbs.push(DROP)
            }
            _ => verbs.extend([FLEET, DROP]),
        }
        verbs
    }
}

impl Slip {
    /// The action does not hold the players, so they are called by their seats.
    fn write(&self, table: u16, roster: &Roster) -> ActionInput {
        let is_seat_word =
            |name: &str| SEAT_WORDS.iter().any(|word| name.eq_ignore_ascii_case(word));
        let is_ambiguous = || roster.people().iter().any(|person| is_seat_word(&person.name));
        let seats = || if is_ambiguous() { SEAT_NAMES } else { SEAT_WORDS };
        let winner = self.winner;
        let input =
            RESULT.with(SLIP, table).with_all(SLIP, self.real_scores().into_iter().flatten());
        let input = match self.ending {
            Ending::NoShow => input.with(NO_SHOW, seats()[winner.other()]),
            Ending::DoubleLoss => input.with_switch(DOUBLE_LOSS, true),
            Ending::Concession => input.with(CONCEDE, seats()[winner.other()]),
            Ending::MutualDestruction => {
                input.with_each(WIPED, seats()).with(WINNER, seats()[winner])
            }
            Ending::Played if self.scores[winner] > self.scores[winner.other()] => input,
            Ending::Played => input.with(WINNER, seats()[winner]),
        };
        input.with_all(CLAIMED, self.claimed.into_iter().flatten())
    }
}
