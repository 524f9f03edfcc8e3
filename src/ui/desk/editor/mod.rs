//! Making a campaign's own rules: from a template or a file, through the steps, to the start.

mod sheet;
mod workspace;

use maud::{Markup, html};
pub(super) use workspace::Workspace;

use super::{
    Handled, Host, Outcome,
    action::form_address,
    field::{FormField, Input},
    flash::ForField,
    form::{Form, PageContext, hidden},
    frame,
    request::{Fields, Reply},
    rules_page, start,
};
use crate::{
    error::{Error, Result},
    rules::{
        self, Config, Picture, RulesetInfo,
        editor::{Draft, Editor, Revision},
        picture::Panel,
    },
    ui::board,
};

/// The name of the buttons that lead to a step.
const GO_TO: &str = "go";
const LAST_STEP: &str = "Check and start";

/// The templates to start from, and the form that opens a file.
pub(super) fn choices(
    rules: &'static RulesetInfo,
    editor: &'static Editor,
    context: &PageContext,
) -> Result<Markup> {
    let mut links = Vec::new();
    for template in editor.templates {
        let address = Workspace::new(rules, (editor.tidy)(&template.config())?)?.address()?;
        links.push(html! { a.button href=(address) { strong { (template.title) } " " small.soft { (template.summary) } } });
    }
    let fields = [
        FormField::new("files", "Pick the file", Input::Files),
        FormField::new("config", "Or paste its text", Input::Lines(4)),
    ];
    let form = Form::new("open-rules", "Open").hide("rules", rules.name).ask(fields);
    Ok(html! {
        p { "Choose what is nearest to your campaign. You can change all of it." }
        div.buttons { @for link in links { (link) } }
        details open[context.typed("open-rules").is_some()] {
            summary { "Open rules that were saved as a file" }
            (form.paste_files_into("config").draw(context))
        }
    })
}

pub(super) fn open_file(form: &Fields) -> Handled {
    let rules = rules::pick(form.text("rules"))?;
    let files = form.texts_with_files("config", "the pasted text").for_field("config")?;
    let [(name, file)] = &files[..] else {
        let error = Error::usage("one file of rules is needed", "pick one, or paste its text");
        return Err(error).for_field("config");
    };
    let mut workspace = Workspace::new(rules, String::new())?;
    workspace.file =
        (workspace.editor.tidy)(&Config::file(name, &file.text)).for_field("config")?;
    workspace.cursor.step = workspace.editor.steps.len();
    let warning =
        html! { @if let Some(warning) = &file.warning { (frame::error_message(warning)) } };
    Ok(Outcome::Forward(workspace.address()?, warning))
}

pub(super) fn page(_: &dyn Host, context: &PageContext) -> Result<Reply> {
    let workspace = Workspace::at(&context.query)?;
    let Workspace { editor, cursor, .. } = workspace;
    let mut draft = (editor.open)(&workspace.config(), cursor)?;
    let form_id = workspace.form_id();
    let titles = Vec::from_iter(editor.steps.iter().copied().chain([LAST_STEP]));
    let sheet = draft.sheet.take();
    let content = html! {
        div #actions.stack.narrow.editor tabindex="-1" {
            h2 { (workspace.rules.title) }
            form.stack.fields method="post" action="revise-rules" data-form=(form_id) autocomplete="off"
                data-kept[context.typed(&form_id).is_some()] {
                (context.hidden_fields(&form_id))
                // The Enter key presses a form's first button, which should not lead to another step.
                button hidden name=(GO_TO) value=(cursor.step) {}
                div.row.editor-steps role="group" aria-label="Steps" {
                    @for (step, title) in titles.iter().enumerate() {
                        button name=(GO_TO) value=(step) aria-current=[(step == cursor.step).then_some("step")] { (title) }
                    }
                }
                @if let Some(sheet) = &sheet {
                    (sheet::draw(sheet, &form_id, context))
                    p.row {
                        @if let Some(next) = titles.get(cursor.step + 1) {
                            button.primary name=(GO_TO) value=(cursor.step + 1) { "Next: " (next) }
                        }
                        button name=(GO_TO) value=(cursor.step) { "Apply, and stay here" }
                    }
                }
            }
            @if let Some(flaw) = &draft.flaw {
                div.notice.bad { p { "These rules cannot be played yet." } (frame::error_message(flaw)) }
            }
            @if sheet.is_none() { (conclusion(&workspace, draft, context)) }
            p.small { a href="./" { "Leave without starting" } }
        }
    };
    Ok(frame::lobby(context, content))
}

/// The rules told back, with the ways to keep them and to play them.
fn conclusion(workspace: &Workspace, draft: Draft, context: &PageContext) -> Markup {
    let panels = draft.map.into_iter().map(Panel::Map).collect();
    let start = Form::new("init", "Start")
        .hide("rules", workspace.rules.name)
        .hide("config", &draft.rulebook.file)
        .ask(start::name_fields());
    html! {
        @if let Some(warning) = &draft.warning { div.notice { (frame::error_message(warning)) } }
        (board::draw(&Picture { measure: None, panels }))
        (rules_page::chapters(&draft.rulebook))
        (save_button(&draft.rulebook.file, context))
        @if workspace.is_for_running_campaign && draft.flaw.is_none() {
            p { "Save the file, and then " a href=(form_address(None, workspace.editor.replace_verb)) { "replace the rules with it" } "." }
        } @else if draft.flaw.is_none() {
            section.card.stack.tight { h3 { "Start the campaign" } (start.draw(context)) }
        }
    }
}

pub(super) fn revise(form: &Fields) -> Handled {
    let mut workspace = Workspace::at(&PageContext::query_of(form))?;
    let revision = Revision {
        cursor: workspace.cursor,
        answers: form.keyed(sheet::ANSWER).collect(),
        press: sheet::pressed(form),
    };
    (workspace.file, workspace.cursor) = (workspace.editor.revise)(&workspace.config(), &revision)?;
    if let Some(step) = form.text(GO_TO).parse().ok().filter(|&step| step != workspace.cursor.step)
    {
        workspace.cursor.step = step;
        workspace.cursor.selected = None;
    }
    Ok(Outcome::Forward(workspace.address()?, html! {}))
}

pub(super) fn save_button(file: &str, context: &PageContext) -> Markup {
    html! {
        form method="post" action="save-rules" {
            (context.hidden_fields("save-rules")) (hidden("config", file))
            button { "Save the rules as a file" }
        }
    }
}

pub(super) fn save(form: &Fields) -> Handled {
    Ok(Outcome::Download { name: "campaign-rules.toml".into(), bytes: form.text("config").into() })
}
