//! The host for browsers: what the app's scripts, in `page/`, can call in the WebAssembly module.
//!
//! `scripts/wasm.sh` builds the module into `built/`, and `native/site.rs` makes a site of both.

mod app;
mod device;
mod repair;
mod shelf;
mod storage;
mod store;
