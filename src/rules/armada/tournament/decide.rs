//! The rules of running the day. None reads the standings, so a corrected result upsets nothing later.

use std::collections::BTreeSet;

use super::{
    Action, Effect, Ending, PairingMethod, PlayerStatus, Seating, Slip, Tournament,
    standings::MAX_ROUNDS,
    state::{Round, Table},
};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Context,
        armada::{
            entry::FleetEntry,
            game::{Battle, FleetId, Format, Order, OrderKind, Side},
            officials_only, refuse,
        },
    },
    text,
};

type Decided = Result<Vec<Effect>, Refusal>;

fn check_official(context: &Context, what: &str) -> Result<(), Refusal> {
    if context.actor == Actor::Official { Ok(()) } else { officials_only(what) }
}

fn check_known(context: &Context, player: PlayerId) -> Result<(), Refusal> {
    context.roster.check_may_act(context.roster.organizer(), Actor::Player(player))
}

impl Tournament {
    pub(super) fn rule(&self, context: &Context, action: &Action) -> Decided {
        let name = |player: &PlayerId| context.roster.name(*player);
        match action {
            Action::Pair { tables, how, elimination } => {
                self.pair(context, tables, *how, *elimination)
            }
            Action::Draw { .. } => refuse(
                "tournament/not-drawn",
                "a round is drawn by the organizer's device, from a seal",
                "record `pair`, or name the tables with --table",
            ),
            Action::Seat(seating) => self.seat(context, *seating),
            Action::Result { table, slip } => self.score(context, *table, *slip),
            Action::Confirm { table } => self.game_at(*table).map(|_| Vec::new()),
            Action::Order { table, order } => self.play(context, *table, order),
            Action::Fleet(entry) => self.list(context, entry),
            Action::Status { player, status, .. } => self.set_status(context, *player, *status),
            Action::EarnedBye { player, round } => {
                check_official(context, "give a bye").and(check_known(context, *player))?;
                Ok(vec![
                    Effect::EarnedBye(*round, *player),
                    Effect::Told(format!("{} will have a bye in round {round}", name(player))),
                ])
            }
            Action::Adjust { player, points, margin, .. } => {
                check_official(context, "adjust").and(check_known(context, *player))?;
                let told = format!(
                    "an official adjusts {}: {points:+} points, {margin:+} margin",
                    name(player)
                );
                Ok(vec![
                    Effect::Adjusted(*player, [*points, *margin].map(i64::from)),
                    Effect::Told(told),
                ])
            }
            Action::Flag { kind, note } => check_official(context, "flag a fault")
                .map(|()| vec![Effect::Flagged(context.event, *kind, note.clone())]),
            Action::Finish => {
                check_official(context, "finish the tournament")
                    .and(self.check_round_is_complete(context.roster))?;
                Ok(vec![Effect::Finished, Effect::Told("the tournament is over".into())])
            }
        }
    }

    fn check_is_running(&self) -> Result<(), Refusal> {
        if self.has_ended() {
            return refuse(
                "tournament/over",
                "the tournament is over",
                "an official can correct a result with `warlog rule amend round:N/table:N`, or `warlog undo`",
            );
        }
        Ok(())
    }

    pub(super) fn check_round_is_complete(&self, roster: &Roster) -> Result<(), Refusal> {
        self.check_is_running()?;
        let Some(round) = self.rounds.last().filter(|round| round.open_tables().next().is_some())
        else {
            return Ok(());
        };
        let open = round.open_tables().map(|number| {
            format!(
                "table {number} ({})",
                self.describe_seating(round.tables[number - 1].seating, roster)
            )
        });
        let message =
            format!("round {} has no result yet for {}", self.paired(), text::list(open, "and"));
        refuse(
            "tournament/results-missing",
            message,
            "enter each with `warlog record result TABLE SCORE SCORE`; for a no-show add --concede NAME",
        )
    }

    pub(crate) fn describe_seating(
        &self,
        Seating(first, second): Seating,
        roster: &Roster,
    ) -> String {
        second.map_or_else(
            || format!("{} has a bye", roster.name(first)),
            |second| format!("{} against {}", roster.name(first), roster.name(second)),
        )
    }

