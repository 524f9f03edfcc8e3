//! Pins the bytes of every wire type.

use super::{
    admission::FleetEntry,
    fleet::{Card, Category, Faction, Fleet, Limits, Objective, Size, Unit, UnitKind, Upgrade},
    game::{
        Commitment, FleetId, Format, GameRules, Obstacle, Order, OrderKind, Position, Report,
        UnitId,
    },
    single::{Action, Settings},
};
use crate::{
    event::{Digest, PlayerId},
    testing::formats::{PLAYER, check_every_variant, check_golden, name, note},
};

const FILE: &str = "1/armada.txt";

fn card() -> Card {
    Card {
        name: name("Luke"),
        cost: 300,
        known_as: Some(name("Luke Skywalker")),
        unique: vec![name("Skywalker")],
        factions: vec![Faction::Rebel],
    }
}

fn objective() -> Objective {
    Objective { name: name("Fire Lanes"), category: Some(Category::Defense), token_value: 15 }
}

fn fleet() -> Fleet {
    Fleet {
        name: Some(name("Home Guard")),
        faction: Some(Faction::Empire),
        objectives: vec![objective()],
        units: vec![Unit {
            label: name("Ace"),
            card: card(),
            kind: UnitKind::Squadron { ace: true },
        }],
    }
}

#[test]
fn a_fleet_keeps_its_bytes() {
    check_golden(FILE, &[("fleet.whole", fleet())]);
    let upgrades = vec![Upgrade { card: card(), slot: Some(name("officer")) }];
    check_every_variant(
        FILE,
        &[
            ("kind.ship", UnitKind::Ship { size: Some(Size::Large), flotilla: false, upgrades }),
            ("kind.squadron", UnitKind::Squadron { ace: false }),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("faction.rebel", Faction::Rebel),
            ("faction.empire", Faction::Empire),
            ("faction.republic", Faction::Republic),
            ("faction.separatist", Faction::Separatist),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("category.assault", Category::Assault),
            ("category.defense", Category::Defense),
            ("category.navigation", Category::Navigation),
            ("category.campaign", Category::Campaign),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("size.small", Size::Small),
            ("size.medium", Size::Medium),
            ("size.large", Size::Large),
            ("size.huge", Size::Huge),
        ],
    );
}

#[test]
fn the_settings_keep_their_bytes() {
    check_every_variant(
        FILE,
        &[
            ("format.standard", Format::Standard),
            ("format.sector-fleet", Format::SectorFleet),
            ("format.all-out", Format::AllOut),
        ],
    );
    let settings = |switches: u8| Settings {
        format: Format::SectorFleet,
        fleets_per_side: 2,
        limits: Limits {
            points: 400,
            squadron_divisor: 4,
            flotillas: 3,
            points_per_ace: 100,
            require_commander: switches & 1 != 0,
            flotilla_commander: switches & 2 != 0,
            require_objectives: switches & 4 != 0,
            unique_names: switches & 8 != 0,
            one_faction: switches & 16 != 0,
        },
        game: GameRules {
            rounds: 6,
            all_out_rounds: 7,
            pass_tokens: switches & 1 != 0,
            distances: [77, 124, 184, 244, 305],
            targeting_commanders: vec![name("General Dodonna")],
            reserves_survive: switches & 2 != 0,
            flotillas_survive: switches & 4 != 0,
            wipeout_at_round_end: switches & 8 != 0,
        }
        .into(),
    };
    // Between them, the three tell every pair of a struct's switches apart.
    check_golden(
        FILE,
        &[
            ("settings.a", settings(0b10101)),
            ("settings.b", settings(0b00110)),
            ("settings.c", settings(0b11000)),
        ],
    );
}

#[test]
fn every_action_keeps_its_bytes() {
    let entry = FleetEntry {
        player: PLAYER,
        fleet: fleet().into(),
        flaws: vec![note("a sum")],
        allowed: Some(note("why")),
    };
    let order = Order { kind: OrderKind::Pass, card: Some(name("Strategic Adviser")) };
    check_every_variant(
        FILE,
        &[
            ("action.fleet", Action::Fleet { entry, team: Some(name("red")), admiral: true }),
            ("action.withdraw", Action::Withdraw),
            ("action.admiral", Action::Admiral { step_down: true }),
            ("action.order", Action::Order(order)),
            (
                "action.adjust",
                Action::Adjust { player: PLAYER, points: -300, reason: Some(note("why")) },
            ),
        ],
    );
}

#[test]
fn every_move_keeps_its_bytes() {
    check_every_variant(
        FILE,
        &[
            ("obstacle.asteroid", Obstacle::Asteroid),
            ("obstacle.debris", Obstacle::Debris),
            ("obstacle.station", Obstacle::Station),
            ("obstacle.dust", Obstacle::Dust),
        ],
    );
    let fleet = FleetId { player: PLAYER, extra: 1 };
    let unit = |label| UnitId { fleet, label: name(label) };
    let (units, others) = (|| vec![unit("CR90 A")], || vec![unit("X-wing 2")]);
    let at = Some(Position(900, 200));
    let commitment = Commitment { nonce: Digest([0xb1; 32]), hash: Digest([0xc2; 32]) };
    let report = Report {
        lost: units(),
        crippled: others(),
        wiped: vec![PLAYER],
        tokens: vec![(PLAYER, 2)],
        bonus: vec![(PLAYER, 40)],
        scores: vec![(PLAYER, 300)],
        conceded: Some(PLAYER),
        winner: Some(PlayerId([0xb4; 8])),
    };
    check_every_variant(
        FILE,
        &[
            ("move.coin", OrderKind::Coin { winner: PLAYER }),
            ("move.flip", OrderKind::Flip(Some(commitment))),
            ("move.reveal", OrderKind::Reveal(Some(Digest([0xd3; 32])))),
            ("move.first", OrderKind::First { player: PLAYER }),
            ("move.declare", OrderKind::Declare),
            ("move.objective", OrderKind::Objective(objective())),
            ("move.obstacle", OrderKind::Obstacle { kind: Obstacle::Dust, at }),
            ("move.place-token", OrderKind::PlaceToken { at }),
            ("move.reserve", OrderKind::Reserve { units: units() }),
            ("move.deploy", OrderKind::Deploy { units: units(), at }),
            ("move.target", OrderKind::Target { opponent: fleet }),
            (
                "move.reinforce",
                OrderKind::Reinforce { units: units(), token: Some(2), at, overlaps: others() },
            ),
            ("move.move-token", OrderKind::MoveToken { token: 255, to: at }),
            ("move.hold", OrderKind::Hold),
            ("move.place", OrderKind::Place { units: units() }),
            ("move.activate", OrderKind::Activate { units: units(), overrule: true }),
            ("move.pass", OrderKind::Pass),
            ("move.command", OrderKind::Command { units: units() }),
            (
                "move.resolve",
                OrderKind::Resolve {
                    card: name("Mon Mothma"),
                    when: Some(name("start")),
                    on: units(),
                },
            ),
            ("move.destroy", OrderKind::Destroy { units: units() }),
            ("move.cripple", OrderKind::Cripple { ship: unit("SSD"), repaired: true }),
            ("move.tokens", OrderKind::Tokens { player: PLAYER, change: -1 }),
            ("move.bonus", OrderKind::Bonus { player: PLAYER, change: 200 }),
            ("move.skip", OrderKind::Skip { whole_setup: true }),
            ("move.end-round", OrderKind::EndRound),
            ("move.result", OrderKind::Result(report)),
            ("move.confirm", OrderKind::Confirm),
        ],
    );
}
