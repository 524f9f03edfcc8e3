// Conveniences for a page, on the desk and in the app. They know no rule of any game.

import { narrowChoices } from "./choices.js";
import { countDown } from "./clock.js";
import { keepDrafts } from "./drafts.js";
import { takeDroppedFiles } from "./drop.js";
import { placeFocus } from "./focus.js";
import { guardTaps } from "./guard.js";
import { followFormInUse, offerPositions, offerSites, showChosenSpot } from "./map.js";
import { speedUpOpening } from "./open.js";
import { offerPng } from "./picture.js";
import { turnPages } from "./projector.js";
import { replay } from "./replay.js";
import { offerSharing } from "./share.js";
import { speedUpSlips } from "./slip.js";
import { offerZoom } from "./zoom.js";

/**
 * Brings the page that has just been shown to life. The app shows many pages in one document, so
 * every timer, and every listener on the document or the window, has to end with `signal`.
 * @param {AbortSignal} signal
 */
export function enhance(signal) {
  keepDrafts(signal);
  guardTaps(signal);
  speedUpSlips();
  narrowChoices();
  placeFocus(signal);
  followFormInUse(signal);
  offerZoom();
  offerSites(signal);
  offerPositions();
  showChosenSpot();
  takeDroppedFiles(signal);
  speedUpOpening();
  offerSharing();
  turnPages(signal);
  replay(signal);
  countDown(signal);
  // If that fails, the link still saves the SVG.
  offerPng().catch(() => {});
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
}
