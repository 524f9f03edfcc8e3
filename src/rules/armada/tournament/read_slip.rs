//! Reading a result slip, from two scores or from the units lost.

use super::{Action, Ending, Seating, Side, Slip, Violation, read::Reader, verbs::*};
use crate::{
    error::{Code, Hint, Refusal, Suggestion, hint},
    event::{Actor, PlayerId},
    rules::{
        Context, Param,
        armada::game::{OrderKind, Report},
        notation::value,
    },
    text,
};

/// The scores that a slip's positional values give.
enum TypedScores {
    /// The scores in the order of the pairing.
    BySeat([u16; 2]),
    /// The scores with their players. It is empty if none are given.
    ByPlayer(Vec<(PlayerId, u16)>),
}

fn unclear(message: &str) -> Refusal {
    let hint = hint![
        "write `result 3 214 114` in the order of the pairing, or `result alice=214 bob=114`"
    ]
    .on_page("give the table, and a score for each player");
    Refusal::new(Code::Syntax, message, hint).for_field(SLIP)
}

impl Reader<'_> {
    pub(super) fn result(&self) -> Result<Action, Refusal> {
        let Self { tournament, input, context } = *self;
        let (table, scores) = input.read_all(SLIP, |typed| self.table_and_scores(typed))?;
        let Some(seating @ Seating(first, Some(second))) =
            tournament.table(table).map(|table| table.seating)
        else {
            return Err(self.no_game(table).for_field(SLIP));
        };
        let players = [first, second];
        // The two at the table are tried first, so that a short name is enough.
        let player = |typed: &str| {
            let names = players.map(|player| context.roster.name(player));
            let is_typed = |word: &str| text::is_same_name(word, typed);
            let seat = SEAT_NAMES.into_iter().position(is_typed);
            let seat = seat.or_else(|| names.iter().position(|name| is_typed(name)));
            let seat = seat.or_else(|| SEAT_WORDS.into_iter().position(is_typed));
            match seat.or_else(|| text::pick("player", typed, &names).ok()) {
                Some(index) => Ok(players[index]),
                None => context.player(typed),
            }
        };
        let claimed = self.claimed()?;
        if input.has(NO_SHOW) || input.has(DOUBLE_LOSS) {
            let absent = input.read_each(NO_SHOW, |typed| self.side_at(seating, player(typed)?))?;
            return Ok(Action::Result {
                table,
                slip: Slip { claimed, ..self.unplayed_slip(&absent, &scores)? },
            });
        }
        let mut report = Report::read_totals(input, &player)?;
        match scores {
            TypedScores::BySeat(scores) => report.scores.extend(players.into_iter().zip(scores)),
            TypedScores::ByPlayer(scores) => report.scores.extend(scores),
        }
        let has_details =
            [LOST, CRIPPLED, TOKEN_TOTALS, BONUS_TOTALS].into_iter().any(|param| input.has(param));
        let has_record = tournament.table(table).is_some_and(|table| table.battle.is_some());
        if has_details || (has_record && report.scores.is_empty()) {
            report = self.work_out(table, report)?;
        } else if report.conceded.is_some() && !report.wiped.is_empty() {
            let message = "a game ends by a concession or by a wipe-out, not by both";
            let hint = hint!["leave out ", WIPED, " or ", CONCEDE].on_page("choose one of the two");
            return Err(Refusal::new(Code::Syntax, message, hint).for_field(WIPED));
        }
        let mut slip = Slip { claimed, ..self.slip(seating, &report)? };
        slip.scores[slip.winner] = tournament.settings.winners_score(&slip);
        Ok(Action::Result { table, slip })
    }

    fn claimed(&self) -> Result<Option<[u8; 2]>, Refusal> {
        match self.input.read_each(CLAIMED, value::number)?[..] {
            [] => Ok(None),
            [first, second] => Ok(Some([first, second])),
            _ => {
                let message = "another program's points are given more than once";
                Err(Refusal::new(Code::Syntax, message, hint!["give ", CLAIMED, " once"])
                    .for_field(CLAIMED))
            }
        }
    }

    /// The slip of a game that was not played. If both players are `absent`, both lose.
    fn unplayed_slip(&self, absent: &[Side], scores: &TypedScores) -> Result<Slip, Refusal> {
        let input = self.input;
        let has_scores = !matches!(scores, TypedScores::ByPlayer(scores) if scores.is_empty());
        let of_a_game =
            [LOST, CRIPPLED, WIPED, TOKEN_TOTALS, BONUS_TOTALS, SCORES, CONCEDE, WINNER];
        if has_scores || of_a_game.into_iter().any(|param| input.has(param)) {
            return Err(self.explain(Violation::ScoresWithoutGame).for_field(SLIP));
        }
        let present = Side::BOTH.into_iter().find(|side| !absent.contains(side));
        Ok(present.filter(|_| !input.has(DOUBLE_LOSS)).map_or(Slip::DOUBLE_LOSS, Slip::no_show))
    }

    /// Reads `[TABLE] [SCORE SCORE]`. Without the table, each score must be `NAME=SCORE`.
    fn table_and_scores(&self, typed: &[String]) -> Result<(u16, TypedScores), Refusal> {
        let malformed = || unclear("a slip is a table and two scores");
        let number = |typed: &String| typed.parse::<u16>().map_err(|_| malformed());
        let named = |typed: &String| {
            let (name, score) = value::amount(typed).map_err(|_| malformed())?;
            let score = u16::try_from(score).map_err(|_| malformed())?;
            Ok::<_, Refusal>((self.context.player(name)?, score))
        };
        Ok(match typed {
            [] => (self.actors_table()?, TypedScores::ByPlayer(Vec::new())),
            [table] => (number(table)?, TypedScores::ByPlayer(Vec::new())),
            [a, b] => {
                let scores = vec![named(a)?, named(b)?];
                (self.table_of(scores[0].0)?, TypedScores::ByPlayer(scores))
            }
            [table, a, b] if a.contains('=') => {
                (number(table)?, TypedScores::ByPlayer(vec![named(a)?, named(b)?]))
            }
            [table, a, b] => (number(table)?, TypedScores::BySeat([number(a)?, number(b)?])),
            _ => return Err(malformed()),
        })
    }

    /// Works out the scores, and who has no ships, from the game's record and the units named.
    fn work_out(&self, table: u16, stated: Report) -> Result<Report, Refusal> {
        let roster = self.context.roster;
        let mut battle = self.battle_at(table)?;
        let players = battle.admirals();
        // Without a record of who was second, the slip's winner breaks a tie.
        let named = Side::BOTH.into_iter().find(|&side| stated.winner == Some(players[side]));
        battle.tie_winner = battle.tie_winner.or(named);
        let report =
            battle.add_losses(Report { winner: None, ..stated.clone() }, self.input, roster)?;
        let context = Context::new(Actor::Official, Default::default(), 1, roster);
        let (battle, _) =
            battle.play(&context, &OrderKind::Result(report).into()).map_err(|refused| {
                if refused.is_undecided_tie() {
                    self.who_won(players)
                } else {
                    refused.explain(roster)
                }
            })?;
        let outcome = battle.outcome().ok_or_else(|| self.no_game(table))?;
        let winner = match outcome.wiped_out {
            [true, true] => battle.first.map(Side::other),
            _ => Some(outcome.winner),
        };
        let score = |side: Side| u16::try_from(outcome.scores[side]).unwrap_or(u16::MAX);
        let wiped = Side::BOTH.into_iter().filter(|&side| outcome.wiped_out[side]);
        Ok(Report {
            scores: Side::BOTH.map(|side| (players[side], score(side))).into(),
            wiped: wiped.map(|side| players[side]).collect(),
            winner: stated.winner.or(winner.map(|side| players[side])),
            conceded: stated.conceded,
            ..Report::default()
        })
    }

    fn slip(&self, seating: Seating, report: &Report) -> Result<Slip, Refusal> {
        let side_of = |player: PlayerId, param: Param| {
            self.side_at(seating, player).map_err(|refusal| refusal.for_field(param))
        };
        let mut scores = [None; 2];
        for &(player, score) in &report.scores {
            let side = side_of(player, SLIP)?;
            if scores[side].replace(score).is_some_and(|other| other != score) {
                return Err(unclear("a slip has two different scores for one player"));
            }
        }
        let mut wiped = [false; 2];
        for &player in &report.wiped {
            wiped[side_of(player, WIPED)?] = true;
        }
        let conceded = report.conceded.map(|player| side_of(player, CONCEDE)).transpose()?;
        let named = report.winner.map(|player| side_of(player, WINNER)).transpose()?;
        let mut scores = match scores {
            [Some(a), Some(b)] => [a, b],
            [None, None] if conceded.is_some() => [0, 0],
            _ => return Err(unclear("a slip needs both players' scores")),
        };
        let ending = if conceded.is_some() {
            Ending::Concession
        } else if wiped == [true; 2] {
            Ending::MutualDestruction
        } else {
            Ending::Played
        };
        let wiped_alone = Side::BOTH.into_iter().find(|&side| wiped[side] && !wiped[side.other()]);
        let loser = conceded.or(wiped_alone);
        if loser.is_some() && loser == named {
            let message = "a player who conceded or has no ships cannot be the winner";
            let hint = hint!["leave out ", WINNER]
                .on_page("choose the other player as the winner, or choose nobody");
            return Err(Refusal::new("tournament/wrong-winner", message, hint).for_field(WINNER));
        }
        let is_ahead =
            |&side: &Side| ending == Ending::Played && scores[side] > scores[side.other()];
        let winner = loser.map(Side::other).or(named).or(Side::BOTH.into_iter().find(is_ahead));
        let winner = winner.ok_or_else(|| self.who_won(seating.players()))?;
        if ending == Ending::Played && wiped[winner.other()] {
            // A wiped-out fleet counts in full.
            scores[winner] = scores[winner].max(self.tournament.settings.full_fleet());
        }
        Ok(Slip { scores, winner, ending, claimed: None })
    }

    fn side_at(&self, seating: Seating, player: PlayerId) -> Result<Side, Refusal> {
        let roster = self.context.roster;
        seating.side_of(player).ok_or_else(|| {
            let seated = seating.describe(roster);
            let message = format!("{} is not at this table: it is {seated}", roster.name(player));
            let hint = hint![Suggestion::ShowPairings, " lists the tables"];
            Refusal::new("tournament/wrong-table", message, hint)
        })
    }

    /// The refusal of a tied slip that names no winner.
    fn who_won(&self, players: impl IntoIterator<Item = PlayerId>) -> Refusal {
        let choice = |player| hint![WINNER, " ", text::argument(&self.context.roster.name(player))];
        let message = "the second player wins this game, and the slip does not say who that was";
        let hint = hint!["add ", Hint::any_of(players.into_iter().map(choice))]
            .on_page("choose the winner");
        Refusal::new("tournament/who-won", message, hint).for_field(WINNER)
    }
}
