// The play, step, scrub and speed controls.

import { button, element, icon, setText } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 5, 10, 30, 60]; // rounds a second
const USUAL_SECONDS = 60; // unless the viewer chooses a speed, a whole run takes about this long
const GLYPHS = {
  Play: "M8 5v14l11-7z",
  Pause: "M6 19h4V5H6zm8-14v14h4V5z",
  "Step back": "M6 6h2v12H6zm3.5 6 8.5 6V6z",
  "Step forward": "M6 18l8.5-6L6 6zM16 6v12h2V6z",
};

export class Transport {
  constructor(player) {
    this.player = player;
    const stepper = (name, by) =>
      button({ "aria-label": name, title: name }, () => player.step(by), icon(GLYPHS[name]));
    this.toggle = button({ class: "bv-play" }, () => player.toggle());
    this.slider = element("input", { type: "range", "aria-label": "Round" });
    this.slider.oninput = () => player.seek(Number(this.slider.value));
    this.counter = element("span", { class: "bv-counter" });
    const options = SPEEDS.map((speed) => element("option", { value: speed }, `${speed} / s`));
    this.speeds = element("select", { "aria-label": "Speed", title: "Rounds a second" }, ...options);
    this.speeds.onchange = () => player.view.set("speed", Number(this.speeds.value));
    const steppers = [stepper("Step back", -1), stepper("Step forward", 1)];
    const parts = [this.toggle, ...steppers, this.slider, this.counter, this.speeds];
    this.root = element("div", { class: "bv-transport" }, ...parts);
  }

  get speed() {
    const chosen = this.player.view.get("speed");
    if (SPEEDS.includes(chosen)) return chosen;
    const needed = Math.max(this.player.scene.rounds / USUAL_SECONDS, 1);
    return SPEEDS.find((speed) => speed >= needed) ?? SPEEDS.at(-1);
  }

  show(round, rounds, playing) {
    const action = playing ? "Pause" : "Play";
    if (this.toggle.textContent !== action) this.toggle.replaceChildren(icon(GLYPHS[action]), action);
    this.toggle.disabled = !rounds;
    Object.assign(this.slider, { min: Math.min(rounds, 1), max: rounds, value: round });
    setText(this.counter, `Round ${round} of ${rounds}`);
    // Room for the widest count, so that the slider keeps its length under a drag.
    this.counter.style.minWidth = `${8.5 + 2 * String(rounds).length}ch`;
    this.speeds.value = this.speed;
  }

  /** Space plays and the arrows step, unless the focused control has its own use for the key. */
  handleKey(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === " " && !target.matches("button, select, summary, [type=checkbox]")) {
      this.player.toggle();
    } else if (step && !target.matches("input:not([type=checkbox]), select")) {
      this.player.step(step);
    } else return;
    event.preventDefault();
  }
}
