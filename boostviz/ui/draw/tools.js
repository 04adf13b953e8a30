// The brush's buttons. Choosing a tool needs no trip to the server.

import { button, element } from "../../player/js/dom.js";
import { swatch } from "../../player/js/paint.js";

const HINTS = {
  erase: "Drag over points to remove them",
  flip: "Click a point to give it the next class",
};

export class Tools {
  /** `choice` outlives the page. `act` hears of the buttons that edit at once. */
  constructor(choice, act) {
    this.choice = choice;
    this.palette = element("div", { role: "group", "aria-label": "Tool" });
    this.undo = button({}, () => act("undo"), "Undo");
    const width = element("input", { type: "range", min: 4, max: 60, value: choice.radius });
    width.oninput = () => Object.assign(choice, { radius: Number(width.value) });
    const clear = button({}, () => act("clear"), "Clear");
    const rest = element("div", {}, element("label", {}, "Width", width), this.undo, clear);
    this.root = element("div", { class: "bv-brush" }, this.palette, rest);
  }

  show(classes) {
    const wanted = JSON.stringify(classes);
    if (wanted === this.shown) return;
    Object.assign(this, { classes, shown: wanted });
    const brushes = classes.map(({ label, offered, marker }) => {
      const title = offered ? "Click for one point, drag for many" : "Use the earlier classes first";
      const sample = swatch({ mode: "markers", marker }, 2);
      const made = this.toolButton(label, { title, "aria-label": `Class ${label}` }, sample, label);
      return Object.assign(made, { disabled: !offered });
    });
    const erase = this.toolButton("erase", { title: HINTS.erase }, "Erase");
    const flip = this.toolButton("flip", { title: HINTS.flip }, "Flip");
    this.palette.replaceChildren(...brushes, erase, flip);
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
