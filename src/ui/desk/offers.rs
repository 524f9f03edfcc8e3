//! What one player may do now, as buttons and forms.

use maud::{Markup, html};

use super::{
    action::{Example, Verb, title},
    form::{PageContext, hidden},
    request::address,
};
use crate::{
    event::Actor,
    projection::Snapshot,
    rules::{ActionKind, Sampler},
    text,
    ui::parts,
};

const MAX_BUTTONS: usize = 20;
/// More than this are folded away, or go into a form if they differ in several ways.
const FEW: usize = 6;

/// The offers of one verb that ask the same questions.
pub(super) struct Group<'a> {
    pub(super) verb: &'a Verb,
    examples: Vec<Example>,
    /// Where, if it reports a result. Its figures are then only samples.
    place: Option<String>,
}

pub(super) fn groups<'a>(snapshot: &Snapshot, actor: Actor, verbs: &'a [Verb]) -> Vec<Group<'a>> {
    let (game, roster) = (snapshot.game(), snapshot.roster());
    let mut groups: Vec<(Group, _)> = Vec::new();
    for offer in snapshot.engine.options(actor, roster, &mut Sampler::default()) {
        let words = game.spell(&offer.action, roster).unwrap_or_default();
        let Some(verb) =
            verbs.iter().find(|verb| words.first().is_some_and(|word| word == verb.name()))
        else {
            continue;
        };
        let step = game.target(actor, &offer.action).map(|(step, _)| step).unwrap_or_default();
        let is_report = game.kind(&offer.action) == Ok(ActionKind::Report);
        // Each awaited result has a form of its own.
        let place = is_report.then(|| parts::place(&game.place(&step)));
        let place = place.map(|place| if place == verb.name() { verb.about() } else { place });
        let key = (verb.name(), is_report.then_some(step));
        let example = Example {
            is_made_up: is_report || offer.is_sample,
            ..verb.example(words, offer.note.clone())
        };
        match groups.iter_mut().find(|(_, own)| *own == key) {
            Some((group, _)) => group.examples.push(example),
            None => groups.push((Group { verb, examples: vec![example], place }, key)),
        }
    }
    groups.into_iter().map(|(group, _)| group).collect()
}

impl Group<'_> {
    pub(super) fn into_examples(self) -> Vec<Example> {
        self.examples
    }

    fn fits_buttons(&self) -> bool {
        let fields = || self.examples.iter().flat_map(|example| &example.given);
        let repeats_a_flag =
            fields().any(|(field, values)| field.starts_with("--") && values.len() > 1);
        let varies = |field: &&String| {
            self.examples.windows(2).any(|two| two[0].values(field) != two[1].values(field))
        };
        let flags_vary = fields()
            .map(|(field, _)| field)
            .filter(|field| field.starts_with("--"))
            .any(|field| varies(&field));
        let most = if flags_vary { FEW } else { MAX_BUTTONS };
        self.examples.iter().all(|example| !example.is_made_up)
            && !repeats_a_flag
            && self.examples.len() <= most
    }

    /// A long one is folded away, unless it `leads`.
    pub(super) fn draw(
        &self,
        snapshot: &Snapshot,
        actor: Actor,
        context: &PageContext,
        leads: bool,
    ) -> Markup {
        let (name, fits_buttons) = (self.verb.name(), self.fits_buttons());
        let notes = || self.examples.iter().map(|example| &example.note);
        let note = notes().next().filter(|first| notes().all(|note| note == *first));
        if fits_buttons && (self.examples.len() <= FEW || leads) {
            return self.buttons(snapshot, actor, context);
        }
        let form = self.verb.form(snapshot, actor, &self.examples);
        html! {
            details.offer data-verb=(name) open[leads || context.typed(form.name()).is_some()] {
                summary { strong { (title(name)) } " " span.soft.small { @match &self.place { Some(place) => (place), None => (self.verb.about()), } } }
                @if fits_buttons { (self.buttons(snapshot, actor, context)) } @else {
                    @if let Some(note) = note.filter(|note| !note.is_empty()) { p.soft.small { (note) } }
                    (form.draw(context))
                }
            }
        }
    }

    fn buttons(&self, snapshot: &Snapshot, actor: Actor, context: &PageContext) -> Markup {
        let speaker = snapshot.roster().actor_name(actor).unwrap_or_default();
        html! {
            form.buttons method="post" action="record" {
                (context.hidden_fields("buttons")) (hidden("as", &speaker))
                @for example in &self.examples { (button(self.verb, example, &speaker)) }
                @if self.verb.arguments().next().is_some() {
                    a.small href=(address("action", &[("as", &speaker), ("verb", self.verb.name())])) {
                        (title(self.verb.name())) " with other choices"
                    }
                }
            }
        }
    }
}

/// A button that records exactly `words`.
pub(super) fn exactly(
    words: &[String],
    speaker: Option<&str>,
    label: Markup,
    context: &PageContext,
) -> Markup {
    html! {
        form.buttons method="post" action="record" {
            (context.hidden_fields("buttons")) (hidden("as", speaker.unwrap_or_default()))
            button name="line" value=(text::join(words)) { (label) }
        }
    }
}

fn button(verb: &Verb, example: &Example, speaker: &str) -> Markup {
    let (mut flags, positionals): (Vec<_>, Vec<_>) =
        example.given.iter().partition(|(field, _)| field.starts_with("--"));
    flags.retain(|(field, values)| field != "--fleet" || *values != [speaker]);
    let target: Vec<_> = positionals.iter().map(|(_, values)| values.join(", ")).collect();
    let target = target.join(" ");
    let flag = |(field, values): &&(String, Vec<String>)| match &*values.join(" ") {
        "yes" => field[2..].to_owned(),
        value => format!("{} {value}", &field[2..]),
    };
    html! {
        button name="line" value=(text::join(&example.words)) data-target=(target) title=(verb.about()) {
            strong { (title(verb.name())) @if !target.is_empty() { " " (target) } }
            @if !flags.is_empty() { " " (text::abridged(&flags.iter().map(flag).collect::<Vec<_>>().join(", "))) }
            @if !example.note.is_empty() { small.soft { (example.note) } }
        }
    }
}
