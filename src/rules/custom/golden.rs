//! Pins the bytes of every wire type.

use std::sync::Arc;

use super::{Action, action::*, definition::*};
use crate::{
    rules::Succession,
    testing::formats::{OTHER, PLAYER, check_every_variant, check_golden, name, note},
};

const FILE: &str = "1/custom.txt";

fn battle() -> BattleId {
    BattleId { round: 300, attacker: PLAYER, defender: OTHER, at: Some(name("Ford")), number: 1 }
}

#[test]
fn every_action_keeps_its_bytes() {
    let aftermath = Aftermath {
        damage: 3,
        gains: [(name("xp"), 2)].into(),
        conditions: [name("veteran")].into(),
    };
    let units = [(UnitId { owner: PLAYER, name: name("Pikes") }, aftermath)].into();
    let adjustment = || Adjustment {
        subject: Subject::Player(PLAYER),
        changes: vec![Change::Control(name("Ford"))],
        reason: Some(note("why")),
    };
    let spend = Action::Spend {
        counter: name("xp"),
        amount: 4,
        unit: Some(name("Pikes")),
        reason: Some(note("why")),
    };
    check_every_variant(
        FILE,
        &[
            (
                "action.enlist",
                Action::Enlist { team: Some(name("North")), home: Some(name("Keep")) },
            ),
            ("action.leave", Action::Leave { player: PLAYER }),
            ("action.replace", Action::Replace(Succession { leaver: PLAYER, newcomer: OTHER })),
            ("action.start", Action::Start),
            ("action.end-round", Action::EndRound { is_last: true }),
            ("action.challenge", Action::Challenge { defender: OTHER, at: Some(name("Ford")) }),
            ("action.claim", Action::Claim { at: name("Ford") }),
            ("action.decline", Action::Decline(battle())),
            ("action.withdraw", Action::Withdraw(battle())),
            (
                "action.result",
                Action::Result(BattleResult { battle: battle(), ending: Ending::Draw, units }),
            ),
            ("action.confirm", Action::Confirm(battle())),
            ("action.recruit", Action::Recruit { unit: name("Pikes"), cost: 60, hit_points: 6 }),
            ("action.repair", Action::Repair { unit: name("Pikes"), points: 2 }),
            ("action.retire", Action::Retire { unit: name("Pikes") }),
            ("action.spend", spend),
            ("action.give", Action::Give { receiver: OTHER, counter: name("gold"), amount: 5 }),
            ("action.note", Action::Note(note("hello"))),
            ("action.propose", Action::Propose(adjustment())),
            ("action.accept", Action::Accept { proposer: OTHER, adjustment: adjustment() }),
            ("action.reject", Action::Reject { proposer: OTHER }),
            ("action.adjust", Action::Adjust(adjustment())),
            ("action.define", Action::Define(Arc::default())),
        ],
    );
}

#[test]
fn the_parts_of_actions_keep_their_bytes() {
    let win = Ending::Win { winner: PLAYER, outcome: Some(name("rout")) };
    let scores = Ending::Scores { attacker: 7, defender: 4 };
    check_every_variant(
        FILE,
        &[("ending.scores", scores), ("ending.win", win), ("ending.draw", Ending::Draw)],
    );
    check_every_variant(
        FILE,
        &[
            ("subject.team", Subject::Team(name("North"))),
            ("subject.player", Subject::Player(PLAYER)),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("change.counter", Change::Counter { counter: name("gold"), amount: -3 }),
            ("change.control", Change::Control(name("Ford"))),
            ("change.release", Change::Release(name("Ford"))),
            ("change.unit", Change::Unit { unit: name("Pikes"), change: UnitChange::Remove }),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("unit.damage", UnitChange::Damage(-2)),
            ("unit.counter", UnitChange::Counter { counter: name("xp"), amount: 1 }),
            ("unit.condition", UnitChange::Condition(name("veteran"))),
            ("unit.cure", UnitChange::Cure(name("veteran"))),
            ("unit.add", UnitChange::Add { hit_points: 6 }),
            ("unit.remove", UnitChange::Remove),
        ],
    );
    check_golden(FILE, &[("battle.step", battle().step())]);
}

#[test]
fn the_definition_keeps_its_bytes() {
    let tag = || Some(name("capital"));
    check_every_variant(
        FILE,
        &[
            ("victory.counter", Victory::Counter { counter: name("points"), reach: 8 }),
            ("victory.territories", Victory::Territories { count: 2, tag: tag() }),
            ("victory.percent", Victory::Percent { percent: 75, tag: tag() }),
            ("victory.last-home", Victory::LastHome),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("rank.counter", Criterion::Counter(name("points"))),
            ("rank.territories", Criterion::Territories),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("of.side", OwnerKind::Side),
            ("of.player", OwnerKind::Player),
            ("of.unit", OwnerKind::Unit),
        ],
    );
    check_every_variant(
        FILE,
        &[("reach.adjacent", Reach::Adjacent), ("reach.anywhere", Reach::Anywhere)],
    );
    let gold = |amount| Amounts::from([(name("gold"), amount)]);
    let counter =
        Counter { of: OwnerKind::Player, start: 100, min: Some(-1), max: Some(900), spend: true };
    let definition = Definition {
        about: Some(note("about")),
        rounds: 3,
        rank_by: vec![Criterion::Territories],
        teams: vec![Team { name: name("North"), holds: vec![name("Keep")] }],
        territories: vec![Territory {
            name: name("Keep"),
            links: vec![name("Ford")],
            yields: gold(20),
            region: Some(name("Hills")),
            tags: vec![name("capital")],
            position: Some(Position { x: 4, y: -5 }),
            note: Some(note("walls")),
        }],
        counters: [(name("gold"), counter)].into(),
        battles: BattleRules { reach: Reach::Adjacent, per_round: 2, claim: true },
        outcomes: vec![Outcome {
            name: name("rout"),
            margin: 5,
            winner: gold(50),
            loser: gold(-6),
            both: gold(7),
            takes: true,
        }],
        units: Some(UnitRules {
            currency: Some(name("gold")),
            repair: Some(2),
            heal: 1,
            conditions: vec![name("veteran")],
            returns_with: Some(name("scarred")),
        }),
        victory: vec![Victory::LastHome],
    };
    check_golden(FILE, &[("definition", definition)]);
}
