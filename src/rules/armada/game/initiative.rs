//! Who is first, and the objective.

use super::{
    Battle, Format, Order, OrderKind, Side, Stage, Transition, battle::Flip, order::Commitment,
    refuse,
};
use crate::{
    error::Refusal,
    event::{Actor, Digest, PlayerId, Secrets},
    history::Roster,
    rules::{GameFinding, armada::fleet::Objective},
    text,
};

/// It names the player, so that copying the opponent's pledge gains nothing.
fn commitment(player: PlayerId, secret: &Digest) -> Digest {
    Digest::of(&[b"warlog flip", &player.0, &secret.0])
}

impl Transition<'_> {
    fn expect_tie(&self) -> Result<(), Refusal> {
        match (self.stage, self.chooser) {
            (Stage::Coin, _) => Ok(()),
            (Stage::Initiative, Some(side)) if self.cost(side) < self.cost(side.other()) => refuse(
                "armada/no-tie",
                format!("no coin is needed: {} has fewer points", self.team(side)),
                self.next_hint(),
            ),
            _ => self.not_now(),
        }
    }

    pub(super) fn toss_coin(&mut self, winner: PlayerId) -> Result<(), Refusal> {
        self.expect_tie()?;
        self.win_toss(self.side_of_player(winner)?);
        Ok(())
    }

    fn win_toss(&mut self, side: Side) {
        self.tell(format!("{} wins the toss, and chooses who is first", self.team(side)));
        (self.battle.chooser, self.battle.stage) = (Some(side), Stage::Initiative);
        self.next_turn();
    }

    pub(super) fn pledge(&mut self, pledge: Option<&Commitment>) -> Result<(), Refusal> {
        self.expect_tie()?;
        let side = self.as_admiral()?;
        let (None, Some(&pledge)) = (&self.flips[side], pledge) else { return self.not_now() };
        self.battle.flips[side] = Some(Flip { event: self.context.event, pledge, secret: None });
        self.tell(format!("{} commits to a secret", self.team(side)));
        if self.flips.iter().all(Option::is_some) {
            self.next_turn();
        }
        Ok(())
    }

    pub(super) fn reveal(&mut self, secret: Option<&Digest>) -> Result<(), Refusal> {
        self.expect_tie()?;
        let side = self.as_admiral()?;
        let player = self.admiral(side).id.player;
        let (Some(flip @ Flip { secret: None, .. }), Some(_)) =
            (&self.flips[side], &self.flips[side.other()])
        else {
            return self.not_now();
        };
        let Some(&secret) =
            secret.filter(|secret| commitment(player, secret) == flip.pledge.commitment)
        else {
            let hint = "reveal on the device that recorded the flip, or toss a real coin: `warlog record coin NAME`";
            return refuse(
                "armada/false-reveal",
                "that is not the secret that was committed to",
                hint,
            );
        };
        self.battle.flips[side] = Some(Flip { secret: Some(secret), ..flip.clone() });
        self.tell(format!("{} reveals the secret", self.team(side)));
        if let [Some(a), Some(b)] = self.flips.each_ref().map(|flip| flip.as_ref()?.secret) {
            self.win_toss(if (a.0[0] ^ b.0[0]) & 1 == 0 { Side::A } else { Side::B });
        }
        Ok(())
    }

    pub(super) fn choose_first(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let (Stage::Initiative, Some(chooser)) = (self.stage, self.chooser) else {
            return self.not_now();
        };
        if self.player()?.1 != chooser {
            let why = match (self.cost(chooser), self.cost(chooser.other())) {
                (own, other) if own < other => format!("has {own} points against {other}"),
                _ => "won the toss".into(),
            };
            return refuse(
                "armada/not-the-chooser",
                format!("{} {why}, and so chooses who is first", self.team(chooser)),
                self.next_hint(),
            );
        }
        self.as_admiral()?;
        self.take_initiative(self.side_of_player(player)?);
        Ok(())
    }

    pub(super) fn declare(&mut self) -> Result<(), Refusal> {
        self.expect(Stage::Declaration)?;
        self.take_initiative(self.as_admiral()?);
        Ok(())
    }

    fn take_initiative(&mut self, side: Side) {
        self.give_initiative(side);
        self.tell(format!("{} is first player for the whole game", self.team(side)));
        for side in Side::BOTH {
            if let tokens @ 1.. = self.totals[side].pass_tokens {
                let tokens = text::count(tokens, "pass token");
                self.tell(format!("{} has fewer ships, and gets {tokens}", self.team(side)));
            }
        }
    }

    pub(super) fn choose_objective(&mut self, objective: &Objective) -> Result<(), Refusal> {
        if self.format == Format::AllOut {
            return refuse(
                "armada/no-objective",
                "an All-Out Offensive has no objective",
                self.next_hint(),
            );
        }
        self.expect(Stage::Objective)?;
        let first = self.first_side();
        if self.player()?.1 != first {
            return refuse(
                "armada/first-chooses",
                format!("the first player, {}, chooses the objective", self.team(first)),
                self.next_hint(),
            );
        }
        self.as_admiral()?;
        let offered = self.offered_objectives();
        if !offered.is_empty() && !offered.contains(objective) {
            let choices = text::list(offered.iter().map(|objective| &objective.name), "or");
            let message =
                format!("{} is not one of the second player's objectives", objective.name);
            return refuse("armada/not-offered", message, format!("choose {choices}"));
        }
        self.tell(format!("the objective is {}", objective.name));
        self.objective = Some(objective.clone());
        self.enter(Stage::Obstacles);
        Ok(())
    }
}

