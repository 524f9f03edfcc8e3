//! Reading a game's actions from text.

use clap::{Args, Subcommand};

use super::{
    Battle, Move, Order, Report, UnitId,
    order::{Obstacle, Pledge, Spot},
    refuse,
};
use crate::{
    error::Refusal,
    event::{Actor, Digest, PlayerId},
    history::Roster,
    rules::{Reading, armada::fleet::Catalogue, syntax::amount},
    text::{self, Name},
};

#[derive(Subcommand)]
pub(crate) enum Typed {
    /// Say who won a real coin toss, when the fleets cost the same (an official, or both sides)
    Coin(Player),
    /// Commit to your half of a fair flip between devices
    Flip {
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "HEX")]
        pledge: Option<String>,
    },
    /// Reveal your half of the flip, once both sides have committed
    Reveal {
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "HEX")]
        secret: Option<String>,
    },
    /// Choose the first player (the side with fewer points, or the toss's winner)
    First(Player),
    /// Declare the All-Out Offensive: your team assaults
    Declare,
    /// Choose the objective (the first player)
    Objective {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Place an obstacle
    Obstacle {
        #[arg(ignore_case = true)]
        kind: Obstacle,
        #[command(flatten)]
        at: At,
        #[command(flatten)]
        cite: Cite,
    },
    /// Place a victory token on the table (All-Out Offensive)
    PlaceToken(At),
    /// Set ships and squadrons aside as hyperspace reserves
    Reserve(Units),
    /// Deploy one ship or two squadrons
    Deploy {
        #[command(flatten)]
        units: Units,
        #[command(flatten)]
        at: At,
    },
    /// Choose the opponent whom your commander's enemy effect may touch
    Target(Player),
    /// Bring in one ship and up to two squadrons from reserve
    Reinforce {
        #[command(flatten)]
        units: Units,
        /// The team's victory token that they arrive at
        #[arg(long, value_name = "N", required_unless_present = "effect")]
        token: Option<u8>,
        #[command(flatten)]
        at: At,
        /// A squadron that the ship lands on
        #[arg(long, value_name = "SQUADRON")]
        overlaps: Vec<String>,
    },
    /// Move one of your team's victory tokens instead of reinforcing
    MoveToken {
        token: u8,
        /// Its new position, in millimetres along and across the table
        #[arg(long, value_name = "X,Y", value_parser = spot)]
        to: Option<Spot>,
    },
    /// Bring in nothing this round
    Hold,
    /// Place the squadrons that the other team's ship overlapped
    Place {
        /// All of them, if none is named
        squadrons: Vec<String>,
    },
    /// Activate a ship, or one or two squadrons
    Activate {
        #[command(flatten)]
        units: Units,
        /// As Grand Admiral, in the place of the activation that a teammate has just recorded
        #[arg(long)]
        overrule: bool,
    },
    /// Spend a pass token instead of activating a ship
    Pass(Cite),
    /// Activate your squadrons by the command of the friendly ship that has just activated
    Command(Units),
    /// The same as command, for a teammate's ship
    Lend(Units),
    /// Note a card's effect
    Resolve {
        #[arg(required = true)]
        card: Vec<String>,
        /// Its timing; effects with the same one are simultaneous, and the first player's go first
        #[arg(long, value_name = "TEXT")]
        when: Option<String>,
        /// A unit that it touches
        #[arg(long, value_name = "UNIT")]
        on: Vec<String>,
    },
    /// Record destroyed units, of either side; those named together fall together
    Destroy {
        #[arg(required = true)]
        units: Vec<String>,
    },
    /// Record that a huge ship has damage of half its hull or more
    Cripple {
        #[arg(required = true)]
        ship: Vec<String>,
        /// It has less again
        #[arg(long)]
        repaired: bool,
    },
    /// Give a side victory tokens or, with a minus, take some
    Tokens(Gain),
    /// Give a side points that the objective states or, with a minus, take some
    Bonus(Gain),
    /// Leave the rest of this part of the setup, or of this phase, unrecorded
    Skip {
        /// All of the setup that is left
        #[arg(long)]
        setup: bool,
    },
    /// End the round
    EndRound,
    /// Report the result, with whatever the record does not show yet
    Result(ReportArgs),
    /// Agree with the other side's report
    Confirm,
}

