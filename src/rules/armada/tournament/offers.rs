//! What each player, and the officials, might record now.

use super::{Action, Ending, PlayerStatus, Side, Slip, Tournament};
use crate::{
    event::{Actor, PlayerId},
    rules::{
        Offer, Sampler,
        armada::{
            admission::FleetEntry,
            fleet::{Faction, Fleet},
            game::OrderKind,
        },
    },
};

type Offers = Vec<Offer<Action>>;

impl Tournament {
    /// Offers a table's result. For people, its scores are only an example.
    fn slip(table: usize, sampler: &mut Sampler) -> Offer<Action> {
        let scores = if sampler.is_simulated() {
            [0; 2].map(|_| sampler.below(420) as u16)
        } else {
            [200, 100]
        };
        let winner = if scores[0] > scores[1] { Side::A } else { Side::B };
        let ending = if sampler.one_in(12) { Ending::Concession } else { Ending::Played };
        let played = Slip { scores, winner, ending, claimed: None };
        // For people the sampler always gives 0, so only a simulation gets the last two.
        let slip = match sampler.below(40) {
            38 => Slip::no_show(winner),
            39 => Slip::DOUBLE_LOSS,
            _ => played,
        };
        let note = "put in the real scores, in the order of the pairing";
        Offer::new(Action::Result { table: table as u16, slip }, note)
    }

    /// The two ways to decide on a round with the wrong players.
    pub(super) fn bracket_offers(&self, round: u32) -> Offers {
        let again = Action::PairAgain { round, tables: Vec::new() };
        let again = (!self.finished)
            .then(|| Offer::incomplete(again, "annuls that round and all later ones"));
        let stand = Offer::incomplete(
            Action::LetStand { round, due: Vec::new() },
            "the games count as they were played",
        );
        again.into_iter().chain([stand]).collect()
    }

    pub(super) fn official_offers(&self, sampler: &mut Sampler) -> Offers {
        let draw = |cut, note| Offer::incomplete(Action::Draw { cut }, note);
        let Some(round) = self.rounds.last() else {
            return vec![draw(None, "seats every player")];
        };
        let mut open: Offers =
            round.open_tables().map(|(table, _)| Self::slip(table, sampler)).collect();
        if !open.is_empty() && self.allows_arrangements() {
            open.extend(self.offers_during_round(sampler));
        }
        let is_plan_done = self.completed_plan().is_some();
        let is_long_enough = 1u64 << self.rounds.len() >= round.tables.len() as u64 * 2;
        match (open.is_empty(), sampler.is_simulated()) {
            (false, _) => open,
            _ if round.elimination => vec![draw(None, "the winners meet")],
            (_, true) if !is_long_enough => vec![draw(None, "")],
            _ if !sampler.may_end() => {
                // A simulation that must go on needs something to record.
                let player = round.tables[0].seating.0;
                let margin = sampler.below(3) as i16 - 1;
                vec![Offer::new(Action::Adjust { player, points: 0, margin, reason: None }, "")]
            }
            (_, is_simulated) => {
                let next = (!is_simulated && !is_plan_done)
                    .then(|| draw(None, "seals this round, and draws the next"));
                let cut = draw(
                    Some(if round.tables.len() > 2 {
                        4 - u16::from(self.version >= 2 && sampler.one_in(2))
                    } else {
                        2
                    }),
                    "",
                )
                .with_variations("or any other number")
                .sample_if(true);
                next.into_iter()
                    .chain([cut, Offer::new(Action::Finish, "the standings are final")])
                    .collect()
            }
        }
    }

    /// People are offered the clock. A simulation also moves players about.
    fn offers_during_round(&self, sampler: &mut Sampler) -> Offers {
        let mut offers = Vec::new();
        if !self.arrangements.has_clock(self.paired()) && sampler.seldom(4) {
            let clock = self.arrangements.start_clock(
                self.paired(),
                self.settings.added.round_minutes,
                None,
            );
            offers.push(Offer::incomplete(Action::Arrange(clock), ""));
        }
        if sampler.one_in(8) {
            let [(one, from), (other, to)] = [(); 2].map(|()| {
                let index = sampler.below(self.tables().len());
                (self.tables()[index].seating.0, index as u16 + 1)
            });
            offers.push(Offer::new(Action::Swap([(one, from), (other, to)]), ""));
            let is_free = self.arrangements.fixed_tables.values().all(|&table| table != to);
            if is_free && self.table(from).is_some_and(|table| table.is_open()) {
                offers.push(Offer::new(Action::MoveTable { player: one, from, to }, ""));
            }
        }
        offers
    }

    pub(super) fn player_offers(&self, player: PlayerId, sampler: &mut Sampler) -> Offers {
        let mut offers = Vec::new();
        if self.rounds.is_empty() && !self.has_list(player) && sampler.one_in(2) {
            let faction = Faction::ALL[sampler.below(Faction::ALL.len())];
            let fleet = Fleet::random(faction, &self.settings.limits, &[], 2, sampler);
            let offer = Offer::new(Action::Fleet(FleetEntry::new(player, fleet)), "");
            offers.push(Offer { is_incomplete: self.takes_closed_list(player), ..offer });
        }
        if !self.rounds.is_empty() && self.closed_lists.contains_key(&player) {
            offers.push(Offer::incomplete(
                Action::OpenLists(Vec::new()),
                "the organizer could not open it",
            ));
        }
        if sampler.one_in(150) {
            let status = if self.statuses.get(&player) == Some(&PlayerStatus::Dropped) {
                PlayerStatus::Playing
            } else {
                PlayerStatus::Dropped
            };
            offers.push(Offer::new(Action::Status { player, status, reason: None }, ""));
        }
        let Some(table) = self.table_number(player) else { return offers };
        offers.extend([
            Offer::new(Action::Confirm { table }, "agrees with the report"),
            Self::slip(table.into(), sampler),
        ]);
        // Only a game that is being recorded play by play is led through.
        let has_record = self.table(table).is_some_and(|table| table.battle.is_some());
        if (has_record || sampler.one_in(6))
            && let Ok(battle) = self.battle_at(table)
        {
            for offer in battle.offers(Actor::Player(player), sampler) {
                if !matches!(offer.action.kind, OrderKind::Result(_) | OrderKind::Confirm) {
                    offers.push(offer.map(|order| Action::Order { table, order }));
                }
            }
        }
        offers
    }
}
