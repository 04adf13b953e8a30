// A chart with its title, note, legend, switches and tools.

import { button, element, icon, setText } from "./dom.js";
import { outlineOf } from "./outline.js";
import { swatch } from "./paint.js";
import { Plot } from "./plot.js";
import { fromMarkup, saveImage } from "./plotly.js";
import { hasSmoothTrack, resolve } from "./unpack.js";

const ENLARGE = "M5 5h6v2H7v4H5zm8 0h6v6h-2V7h-4zM5 13h2v4h4v2H5zm12 0h2v6h-6v-2h4z";
const DOWNLOAD = "M5 20h14v-2H5zM19 9h-4V3H9v6H5l7 7z";

export class Panel {
  /** `player` supplies the view, and hears of previews, seeks and picks. */
  constructor(player) {
    this.player = player;
    this.plot = new Plot(() => this.showZoom());
    this.title = element("div", { class: "bv-title" });
    this.note = element("div", { class: "bv-note" });
    this.legend = element("div", { class: "bv-legend" });
    this.switches = element("div", { class: "bv-switches" });
    this.unzoom = button({ hidden: "" }, () => this.plot.resetZoom(), "Reset zoom");
    const formats = ["png", "svg"].map((format) =>
      button({}, () => this.save(format), format.toUpperCase()),
    );
    this.opener = element("summary", { title: "Save as an image" }, icon(DOWNLOAD));
    this.menu = element("details", {}, this.opener, element("div", {}, ...formats));
    this.enlarger = button({ class: "bv-icon", title: "Fill the window" }, () => player.enlarge(this), icon(ENLARGE));
    const tools = element("div", { class: "bv-tools" }, this.unzoom, this.menu, this.enlarger);
    const head = element("div", { class: "bv-head" }, this.title, tools);
    this.root = element("div", {}, head, this.note, this.plot.root, this.legend, this.switches);
    this.listen(this.plot.root);
  }

  load(chart) {
    this.chart = chart;
    this.smooth = hasSmoothTrack(chart.data);
    this.root.className = `bv-panel bv-${chart.height}`;
    this.root.classList.toggle("bv-square", chart.square);
    this.root.classList.toggle("bv-clickable", chart.pickable || chart.previews.length > 0);
    this.root.dataset.chart = chart.key;
    this.root.style.setProperty("--span", chart.span);
    this.opener.ariaLabel = `Save the ${chart.key} chart as an image`;
    this.enlarger.ariaLabel = `Enlarge the ${chart.key} chart`;
    const wanted = JSON.stringify(chart.switches);
    if (wanted === this.switchesShown) return;
    this.switchesShown = wanted;
    this.switches.replaceChildren(
      ...Object.entries(chart.switches).map(([name, label]) => {
        const box = element("input", { type: "checkbox", name });
        box.onchange = () => this.player.view.set(name, Number(box.checked));
        return element("label", {}, box, label);
      }),
    );
  }

  draw(moment) {
    const { key, title, note, data, layout, previews } = this.chart;
    this.shown = resolve({ key, title, note, data, layout }, moment);
    setText(this.title, this.shown.title);
    setText(this.note, this.shown.note);
    this.note.title = this.shown.note;
    this.plot.root.ariaLabel = `${this.shown.title}. ${this.shown.note}`;
    for (const box of this.switches.querySelectorAll("input")) {
      box.checked = Boolean(moment.view.get(box.name));
    }
    this.drawLegend();
    this.plot.show(this.shown.data, this.shown.layout, { ...this.chart, zoomable: !previews.length });
    this.showZoom();
  }

  drawLegend() {
    const named = this.shown.data.filter((trace) => trace.showlegend && trace.visible !== false);
    const wanted = named.map((t) => [t.name, t.marker?.color, t.line?.color, t.line?.dash]).join();
    if (wanted === this.legendShown) return;
    this.legendShown = wanted;
    this.legend.replaceChildren(
      ...named.map((trace) => element("span", {}, swatch(trace, 2), fromMarkup(trace.name))),
    );
    // A long legend scrolls, so the keyboard must be able to reach it.
    this.legend.tabIndex = named.length > 4 ? 0 : -1;
  }

  showZoom() {
    this.unzoom.hidden = !this.plot.zoomed;
  }

  listen(surface) {
    const roundAt = (event) => {
      const place = this.chart.previews.length && this.plot.locate(event);
      return place ? Math.round(place[0]) : null;
    };
    surface.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      this.player.preview(this.chart.previews, roundAt(event));
      this.player.pointAt(event.buttons ? null : this.plot.rowAt(event), this);
    });
    surface.addEventListener("pointerleave", () => {
      this.player.preview([], null);
      this.player.pointAt(null, this);
    });
    surface.addEventListener("click", (event) => {
      const round = roundAt(event);
      if (round !== null) this.player.seek(round);
      this.player.follow(this.plot.rowAt(event));
      const place = this.chart.pickable && this.plot.locate(event);
      if (!place) return;
      const { player, chart } = this;
      player.onPick({ chart: chart.key, x: place[0], y: place[1], round: player.round });
    });
  }

  save(format) {
    this.menu.open = false;
    const data = this.shown.data.flatMap((trace) => (trace.outline ? [trace, outlineOf(trace)] : trace));
    saveImage({ ...this.shown, data: structuredClone(data), layout: this.plot.currentLayout() }, format, this.player.paper);
  }

  remove() {
    this.plot.remove();
    this.root.remove();
  }
}