#[derive(Args)]
pub(crate) struct Player {
    #[arg(required = true, allow_hyphen_values = true)]
    name: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Cite {
    /// The card that bends the rules here; the log shows it
    #[arg(long, value_name = "CARD")]
    effect: Option<String>,
}

#[derive(Args)]
pub(crate) struct At {
    /// The position, in millimetres along the table and away from the assaulting team's edge
    #[arg(long, value_name = "X,Y", value_parser = spot)]
    at: Option<Spot>,
}

#[derive(Args)]
pub(crate) struct Units {
    /// Labels as `warlog state` shows them, such as "X-wing 2"
    #[arg(required = true)]
    units: Vec<String>,
    #[command(flatten)]
    cite: Cite,
}

#[derive(Args)]
pub(crate) struct Gain {
    #[arg(allow_hyphen_values = true)]
    name: String,
    #[arg(allow_negative_numbers = true, default_value_t = 1)]
    amount: i16,
}

#[derive(Args)]
pub(crate) struct ReportArgs {
    /// Destroyed units, of either side
    #[arg(long, value_name = "UNIT", num_args = 1..)]
    lost: Vec<String>,
    /// A huge ship with damage of half its hull or more
    #[arg(long, value_name = "SHIP")]
    crippled: Vec<String>,
    /// A side that lost every ship
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    wiped: Vec<String>,
    /// A side's victory tokens in all
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    tokens: Vec<(String, u32)>,
    /// A side's other points from the objective in all
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    bonus: Vec<(String, u32)>,
    /// A side's whole score, if you have added it up yourselves
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    score: Vec<(String, u32)>,
    /// A side that gave up
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    concede: Option<String>,
    /// Refuse the report unless it makes this side the winner
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    winner: Option<String>,
}

fn spot(typed: &str) -> Result<Spot, String> {
    let parts = typed
        .split_once([',', ';', 'x'])
        .and_then(|(x, y)| Some(Spot(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.ok_or_else(|| "expected two whole numbers of millimetres, such as 900,450".into())
}

fn digests<const N: usize>(typed: &str) -> Result<[Digest; N], Refusal> {
    let parts = typed
        .split('.')
        .map(Digest::from_hex)
        .collect::<Option<Vec<_>>>()
        .and_then(|parts| parts.try_into().ok());
    parts.map_or_else(
        || {
            refuse(
                Refusal::SYNTAX,
                "that is not what the log shows",
                "leave the flag out: the device works it out",
            )
        },
        Ok,
    )
}

impl Battle {
    pub(crate) fn parse(&self, typed: Typed, reading: &Reading) -> Result<Order, Refusal> {
        let player = |name: &str| reading.roster.find(name).map(|person| person.id);
        let any = |typed: &[String]| self.read_units(typed, Actor::Official, reading.roster);
        let mut effect = None;
        let mut own = |Units { units, cite }| {
            effect = cite.effect;
            self.read_units(&units, reading.actor, reading.roster)
        };
        let what = match typed {
            Typed::Coin(Player { name }) => Move::Coin { winner: player(&name.join(" "))? },
            Typed::Flip { pledge } => Move::Flip(
                pledge
                    .as_deref()
                    .map(digests)
                    .transpose()?
                    .map(|[nonce, commitment]| Pledge { nonce, commitment }),
            ),
            Typed::Reveal { secret } => {
                Move::Reveal(secret.as_deref().map(digests).transpose()?.map(|[secret]| secret))
            }
            Typed::First(Player { name }) => Move::First { player: player(&name.join(" "))? },
            Typed::Declare => Move::Declare,
            Typed::Objective { name } => {
                let (name, offered) = (name.join(" "), self.offered_objectives());
                let own =
                    text::pick("objective", &name, offered.iter().map(|objective| &objective.name));
                Move::Objective(
                    own.map(|at| offered[at].clone())
                        .or_else(|miss| Catalogue::built_in().objective(&name).map_err(|_| miss))?,
                )
            }
            Typed::Obstacle { kind, at, cite } => {
                effect = cite.effect;
                Move::Obstacle { kind, at: at.at }
            }
            Typed::PlaceToken(At { at }) => Move::PlaceToken { at },
            Typed::Reserve(units) => Move::Reserve { units: own(units)? },
            Typed::Deploy { units, at } => Move::Deploy { units: own(units)?, at: at.at },
            Typed::Target(Player { name }) => {
                let at = text::pick(
                    "player",
                    &name.join(" "),
                    self.members.iter().map(|member| member.id.name(reading.roster)),
                )?;
                Move::Target { opponent: self.members[at].id }
            }
            Typed::Reinforce { units, token, at, overlaps } => {
                Move::Reinforce { units: own(units)?, token, at: at.at, overlaps: any(&overlaps)? }
            }
            Typed::MoveToken { token, to } => Move::MoveToken { token, to },
            Typed::Hold => Move::Hold,
            Typed::Place { squadrons } => Move::Place { units: any(&squadrons)? },
            Typed::Activate { units, overrule } => Move::Activate { units: own(units)?, overrule },
            Typed::Pass(cite) => {
                effect = cite.effect;
                Move::Pass
            }
            Typed::Command(units) | Typed::Lend(units) => Move::Command { units: own(units)? },
            Typed::Resolve { card, when, on } => Move::Resolve {
                card: self.read_card(&card.join(" "))?,
                when: when.map(|when| Name::typed(&when.to_lowercase())).transpose()?,
                on: any(&on)?,
            },
            Typed::Destroy { units } => Move::Destroy { units: any(&units)? },
            Typed::Cripple { ship, repaired } => Move::Cripple {
                ship: self.read_unit(&ship.join(" "), Actor::Official, reading.roster)?,
                repaired,
            },
            Typed::Tokens(Gain { name, amount }) => {
                Move::Tokens { player: player(&name)?, change: amount }
            }
            Typed::Bonus(Gain { name, amount }) => {
                Move::Bonus { player: player(&name)?, change: amount }
            }
            Typed::Skip { setup } => Move::Skip { whole_setup: setup },
            Typed::EndRound => Move::EndRound,
            Typed::Result(report) => Move::Result(self.read_report(&report, reading.roster)?),
            Typed::Confirm => Move::Confirm,
        };
        Ok(Order { what, effect: effect.map(|card| self.read_card(&card)).transpose()? })
    }

    /// A card in this game, or else the words as typed: damage cards are in no list.
    fn read_card(&self, typed: &str) -> Result<Name, Refusal> {
        let cards =
            self.members.iter().flat_map(|member| member.fleet.cards()).map(|card| card.identity());
        let names: std::collections::BTreeSet<&Name> =
            cards.chain(self.objective.iter().map(|objective| &objective.name)).collect();
        let names: Vec<&Name> = names.into_iter().collect();
        match text::pick("card", typed, &names) {
            Err(miss) if miss.code == "name/unknown" => Name::typed(typed),
            found => found.map(|at| names[at].clone()),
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
            let labels: std::collections::BTreeSet<&Name> =
                pieces.iter().map(|&piece| &self.unit(piece).label).collect();
            let labels: Vec<&Name> = labels.into_iter().collect();
            let label = labels[text::pick("unit", label, &labels)?];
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
                    "name/ambiguous",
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
                Refusal::SYNTAX,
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
