// Plays a scene: charts whose values vary by frame. It knows nothing of what they mean.

import { button, element, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { fromMarkup } from "./plotly.js";
import { findRow, placeOf } from "./rows.js";
import { Sum } from "./sum.js";
import { Transport } from "./transport.js";
import { resolve, unpack } from "./unpack.js";

const STEP_EASING_MS = 220;
const HELD_SHARE = 0.35; // of each round's time in play, before smooth tracks move to the next

const ease = (share) => share * share * (3 - 2 * share);
const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Player {
  constructor(parent, view) {
    this.view = view;
    this.onPick = () => {};
    this.panels = new Map();
    this.previewed = { keys: [], round: null };
    this.transport = new Transport(this);
    this.sentence = element("p", { class: "bv-sentence" });
    this.readouts = element("dl", { class: "bv-readouts" });
    this.sum = new Sum(this);
    this.followedName = element("b");
    const unfollow = button({}, () => view.set("follow", undefined), "Stop following");
    this.trails = element("div", { class: "bv-trails" }, element("div", {}, this.followedName, unfollow));
    this.main = element("div", { class: "bv-main" });
    this.side = element("div", { class: "bv-side" });
    this.grid = element("div", { class: "bv-grid" }, this.main, this.sum.root, this.trails, this.side);
    this.summary = element("p", { class: "bv-summary" });
    const story = element("div", { class: "bv-story" }, this.sentence, this.readouts);
    const parts = [this.transport.root, story, this.grid, this.summary];
    this.root = parent.appendChild(element("div", { class: "bv-player" }, ...parts));
    this.transport.root.hidden = true;

    this.listening = new AbortController();
    const { signal } = this.listening;
    view.addEventListener("change", () => this.draw(), { signal });
    document.addEventListener("keydown", (event) => this.handleKey(event), { signal });
    addEventListener("resize", () => this.measureRoom(), { signal });
    // Whatever appears above the player makes one of its ancestors taller.
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.measureRoom()));
    for (let above = parent; above; above = above.parentElement) this.resizes.observe(above);
  }

  /** The height of the window below the player's top, for a scene that fills it. */
  measureRoom() {
    if (!this.scene?.sum || this.enlarged) return;
    let top = this.root.getBoundingClientRect().top;
    for (let above = this.root; above; above = above.parentElement) top += above.scrollTop;
    this.root.style.setProperty("--bv-room", `${Math.floor(innerHeight - top)}px`);
  }

  async load(bytes) {
    const ticket = Symbol();
    this.ticket = ticket;
    this.root.ariaBusy = "true";
    const style = getComputedStyle(this.root);
    this.paper = style.getPropertyValue("--bv-paper");
    const scene = await unpack(bytes, style.color);
    if (ticket !== this.ticket) return;
    this.scene = scene;
    this.root.classList.toggle("bv-stage", Boolean(scene.sum));
    this.measureRoom();
    this.arrange(scene);
    this.sum.load(scene);
    const names = Object.keys(scene.readouts);
    this.readouts.replaceChildren(
      ...names.map((name) => element("div", {}, element("dt", {}, name), element("dd"))),
    );
    this.transport.root.hidden = scene.rounds === null;
    setText(this.summary, scene.summary);
    this.glide = null;
    this.draw();
    this.root.ariaBusy = "false";
    this.root.dataset.loads = Number(this.root.dataset.loads ?? 0) + 1;
  }

  // Panels outlive scenes, so a change of settings repaints in place, without a flicker.
  arrange({ charts, trails, sum }) {
    for (const [key, panel] of this.panels) {
      if ([...charts, ...trails].some((chart) => chart.key === key)) continue;
      if (panel === this.enlarged) this.enlarge(panel);
      panel.remove();
      this.panels.delete(key);
    }
    const beside = (chart) => sum && chart.key !== sum.terms && chart.key !== sum.total;
    this.place(charts.filter((chart) => !beside(chart)), this.main);
    this.place(charts.filter(beside), this.side);
    this.place(trails, this.trails, 1);
    this.enlarged?.root.classList.add("bv-chosen");
  }

  place(charts, parent, offset = 0) {
    charts.forEach((chart, place) => {
      if (!this.panels.has(chart.key)) this.panels.set(chart.key, new Panel(this));
      const panel = this.panels.get(chart.key);
      const occupant = parent.children[place + offset] ?? null;
      if (occupant !== panel.root) parent.insertBefore(panel.root, occupant);
      panel.load(chart);
    });
  }

  /** Fill the window with that panel or, if it does already, put it back. */
  enlarge(panel) {
    this.enlarged = this.enlarged === panel ? null : panel;
    this.root.classList.toggle("bv-enlarged", Boolean(this.enlarged));
    panel.root.classList.toggle("bv-chosen", Boolean(this.enlarged));
    panel.enlarger.ariaPressed = String(Boolean(this.enlarged));
  }

  hasTrail(row) {
    const rows = this.scene.trails[0]?.data.find((trace) => trace.y.rows).y.rows;
    return Boolean(rows) && placeOf(rows, row) !== undefined;
  }

  get followed() {
    const row = this.view.get("follow");
    return this.hasTrail(row) ? row : null;
  }

  follow(row) {
    if (this.hasTrail(row)) this.view.set("follow", row === this.followed ? undefined : row);
  }

  pointAt(row, panel) {
    if (row === (this.pointed?.row ?? null)) return;
    this.pointed = { row, panel };
    panel.root.classList.toggle("bv-on-row", this.hasTrail(row));
    this.markRows();
  }

  markRows() {
    const { pointed, followed } = this;
    for (const panel of this.panels.values()) {
      panel.plot.mark([pointed?.row, followed], panel === pointed?.panel);
    }
  }

  clamp(round) {
    return Math.min(Math.max(Math.round(round), 1), this.scene.rounds ?? 0);
  }

  get round() {
    return this.clamp(this.view.get("round") ?? this.scene.opens_on);
  }

  get frame() {
    return Math.max(this.round - 1, 0);
  }

  momentFor(key) {
    const { keys, round } = this.previewed;
    const previewing = round !== null && keys.includes(key);
    const frame = previewing ? Math.max(this.clamp(round) - 1, 0) : this.frame;
    return { frame, position: previewing ? frame : this.position(), view: this.view };
  }

  /** Where smooth tracks stand: on the way from the last frame, or to the next. */
  position() {
    const { frame, glide } = this;
    if (glide) {
      const share = Math.min((performance.now() - glide.since) / STEP_EASING_MS, 1);
      return glide.from + (frame - glide.from) * ease(share);
    }
    if (!this.playing || this.round >= this.scene.rounds || !wantsMotion()) return frame;
    return frame + ease(Math.max(this.elapsed - HELD_SHARE, 0) / (1 - HELD_SHARE));
  }

  draw(wanted = () => true) {
    if (!this.scene) return;
    const { followed } = this;
    this.trails.hidden = !followed;
    this.sum.root.hidden = Boolean(followed) || !this.sum.sum;
    for (const [key, panel] of this.panels) {
      const idle = !followed && panel.root.parentNode === this.trails;
      if (!idle && wanted(panel, key)) panel.draw(this.momentFor(key));
    }
    this.markRows();
    const moment = this.momentFor(null);
    if (followed) {
      const { markup } = findRow(this.panels.get(this.scene.sum.total).shown.data, followed);
      setText(this.followedName, fromMarkup(markup));
    } else if (this.sum.sum) this.sum.draw(moment);
    this.sentence.ariaLive = this.playing ? "off" : "polite";
    setText(this.sentence, resolve(this.scene.sentence, moment));
    Object.values(this.scene.readouts).forEach((values, i) => {
      setText(this.readouts.children[i].lastChild, resolve(values, moment));
    });
    this.transport.show(this.round, this.scene.rounds ?? 0, this.playing);
  }

  preview(keys, round) {
    const before = this.previewed;
    if (round === before.round) return;
    this.previewed = { keys, round };
    this.draw((_, key) => keys.includes(key) || before.keys.includes(key));
  }

  seek(round) {
    if (!this.scene.rounds) return;
    const { frame: from, playing } = this;
    const target = this.clamp(round);
    const neighbour = Math.abs(target - this.round) === 1 && !playing;
    this.playing = false;
    this.glide = neighbour && wantsMotion() ? { from, since: performance.now() } : null;
    if (!this.goTo(target)) this.draw();
    this.animate();
  }

  /** Whether the view changed. The last round is kept as Infinity, so that it stays the last. */
  goTo(round) {
    const kept = round > 1 && round === this.scene.rounds ? Number.POSITIVE_INFINITY : round;
    const changed = kept !== this.view.get("round");
    this.view.set("round", kept);
    return changed;
  }

  step(by) {
    this.seek(this.round + by);
  }

  toggle() {
    if (!this.scene.rounds) return;
    const finished = this.round >= this.scene.rounds || this.view.get("round") === undefined;
    if (!this.playing && finished) this.view.set("round", 1);
    Object.assign(this, { playing: !this.playing, glide: null, elapsed: 0 });
    this.lastTick = performance.now();
    this.draw();
    this.animate();
  }

  animate() {
    cancelAnimationFrame(this.request);
    if (this.playing || this.glide) this.request = requestAnimationFrame(() => this.tick());
  }

  tick() {
    const now = performance.now();
    if (this.glide && now - this.glide.since >= STEP_EASING_MS) this.glide = null;
    const before = this.round;
    if (this.playing) {
      // A tab that was hidden carries on from where it was.
      this.elapsed += (Math.min(now - this.lastTick, 250) / 1000) * this.transport.speed;
      this.lastTick = now;
      const reached = before + Math.floor(this.elapsed);
      this.elapsed %= 1;
      this.playing = reached < this.scene.rounds;
      if (this.scene.rounds) this.goTo(this.clamp(reached));
    }
    if (this.round === before) this.draw((panel) => panel.smooth);
    this.animate();
  }

  handleKey(event) {
    if (event.key === "Escape" && this.enlarged) this.enlarge(this.enlarged);
    const leads = document.querySelector(".bv-transport:not([hidden])") === this.transport.root;
    // Keys pressed on the bare page go to its first player.
    const bare = event.target === document.body || event.target.contains(this.root);
    const switched = event.target.matches("[type=checkbox]") && !event.target.closest(".bv-player");
    const mine = this.root.contains(event.target) || ((bare || switched) && leads);
    if (mine && this.scene?.rounds) this.transport.handleKey(event);
  }

  remove() {
    this.ticket = null;
    this.listening.abort();
    this.resizes.disconnect();
    this.sum.resizes.disconnect();
    cancelAnimationFrame(this.request);
    for (const panel of this.panels.values()) panel.remove();
    this.root.remove();
  }
}
