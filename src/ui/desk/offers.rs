//! What one player may do now, as buttons and forms.

use maud::{Markup, html};

use super::{
    action::{self, Example, title},
    form::{PageContext, hidden},
    request::address,
};
use crate::{
    event::{Actor, Step},
    projection::Snapshot,
    rules::{ActionKind, Param, Sampler, ValueKind, Verb},
    text,
    ui::parts,
};

const MAX_BUTTONS: usize = 20;
/// More offers than this are folded away, or go into a form if their flags differ.
const FEW: usize = 6;

/// The offers of one verb that ask the same questions.
pub(super) struct Group {
    pub(super) verb: Verb,
    examples: Vec<Example>,
    /// The step whose result it reports, if it does. Its figures are then only samples.
    reported_step: Option<Step>,
}

/// Groups the offers of `verbs` by verb. Each awaited result has a group of its own.
pub(super) fn groups(snapshot: &Snapshot, actor: Actor, verbs: &[Verb]) -> Vec<Group> {
    let game = snapshot.game();
    let mut groups: Vec<Group> = Vec::new();
    for offer in snapshot.engine.legal_offers(actor, snapshot.roster(), &mut Sampler::default()) {
        let Some(input) = game.write(&offer.action, snapshot.roster()) else { continue };
        let Some(&verb) = verbs.iter().find(|verb| verb.name == input.verb.name) else { continue };
        let is_report = game.kind(&offer.action) == Ok(ActionKind::Report);
        let step = game.target(actor, &offer.action).map(|(step, _)| step).unwrap_or_default();
        let reported_step = is_report.then_some(step);
        let example = Example { input, note: offer.note, is_sample: is_report || offer.is_sample };
        match groups
            .iter_mut()
            .find(|group| group.verb == verb && group.reported_step == reported_step)
        {
            Some(group) => group.examples.push(example),
            None => groups.push(Group { verb, examples: vec![example], reported_step }),
        }
    }
    groups
}

impl Group {
    pub(super) fn into_examples(self) -> Vec<Example> {
        self.examples
    }

    fn fits_buttons(&self) -> bool {
        let flags = || action::params(self.verb).filter(|param| !param.is_positional);
        let varies =
            |flag| self.examples.windows(2).any(|two| two[0].values(flag) != two[1].values(flag));
        let is_simple = |example: &Example| {
            !example.is_sample && flags().all(|flag| example.values(flag).len() <= 1)
        };
        let limit = if flags().any(varies) { FEW } else { MAX_BUTTONS };
        self.examples.len() <= limit && self.examples.iter().all(is_simple)
    }

    /// The place of the result that it reports, or else what its verb does.
    fn subtitle(&self, snapshot: &Snapshot) -> String {
        let place =
            self.reported_step.as_ref().map(|step| parts::place(&snapshot.game().place(step)));
        place.filter(|place| place != self.verb.name).unwrap_or_else(|| self.verb.about.into())
    }

    /// Draws the group as buttons or as a form. A long one is folded away, unless it `leads`.
    pub(super) fn draw(
        &self,
        snapshot: &Snapshot,
        actor: Actor,
        context: &PageContext,
        leads: bool,
    ) -> Markup {
        let name = self.verb.name;
        let fits_buttons = self.fits_buttons();
        let notes = || self.examples.iter().map(|example| &example.note);
        let note = notes().next().filter(|first| notes().all(|note| note == *first));
        if fits_buttons && (self.examples.len() <= FEW || leads) {
            return self.buttons(snapshot, actor, context);
        }
        let form = action::form(self.verb, snapshot, actor, &self.examples);
        html! {
            details.offer data-verb=(name) open[leads || context.typed(form.name()).is_some()] {
                summary { strong { (title(name)) } " " span.soft.small { (self.subtitle(snapshot)) } }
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
                @if action::params(self.verb).next().is_some() {
                    a.small href=(address("action", &[("as", &speaker), ("verb", self.verb.name)])) {
                        (title(self.verb.name)) " with other choices"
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

fn button(verb: Verb, example: &Example, speaker: &str) -> Markup {
    let input = &example.input;
    let is_obvious = |param: Param| param.defaults_to_actor && input.values(param) == [speaker];
    let mut positionals = Vec::new();
    let mut flags = Vec::new();
    for param in action::params(verb).filter(|&param| input.has(param) && !is_obvious(param)) {
        let values = input.values(param);
        if param.is_positional {
            positionals.push(values.join(", "));
        } else if param.kind == ValueKind::Switch {
            flags.push(param.name.to_owned());
        } else {
            flags.push(format!("{} {}", param.name, values.join(" ")));
        }
    }
    let target = positionals.join(" ");
    html! {
        button name="line" value=(text::join(&input.words())) data-target=(target) title=(verb.about) {
            strong { (title(verb.name)) @if !target.is_empty() { " " (target) } }
            @if !flags.is_empty() { " " (text::abridged(&flags.join(", "))) }
            @if !example.note.is_empty() { small.soft { (example.note) } }
        }
    }
}
