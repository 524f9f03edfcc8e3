//! The tournament for people and for scripts: its narration, headline and tables.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Action, Effect, Ending, PlayerStatus, Slip, Tournament, Violation, describe, picture,
    state::{Round, Table},
    verbs::{ARRIVALS, CHECK_IN, DROP, PLAN, PLAYER, SEAT, SUBJECT, SWISS_ROUNDS},
};
use crate::{
    error::{Advice, Refusal, Suggestion},
    event::{Actor, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        Context, Description, Doubt, GameFinding, Occasion, Offer, Picture, Present, Rules,
        Sampler, Section, View,
        competition::{Competition, Plan, RoundClock, Standing, TableState},
    },
    text,
};

/// The `game` key of `state --json` for a tournament.
#[derive(Serialize, JsonSchema)]
pub(super) struct TournamentState {
    /// The round that was paired last.
    round: u32,
    winner: Option<String>,
    /// In rank order.
    standings: Vec<Standing>,
    /// That round's tables.
    pairings: Vec<TableState>,
    plan: Plan,
    /// Null unless it was started in this round, and a table is still playing.
    clock: Option<RoundClock>,
}

impl Present for Tournament {
    const TITLE: &'static str = "Armada tournament";
    const DEMO: &'static str = include_str!("demo.txt");

    fn explain(&self, violation: Violation, roster: &Roster) -> Refusal {
        violation.explain(self, roster)
    }

    fn describe(&self, action: &Action, occasion: &Occasion) -> Description {
        describe::describe(self, action, occasion)
    }

    fn warning(&self, action: &Action, roster: &Roster) -> Option<String> {
        match action {
            Action::Fleet(entry) if self.takes_closed_list(entry.player) => {
                let replaces = if self.has_list(entry.player) {
                    " It replaces the one that was entered before."
                } else {
                    ""
                };
                Some(format!(
                    "No rival can read this list until round 1 is paired, and after that it cannot be changed.{replaces}"
                ))
            }
            Action::Fleet(entry) => {
                let (old, _) = self.fleets.get(&entry.player)?;
                Some(old.replacement_warning(&roster.name(entry.player)))
            }
            Action::PairAgain { round, tables } if tables.is_empty() => {
                let tables =
                    self.draw_again(*round).ok()?.into_iter().map(|table| table.describe(roster));
                Some(format!(
                    "Round {round} and all later ones are annulled. The new tables are: {}.",
                    Vec::from_iter(tables).join("; ")
                ))
            }
            Action::Draw { cut: Some(size) } => {
                let seeds = (1..)
                    .zip(self.playing(roster))
                    .take((*size).into())
                    .map(|(seed, standing): (usize, _)| format!("{} ({seed})", standing.name));
                let byes = match usize::from(*size).next_power_of_two() - usize::from(*size) {
                    0 => String::new(),
                    1 => " The top seed has a bye.".into(),
                    byes => format!(" The top {byes} have byes."),
                };
                Some(format!("The cut is for {}.{byes}", text::full_list(seeds)))
            }
            Action::Draw { .. } => {
                let opens =
                    if self.closed_lists.is_empty() { "" } else { " The closed lists are opened." };
                Some(format!(
                    "The tables are drawn when you sign, and you see them straight after.{opens}"
                ))
            }
            _ => None,
        }
    }

    fn narrate(&self, effect: &Effect, roster: &Roster) -> Option<String> {
        let name = |player: &PlayerId| roster.name(*player);
        Some(match effect {
            Effect::Paired(round) => {
                let how = if round.elimination { ", by elimination" } else { "" };
                format!("round {} begins{how}", self.paired() + 1)
            }
            Effect::Seated(index, table) => {
                let kept = if table.slip.is_some() { ", whose result is kept" } else { "" };
                format!("table {}: {}{kept}", index + 1, table.seating.describe(roster))
            }
            Effect::Scored { table, slip, .. } => {
                self.describe_result(self.tables().get(*table)?, slip, roster)?
            }
            Effect::GameNews(table, news) => {
                news.describe(self.tables().get(*table)?.battle.as_ref()?, roster)
            }
            Effect::EntryNews(news) => news.describe(roster),
            Effect::SetStatus(player, status) => {
                let what = match status {
                    PlayerStatus::Playing => "is paired from the next round on",
                    PlayerStatus::Dropped => "drops, and is paired no more",
                    PlayerStatus::Disqualified => "is disqualified",
                };
                format!("{} {what}", name(player))
            }
            Effect::EarnedBye { player, round } => {
                format!("{} will have a bye in round {round}", name(player))
            }
            Effect::Adjusted { player, points, margin } => {
                format!(
                    "an official adjusts {}: {points:+} points, {margin:+} margin",
                    name(player)
                )
            }
            Effect::Annulled(round) => format!("the games from round {round} on are annulled"),
            Effect::LetStand(round, _) => format!("round {round} stands as it was played"),
            Effect::Finished => "the tournament is over".into(),
            Effect::Arranged(arrangement) => arrangement.narrate(self, roster)?,
            Effect::ListClosed(held) => {
                format!("{}'s list is closed until round 1 is paired", name(&held.list.player))
            }
            Effect::ListRefused(player, _, fault) => fault.describe(&name(player)),
            Effect::ListsOpened
            | Effect::Played(..)
            | Effect::Listed(..)
            | Effect::Flagged(..)
            | Effect::Swapped(..) => {
                return None;
            }
        })
    }

