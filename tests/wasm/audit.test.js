// The module judges every stored campaign just as the native program does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blake3 } from "@noble/hashes/blake3.js";
import { fixtures, module, native, wasm } from "./common.js";

const CAMPAIGN = /^(verdicts|formats)\b.*(\.wlb|\bcampaign\.txt|\breport\.html)$/;
const campaigns = readdirSync(fixtures, { recursive: true, encoding: "utf8" })
  .filter((path) => CAMPAIGN.test(path))
  .sort();

test("the stored campaigns are found", () => {
  assert.ok(campaigns.length >= 35, `only ${campaigns.length}`);
});

for (const path of campaigns) {
  test(`${path} has the native digest, findings and verdicts`, () => {
    const file = readFileSync(join(fixtures, path));
    // In pieces, so that a failure shows where the two differ.
    assert.deepEqual(wasm.audit(file).split(","), native("audit", file).split(","));
    assert.deepEqual(wasm.log(file).split(","), native("log", file).split(","));
  });
}

test("a forged signature is caught, though there are no threads to check it on", () => {
  const FIRST_SIGNATURE = 49;
  const file = readFileSync(join(fixtures, "formats/1/conquest/campaign.wlb"));
  const content = file.subarray(0, -blake3.outputLen);
  content[FIRST_SIGNATURE] ^= 1;
  const forged = Buffer.concat([content, blake3(content)]);
  assert.throws(() => wasm.audit(forged), { name: "Error", message: /signature/ });
});

test("a file that is no bundle is refused", () => {
  for (const text of ["", "a shopping list"]) {
    assert.throws(() => wasm.audit(Buffer.from(text)), { name: "Error", message: /^the file: / });
  }
});

// Some dependencies would ask JavaScript for these, if code of theirs that warlog never calls ran.
test("the module imports no clock and no randomness", () => {
  for (const { name } of WebAssembly.Module.imports(module)) {
    assert.doesNotMatch(name, /random|crypto|now|time|date/i);
  }
});
