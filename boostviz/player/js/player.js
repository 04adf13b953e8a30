// Plays a scene: charts whose values vary by frame. It knows nothing of what they mean.

import { element, setText } from "./dom.js";
import { Panel } from "./panel.js";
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
    this.grid = element("div", { class: "bv-grid" });
    this.summary = element("p", { class: "bv-summary" });
    const parts = [this.transport.root, this.sentence, this.grid, this.summary];
    this.root = parent.appendChild(element("div", { class: "bv-player" }, ...parts));
    this.transport.root.hidden = true;

    this.listening = new AbortController();
    const { signal } = this.listening;
    view.addEventListener("change", () => this.draw(), { signal });
    document.addEventListener("keydown", (event) => this.handleKey(event), { signal });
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
    this.arrange(scene.charts);
    this.transport.root.hidden = scene.rounds === null;
    setText(this.summary, scene.summary);
    this.glide = null;
    this.draw();
    this.root.ariaBusy = "false";
    this.root.dataset.loads = Number(this.root.dataset.loads ?? 0) + 1;
  }

  // Panels outlive scenes, so a change of settings repaints in place, without a flicker.
  arrange(charts) {
    for (const [key, panel] of this.panels) {
      if (charts.some((chart) => chart.key === key)) continue;
      panel.remove();
      this.panels.delete(key);
    }
    charts.forEach((chart, place) => {
      if (!this.panels.has(chart.key)) this.panels.set(chart.key, new Panel(this));
      const panel = this.panels.get(chart.key);
      const occupant = this.grid.children[place] ?? null;
      if (occupant !== panel.root) this.grid.insertBefore(panel.root, occupant);
      panel.load(chart);
    });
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
    for (const [key, panel] of this.panels) if (wanted(panel, key)) panel.draw(this.momentFor(key));
    this.sentence.ariaLive = this.playing ? "off" : "polite";
    setText(this.sentence, resolve(this.scene.sentence, this.momentFor(null)));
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
    if (!this.playing && this.round >= this.scene.rounds) this.view.set("round", 1);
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
    cancelAnimationFrame(this.request);
    for (const panel of this.panels.values()) panel.remove();
    this.root.remove();
  }
}
