//! The desk and the report in real Chromium: `cargo test --test browser`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/party.rs"]
mod party;
#[path = "../common/served.rs"]
mod served;

mod desk;
mod driver;
mod markup;
mod report;

/// Writes the device's report, and gives its address.
fn report_of(device: &common::Device) -> String {
    device.ok("report report.html");
    format!("file://{}", device.path("report.html").display())
}