    fn view(&self, roster: &Roster) -> View {
        let standings = self.rank(self.rounds.len(), roster);
        let pairings = self.pairings(self.rounds.len(), roster);
        let headline = self.headline(roster);
        let mut facts = vec![("now".into(), headline.clone())];
        for Standing { name, rank, points, mov, sos, .. } in &standings {
            let record = format!("rank {rank}, {points} points, margin {mov}, strength {sos:.2}");
            facts.push((name.clone(), record));
        }
        let sections = self.sections(&pairings, &standings, roster);
        let winner =
            standings.first().filter(|_| self.has_champion()).map(|first| first.name.clone());
        let turnout = standings
            .iter()
            .filter(|standing| self.status(standing.player, roster) == Some(PlayerStatus::Playing));
        let plan = self.plan_for(turnout.count());
        let state = TournamentState {
            round: self.paired(),
            winner,
            standings,
            pairings,
            plan,
            clock: self.round_clock(),
        };
        let json = serde_json::to_value(state).unwrap_or_default();
        View { headline, sections, facts, lists: self.lists(roster), json }
    }

    fn headline(&self, roster: &Roster) -> String {
        let standings = || self.rank(self.rounds.len(), roster);
        if let Some(wrong) = self.blocking_round() {
            return format!("No champion until an official decides: {}", wrong.describe(roster));
        } else if self.is_over()
            && let Some(winner) = standings().first()
        {
            return format!("Tournament over: {} wins", winner.name);
        }
        match self.rounds.last() {
            None => {
                let players = text::count(standings().len(), "player");
                format!("Setup: {players}, and no round is paired yet")
            }
            Some(round) if round.is_complete() => format!("{} is complete", self.round_name()),
            Some(round) => {
                let open = text::list(round.open_tables().map(|(number, _)| number), "and");
                format!("{}: waiting for table {open}", self.round_name())
            }
        }
    }

    fn page_headline(&self, roster: &Roster) -> String {
        let open = Vec::from_iter(self.rounds.last().into_iter().flat_map(Round::open_tables));
        if open.len() < 2 || self.is_over() || self.blocking_round().is_some() {
            return self.headline(roster);
        }
        let numbers = text::list(open.iter().map(|(number, _)| number), "and");
        format!("{}: waiting for tables {numbers}", self.round_name())
    }

    fn picture(&self, roster: &Roster) -> Picture {
        picture::picture(self, roster)
    }

    fn with_secrets(&self, secrets: &Secrets) -> Self {
        self.with_lists_read(secrets)
    }

    fn waiting_for(&self) -> Vec<Actor> {
        let open = self.tables().iter().filter(|table| table.is_open() && !self.finished);
        open.flat_map(|table| table.seating.players()).map(Actor::Player).collect()
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        match actor {
            Actor::Official if let Some(wrong) = self.blocking_round() => {
                self.bracket_offers(wrong.number)
            }
            _ if self.is_over() => Vec::new(),
            Actor::Official => self.official_offers(sampler),
            Actor::Player(player) => self.player_offers(player, sampler),
        }
    }

    /// Says what can be arranged before the first round, and later how players can come and go.
    fn advice(&self, roster: &Roster) -> Vec<Advice> {
        if self.is_over() {
            return Vec::new();
        } else if self.rounds.is_empty() {
            return self.advice_before_play(roster);
        }
        vec![
            Suggestion::AddPlayer("NAME".into())
                .in_order_to("a late player is paired from the next round on"),
            SEAT.with(PLAYER, "NAME")
                .suggestion(None)
                .in_order_to("or now, against whoever has a bye"),
            DROP.with(SUBJECT, "NAME").suggestion(None).in_order_to("a player leaves"),
        ]
    }

    fn venue(&self, step: &Step) -> Option<String> {
        step.0.get(1).map(|table| format!("Table {table}"))
    }

    fn player_count(&self) -> usize {
        9
    }

    fn is_adjustment(&self, action: &Action) -> bool {
        matches!(
            action,
            Action::Adjust { .. }
                | Action::PairAgain { .. }
                | Action::LetStand { .. }
                | Action::Status { status: PlayerStatus::Disqualified, .. }
        )
    }

