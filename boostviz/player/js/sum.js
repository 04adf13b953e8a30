// A strip of small pictures: one chart's frames, each times a number, add up to another chart.

import { button, element } from "./dom.js";
import { paint } from "./paint.js";
import { resolve } from "./unpack.js";

const TERM_EMS = 7.3; // as wide as a term is in player.css
const SMALL = 0.4; // the size of markers and lines, against the full chart's

function paintSmall(canvas, { data, layout }, moment) {
  const density = Math.min(devicePixelRatio, 2);
  if (canvas.width !== 72 * density) Object.assign(canvas, { width: 72 * density, height: 56 * density });
  const traces = resolve(data.filter((trace) => trace.meta?.includes("thumbnail")), moment);
  const { xaxis, yaxis } = resolve(layout, moment);
  paint(canvas, traces, xaxis.range, yaxis.range, SMALL * density);
}

export class Sum {
  constructor(player) {
    this.player = player;
    this.picture = element("canvas");
    this.caption = element("small");
    const parts = [element("span", {}, "="), this.picture, this.caption];
    this.total = element("div", { class: "bv-term bv-total" }, ...parts);
    this.root = element("div", { class: "bv-sum" });
    this.slots = 3;
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      const em = Number.parseFloat(getComputedStyle(this.root).fontSize);
      this.slots = Math.max(Math.floor((contentRect.width / em - 2) / TERM_EMS) - 1, 2);
      if (this.sum) this.draw(player.momentFor(null));
    });
    this.resizes.observe(this.root);
  }

  load({ sum, charts }) {
    this.sum = sum?.factors.length ? sum : null;
    this.made = new Map();
    this.shown = null;
    if (!this.sum) return;
    [this.termChart, this.totalChart] = [sum.terms, sum.total].map((key) =>
      charts.find((chart) => chart.key === key),
    );
    this.caption.textContent = sum.total_caption;
  }

  term(frame, moment) {
    const { symbols, factors, captions } = this.sum;
    const picture = element("canvas");
    paintSmall(picture, this.termChart, { ...moment, frame, position: frame });
    const factor = element("b", {}, element("i", {}, symbols[frame]), factors[frame]);
    const times = factors[frame] ? "·" : "";
    const parts = [element("span", {}, frame ? "+" : "", factor, times), picture];
    const names = { class: "bv-term", title: captions[frame], "aria-label": `Go to round ${frame + 1}` };
    return button(names, () => this.player.seek(frame + 1), ...parts, element("small", {}, captions[frame]));
  }

  draw(moment) {
    const count = this.sum.factors.length;
    const now = Math.min(moment.frame, count - 1);
    const first = Math.max(Math.min(now - Math.ceil(this.slots * 0.7) + 1, count - this.slots), 0);
    const frames = Array.from({ length: Math.min(this.slots, count) }, (_, i) => first + i);
    const shown = `${moment.frame} ${this.slots} ${moment.view.get("hard")}`;
    if (shown === this.shown) return;
    this.shown = shown;
    this.made = new Map(frames.map((f) => [f, this.made.get(f) ?? this.term(f, moment)]));
    for (const [frame, term] of this.made) {
      term.classList.toggle("bv-later", frame > now);
      term.ariaCurrent = frame === moment.frame ? "step" : null;
    }
    const focused = document.activeElement;
    // Rounds still to come stand after the total, since they are no part of it.
    this.root.replaceChildren(...[...this.made.values()].toSpliced(now - first + 1, 0, this.total));
    if (this.root.contains(focused)) focused.focus();
    this.root.classList.toggle("bv-earlier", first > 0);
    paintSmall(this.picture, this.totalChart, { ...moment, position: moment.frame });
  }
}
