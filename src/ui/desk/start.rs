//! Starting a campaign.

use maud::{Markup, html};
use serde_json::Value;

use super::{
    Handled, Host, HostKind, NewDestination, Outcome,
    action::title,
    editor,
    field::{Choice, FormField, Input},
    flash::{FieldError, ForField},
    form::{Form, PageContext},
    frame, recovery,
    request::{Fields, Reply, address, segment, slug},
};
use crate::{
    app::{NewCampaign, Options, Session},
    error::{Error, Result},
    import::Enrolment,
    rules::{self, Config, MainSetting, RulesetInfo},
    text::Name,
};

const PASTED: &str = "the pasted settings";

/// The form that starts a campaign of the game which the address names.
pub(super) fn page(context: &PageContext) -> Result<Reply> {
    let rules = rules::pick(context.query.text("rules"))?;
    let content = html! {
        section #actions.card.stack.tight.narrow tabindex="-1" data-focus {
            h2 { (rules.title) }
            @match rules.editor {
                Some(editor) => (editor::choices(rules, editor, context)?),
                None => (start_form(rules)?.draw(context)),
            }
            p.small { a href="./" { "Choose another game" } }
        }
    };
    Ok(frame::lobby(context, content))
}

/// A link to each game's form.
pub(super) fn games() -> Markup {
    html! {
        div.buttons {
            @for rules in rules::RULESETS {
                a.button href=(address("", &[("rules", rules.name)])) { strong { (rules.title) } }
            }
        }
    }
}

/// The questions that every new campaign asks.
pub(super) fn name_fields() -> [FormField; 2] {
    [
        FormField::text("title", "Name it").help("Such as Club night").required(),
        FormField::text("me", "Your name, if you play too")
            .help("Leave it empty if you only run it"),
    ]
}

fn start_form(rules: &RulesetInfo) -> Result<Form> {
    let own_file = [
        FormField::new("config", "Paste a settings file", Input::Lines(4))
            .help("For a galaxy, a map or house rules of your own")
            .extra(),
        FormField::new("files", "Or pick it", Input::Files).extra(),
    ];
    Ok(Form::new("init", "Start")
        .hide("rules", rules.name)
        .ask(name_fields())
        .ask(rules.main_settings.iter().map(main_field))
        .ask(own_file)
        .ask(other_fields(rules)?)
        .fold_as("House rules, or a settings file")
        .paste_files_into("config"))
}

fn field_name(key: &str) -> String {
    format!("set={key}")
}

/// A setting that is left as usual sends nothing, so it never clashes with a settings file.
fn main_field(setting: &MainSetting) -> FormField {
    let choices = setting.others.iter().map(|&(value, label)| Choice::new(value, label));
    let input =
        if setting.others.is_empty() { Input::Number } else { Input::One(choices.collect()) };
    let field = FormField::new(field_name(setting.key), setting.question, input);
    FormField { placeholder: setting.usual.into(), ..field }
}

/// A folded field for each other plain setting in the config's schema.
fn other_fields(rules: &RulesetInfo) -> Result<Vec<FormField>> {
    let schema = (rules.config_schema)();
    let defaults = (rules.settings)(&(rules.configure)(&[])?).unwrap_or_default();
    let field = |(key, property): (&String, &Value)| {
        let enum_schema = property["anyOf"][0]["$ref"]
            .as_str()
            .and_then(|path| schema.pointer(path.strip_prefix('#')?));
        let words = enum_schema.map(enum_choices).unwrap_or_default();
        let input = match property["type"][0].as_str() {
            Some("boolean") => {
                Input::One(vec![Choice::new("true", "Yes"), Choice::new("false", "No")])
            }
            Some("integer") => Input::Number,
            _ if words.is_empty() => return None,
            _ => Input::One(words),
        };
        let placeholder = match default_of(&defaults, key) {
            Some(Value::Bool(yes)) => format!("As usual: {}", if *yes { "yes" } else { "no" }),
            Some(Value::Number(number)) => format!("As usual: {number}"),
            Some(Value::String(word)) => format!("As usual: {}", title(word).to_lowercase()),
            _ => "As usual".into(),
        };
        let label = property["description"].as_str().map_or_else(
            || title(key),
            |about| about.trim_end_matches('.').replace('`', "").replace('_', " "),
        );
        Some(FormField { placeholder, ..FormField::new(field_name(key), label, input).extra() })
    };
    let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let is_main = |key: &str| rules.main_settings.iter().any(|setting| setting.key == key);
    Ok(properties.filter(|(key, _)| !is_main(key)).filter_map(field).collect())
}

