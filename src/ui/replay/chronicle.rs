//! The campaign as lists, which need no script: each round, and each player's games.

use std::collections::{BTreeMap, HashSet};

use maud::{Markup, html};

use crate::{
    event::{EventId, PlayerId},
    history::Node,
    projection::{Projection, Snapshot, Verdict},
    query::{self, EventSummary},
    rules::ActionKind,
    text::{self, count},
    ui::{
        events::{self, LinkBase},
        parts,
    },
};

/// With more rounds than this, only the last are unfolded.
const MAX_UNFOLDED_ROUNDS: usize = 8;

/// The sentences of a campaign's events and games, gathered during a walk.
pub(in crate::ui) struct Chronicle<'a> {
    projection: &'a Projection,
    /// The event that gave each result which counts.
    leads: HashSet<Node>,
    rounds: BTreeMap<u32, Round>,
}

#[derive(Default)]
struct Round {
    games: Vec<Game>,
    /// A list item for each event.
    lines: Vec<Markup>,
}

/// A result that counts.
struct Game {
    event: EventId,
    sentence: String,
    players: Vec<PlayerId>,
    is_corrected: bool,
}

impl<'a> Chronicle<'a> {
    pub(super) fn new(projection: &'a Projection) -> Self {
        let results = projection.results.iter().filter(|result| result.kind == ActionKind::Report);
        let leads = results.filter_map(|result| result.lead(&projection.timeline)).collect();
        Self { projection, leads, rounds: BTreeMap::new() }
    }

    /// Adds the next event. `before` is the state just before it.
    pub(super) fn add(&mut self, node: Node, summary: &EventSummary, before: &Snapshot) {
        let game = self.game_of(node, summary, before);
        let round = self.rounds.entry(super::round_of(self.projection, node)).or_default();
        round.games.extend(game);
        round.lines.push(html! {
            li {
                a href=(LinkBase::Report.step(summary.id)) { (events::sentence(summary)) }
                (events::remarks(summary))
            }
        });
    }

    /// The result that the event gave, if it gave one that counts.
    fn game_of(&self, node: Node, summary: &EventSummary, before: &Snapshot) -> Option<Game> {
        let (actor, play) =
            query::current_play(self.projection, node).filter(|_| self.leads.contains(&node))?;
        Some(Game {
            event: summary.id,
            sentence: query::describe_play(before, actor, play).sentence,
            players: before.game().contestants(&play.step),
            is_corrected: summary.verdict == Verdict::Amended,
        })
    }

    /// Each round with its games, and with all that was recorded in it.
    pub(in crate::ui) fn rounds(&self) -> Markup {
        let first_unfolded = self.rounds.len().saturating_sub(MAX_UNFOLDED_ROUNDS);
        html! {
            section #rounds.card.chronicle {
                h2 { "Rounds" }
                @for (index, (&number, round)) in self.rounds.iter().enumerate() {
                    @let byes = self.byes(number);
                    details open[index >= first_unfolded && !round.games.is_empty()] {
                        summary {
                            strong { (parts::round_name(number)) }
                            @if !round.games.is_empty() { " " span.soft { (count(round.games.len(), "game")) } }
                        }
                        @if round.games.is_empty() { ol { @for line in &round.lines { (line) } } }
                        @else {
                            ul.games {
                                @for game in &round.games { li { (game.draw()) } }
                                @for name in byes { li { (name) " had a bye" } }
                            }
                            details {
                                summary { "All that was recorded" }
                                ol { @for line in &round.lines { (line) } }
                            }
                        }
                    }
                }
            }
        }
    }

    /// Each player who has played, in the order of their names, with their games.
    pub(in crate::ui) fn players(&self) -> Markup {
        let roster = self.projection.roster();
        let mut players: BTreeMap<(String, String), Vec<Markup>> = BTreeMap::new();
        for (&number, round) in &self.rounds {
            let mut add = |name: String, game: Markup| {
                let line = html! { li { span.soft { (parts::round_name(number)) ": " } (game) } };
                players.entry((text::fold(&name), name)).or_default().push(line);
            };
            for game in &round.games {
                game.players.iter().for_each(|&player| add(roster.name(player), game.draw()));
            }
            self.byes(number).into_iter().for_each(|name| add(name, html! { "a bye" }));
        }
        html! {
            section #players.card.chronicle {
                h2 { "Each player's games" }
                @if players.is_empty() { p.soft { "No game has a result yet." } }
                @for ((_, name), lines) in &players {
                    details {
                        summary { strong { (name) } }
                        ul.games { @for line in lines { (line) } }
                    }
                }
            }
        }
    }

    /// The names of the players who had a bye in a round.
    fn byes(&self, round: u32) -> Vec<String> {
        let competition = self.projection.snapshot.game().competition();
        let tables =
            competition.map(|game| game.pairings(round as usize, self.projection.roster()));
        let byes = tables.into_iter().flatten().filter(|table| table.players.len() == 1);
        byes.flat_map(|table| table.players).collect()
    }
}

impl Game {
    fn draw(&self) -> Markup {
        html! {
            a href=(LinkBase::Report.step(self.event)) { (self.sentence) }
            @if self.is_corrected { " " (events::verdict(Verdict::Amended)) }
        }
    }
}
