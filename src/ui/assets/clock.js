// A round's clock, which counts down by this device's own time.

import { all } from "./dom.js";

const TICK_MILLISECONDS = 250;

/** @param {AbortSignal} signal */
export function countDown(signal) {
  // A clock can appear in a part of the page that is replaced later, so each tick looks for them anew.
  const tick = () => {
    for (const clock of all("[data-ends-at]", HTMLElement)) {
      const seconds = Math.ceil(Number(clock.dataset.endsAt) - Date.now() / 1000);
      const words = seconds > 0 ? `${onClockFace(seconds)} left` : "Time is up";
      if (clock.textContent !== words) clock.textContent = words;
      clock.classList.toggle("up", seconds <= 0);
    }
  };
  tick();
  const timer = setInterval(tick, TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Such as "2:14:05" or "9:30".
 * @param {number} seconds
 */
function onClockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...others] = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return [first, ...others.map((part) => String(part).padStart(2, "0"))].join(":");
}
