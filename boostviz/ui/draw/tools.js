// The brush's buttons. Choosing a tool needs no trip to the server.

import { button, element } from "../../player/js/dom.js";
import { swatch } from "../../player/js/paint.js";

export class Tools {
  /** `choice` outlives the page. `act` hears of the buttons that edit at once. */
  constructor(choice, words, act) {
    Object.assign(this, { choice, words });
    this.palette = element("div", { role: "group", "aria-label": words.tool });
    this.undo = button({}, () => act("undo"), words.undo);
    const width = element("input", { type: "range", min: 4, max: 60, value: choice.radius });
    width.oninput = () => Object.assign(choice, { radius: Number(width.value) });
    const clear = button({}, () => act("clear"), words.clear);
    const rest = element("div", {}, element("label", {}, words.width, width), this.undo, clear);
    this.root = element("div", { class: "bv-brush" }, this.palette, rest);
  }

  show(classes) {
    const wanted = JSON.stringify(classes);
    if (wanted === this.shown) return;
    Object.assign(this, { classes, shown: wanted });
    const brushes = classes.map(({ label, caption, name, offered, marker }) => {
      const title = offered ? this.words.brushHint : this.words.lockedHint;
      const sample = swatch({ mode: "markers", marker }, 2);
      const made = this.toolButton(label, { title, "aria-label": name }, sample, caption);
      return Object.assign(made, { disabled: !offered });
    });
    const erase = this.toolButton("erase", { title: this.words.eraseHint }, this.words.erase);
    const flip = this.toolButton("flip", { title: this.words.flipHint }, this.words.flip);
    this.palette.replaceChildren(...brushes, erase, ...(classes.length > 1 ? [flip] : []));
    const usable = [...this.palette.children].filter((b) => !b.disabled).map((b) => b.value);
    this.choose(usable.includes(this.choice.tool) ? this.choice.tool : usable[0]);
  }

  toolButton(tool, attributes, ...children) {
    return button({ value: tool, ...attributes }, () => this.choose(tool), ...children);
  }

  choose(tool) {
    this.choice.tool = tool;
    for (const made of this.palette.children) made.ariaPressed = String(made.value === tool);
  }

  /** The chosen class's marker, unless the tool is no brush. */
  get marker() {
    return this.classes.find(({ label }) => label === this.choice.tool)?.marker;
  }
}
