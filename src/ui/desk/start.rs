//! Where there is no campaign yet: start one, join one, or choose among those in the folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use maud::{Markup, html};
use serde_json::Value;

use super::{
    App, Handled, Outcome,
    action::title,
    exchange,
    field::{Choice, Field, Input},
    form::{Form, PageContext},
    frame,
    memory::{FieldError, ForField},
    request::{Fields, Reply, address, segment, slug},
};
use crate::{
    error::{Error, Result},
    event::Body,
    ledger::Ledger,
    rules::{self, Config, RulesetInfo},
    text::Name,
};

const PASTED: &str = "the pasted settings";

/// The names of the ledgers in a folder.
pub(super) fn ledgers_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let ledgers = entries.filter(|entry| Ledger::is_at(&entry.path()));
    let mut names: Vec<_> =
        ledgers.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

pub(super) fn page(app: &App, context: &PageContext) -> Result<Reply> {
    let chosen = context.query.get("rules").map(rules::pick).transpose()?;
    let ledgers = ledgers_in(&app.root);
    let content = html! {
        div.columns {
            div #actions.stack tabindex="-1" {
                @if !ledgers.is_empty() && chosen.is_none() {
                    section.card.stack.tight {
                        h2 { "Go on with a campaign" }
                        div.buttons { @for name in &ledgers { a.button href=(format!("./{}/", segment(name))) { strong { (name) } } } }
                    }
                }
                section.card.stack.tight data-focus[chosen.is_some()] {
                    @match chosen {
                        Some(rules) => { h2 { "Start: " (rules.title) } (start_form(rules)?.draw(context)) p.small { a href="./" { "Choose another game" } } }
                        None => { h2 { "Start a new one" } (games()) }
                    }
                }
            }
            @if chosen.is_none() {
                section.card.stack.tight.drop {
                    h2 { "Join someone else's" }
                    p { "Send the organizer this device's key:" }
                    pre { (app.home.public_key()?) }
                    p { "Then give the file that they send back." }
                    (Form::new("join", "Join").ask(exchange::bundle_fields()).draw(context))
                }
            }
        }
    };
    Ok(frame::lobby(context, content))
}

fn games() -> Markup {
    html! { div.buttons { @for rules in rules::RULESETS { a.button href=(address("", &[("rules", rules.name)])) { strong { (rules.title) } } } } }
}

/// A field for each plain setting in the config's schema.
fn start_form(rules: &RulesetInfo) -> Result<Form> {
    let [schema, _] = (rules.schemas)();
    let defaults = (rules.settings)(&(rules.configure)(&[])?).unwrap_or_default();
    let setting = |(key, own): (&String, &Value)| {
        let kind = own["anyOf"][0]["$ref"]
            .as_str()
            .and_then(|path| schema.pointer(path.strip_prefix('#')?));
        let words = kind.into_iter().flat_map(|kind| {
            let plain = kind["enum"].as_array().into_iter().flatten();
            plain.chain(
                kind["oneOf"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .flat_map(|one| [&one["const"], &one["enum"][0]]),
            )
        });
        let words: Vec<_> =
            words.filter_map(Value::as_str).map(|word| Choice::new(word, title(word))).collect();
        let is_extra = words.is_empty();
        let input = match own["type"][0].as_str() {
            Some("boolean") => {
                Input::One(vec![Choice::new("true", "Yes"), Choice::new("false", "No")])
            }
            Some("integer") => Input::Number,
            _ if words.is_empty() => return None,
            _ => Input::One(words),
        };
        let placeholder = match find(&defaults, key) {
            Some(Value::Bool(yes)) => format!("Default: {}", if *yes { "yes" } else { "no" }),
            Some(Value::Number(number)) => format!("Default: {number}"),
            Some(Value::String(word)) => format!("Default: {}", word.to_lowercase()),
            _ => "Default".into(),
        };
        let field = Field::new(format!("set={key}"), title(key), input)
            .help(own["description"].as_str().unwrap_or_default());
        Some(Field { placeholder, is_extra, ..field })
    };
    let settings = schema
        .get("properties")
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
        .filter_map(setting);
    let pasted = Field::new("config", "A settings file", Input::Lines(4))
        .help("Paste its text, for a galaxy or a map of your own")
        .extra();
    let fields = [Field::text("title", "Name").required(), pasted].into_iter().chain(settings);
    Ok(Form::new("init", "Start").hide("rules", rules.name).ask(fields))
}

fn find<'a>(settings: &'a Value, key: &str) -> Option<&'a Value> {
    let own = settings.as_object()?;
    own.get(key).or_else(|| own.values().find_map(|part| find(part, key)))
}

/// The served folder itself if it is free, or else a new one in it. With its address.
fn place_for(app: &App, title: &str) -> Result<(PathBuf, String)> {
    if app.is_one_campaign() {
        return Err(Error::refused(
            "a campaign has been started here meanwhile",
            "for another, run `warlog -C NEW-DIR serve`",
        ));
    } else if Ledger::fits_in(&app.root) {
        return Ok((app.root.clone(), "./".into()));
    }
    let mut names =
        [slug(title)].into_iter().chain((2..).map(|number| format!("{}-{number}", slug(title))));
    let name = names.find(|name| !app.root.join(name).exists()).unwrap_or_default();
    Ok((app.root.join(&name), format!("./{}/", segment(&name))))
}

fn kept_in(folder: &Path) -> String {
    format!("It is kept in {}.", std::path::absolute(folder).unwrap_or(folder.into()).display())
}

pub(super) fn init(app: &App, form: &Fields) -> Handled {
    let (rules, title) =
        (rules::pick(form.text("rules"))?, Name::typed(form.text("title")).for_field("title")?);
    let settings = form.keyed("set").map(|(key, value)| Config::setting(&format!("{key}={value}")));
    let configs: Vec<_> = form
        .get("config")
        .map(|text| Ok(Config::file(PASTED, text)))
        .into_iter()
        .chain(settings)
        .collect::<Result<_>>()?;
    let (folder, address) = place_for(app, &title)?;
    Ledger::create(&folder, &app.home, title, rules, &configs).map_err(|error| {
        let message = error.to_string();
        let setting = message
            .strip_prefix("--set ")
            .and_then(|rest| rest.split_once('='))
            .map(|(key, _)| format!("set={key}"));
        FieldError {
            field: setting.or(message.starts_with(PASTED).then(|| "config".into())),
            error,
        }
    })?;
    let told = html! { p { "Started, with this device as its organizer. " (kept_in(&folder)) " Now add the players, and back up the key." } };
    Ok(Outcome::Done(format!("{address}players"), told))
}

pub(super) fn join(app: &App, form: &Fields) -> Handled {
    let bundles = exchange::bundles(form)?;
    let first = bundles.iter().flat_map(|named| named.bundle.events.first()).find_map(|event| {
        match crate::event::codec::decode(&event.envelope().body)? {
            Body::Genesis(genesis) => Some(genesis.title),
            _ => None,
        }
    });
    let (folder, address) = place_for(app, first.as_deref().unwrap_or_default())?;
    let snapshot = Ledger::create_replica(&folder, &bundles)
        .and_then(|ledger| ledger.snapshot())
        .for_field(exchange::bundle_field(form))?;
    let told = html! {
        p { "Joined. " (kept_in(&folder)) " Check with the organizer that these are theirs:" }
        dl.facts { dt { "campaign" } dd { code { (snapshot.ledger.campaign) } } dt { "organizer's key" } dd { code { (snapshot.roster().organizer()) } } }
    };
    Ok(Outcome::Done(address, told))
}
