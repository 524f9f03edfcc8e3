// Choosing on the board instead of in a form.

import { all, first, isUnfolded } from "./dom.js";
import { holdTaps } from "./guard.js";

/**
 * Notes which form was last touched or unfolded, by giving it the attribute `data-in-use`.
 * @param {AbortSignal} signal
 */
export function followFormInUse(signal) {
  /** @param {Event} event */
  const note = ({ target }) => {
    if (!(target instanceof Element)) return;
    const form =
      target.closest(".fields[action]") ?? target.closest(".offer")?.querySelector("form");
    if (!form) return;
    document.querySelector("[data-in-use]")?.removeAttribute("data-in-use");
    form.toggleAttribute("data-in-use", true);
  };
  document.addEventListener("focusin", note, { signal });
  document.addEventListener("click", note, { signal });
}

/**
 * The control that is in the form in use, or else the first.
 * @template {Element} T
 * @param {T[]} controls
 * @returns {T | undefined}
 */
function preferred(controls) {
  return controls.find((control) => control.closest("[data-in-use]")) ?? controls[0];
}

/**
 * Shows a control that the board has filled in.
 * @param {HTMLElement} control
 */
function show(control) {
  control.dispatchEvent(new Event("input", { bubbles: true }));
  // The focus would bring up a phone's keyboard.
  if (!matchMedia("(pointer: coarse)").matches) control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  holdTaps();
}

/**
 * Asks to review a button's action. The map does not show an outcome, so it never signs.
 * @param {HTMLButtonElement} button
 */
function review(button) {
  const field = button.form && first("[name=review]", HTMLInputElement, button.form);
  if (!field) return;
  field.value = "yes";
  button.form?.requestSubmit(button);
}

/** @param {Element} element */
const isOpen = (element) => isUnfolded(element) && !element.closest(".extras");

/**
 * The open buttons and choices that name a site.
 * @param {SVGElement} site
 */
function controlsFor(site) {
  const { name } = site.dataset;
  const buttons = all("button[data-target]", HTMLButtonElement);
  const options = all(".actions .fields option", HTMLOptionElement);
  const boxes = all(".actions .fields :is([type=radio], [type=checkbox])", HTMLInputElement);
  return {
    buttons: buttons.filter((button) => isOpen(button) && button.dataset.target === name),
    choices: [...options, ...boxes].filter((choice) => isOpen(choice) && choice.value === name),
  };
}

/**
 * Lets a site on the map lead to the one button's action that names it, or else choose it in a form.
 * @param {AbortSignal} signal
 */
export function offerSites(signal) {
  const sites = all(".play .site", SVGElement);
  /** @param {SVGElement} site */
  const pick = (site) => {
    const { buttons, choices } = controlsFor(site);
    if (buttons.length === 1 && !choices.length) return review(buttons[0]);
    const choice = preferred(choices);
    if (choice instanceof HTMLOptionElement) choice.selected = true;
    else if (choice) choice.checked = true;
    const control = choice?.closest("select") ?? choice ?? buttons[0];
    if (!control) return;
    for (const other of sites) other.classList.toggle("chosen", other === site);
    show(control);
  };
  const markOffered = () => {
    for (const site of sites) {
      const { buttons, choices } = controlsFor(site);
      const isOffered = buttons.length + choices.length > 0;
      site.classList.toggle("offered", isOffered);
      const attributes = { tabindex: "0", role: "button" };
      for (const [name, value] of Object.entries(attributes)) {
        if (isOffered) site.setAttribute(name, value);
        else site.removeAttribute(name);
      }
    }
  };
  for (const site of sites) {
    site.addEventListener("click", () => pick(site));
    site.addEventListener("keydown", (pressed) => {
      if (!["Enter", " "].includes(pressed.key)) return;
      pressed.preventDefault();
      pick(site);
    });
  }
  document.addEventListener("toggle", markOffered, { capture: true, signal });
  markOffered();
}

/** Lets a click on the play area fill in a position. */
export function offerPositions() {
  for (const area of all(".play .field .area", SVGElement)) {
    area.ownerSVGElement?.addEventListener("click", (click) => {
      const field = preferred(all('input[placeholder="X,Y"]', HTMLInputElement).filter(isOpen));
      const box = area.getBoundingClientRect();
      const across = (click.clientX - box.left) / box.width;
      const down = (click.clientY - box.top) / box.height;
      if (!field || Math.min(across, down) < 0 || Math.max(across, down) > 1) return;
      const x = across * Number(area.dataset.width);
      const y = (1 - down) * Number(area.dataset.height);
      field.value = `${Math.round(x)},${Math.round(y)}`;
      show(field);
    });
  }
}

/** Scrolls the editor's map to the territory that is chosen, because each tap draws the page anew. */
export function showChosenSpot() {
  const spot = first(".canvas [aria-pressed=true]", HTMLElement);
  spot?.scrollIntoView({ block: "center", inline: "center" });
}
