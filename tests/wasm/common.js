// The two builds that the tests compare. Make them with `cargo build` and `scripts/wasm.sh build`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { initSync } from "../../target/browser/warlog.js";

export * as wasm from "../../target/browser/warlog.js";

const root = join(import.meta.dirname, "../..");
export const fixtures = join(root, "fixtures");

export const module = new WebAssembly.Module(
  readFileSync(join(root, "target/browser/warlog_bg.wasm")),
);
initSync({ module });

/**
 * What the native program prints about a file with `--json`.
 * @param {"audit" | "log"} command
 * @param {Uint8Array} file
 */
export function native(command, file) {
  const ran = spawnSync(join(root, "target/debug/warlog"), ["-C", "-", command, "--json"], {
    input: file,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  assert.ifError(ran.error);
  // An audit with open findings exits with 1.
  assert.ok(ran.status === 0 || ran.status === 1, ran.stderr);
  assert.notEqual(ran.stdout, "", ran.stderr);
  return ran.stdout;
}
