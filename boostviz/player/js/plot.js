// One chart's picture. Plotly draws the axes and handles zoom and hover; the traces are painted
// on a canvas beneath it, because plotly needs about 40 ms to redraw 500 markers.

import { element, setText } from "./dom.js";
import { paint } from "./paint.js";
import { fromMarkup, PLOTLY_CONFIG, plotlyReady } from "./plotly.js";
import { findRow, holdsRows, nearestRow, rowScale } from "./rows.js";

const AXES = ["xaxis", "yaxis"];
const REST_MS = 150;

export class Plot {
  constructor(onZoom) {
    this.canvas = element("canvas");
    this.graph = element("div", { class: "bv-graph" });
    this.ticks = element("div", { class: "bv-ticks" });
    this.marks = [0, 1].map(() => element("div", { class: "bv-mark", hidden: "" }));
    this.tip = element("div", { class: "bv-tip", hidden: "" });
    const layers = [this.canvas, this.graph, this.ticks, ...this.marks, this.tip];
    this.root = element("div", { class: "bv-plot", role: "img" }, ...layers);
    this.marked = { rows: [] };
    this.onZoom = onZoom;
    this.zooms = new Map();
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.redraw();
    });
    this.resizes.observe(this.root);
    this.root.onpointerenter = () => {
      this.pointedAt = true;
      this.offerHover();
    };
    this.root.onpointerleave = () => {
      this.pointedAt = false;
    };
    if (!globalThis.Plotly) plotlyReady.then(() => this.redraw());
  }

  /** `zoomable` is false where dragging means something else. */
  show(data, layout, { painted, zoomable, ticked, square }) {
    Object.assign(this, { data, layout, painted, zoomable, ticked, square });
    this.redraw();
  }

  // A zoom belongs to an axis as Python described it, so it outlives steps and like refits.
  axisName(axis) {
    return `${axis} ${this.layout[axis].title?.text} ${this.layout[axis].range}`;
  }

  range(axis) {
    return this.zooms.get(this.axisName(axis)) ?? this.layout[axis].range;
  }

  get zoomed() {
    return this.painted && AXES.some((axis) => this.zooms.has(this.axisName(axis)));
  }

  resetZoom() {
    this.zooms.clear();
    this.redraw();
    this.onZoom();
  }

  /** The layout as it is on screen. */
  currentLayout() {
    const layout = structuredClone(this.layout);
    if (this.painted) for (const axis of AXES) layout[axis].range = [...this.range(axis)];
    return layout;
  }

  /** The data coordinates under a pointer, or null outside the axes. */
  locate({ clientX, clientY }) {
    const { left, bottom, width, height } = this.canvas.getBoundingClientRect();
    const shares = [(clientX - left) / width, (bottom - clientY) / height];
    if (!shares.every((share) => share >= 0 && share <= 1)) return null;
    return AXES.map((axis, i) => {
      const [from, to] = this.range(axis);
      return from + shares[i] * (to - from);
    });
  }

  redraw() {
    if (!this.layout || !this.size?.width || !this.size.height) return;
    this.repaint();
    this.graph.hidden = this.ticked;
    this.ticks.hidden = !this.ticked;
    if (this.ticked) {
      this.writeTicks();
      return;
    }
    this.react(this.painted ? [] : structuredClone(this.data));
    clearTimeout(this.resting);
    if (this.pointedAt) this.resting = setTimeout(() => this.offerHover(), REST_MS);
  }

  get margin() {
    const { l, r, t, b } = this.layout.margin;
    const spare = this.square ? this.size.width - l - r - (this.size.height - t - b) : 0;
    return { l, t, r: r + Math.max(spare, 0), b: b + Math.max(-spare, 0) };
  }

  /** From data to pixels within the root. */
  get toPixel() {
    const { l, r, t, b } = this.margin;
    const [[left, right], [bottom, top]] = AXES.map((axis) => this.range(axis));
    const [width, height] = [this.size.width - l - r, this.size.height - t - b];
    return (x, y) => [l + ((x - left) / (right - left)) * width, t + ((top - y) / (top - bottom)) * height];
  }

  writeTicks() {
    const { xaxis, yaxis } = this.layout;
    const wanted = JSON.stringify([xaxis, yaxis, this.size]);
    if (wanted === this.ticksShown) return;
    this.ticksShown = wanted;
    const { toPixel } = this;
    const [[left, right], [bottom, top]] = [xaxis.range, yaxis.range];
    const label = (kind, markup, x, y) => {
      const [across, down] = toPixel(x, y);
      return element("span", { class: kind, style: `left:${across}px;top:${down}px` }, fromMarkup(markup));
    };
    this.ticks.replaceChildren(
      ...xaxis.tickvals.map((x, i) => label("xtick", xaxis.ticktext[i], x, bottom)),
      ...yaxis.tickvals.map((y, i) => label("ytick", yaxis.ticktext[i], left, y)),
      label("xtitle", xaxis.title.text, left / 2 + right / 2, bottom),
      label("ytitle", yaxis.title.text, left, bottom / 2 + top / 2),
    );
  }

  /** The number of the row under a pointer, or null. */
  rowAt({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    return this.size && this.layout ? nearestRow(this.data, this.toPixel, [clientX - left, clientY - top]) : null;
  }

  /** Ring these rows, and if `named` say what the first is. */
  mark(rows, named) {
    this.marked = { rows, named };
    if (!this.size || !this.layout) return;
    this.tip.hidden = true;
    this.marks.forEach((mark, i) => {
      const found = rows[i] ? findRow(this.data, rows[i]) : null;
      mark.hidden = !found;
      if (!found) return;
      const [left, top] = this.toPixel(found.x, found.y);
      found.size *= rowScale(this.size.width, this.size.height);
      mark.style.cssText = `left:${left}px;top:${top}px;width:${found.size + 12}px`;
      if (i || !named || !found.markup) return;
      setText(this.tip, fromMarkup(found.markup));
      const lift = top < 50 ? found.size / 2 + 10 : -found.size / 2 - 34;
      this.tip.style.cssText = `left:${left}px;top:${top + lift}px;translate:${(-100 * left) / this.size.width}%`;
      this.tip.hidden = false;
    });
  }

  repaint() {
    const { l, r, t, b } = this.margin;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.max(this.size.width - l - r, 1);
    const height = Math.max(this.size.height - t - b, 1);
    const box = `left:${l}px;top:${t}px;width:${width}px;height:${height}px`;
    if (box + density !== this.box) {
      this.box = box + density;
      this.canvas.style.cssText = box;
      Object.assign(this.canvas, { width: width * density, height: height * density });
    }
    this.canvas.hidden = !this.painted;
    if (this.painted) paint(this.canvas, this.data, ...AXES.map((a) => this.range(a)), density);
    this.mark(this.marked.rows, this.marked.named);
  }

  // Plotly gets the traces, invisible, only once a pointer rests on the chart.
  offerHover() {
    if (!this.painted || !this.zoomable || this.ticked || !this.size) return;
    const tells = (trace) => trace.hoverinfo !== "skip" && trace.x[0] !== null && !holdsRows(trace);
    this.react(this.data.filter(tells).map((trace) => structuredClone({ ...trace, opacity: 0 })));
  }

  react(data) {
    if (!globalThis.Plotly) return;
    const touch = matchMedia("(pointer: coarse)").matches;
    const layout = Object.assign(this.currentLayout(), this.size, { margin: this.margin });
    layout.dragmode = this.zoomable && !touch ? "zoom" : false;
    layout.font = { ...layout.font, family: "inherit" };
    if (!this.painted) layout.uirevision = JSON.stringify(AXES.map((axis) => layout[axis]));
    const described = JSON.stringify(layout);
    const stale = this.holdsTraces && (this.pointedAt || !this.painted);
    if (described === this.described && !data.length && !stale) return;
    const fresh = !this.described;
    Object.assign(this, { described, holdsTraces: data.length > 0 });
    const doubleClick = this.painted ? false : "reset";
    globalThis.Plotly.react(this.graph, data, layout, { ...PLOTLY_CONFIG, doubleClick });
    if (fresh) this.listen();
  }

  listen() {
    const follow = (change) => {
      if (!this.painted) return;
      for (const axis of AXES) {
        const range = change[`${axis}.range`] ?? [0, 1].map((i) => change[`${axis}.range[${i}]`]);
        if (range.every(Number.isFinite)) this.zooms.set(this.axisName(axis), range);
      }
      this.described = "zoomed";
      this.repaint();
      this.onZoom();
    };
    this.graph.on("plotly_relayout", follow);
    this.graph.on("plotly_relayouting", (change) => {
      // A zoom box moves nothing until it is released; a drag along an axis moves it at once.
      if (!this.graph.querySelector(".zoombox")) follow(change);
    });
    this.graph.on("plotly_doubleclick", () => this.painted && this.resetZoom());
  }

  remove() {
    clearTimeout(this.resting);
    this.resizes.disconnect();
    this.layout = null;
    globalThis.Plotly?.purge(this.graph);
  }
}