impl Battle {
    /// Also for a campaign, whose own rules say who is first.
    pub(crate) fn give_initiative(&mut self, first: Side) {
        (self.first, self.tie_winner) = (Some(first), Some(first.other()));
        if self.format == Format::AllOut {
            return self.enter(Stage::Obstacles);
        }
        let ships = Side::BOTH
            .map(|side| self.pieces_of(side).filter(|&piece| self.unit(piece).is_ship()).count());
        for side in Side::BOTH.into_iter().filter(|_| self.rules.pass_tokens) {
            self.totals[side].pass_tokens =
                ships[side.other()].saturating_sub(ships[side] + usize::from(side == first));
        }
        self.enter(Stage::Objective);
    }

    /// The second player's; for a team, its Grand Admiral's.
    pub(super) fn offered_objectives(&self) -> &[Objective] {
        &self.admiral(self.first_side().other()).fleet.objectives
    }

    /// Fills in a flip's pledge, or a reveal's secret.
    pub(crate) fn complete(&self, actor: Actor, order: Order, secrets: &Secrets) -> Order {
        let Actor::Player(player) = actor else { return order };
        let what = match order.kind {
            OrderKind::Flip(None) => {
                let nonce = secrets.fresh(&player.0);
                OrderKind::Flip(Some(Commitment {
                    nonce,
                    commitment: commitment(player, &secrets.lasting(&nonce.0)),
                }))
            }
            OrderKind::Reveal(None) => {
                let flip = self.side_of(player).and_then(|side| self.flips[side].as_ref());
                // A secret that does not match is never shown: it could be another game's.
                let secret = flip.map(|flip| (flip, secrets.lasting(&flip.pledge.nonce.0)));
                OrderKind::Reveal(
                    secret
                        .filter(|(flip, secret)| {
                            commitment(player, secret) == flip.pledge.commitment
                        })
                        .map(|(_, secret)| secret),
                )
            }
            other => other,
        };
        Order { kind: what, ..order }
    }

    /// Whoever reveals second knows the outcome first, so a missing reveal is worth a note.
    pub(crate) fn findings(&self, roster: &Roster) -> Option<GameFinding> {
        let has_revealed =
            |side: Side| self.flips[side].as_ref().is_some_and(|flip| flip.secret.is_some());
        let silent = Side::BOTH
            .into_iter()
            .find(|&side| !has_revealed(side) && has_revealed(side.other()))?;
        let [silent, open] = [silent, silent.other()].map(|side| self.team_name(side, roster));
        let message = format!(
            "{silent} has not revealed for the flip, though {open} has, and so {silent} can know how it falls"
        );
        Some(GameFinding::note("unrevealed-flip", self.flip_events(), message))
    }
}
