//! What must hold on every screen.

use std::{fs, path::Path};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::json;

use crate::{driver::Browser, engine::Engine};

/// The rules of WCAG 2.2 at level AA, as axe-core names them.
const AXE: &str = "axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] })
    .then((result) => result.violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`)))";

/// Finds a flag or a command in the page's text, folded text included.
const TERMINAL_TEXT: &str = r"[...document.body.querySelectorAll(':not(script, style, textarea, [hidden], [hidden] *, [data-terminal], [data-terminal] *)')]
    .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
    .map((node) => node.data).filter((text) => /(^|[\s(])--[a-z]|`|\bwarlog (-C|record|rule|seal|roster|merge|export|next|state|audit|log|key|repair)\b/.test(text))";

impl Browser {
    /// Checks that the page fits the screen's width, and has no flag or command. In Chromium it must also
    /// pass axe-core in light and in dark. If `WARLOG_SCREENSHOTS` names a folder, both are saved there.
    #[track_caller]
    pub(crate) fn check_screen(&self, name: &str) {
        self.find("body", "");
        if self.engine == Engine::Chromium {
            self.check_accessibility(name);
        }
        let overflow =
            "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        assert_eq!(self.eval(overflow), 0, "{name} is wider than the screen");
        assert_eq!(self.eval(TERMINAL_TEXT), json!([]), "{name} shows a terminal's text");
    }

    #[track_caller]
    fn check_accessibility(&self, name: &str) {
        if self.eval("typeof axe") == "undefined" {
            let axe =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("node_modules/axe-core/axe.min.js");
            let axe = fs::read_to_string(axe).expect("run `npm ci` first");
            self.devtools("Runtime.evaluate", json!({ "expression": axe }));
        }
        for scheme in ["dark", "light"] {
            let feature = json!({ "name": "prefers-color-scheme", "value": scheme });
            self.devtools("Emulation.setEmulatedMedia", json!({ "features": [feature] }));
            self.save_screenshot(&format!("{name}-{scheme}"));
            assert_eq!(self.eval(AXE), json!([]), "{name} in {scheme}");
        }
    }

    fn save_screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("WARLOG_SCREENSHOTS") else { return };
        fs::create_dir_all(&folder).unwrap();
        fs::write(Path::new(&folder).join(format!("{name}.png")), self.screenshot(2)).unwrap();
    }

    /// The whole page as a PNG file's bytes, with this many pixels across each of the page's own.
    pub(crate) fn screenshot(&self, scale: u8) -> Vec<u8> {
        let size = self.devtools("Page.getLayoutMetrics", json!({}))["cssContentSize"].take();
        let clip = json!({ "x": 0, "y": 0, "width": size["width"], "height": size["height"], "scale": scale });
        let whole = json!({ "captureBeyondViewport": true, "clip": clip });
        let picture = self.devtools("Page.captureScreenshot", whole);
        STANDARD.decode(picture["data"].as_str().unwrap()).unwrap()
    }
}
