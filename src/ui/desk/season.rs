//! A season: some of this device's tournaments and any files, ranked together. Nothing is stored.

use maud::{Markup, html};

use super::{
    Handled, Host, Outcome,
    exchange::open,
    field::{Choice, FormField, Input},
    flash::{FlashStore, ForField},
    form::{Form, PageContext, hidden},
    frame,
    request::{Fields, Reply, address},
};
use crate::{
    app::{SeasonFiles, Session},
    error::{Error, Result},
    query::season::{Alias, Scoring, Season},
    text::{self, count},
    ui,
};

const FORM: &str = "season";
/// The field with the number of the flash that holds the files picked before.
const HELD: &str = "held";
/// Stands for the campaign of a desk that serves only one.
const ONLY_CAMPAIGN: &str = ".";

/// The tournaments on this device, by their names on the shelf.
fn tournaments(host: &dyn Host) -> Vec<Choice> {
    let names = if host.is_one_campaign() { vec![ONLY_CAMPAIGN.into()] } else { host.campaigns() };
    let choice = |name: String| {
        let snapshot = open_campaign(host, &name).and_then(|session| session.snapshot()).ok()?;
        snapshot.game().competition()?;
        Some(Choice::new(name, &*snapshot.ledger.title))
    };
    names.into_iter().filter_map(choice).collect()
}

fn open_campaign(host: &dyn Host, name: &str) -> Result<Session> {
    if host.is_one_campaign() {
        host.open(None)
    } else if host.campaigns().iter().any(|known| known == name) {
        host.open(Some(name))
    } else {
        Err(Error::refused("that tournament is not on this device", "reload the page"))
    }
}

/// The page's address from within a campaign, which is then ticked.
pub(super) fn address_from(campaign: Option<&str>) -> String {
    let top = if campaign.is_some() { "../" } else { "" };
    format!("{top}{}", address(FORM, &[("campaign", campaign.unwrap_or(ONLY_CAMPAIGN))]))
}

pub(super) fn page(host: &dyn Host, context: &PageContext) -> Result<Reply> {
    let own = tournaments(host);
    let sent = context.flash().filter(|_| context.typed(FORM).is_some());
    let held = sent.and_then(|flash| match flash.typed.files.len() {
        0 => flash.typed.get(HELD).map(String::from),
        _ => Some(flash.number.to_string()),
    });
    let files_help = if held.is_some() {
        "The files that you picked stay, until you pick others"
    } else {
        "Saved copies or reports of other tournaments"
    };
    let fields = [
        FormField::new("files", "Files", Input::Files).help(files_help),
        FormField::text("placings", "Points for placings").help("From first place down, such as 10, 8, 6, 4. If it is empty, tournament points count").extra(),
        FormField::new("best", "Count only each player's best", Input::Number).help("A number of tournaments. If it is empty, all count").extra(),
        FormField::new("aliases", "Aliases", Input::Lines(3)).help("One on each line, such as Rob=Robert Hale").extra(),
    ];
    let preview = context.preview(FORM).map(|(_, markup)| markup);
    let save_buttons = html! {
        @if preview.is_some() { button name="save" value="page" { "Save a page to post" } " " button name="save" value="csv" { "Save a spreadsheet" } }
        @if let Some(held) = &held { (hidden(HELD, held)) }
    };
    let form = Form::new(FORM, "Show the standings")
        .ask((!own.is_empty()).then(|| FormField {
            values: Vec::from_iter(context.query.get("campaign").map(String::from)),
            ..FormField::new("campaign", "Tournaments on this device", Input::Many(own))
        }))
        .ask(fields)
        .fold_as("Scoring and aliases")
        .beside_button(save_buttons);
    let content = html! {
        div.columns {
            section #actions.card.stack.tight.drop tabindex="-1" {
                h2 { "A season" }
                p { "Rank the players across several tournaments. Each is checked first, and nothing is kept." }
                (form.draw(context))
                p { a href="./" { "Back" } }
            }
            @if let Some(markup) = preview { div.stack { (markup) } }
        }
    };
    Ok(frame::lobby(context, content))
}

pub(super) fn rank(host: &dyn Host, flashes: &FlashStore, form: &Fields) -> Handled {
    let best = form.get("best").map(|typed| {
        typed.trim().parse().ok().filter(|&best| best > 0).ok_or_else(|| {
            Error::usage("that is no number of tournaments", "write 1 or more, or leave it empty")
        })
    });
    let aliases =
        form.text("aliases").lines().filter(|line| !line.trim().is_empty()).map(Alias::read);
    let scoring = Scoring {
        placings: form
            .get("placings")
            .map(Scoring::read_placings)
            .transpose()
            .for_field("placings")?
            .unwrap_or_default(),
        best: best.transpose().for_field("best")?,
        aliases: aliases.collect::<Result<_>>().for_field("aliases")?,
    };
    let season = gather(host, flashes, form).for_field("files")?.rank(&scoring)?;
    Ok(match form.text("save") {
        "page" => {
            Outcome::Download { name: "season.html".into(), bytes: ui::season_page(&season).into() }
        }
        "csv" => Outcome::Download { name: "season.csv".into(), bytes: season.csv() },
        _ => Outcome::Preview(checked(&season)),
    })
}

fn checked(season: &Season) -> Markup {
    html! {
        p #preview.notice.good tabindex="-1" { "Checked on this device: every signature in " (count(season.events.len(), "tournament")) " is sound." }
        (ui::season::draw(season))
    }
}

fn gather(host: &dyn Host, flashes: &FlashStore, form: &Fields) -> Result<SeasonFiles> {
    let held = form
        .get(HELD)
        .filter(|_| form.files.is_empty())
        .map(|number| flashes.get(number).ok_or_else(open::no_longer_held))
        .transpose()?;
    let files = held.as_ref().map_or(&form.files, |flash| &flash.typed.files);
    if files.is_empty() && !form.has("campaign") {
        return Err(Error::usage("no tournament is chosen", "tick some, or pick their files"));
    }
    let mut gathered = SeasonFiles::default();
    for name in form.all("campaign") {
        gathered.add(name, &open_campaign(host, name)?)?;
    }
    for file in files {
        let name = text::plain(&file.0);
        let received = open::received(&Fields { texts: Vec::new(), files: vec![file.clone()] })?;
        gathered.add(&name, &Session::of_file(name.clone(), received.into_bundles()?))?;
    }
    Ok(gathered)
}