    fn pair(
        &self,
        context: &Context,
        tables: &[Seating],
        how: PairingMethod,
        elimination: bool,
    ) -> Decided {
        check_official(context, "pair a round")?;
        if how == PairingMethod::Imported {
            self.check_is_running()
        } else {
            self.check_round_is_complete(context.roster)
        }?;
        if tables.is_empty() || self.rounds.len() >= MAX_ROUNDS {
            return refuse(
                "tournament/no-round",
                format!("a round needs a table, and a tournament has at most {MAX_ROUNDS} rounds"),
                "add players with `warlog roster add NAME`, or record finish",
            );
        }
        let mut seated = BTreeSet::new();
        for seating in tables {
            for player in seating.players() {
                check_known(context, player)?;
                if (!seated.insert(player) && how != PairingMethod::Imported)
                    || seating.1 == Some(seating.0)
                {
                    return refuse(
                        "tournament/seated-twice",
                        format!("{} is seated twice", context.roster.name(player)),
                        "give each player one table",
                    );
                }
            }
        }
        let round = Round {
            event: context.event,
            how,
            elimination,
            tables: tables.iter().map(|&seating| Table::new(seating, context.event)).collect(),
        };
        let lines = (1..).zip(tables).map(|(number, &seating)| {
            Effect::Told(format!(
                "table {number}: {}",
                self.describe_seating(seating, context.roster)
            ))
        });
        let begins = Effect::Told(format!(
            "round {} begins{}",
            self.paired() + 1,
            if elimination { ", by elimination" } else { "" }
        ));
        Ok([Effect::Paired(round), begins].into_iter().chain(lines).collect())
    }

    fn seat(&self, context: &Context, seating: Seating) -> Decided {
        check_official(context, "seat a player").and(self.check_is_running())?;
        let Some(round) = self.rounds.last().filter(|round| !round.elimination) else {
            return refuse(
                "tournament/no-round",
                "no Swiss round is under way",
                "everyone on the roster is seated when the next is paired",
            );
        };
        let taken: Vec<usize> =
            seating.players().filter_map(|player| round.table_of(player)).collect();
        seating.players().try_for_each(|player| check_known(context, player))?;
        let at = match taken[..] {
            [] if seating.1 != Some(seating.0) => round.tables.len(),
            [bye] if round.tables[bye].seating.1.is_none() && seating.1.is_some() => bye,
            _ => {
                return refuse(
                    "tournament/seated-twice",
                    "one of them has a table this round",
                    "seat a late arrival against the player with the bye, or another late arrival, or with --bye",
                );
            }
        };
        let told = format!("table {}: {}", at + 1, self.describe_seating(seating, context.roster));
        Ok(vec![Effect::Seated(at, Table::new(seating, context.event)), Effect::Told(told)])
    }

    /// A table of this round with two players and no result.
    pub(super) fn game_at(&self, number: u16) -> Result<(&Table, [PlayerId; 2]), Refusal> {
        self.check_is_running()?;
        match self.table(number) {
            Some(Table { slip: Some(_), .. }) => {
                let hint = format!(
                    "correct it with `warlog rule amend round:{}/table:{number} --reason TEXT --with \"result {number} SCORE SCORE\"`",
                    self.paired()
                );
                refuse("tournament/has-result", format!("table {number} has its result"), hint)
            }
            Some(table @ Table { seating: Seating(first, Some(second)), .. }) => {
                Ok((table, [*first, *second]))
            }
            _ => Err(self.no_game(number)),
        }
    }

    pub(super) fn no_game(&self, table: u16) -> Refusal {
        let message = if self.rounds.is_empty() {
            "no round is paired yet".into()
        } else {
            format!("round {} has no game at table {table}", self.paired())
        };
        Refusal::new(
            "tournament/no-such-table",
            message,
            "`warlog pairings` lists the tables; `warlog record pair` begins a round",
        )
    }

