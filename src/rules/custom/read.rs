//! Reading an action from what was entered.

use std::sync::Arc;

use super::{Action, Custom, Violation, definition, verbs::*};
use crate::{
    error::{Code, Error, Refusal, hint},
    event::{Actor, PlayerId},
    rules::{
        ActionInput, Config, Param, ParseContext, Succession,
        notation::{unknown_verb, value},
    },
    text::{self, Name, Note},
};

/// Looks names up in the whole campaign, so that a real but illegal choice is refused by its rule.
pub(super) struct Reader<'a> {
    pub(super) campaign: &'a Custom,
    pub(super) input: &'a ActionInput,
    pub(super) context: &'a ParseContext<'a>,
}

/// The one of `names` that was typed.
pub(super) fn find<'a>(
    kind: &str,
    typed: &str,
    names: impl IntoIterator<Item = &'a Name>,
) -> Result<Name, Refusal> {
    let names = Vec::from_iter(names);
    Ok(names[text::pick(kind, typed, &names)?].clone())
}

impl Reader<'_> {
    pub(super) fn action(&self) -> Result<Action, Refusal> {
        let input = self.input;
        let counter = || input.read(COUNTER, |typed| self.counter(typed));
        let amount = || input.read(AMOUNT, value::number);
        Ok(match input.verb {
            ENLIST => self.enlistment()?,
            LEAVE => Action::Leave {
                player: self.player(WHO_LEAVES)?.map_or_else(|| self.acting_player(), Ok)?,
            },
            REPLACE => Action::Replace(Succession::read(input, self.context)?),
            START => Action::Start,
            END_ROUND => Action::EndRound { is_last: input.has(LAST) },
            CHALLENGE => self.challenge()?,
            CLAIM => Action::Claim { at: input.read(PLACE, |typed| self.territory(typed))? },
            DECLINE => Action::Decline(self.battle(&[])?),
            WITHDRAW => Action::Withdraw(self.battle(&[])?),
            RESULT => Action::Result(self.result()?),
            CONFIRM => Action::Confirm(self.battle(&[])?),
            RECRUIT => self.recruit()?,
            REPAIR => self.repair()?,
            RETIRE => {
                Action::Retire { unit: input.read(RETIRED_UNIT, |typed| self.own_unit(typed))? }
            }
            SPEND => Action::Spend {
                counter: counter()?,
                amount: amount()?,
                unit: input.read_optional(SPENDER, |typed| self.own_unit(typed))?,
                reason: input.read_optional(REASON, Note::typed)?,
            },
            GIVE => Action::Give {
                receiver: input.read(RECEIVER, |typed| self.context.player(typed))?,
                counter: counter()?,
                amount: amount()?,
            },
            NOTE => Action::Note(input.read(NOTE_TEXT, Note::typed)?),
            PROPOSE => Action::Propose(self.proposal()?),
            ACCEPT => {
                let (proposer, adjustment) = self.open_proposal()?;
                Action::Accept { proposer, adjustment }
            }
            REJECT => Action::Reject { proposer: self.open_proposal()?.0 },
            ADJUST => Action::Adjust(self.adjustment()?),
            DEFINE => self.definition()?,
            other => return Err(unknown_verb(ALL, other.name)),
        })
    }

    pub(super) fn refuse(&self, violation: Violation) -> Refusal {
        self.campaign.wording(self.context.roster).explain(violation)
    }

    pub(super) fn acting_player(&self) -> Result<PlayerId, Refusal> {
        match self.context.actor {
            Actor::Player(player) => Ok(player),
            Actor::Official => Err(self.refuse(Violation::PlayersOnly)),
        }
    }

    pub(super) fn player(&self, param: Param) -> Result<Option<PlayerId>, Refusal> {
        self.input.read_optional(param, |typed| self.context.player(typed))
    }

    pub(super) fn territory(&self, typed: &str) -> Result<Name, Refusal> {
        find("territory", typed, self.campaign.definition.territory_names())
    }

    pub(super) fn counter(&self, typed: &str) -> Result<Name, Refusal> {
        find("counter", typed, self.campaign.definition.counters.keys())
    }

    pub(super) fn condition(&self, typed: &str) -> Result<Name, Refusal> {
        find("condition", typed, self.campaign.definition.conditions())
    }

    pub(super) fn unit_of(&self, owner: PlayerId, typed: &str) -> Result<Name, Refusal> {
        let player = self.campaign.enlisted(owner).map_err(|violation| self.refuse(violation))?;
        find("unit", typed, player.listed_units().map(|(name, _)| name))
    }

    fn own_unit(&self, typed: &str) -> Result<Name, Refusal> {
        self.unit_of(self.acting_player()?, typed)
    }

    /// The name of a new unit. It is spelled like an earlier unit's, if that differs only in case.
    pub(super) fn new_unit(&self, owner: PlayerId, typed: &str) -> Result<Name, Refusal> {
        let name = Name::typed(typed)?;
        let mut earlier =
            self.campaign.enlisted(owner).into_iter().flat_map(|one| one.units.keys());
        Ok(earlier.find(|known| text::is_same_name(known, &name)).cloned().unwrap_or(name))
    }

    /// Where each player is a side, the word after `enlist` is read as the home.
    fn enlistment(&self) -> Result<Action, Refusal> {
        let Self { campaign, input, .. } = *self;
        let home = |param| input.read_optional(param, |typed| self.territory(typed));
        if campaign.has_teams() {
            let teams = campaign.definition.teams.iter().map(|team| &team.name);
            let team = input.read_optional(SIDE, |typed| find("side", typed, teams))?;
            return Ok(Action::Enlist { team, home: home(HOME)? });
        }
        if input.has(SIDE) && (input.has(HOME) || !campaign.has_territories()) {
            let message = "this campaign has no teams: each player is a side";
            return Err(Refusal::new(Code::Syntax, message, "name no side").for_field(SIDE));
        }
        Ok(Action::Enlist { team: None, home: home(HOME)?.or(home(SIDE)?) })
    }

    fn recruit(&self) -> Result<Action, Refusal> {
        let input = self.input;
        if let Some(currency) = self.campaign.definition.currency()
            && !input.has(COST)
        {
            let message = format!("units are paid for with {currency}, and no cost is given");
            let hint = hint!["give it with ", COST, ", which may be 0"];
            return Err(Refusal::new(Code::Syntax, message, hint).for_field(COST));
        }
        Ok(Action::Recruit {
            unit: input.read(NEW_UNIT, |typed| self.new_unit(self.acting_player()?, typed))?,
            cost: input.read_optional(COST, value::number)?.unwrap_or(0),
            hit_points: input.read(HIT_POINTS, value::number)?,
        })
    }

    fn repair(&self) -> Result<Action, Refusal> {
        let unit = self.input.read(UNIT, |typed| self.own_unit(typed))?;
        let owner = self.campaign.players.get(&self.acting_player()?);
        let all = owner.and_then(|owner| owner.units.get(&unit)).map_or(0, |unit| unit.damage);
        let points = self.input.read_optional(POINTS, value::number)?.unwrap_or(all);
        Ok(Action::Repair { unit, points })
    }

    fn definition(&self) -> Result<Action, Refusal> {
        let Self { campaign, input, context } = *self;
        let refusal = |error: Error| {
            Refusal::new("custom/bad-definition", error.to_string(), error.typed_hint().clone())
                .message_on_page(error.page_message())
        };
        let configs = [
            input.read_each(FILE, |file| {
                Ok(Config::file(text::plain(file), &(context.files)(file)?))
            })?,
            input.read_each(TEXT, |text| Ok(Config::file("the new rules", text)))?,
            input.read_each(SETTING, |setting| Config::setting(setting).map_err(refusal))?,
        ];
        let base = campaign.latest_definition();
        let definition = definition::configure_from(base, &configs.concat()).map_err(refusal)?;
        Ok(Action::Define(Arc::new(definition)))
    }
}
