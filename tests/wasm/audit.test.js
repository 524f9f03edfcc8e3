// The module judges every stored campaign just as the native program does.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { blake3 } from "@noble/hashes/blake3.js";
import { fixtures, native, openInApp } from "./common.js";

const CAMPAIGN = /^(verdicts|formats)\b.*(\.wlb|\bcampaign\.txt|\breport\.html)$/;
const campaigns = readdirSync(fixtures, { recursive: true, encoding: "utf8" })
  .filter((path) => CAMPAIGN.test(path) && !path.includes("-part-"))
  .sort();

const scratch = mkdtempSync(join(tmpdir(), "warlog-"));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string} file */
const stateOf = (file) => JSON.parse(native(["-C", file, "state", "--json"]));

/**
 * A report in pieces, so that a failure shows where two differ. The replay's steps are unpacked,
 * because gzip's bytes depend on the processor. A map's layout is left out, because sines do too.
 * @param {string} report
 */
function pieces(report) {
  const steps = /(?<=id="steps"[^>]*>)[^<]+/;
  assert.match(report, steps);
  const unpacked = report.replace(steps, (text) => `${gunzipSync(Buffer.from(text, "base64"))}`);
  return unpacked.replace(/-?\d+\.\d+(%|em)/g, "").split("<");
}

test("the stored campaigns are found", () => {
  assert.ok(campaigns.length >= 35, `only ${campaigns.length}`);
});

for (const path of campaigns) {
  test(`${path} has the native digest, findings, verdicts, boards and bundle`, () => {
    const file = join(fixtures, path);
    const report = join(scratch, "report.html");
    native(["-C", file, "report", "--force", report]);
    const { campaign, digest } = stateOf(file);
    const app = openInApp(readFileSync(file), campaign);
    assert.ok(app.get("./").includes(digest));
    assert.deepEqual(pieces(app.get("report")), pieces(readFileSync(report, "utf8")));
  });
}

test("a forged signature is caught, though there are no threads to check it on", () => {
  const FIRST_SIGNATURE = 49;
  const file = join(fixtures, "formats/1/conquest/campaign.wlb");
  const content = readFileSync(file).subarray(0, -blake3.outputLen);
  content[FIRST_SIGNATURE] ^= 1;
  const app = openInApp(Buffer.concat([content, blake3(content)]), stateOf(file).campaign);
  assert.match(app.get(""), /role="alert".*changed after it was signed/);
  assert.equal(app.hasStored, false);
});
