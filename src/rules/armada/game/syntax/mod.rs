//! Reading a game's actions from text.

mod grammar;

use grammar::{At, Gain, Player, Units};
pub(crate) use grammar::{ReportArgs, Typed};

use super::{Battle, Order, OrderKind, Report, UnitId, order::Commitment, refuse};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Digest, PlayerId},
    history::Roster,
    rules::{
        ParseContext,
        armada::{fleet::Catalogue, not_as_logged, pick_name},
    },
    text::{self, Name},
};

fn digests<const N: usize>(typed: &str) -> Result<[Digest; N], Refusal> {
    let parts = typed
        .split('.')
        .map(Digest::from_hex)
        .collect::<Option<Vec<_>>>()
        .and_then(|parts| parts.try_into().ok());
    parts.map_or_else(not_as_logged, Ok)
}

impl Battle {
    pub(crate) fn parse(&self, typed: Typed, reading: &ParseContext) -> Result<Order, Refusal> {
        let player = |name: &str| reading.roster.find(name).map(|person| person.id);
        let any = |typed: &[String]| self.read_units(typed, Actor::Official, reading.roster);
        let mut effect = None;
        let mut own = |Units { units, cite }| {
            effect = cite.effect;
            self.read_units(&units, reading.actor, reading.roster)
        };
        let what = match typed {
            Typed::Coin(Player { name }) => OrderKind::Coin { winner: player(&name.join(" "))? },
            Typed::Flip { pledge } => OrderKind::Flip(
                pledge
                    .as_deref()
                    .map(digests)
                    .transpose()?
                    .map(|[nonce, hash]| Commitment { nonce, hash }),
            ),
            Typed::Reveal { secret } => OrderKind::Reveal(
                secret.as_deref().map(digests).transpose()?.map(|[secret]| secret),
            ),
            Typed::First(Player { name }) => OrderKind::First { player: player(&name.join(" "))? },
            Typed::Declare => OrderKind::Declare,
            Typed::Objective { name } => {
                let (name, offered) = (name.join(" "), self.offered_objectives());
                let own =
                    text::pick("objective", &name, offered.iter().map(|objective| &objective.name));
                OrderKind::Objective(
                    own.map(|at| offered[at].clone())
                        .or_else(|miss| Catalogue::built_in().objective(&name).map_err(|_| miss))?,
                )
            }
            Typed::Obstacle { kind, at, cite } => {
                effect = cite.effect;
                OrderKind::Obstacle { kind, at: at.at }
            }
            Typed::PlaceToken(At { at }) => OrderKind::PlaceToken { at },
            Typed::Reserve(units) => OrderKind::Reserve { units: own(units)? },
            Typed::Deploy { units, at } => OrderKind::Deploy { units: own(units)?, at: at.at },
            Typed::Target(Player { name }) => {
                let at = text::pick(
                    "player",
                    &name.join(" "),
                    self.members.iter().map(|member| member.id.name(reading.roster)),
                )?;
                OrderKind::Target { opponent: self.members[at].id }
            }
            Typed::Reinforce { units, token, at, overlaps } => OrderKind::Reinforce {
                units: own(units)?,
                token,
                at: at.at,
                overlaps: any(&overlaps)?,
            },
            Typed::MoveToken { token, to } => OrderKind::MoveToken { token, to },
            Typed::Hold => OrderKind::Hold,
            Typed::Place { squadrons } => OrderKind::Place { units: any(&squadrons)? },
            Typed::Activate { units, overrule } => {
                OrderKind::Activate { units: own(units)?, overrule }
            }
            Typed::Pass(cite) => {
                effect = cite.effect;
                OrderKind::Pass
            }
            Typed::Command(units) | Typed::Lend(units) => OrderKind::Command { units: own(units)? },
            Typed::Resolve { card, when, on } => OrderKind::Resolve {
                card: self.read_card(&card.join(" "))?,
                when: when.map(|when| Name::typed(&when.to_lowercase())).transpose()?,
                on: any(&on)?,
            },
            Typed::Destroy { units } => OrderKind::Destroy { units: any(&units)? },
            Typed::Cripple { ship, repaired } => OrderKind::Cripple {
                ship: self.read_unit(&ship.join(" "), Actor::Official, reading.roster)?,
                repaired,
            },
            Typed::Tokens(Gain { name, amount }) => {
                OrderKind::Tokens { player: player(&name)?, change: amount }
            }
            Typed::Bonus(Gain { name, amount }) => {
                OrderKind::Bonus { player: player(&name)?, change: amount }
            }
            Typed::Skip { setup } => OrderKind::Skip { whole_setup: setup },
            Typed::EndRound => OrderKind::EndRound,
            Typed::Result(report) => OrderKind::Result(self.read_report(&report, reading.roster)?),
            Typed::Confirm => OrderKind::Confirm,
        };
        Ok(Order { kind: what, card: effect.map(|card| self.read_card(&card)).transpose()? })
    }

