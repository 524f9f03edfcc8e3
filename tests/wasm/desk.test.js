// The use cases and the pages run in the module.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixtures, native, wasm } from "./common.js";

const NOW = "2026-05-04T12:00:00Z";

/** Someone who uses a new desk as a browser would. */
class Visitor {
  #desk = new wasm.MemoryDesk(new Uint8Array(32).fill(7));

  /**
   * Sends a request and follows redirects. Gives the body of the last answer.
   * @param {string} address
   * @param {URLSearchParams} [form]
   * @returns {Buffer}
   */
  fetch(address, form) {
    const [page, query = ""] = address.replace("./", "").split("?");
    const answer = this.#desk.handle(page, query, form?.toString(), BigInt(Date.parse(NOW) / 1000));
    if (answer.location !== undefined) {
      return this.fetch(answer.location);
    }
    const body = Buffer.from(answer.body);
    assert.equal(answer.status, 200, `${address}: ${body}`);
    return body;
  }

  /**
   * Fills in a page's form and sends it. Gives the page that it leads to.
   * @param {string} address
   * @param {string} action The form's `action` attribute.
   * @param {Record<string, string>} typed
   */
  submit(address, action, typed) {
    const page = this.fetch(address).toString();
    const form = page.match(new RegExp(`<form [^>]*action="${action}".*?</form>`, "s"));
    assert.ok(form, `${address} has no form for ${action}`);
    const hidden = form[0].matchAll(/type="hidden" name="(.*?)" value="(.*?)"/g);
    const given = Object.fromEntries([...hidden].map(([, name, value]) => [name, value]));
    const next = this.fetch(action, new URLSearchParams({ ...given, ...typed })).toString();
    const refusal = next.match(/role="alert".*?<\/div>/s);
    assert.equal(refusal?.[0], undefined);
    return next;
  }
}

/** Starts a campaign, adds two players and records an action. */
function play() {
  const visitor = new Visitor();
  visitor.submit("?rules=conquest", "init", { title: "Outer Rim" });
  visitor.submit("players", "add-many", { names: "alice\nbob" });
  const line = "enlist rebels --deck Luke --deck Han --deck Yoda";
  assert.match(visitor.submit("", "record", { verb: "", as: "alice", line }), /Recorded/);
  return visitor;
}

test("the players and the action are read back from the pages", () => {
  const visitor = play();
  assert.match(visitor.fetch("players").toString(), /alice.*bob/s);
  assert.match(visitor.fetch("history").toString(), /Outer Rim.*alice.*Yoda/s);
});

test("the native program accepts what the module signed", () => {
  const bundle = play().fetch("export");
  assert.equal(native("audit", bundle), wasm.audit(bundle));
  assert.match(native("log", bundle), new RegExp(NOW));
});

test("the seed and the clock decide every byte", () => {
  assert.deepEqual(play().fetch("export"), play().fetch("export"));
});

for (const game of ["armada", "conquest", "corellian", "tournament"]) {
  test(`a stored ${game} campaign is joined, shown and reported`, () => {
    const text = readFileSync(join(fixtures, "formats/1", game, "campaign.txt"));
    const visitor = new Visitor();
    visitor.submit("", "join", { text: text.toString() });
    for (const page of ["", "history", "audit", "players", "exchange"]) {
      visitor.fetch(page);
    }
    assert.equal(native("audit", visitor.fetch("report")), native("audit", text));
  });
}
