//! A running `warlog serve`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
};

use serde_json::Value;

use crate::common::Device;

pub(crate) struct Served {
    server: Child,
    /// With the token, and a slash at the end.
    pub(crate) url: String,
}

impl Served {
    pub(crate) fn new(device: &Device) -> Self {
        let mut server = device.command("serve --json").stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut text = String::new();
        let printed = output.lines().find_map(|line| {
            text += &line.unwrap();
            serde_json::from_str::<Value>(&text).ok()
        });
        Self { server, url: printed.expect("no address")["url"].as_str().unwrap().into() }
    }

    /// Such as `127.0.0.1:4000`.
    pub(crate) fn host(&self) -> &str {
        self.url.split('/').nth(2).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// Talks to this computer directly, and takes any status as an answer.
pub(crate) fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into()
}