    fn doubts(
        &self,
        _: &Context,
        action: &Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Vec<Doubt> {
        self.list_doubts(action, secrets.last_seal(), roster)
    }

    fn players(&self, step: &Step) -> Vec<PlayerId> {
        self.table_of_step(step).into_iter().flat_map(|table| table.seating.players()).collect()
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        self.list_findings(roster)
    }

    fn competition(&self) -> Option<&dyn Competition> {
        Some(self)
    }
}

impl Tournament {
    /// Such as "Round 2", or "Round 2 of 4" for a Swiss round that an official has planned.
    fn round_name(&self) -> String {
        let is_swiss = self.rounds.last().is_some_and(|round| !round.elimination);
        match self.chosen_rounds().filter(|&planned| is_swiss && self.rounds.len() <= planned) {
            Some(planned) => format!("Round {} of {planned}", self.paired()),
            None => format!("Round {}", self.paired()),
        }
    }

    fn advice_before_play(&self, roster: &Roster) -> Vec<Advice> {
        let Plan { swiss_rounds, suggested_rounds, turnout } = self.plan(roster);
        if roster.people().len() < 2 {
            return vec![
                Suggestion::AddPlayersFromFile
                    .in_order_to("or everyone on a sign-up sheet, with their clubs and lists"),
            ];
        } else if !self.allows_arrangements() {
            return Vec::new();
        }
        let check_in = CHECK_IN
            .with(ARRIVALS, "NAME")
            .suggestion(None)
            .in_order_to("once anyone is checked in, only those are paired");
        let plan = (swiss_rounds.is_none() && turnout >= 2).then(|| {
            let usual = format!("the usual number of Swiss rounds for {turnout} players");
            PLAN.with(SWISS_ROUNDS, suggested_rounds).suggestion(None).in_order_to(usual)
        });
        [check_in].into_iter().chain(plan).collect()
    }

    fn describe_result(&self, table: &Table, slip: &Slip, roster: &Roster) -> Option<String> {
        let sides = slip.winner_and_loser();
        let winner = roster.name(table.seating.player(sides[0])?);
        let loser = roster.name(table.seating.player(sides[1])?);
        let [won, lost] = slip.scores_winner_first();
        let why = match slip.ending {
            Ending::NoShow => ", who did not come",
            Ending::DoubleLoss if self.rounds.last()?.elimination => {
                return Some(format!("{winner} and {loser} both lose, and are out"));
            }
            Ending::DoubleLoss => {
                let points = text::count(self.settings.added.double_loss_points.into(), "point");
                return Some(format!("{winner} and {loser} both lose: {points} each"));
            }
            Ending::Concession => ", by concession",
            Ending::MutualDestruction => ", as second player with both fleets destroyed",
            Ending::Played if won < lost => ", from behind, as the loser has no ships left",
            Ending::Played if won == lost => ", as second player",
            Ending::Played => "",
        };
        let scores =
            if slip.ending.has_scores() { format!(" {won} to {lost}") } else { String::new() };
        let game = format!("{winner} beats {loser}{scores}{why}");
        if self.rounds.last()?.elimination {
            return Some(format!("{game}: {loser} is out"));
        }
        let [award, consolation] = sides.map(|side| self.settings.awards(slip)[side]);
        Some(format!(
            "{game}: margin {}, points {}-{}",
            award.margin, award.points, consolation.points
        ))
    }

    /// The round's tables, each game that is being recorded play by play, and the standings.
    fn sections(
        &self,
        pairings: &[TableState],
        standings: &[Standing],
        roster: &Roster,
    ) -> Vec<Section> {
        let mut sections = Vec::new();
        if !pairings.is_empty() {
            let rows = pairings.iter().map(TableState::row).collect();
            sections.push(Section { title: format!("Round {}", self.paired()), rows });
        }
        if let Some(clock) = self.round_clock() {
            let extra = clock.extra_minutes.iter().map(|(table, minutes)| {
                vec![format!("table {table}"), text::signed_count(*minutes, "minute")]
            });
            let title = format!("Time is up at {}", text::time_in_words(clock.ends_at));
            sections.push(Section { title, rows: extra.collect() });
        }
        for (number, battle) in self.open_battles() {
            let title = format!("Table {number}. {}", battle.headline(roster));
            sections.push(Section { title, rows: Vec::new() });
            sections.extend(battle.sections(roster));
        }
        if self.rounds.is_empty() {
            let awaited = [
                ("Not checked in", self.not_checked_in(roster)),
                ("No list yet", self.without_lists(roster)),
            ];
            sections.extend(awaited.into_iter().filter_map(|(title, names)| {
                Some(Section { title: title.into(), rows: vec![vec![names?]] })
            }));
        }
        let mut rows = vec![Standing::TITLES.map(String::from).into()];
        rows.extend(standings.iter().map(Standing::row_with_remarks));
        sections.push(Section { title: "Standings".into(), rows });
        sections
    }
}