/// The values that an enum's schema allows. Those with a description are listed under `oneOf`.
fn enum_choices(schema: &Value) -> Vec<Choice> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let described = list("oneOf").flat_map(|one| [&one["const"], &one["enum"][0]]);
    let words = list("enum").chain(described).filter_map(Value::as_str);
    words.map(|word| Choice::new(word, title(word))).collect()
}

/// Finds a key in the default settings, at any depth.
fn default_of<'a>(settings: &'a Value, key: &str) -> Option<&'a Value> {
    let object = settings.as_object()?;
    object.get(key).or_else(|| object.values().find_map(|part| default_of(part, key)))
}

/// The address of a new campaign's first page.
fn address_of(new: &NewDestination) -> String {
    new.name.as_ref().map_or("./".into(), |name| format!("./{}/", segment(name)))
}

pub(super) fn init(host: &dyn Host, form: &Fields) -> Handled {
    let rules = rules::pick(form.text("rules"))?;
    let title = Name::typed(form.text("title")).for_field("title")?;
    let own_name = form.get("me").map(Name::typed).transpose().for_field("me")?;
    let files = form.texts_with_files("config", PASTED).for_field("config")?;
    let mut configs: Vec<_> =
        files.iter().map(|(name, file)| Config::file(name, &file.text)).collect();
    for (key, value) in form.keyed("set") {
        configs.push(Config::field(key, value)?);
    }
    check_nothing_is_overridden(rules, &configs)?;
    let new = host.destination_for(&slug(&title))?;
    let campaign = NewCampaign { title, rules, configs: &configs };
    let mut session =
        Session::start(&*new.destination, host.device(), campaign).map_err(beside_its_field)?;
    // The campaign exists by now, so trouble with the name must not bring the form back.
    let enrolled = own_name.map_or(Ok(()), |name| {
        let person = Enrolment { name, device: session.public_key()?, judge: false };
        session.execute(person, Options::default()).map(drop)
    });
    let remarks = (rules.remarks)(&session.history()?.genesis().settings);
    let warnings = files
        .into_iter()
        .filter_map(|(_, file)| file.warning)
        .chain(enrolled.err())
        .chain(remarks.warning);
    let message = html! {
        p {
            "Started, with you as the organizer."
            @if host.kind() == HostKind::Desk { " It is kept in " (new.location) "." }
        }
        @if let Some((reading, _)) = remarks.reading { p { (reading) "." } }
        @for warning in warnings { div.notice { (frame::error_message(&warning)) } }
    };
    let page = if recovery::is_kept(host) { "players" } else { "recovery?first=yes" };
    Ok(Outcome::Done(format!("{}{page}", address_of(&new)), message))
}

fn check_nothing_is_overridden(rules: &RulesetInfo, configs: &[Config]) -> Result<(), FieldError> {
    match rules.overriding(configs).first().map(|config| config.key()) {
        None => Ok(()),
        Some(Some(key)) => Err(Error::refused(
            "this choice would throw away a part of your settings file",
            "put it back to its first option or leave it empty, to use the file; or take that part out of the file",
        ))
        .for_field(&field_name(key)),
        Some(None) => Err(Error::refused(
            "the settings files contradict each other",
            "they are both in this box now: keep what you want of them",
        ))
        .for_field("config"),
    }
}

fn beside_its_field(error: Error) -> FieldError {
    let field = error.setting().map(field_name).or(error.field().map(|field| field.0.into()));
    FieldError { field, error }
}
