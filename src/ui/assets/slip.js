// A tournament's slips, entered from the keyboard.

import { all, first } from "./dom.js";

/** @typedef {{ words: string, winner: number | null, isTie: boolean }} Ending */

/** Lets Enter go on to the next number, and reads the slip back with the players' names. */
export function speedUpSlips() {
  const card = document.getElementById("slip");
  const form = card && first("form[action=slip]", HTMLFormElement, card);
  if (!card || !form) return;
  const numbers = all("[name=table], [name^=score-]", HTMLInputElement, form);
  const [, ...scores] = numbers;
  for (const [index, next] of scores.entries()) {
    numbers[index].enterKeyHint = "next";
    numbers[index].addEventListener("keydown", (pressed) => {
      if (pressed.key !== "Enter") return;
      pressed.preventDefault();
      next.focus();
      next.select();
    });
  }
  const update = () => readBack(card, form, numbers);
  form.addEventListener("input", update);
  form.addEventListener("change", update);
  update();

  // Another open table is never put in its place, because someone may be about to type its scores.
  const clearFinishedTable = () => {
    const [table] = numbers;
    const open = first("[data-open-tables]", HTMLElement, card)?.dataset.openTables?.split(" ");
    const isUntouched = numbers.every((number) => number.value === number.defaultValue);
    if (!open || !isUntouched || open.includes(table.value)) return;
    table.value = "";
    if (scores.some((score) => score === document.activeElement)) table.focus();
    update();
  };
  const heading = document.getElementById("slips-to-come");
  if (heading) new MutationObserver(clearFinishedTable).observe(heading, { childList: true });
}

/**
 * @param {HTMLElement} card
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement[]} numbers The table, and the two scores.
 */
function readBack(card, form, [table, ...scores]) {
  const endingMenu = first("[name=ending]", HTMLSelectElement, form);
  const tieMenu = first("[name=winner]", HTMLSelectElement, form);
  const output = first("output", HTMLOutputElement, form);
  if (!endingMenu || !tieMenu || !output) return;
  /** @type {Record<string, Ending>} */
  const endings = JSON.parse(card.dataset.endings ?? "{}");
  /** @type {string[] | undefined} */
  const seated = JSON.parse(card.dataset.seats ?? "{}")[Number(table.value)];
  const names = seated ?? ["Listed first", "Listed second"];

  for (const [seat, score] of scores.entries()) {
    for (const label of score.labels ?? []) label.textContent = names[seat];
    tieMenu.options[seat + 1].text = names[seat];
  }
  for (const option of endingMenu.options) {
    const winner = endings[option.value]?.winner ?? null;
    if (winner !== null) option.text = `${names[1 - winner]} ${endings[option.value].words}`;
  }

  const ending = endings[endingMenu.value];
  const points = scores.map((score) => score.valueAsNumber);
  const isTied = ending ? ending.isTie : points[0] === points[1];
  const tieField = tieMenu.closest(".field");
  const asksTie = isTied || Boolean(tieField?.matches(".refused"));
  tieField?.toggleAttribute("hidden", !asksTie);
  tieMenu.disabled = !asksTie;

  const chosen = tieMenu.value ? Number(tieMenu.value) : null;
  const ahead = points.some(Number.isNaN) ? null : Number(points[1] > points[0]);
  const winner = isTied ? chosen : (ending?.winner ?? ahead);
  const where = `Round ${card.dataset.round}, table ${table.value}`;
  if (!seated) {
    output.value = table.value ? `${where}: no game.` : "";
  } else if (ending?.winner === null && !ending.isTie) {
    output.value = `${where}: ${names[0]} and ${names[1]} both lose.`;
  } else if (winner === null) {
    output.value = `${where}: ${names[0]} against ${names[1]}.`;
  } else {
    const how = ending
      ? `(${endingMenu.selectedOptions[0].text})`
      : `${points[winner]} to ${points[1 - winner]}`;
    output.value = `${where}: ${names[winner]} beats ${names[1 - winner]} ${how}.`;
  }
}
