//! The questions of a slip, for entering it and for correcting it.

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    query::PastAction,
    rules::{
        ActionInput, Competition,
        competition::{PaperSlip, SlipEnding},
    },
    ui::desk::{
        field::{Choice, FormField, Input},
        flash::{FieldError, ForField},
        request::Fields,
    },
};

/// The fields that say what happened at a table.
pub(super) const NAMES: [&str; 4] = ["score-0", "score-1", "ending", "winner"];

/// Each unusual ending with its value in a form, and its words. Those follow a seat's name, if the
/// ending has a loser.
const ENDINGS: [(SlipEnding, &str, &str); 8] = [
    (SlipEnding::Conceded(0), "conceded-0", "conceded"),
    (SlipEnding::Conceded(1), "conceded-1", "conceded"),
    (SlipEnding::WipedOut(0), "wiped-0", "lost every ship"),
    (SlipEnding::WipedOut(1), "wiped-1", "lost every ship"),
    (SlipEnding::BothWipedOut, "wiped-both", "Both lost every ship"),
    (SlipEnding::NoShow(0), "absent-0", "did not come"),
    (SlipEnding::NoShow(1), "absent-1", "did not come"),
    (SlipEnding::DoubleLoss, "double-loss", "Neither came: both lose"),
];

/// The fields of [`NAMES`], for these two players.
pub(super) fn fields(players: [&str; 2]) -> [FormField; 4] {
    let ending = |(ending, value, words): (SlipEnding, &str, &str)| match ending.winner() {
        Some(winner) => Choice::new(value, format!("{} {words}", players[1 - winner])),
        None => Choice::new(value, words),
    };
    let ending = FormField::new("ending", "How it ended", Input::One(ENDINGS.map(ending).into()));
    let seats = vec![Choice::new("0", players[0]), Choice::new("1", players[1])];
    let winner = FormField::new("winner", "Who won the tie", Input::One(seats))
        .help("Whoever was second player wins on equal scores, or if both lost every ship");
    [
        FormField::new("score-0", players[0], Input::Number),
        FormField::new("score-1", players[1], Input::Number),
        FormField { placeholder: "Played to the end".into(), ..ending },
        FormField { placeholder: "Not a tie".into(), ..winner },
    ]
}

/// For the page's script: each ending's words, the seat that it makes the winner, and whether it is a tie.
pub(super) fn endings() -> Value {
    let entry = |(ending, value, words): (SlipEnding, &str, &str)| {
        (
            value.to_owned(),
            json!({ "words": words, "winner": ending.winner(), "isTie": ending == SlipEnding::BothWipedOut }),
        )
    };
    Value::Object(ENDINGS.map(entry).into_iter().collect())
}

pub(super) fn number(form: &Fields, field: &str) -> Result<u16, FieldError> {
    let message = match form.get(field) {
        Some(typed) => format!("\"{}\" is not a whole number from 0 to 65535", typed.trim()),
        None => "a number is missing".into(),
    };
    let number = form.text(field).trim().parse();
    number.map_err(|_| Error::usage(message, "type the digits on the slip")).for_field(field)
}

/// Reads the fields of [`NAMES`] as the slip of `table`.
pub(super) fn slip(table: u16, form: &Fields) -> Result<PaperSlip, FieldError> {
    let ending = ENDINGS.iter().find(|(_, value, _)| *value == form.text("ending"));
    let ending = ending.map_or(SlipEnding::Played, |&(ending, ..)| ending);
    // Someone who concedes may leave before anything is scored.
    let is_unscored = !form.has("score-0") && !form.has("score-1");
    let scores = match ending {
        SlipEnding::Conceded(_) | SlipEnding::NoShow(_) | SlipEnding::DoubleLoss if is_unscored => {
            [0, 0]
        }
        _ => [number(form, "score-0")?, number(form, "score-1")?],
    };
    let winner = form.text("winner").parse().ok().filter(|&seat: &usize| seat < 2);
    Ok(PaperSlip { table, scores, ending, winner })
}

/// A recorded slip, of any round, that is being corrected.
pub(in crate::ui::desk) struct PastSlip<'a> {
    competition: &'a dyn Competition,
    slip: PaperSlip,
    players: [String; 2],
}

impl<'a> PastSlip<'a> {
    /// It gives `None` for any other action.
    pub(in crate::ui::desk) fn of(past: &'a PastAction) -> Option<Self> {
        let game = past.before.game();
        let competition = game.competition()?;
        let slip = competition.slip(&past.play.action)?;
        let players = game.sides(&past.play.step)?.map(|player| past.before.roster().name(player));
        Some(Self { competition, slip, players })
    }

    /// The fields, filled in as recorded, or else as the page's address gives them.
    pub(in crate::ui::desk) fn fields(&self, query: &Fields) -> Vec<FormField> {
        let PaperSlip { scores, ending, winner, .. } = self.slip;
        let [first, second] = scores.map(|score| ending.has_scores().then(|| score.to_string()));
        let ending = ENDINGS.iter().find(|(known, ..)| *known == ending);
        let recorded = [
            first,
            second,
            ending.map(|&(_, value, _)| value.into()),
            winner.map(|seat| seat.to_string()),
        ];
        let is_given = NAMES.iter().any(|name| query.has(name));
        let values =
            if is_given { NAMES.map(|name| query.get(name).map(String::from)) } else { recorded };
        let fill = |(field, value): (FormField, Option<String>)| FormField {
            values: Vec::from_iter(value),
            ..field
        };
        fields(self.players.each_ref().map(String::as_str))
            .into_iter()
            .zip(values)
            .map(fill)
            .collect()
    }

    pub(in crate::ui::desk) fn read(&self, form: &Fields) -> Result<ActionInput, FieldError> {
        self.competition.slip_input(slip(self.slip.table, form)?).for_field("winner")
    }
}