    /// A card in this game, or else the words as typed: damage cards are in no list.
    fn read_card(&self, typed: &str) -> Result<Name, Refusal> {
        let cards =
            self.members.iter().flat_map(|member| member.fleet.cards()).map(|card| card.identity());
        let names = cards.chain(self.objective.iter().map(|objective| &objective.name));
        match pick_name("card", typed, names) {
            Err(miss) if miss.code == Code::UnknownName => Name::typed(typed),
            found => found.cloned(),
        }
    }

    /// Takes labels with or without quotes (`X-wing 1 X-wing 2`), or with commas between them.
    pub(crate) fn read_units(
        &self,
        typed: &[String],
        actor: Actor,
        roster: &Roster,
    ) -> Result<Vec<UnitId>, Refusal> {
        let mut units = Vec::new();
        for group in typed.join("\n").split(',') {
            let mut words: Vec<&str> =
                group.split('\n').map(str::trim).filter(|word| !word.is_empty()).collect();
            while !words.is_empty() {
                let read = |length: usize| {
                    self.read_unit(&words[..length].join(" "), actor, roster)
                        .map(|unit| (unit, length))
                };
                let (unit, length) = (2..=words.len().min(6))
                    .rev()
                    .find_map(|length| read(length).ok())
                    .map_or_else(|| read(1), Ok)?;
                units.push(unit);
                words.drain(..length);
            }
        }
        Ok(units)
    }

    /// `bob/X-wing 2`, or the label alone if that is clear or it is the actor's own.
    fn read_unit(&self, typed: &str, actor: Actor, roster: &Roster) -> Result<UnitId, Refusal> {
        let (owner, label) =
            typed.rsplit_once('/').map_or((None, typed), |(owner, label)| (Some(owner), label));
        let owners = self.members.iter().map(|member| member.id.name(roster));
        let owner =
            owner.map(|owner| text::pick("player in this game", owner, owners)).transpose()?;
        let pieces: Vec<usize> = (0..self.pieces.len())
            .filter(|&piece| owner.is_none_or(|owner| owner == self.pieces[piece].member))
            .collect();
        let is_own = |piece: &usize| actor == Actor::Player(self.id(*piece).fleet.player);
        let among = |pieces: &[usize]| {
            let label =
                pick_name("unit", label, pieces.iter().map(|&piece| &self.unit(piece).label))?;
            Ok(pieces
                .iter()
                .copied()
                .filter(|&piece| self.unit(piece).label == *label)
                .collect::<Vec<_>>())
        };
        let own: Vec<usize> = pieces.iter().copied().filter(is_own).collect();
        let mut found = among(&pieces).or_else(|miss: Refusal| among(&own).map_err(|_| miss))?;
        if found.iter().any(is_own) {
            found.retain(is_own);
        }
        match found[..] {
            [only] => Ok(self.id(only)),
            _ => {
                let choices =
                    text::list(found.iter().map(|&piece| self.unit_name(piece, roster)), "or");
                refuse(
                    Code::AmbiguousName,
                    format!("more than one fleet has {label}"),
                    format!("write {choices}"),
                )
            }
        }
    }

    pub(crate) fn read_report(
        &self,
        args: &ReportArgs,
        roster: &Roster,
    ) -> Result<Report, Refusal> {
        self.add_units(args, args.read_totals(&|name| Ok(roster.find(name)?.id))?, roster)
    }

    pub(crate) fn add_units(
        &self,
        args: &ReportArgs,
        report: Report,
        roster: &Roster,
    ) -> Result<Report, Refusal> {
        let units = |typed| sorted(self.read_units(typed, Actor::Official, roster));
        Ok(Report { lost: units(&args.lost)?, crippled: units(&args.crippled)?, ..report })
    }
}

/// So that reports that say the same are the same bytes.
fn sorted<T: Ord>(items: Result<Vec<T>, Refusal>) -> Result<Vec<T>, Refusal> {
    items.map(|mut items| {
        items.sort();
        items
    })
}

impl ReportArgs {
    pub(crate) fn names_units(&self) -> bool {
        !self.lost.is_empty() || !self.crippled.is_empty()
    }

    /// All that can be read without the fleets.
    pub(crate) fn read_totals(
        &self,
        player: &dyn Fn(&str) -> Result<PlayerId, Refusal>,
    ) -> Result<Report, Refusal> {
        let total = |(name, total): &(String, u32)| match u16::try_from(*total) {
            Ok(total) => Ok((player(name)?, total)),
            Err(_) => refuse(
                Code::Syntax,
                format!("{total} is more than any game gives"),
                "check the number",
            ),
        };
        let totals = |typed: &[(String, u32)]| sorted(typed.iter().map(total).collect());
        Ok(Report {
            wiped: sorted(self.wiped.iter().map(|name| player(name)).collect())?,
            tokens: totals(&self.tokens)?,
            bonus: totals(&self.bonus)?,
            scores: totals(&self.score)?,
            conceded: self.concede.as_deref().map(player).transpose()?,
            winner: self.winner.as_deref().map(player).transpose()?,
            ..Report::default()
        })
    }
}
