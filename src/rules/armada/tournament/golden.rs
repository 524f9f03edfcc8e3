//! Pins the bytes of every wire type.

use super::{
    Action, Arrangement, Ending, ImportFault, PairingMethod, PlayerStatus, Seating, Side, Slip,
    closed_lists::{ClosedList, ListKey},
    settings::{AddedSettings, Figures, Settings, StoredSettings},
};
use crate::{
    event::{DeviceKey, Digest},
    rules::armada::{
        admission::FleetEntry,
        fleet::{Fleet, Limits},
        game::{GameRules, OrderKind},
    },
    testing::formats::{OTHER, PLAYER, check_every_variant, check_golden, name, note},
};

const FILE: &str = "1/tournament.txt";

#[test]
fn every_action_keeps_its_bytes() {
    let (player, game, reason) = (PLAYER, Seating(PLAYER, Some(OTHER)), || Some(note("why")));
    let tables = vec![game, Seating(OTHER, None)];
    let slip =
        Slip { scores: [400, 37], winner: Side::B, ending: Ending::Played, claimed: Some([6, 5]) };
    let fleet = Fleet { name: None, faction: None, objectives: Vec::new(), units: Vec::new() };
    let public_key = DeviceKey([0xd2; 32]);
    let closed = ClosedList {
        player,
        public_key,
        ciphertext: vec![1, 2],
        boxes: vec![(public_key, vec![3])],
    };
    let status = PlayerStatus::Disqualified;
    check_every_variant(
        FILE,
        &[
            (
                "action.pair",
                Action::Pair { tables, how: PairingMethod::ByHand, elimination: false },
            ),
            ("action.draw", Action::Draw { cut: Some(8) }),
            ("action.seat", Action::Seat(game)),
            ("action.result", Action::Result { table: 300, slip }),
            ("action.confirm", Action::Confirm { table: 7 }),
            ("action.order", Action::Order { table: 7, order: OrderKind::Pass.into() }),
            ("action.fleet", Action::Fleet(FleetEntry::new(player, fleet))),
            ("action.status", Action::Status { player, status, reason: reason() }),
            ("action.earned-bye", Action::EarnedBye { player, round: 2 }),
            ("action.adjust", Action::Adjust { player, points: -2, margin: 150, reason: reason() }),
            ("action.flag", Action::Flag { kind: ImportFault::Misscored, note: note("why") }),
            ("action.finish", Action::Finish),
            (
                "action.pair-against-ranking",
                Action::PairAgainstRanking { tables: vec![game], due: vec![player] },
            ),
            ("action.pair-again", Action::PairAgain { round: 5, tables: vec![game] }),
            ("action.let-stand", Action::LetStand { round: 5, due: vec![player] }),
            ("action.arrange", Action::Arrange(Arrangement::Plan(4))),
            ("action.swap", Action::Swap([(player, 3), (OTHER, 300)])),
            ("action.move-table", Action::MoveTable { player, from: 3, to: 1 }),
            ("action.closed-fleet", Action::ClosedFleet(closed.into())),
            ("action.open-lists", Action::OpenLists(vec![(player, ListKey(Digest([0xc4; 32])))])),
        ],
    );
}

#[test]
fn every_arrangement_keeps_its_bytes() {
    check_every_variant(
        FILE,
        &[
            ("arrangement.plan", Arrangement::Plan(4)),
            ("arrangement.club", Arrangement::Club(PLAYER, Some(name("North")))),
            ("arrangement.check-in", Arrangement::CheckIn { players: vec![PLAYER], is_here: true }),
            ("arrangement.fixed-table", Arrangement::FixedTable(PLAYER, Some(3))),
            (
                "arrangement.clock",
                Arrangement::Clock { round: 2, restarts: 1, minutes: 135, started: Some(1) },
            ),
            (
                "arrangement.extra-time",
                Arrangement::ExtraTime { round: 2, table: 3, player: PLAYER, minutes: -5 },
            ),
            ("arrangement.lot", Arrangement::Lot(vec![OTHER, PLAYER])),
        ],
    );
}

#[test]
fn every_choice_keeps_its_bytes() {
    check_every_variant(
        FILE,
        &[
            ("how.drawn", PairingMethod::Drawn),
            ("how.by-hand", PairingMethod::ByHand),
            ("how.imported", PairingMethod::Imported),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("ending.played", Ending::Played),
            ("ending.concession", Ending::Concession),
            ("ending.mutual-destruction", Ending::MutualDestruction),
            ("ending.no-show", Ending::NoShow),
            ("ending.double-loss", Ending::DoubleLoss),
        ],
    );
    check_every_variant(
        FILE,
        &[
            ("status.playing", PlayerStatus::Playing),
            ("status.dropped", PlayerStatus::Dropped),
            ("status.disqualified", PlayerStatus::Disqualified),
        ],
    );
    check_every_variant(
        FILE,
        &[("fault.mismatch", ImportFault::Mismatch), ("fault.misscored", ImportFault::Misscored)],
    );
    check_every_variant(FILE, &[("side.first", Side::A), ("side.second", Side::B)]);
}

#[test]
fn the_settings_keep_their_bytes() {
    let figures = Figures {
        bands: [60, 140, 220, 300],
        winner_points: [6, 7, 8, 9, 10],
        loser_points: [5, 4, 3, 2, 1],
        margin_cap: 400,
        bye_points: 8,
        bye_margin: 141,
        concede_points: 0,
        bye_strength: 3,
    };
    let game = GameRules {
        rounds: 6,
        all_out_rounds: 7,
        pass_tokens: true,
        distances: [77, 124, 184, 244, 305],
        targeting_commanders: Vec::new(),
        reserves_survive: true,
        flotillas_survive: false,
        wipeout_at_round_end: true,
    };
    let limits = Limits { flotillas: 2, ..Limits::STANDARD };
    let added = AddedSettings {
        swiss_rounds: 0,
        round_robin: false,
        round_minutes: 135,
        closed_lists: false,
        current_costs: false,
        double_loss_points: 0,
        concession_destroys_fleet: false,
    };
    let usual = Settings { figures, limits, game: game.into(), added: added.clone() };
    let added =
        AddedSettings { swiss_rounds: 4, closed_lists: true, double_loss_points: 2, ..added };
    let changed = Settings { added, ..usual.clone() };
    check_golden(
        FILE,
        &[("settings.whole", StoredSettings(usual)), ("settings.added", StoredSettings(changed))],
    );
}