    fn score(&self, context: &Context, table: u16, slip: Slip) -> Decided {
        let (_, players) = self.game_at(table)?;
        let (awards, loser) = (self.settings.awards(&slip), slip.winner.other());
        let why = match slip.ending {
            Ending::Concession => ", by concession",
            Ending::MutualDestruction => ", as second player with both fleets destroyed",
            Ending::Played if slip.scores[slip.winner] < slip.scores[loser] => {
                ", from behind, as the loser has no ships left"
            }
            Ending::Played if slip.scores[slip.winner] == slip.scores[loser] => {
                ", as second player"
            }
            Ending::Played => "",
        };
        let [winner_name, loser_name] =
            [slip.winner, loser].map(|side: Side| context.roster.name(players[side]));
        let told = format!(
            "{winner_name} beats {loser_name} {} to {}{why}: margin {}, points {}-{}",
            slip.scores[slip.winner],
            slip.scores[loser],
            awards[slip.winner].margin,
            awards[slip.winner].points,
            awards[loser].points
        );
        Ok(vec![
            Effect::Scored { table: usize::from(table) - 1, slip, event: context.event },
            Effect::Told(told),
        ])
    }

    /// The game at a table as recorded so far.
    pub(super) fn battle_at(
        &self,
        number: u16,
        roster: Option<&Roster>,
    ) -> Result<Battle, Refusal> {
        let (table, players) = self.game_at(number)?;
        if let Some(battle) = &table.battle {
            return Ok(Battle::clone(battle));
        }
        let team = |player: PlayerId| match self.fleets.get(&player) {
            Some((fleet, _)) => Ok(vec![(FleetId::of(player), fleet.clone())]),
            None => {
                let name = roster.map(|roster| roster.name(player)).unwrap_or_default();
                refuse(
                    "tournament/no-list",
                    format!("recording units takes both lists, and {name} has entered none"),
                    "enter it with `warlog record --as NAME fleet FILE`, or just give the two scores",
                )
            }
        };
        Ok(Battle::new(
            self.settings.game.clone(),
            Format::Standard,
            [team(players[0])?, team(players[1])?],
        ))
    }

    fn play(&self, context: &Context, table: u16, order: &Order) -> Decided {
        if matches!(order.kind, OrderKind::Result(_) | OrderKind::Confirm) {
            return refuse(
                "tournament/by-slip",
                "a tournament game ends with its slip",
                "record `result`, which takes the scores from the record",
            );
        }
        let (battle, news) = self
            .battle_at(table, Some(context.roster))?
            .play(context, order)
            .map_err(|refused| refused.explain(context.roster))?;
        let news: Vec<_> = news.iter().map(|news| news.describe(&battle, context.roster)).collect();
        Ok([Effect::Played(usize::from(table) - 1, Box::new(battle))]
            .into_iter()
            .chain(news.into_iter().map(Effect::Told))
            .collect())
    }

    fn list(&self, context: &Context, entry: &FleetEntry) -> Decided {
        check_known(context, entry.player)?;
        if self.fleets.contains_key(&entry.player) {
            check_official(context, "replace a list (with --for NAME)")?;
        }
        let listed = Effect::Listed(
            entry.player,
            entry.fleet.clone(),
            entry
                .admit(context, &self.settings.limits, Vec::new())
                .map_err(|violation| violation.explain(context.roster))?,
        );
        Ok([listed]
            .into_iter()
            .chain(
                entry
                    .news(FleetId::of(entry.player))
                    .iter()
                    .map(|news| Effect::Told(news.describe(context.roster))),
            )
            .collect())
    }

    /// It counts from the next pairing on.
    fn set_status(&self, context: &Context, player: PlayerId, status: PlayerStatus) -> Decided {
        check_known(context, player)?;
        let is_barred = [Some(&status), self.statuses.get(&player)]
            .contains(&Some(&PlayerStatus::Disqualified));
        if is_barred || context.actor != Actor::Player(player) {
            check_official(context, "disqualify, reinstate, or drop someone else")?;
        }
        let what =
            ["is paired from the next round on", "drops, and is paired no more", "is disqualified"]
                [status as usize];
        Ok(vec![
            Effect::Status(player, status),
            Effect::Told(format!("{} {what}", context.roster.name(player))),
        ])
    }
}
