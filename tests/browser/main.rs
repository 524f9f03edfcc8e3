//! The app, the desk and the report in a real browser: `cargo test --test browser`.

// These tests use only a part of it.
#[allow(dead_code)]
#[path = "../process/common/mod.rs"]
mod common;

mod app;
mod desk;
mod desk_room;
mod driver;
mod engine;
mod host;
mod links;
mod markup;
mod organizer;
mod own_rules;
mod play;
mod regional;
mod report;
mod room;
mod screen;
mod ways_out;
mod words;

/// Writes the device's report, and gives its address.
fn report_of(device: &common::Device) -> String {
    device.ok("report report.html");
    format!("file://{}", device.path("report.html").display())
}
