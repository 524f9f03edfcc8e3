//! What the commands that print a link share.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{app, error::Result};

#[derive(clap::Args)]
pub(super) struct AppFlag {
    /// The address of the app that links open [default: WARLOG_APP, or else a link is only its data]
    #[arg(long, value_name = "URL")]
    app: Option<String>,
}

impl AppFlag {
    pub(super) fn address(&self) -> Result<Option<String>> {
        let given = self.app.clone().or_else(|| std::env::var("WARLOG_APP").ok());
        app::app_address(&given.unwrap_or_default())
            .map_err(|error| error.at("--app or WARLOG_APP"))
    }
}

/// A link to send.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    pub(super) link: String,
}
