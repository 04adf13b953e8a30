// The only writer of the address bar: the server's parameters, then the browser's view.
import { appView, parseViewValue, spelledView, VIEW_PARAMETERS, viewInLink } from "./app_view.js";

const WRITE_MS = 500; // Safari allows 100 writes in 30 seconds
const REST_MS = 100;
const STORAGE_KEY = `boostviz:${location.host}`;

const inAddress = (wanted) =>
  Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => wanted(name)));
const isStreamlits = (name) => name === "embed" || name === "embed_options";
const isServers = (name) => !isStreamlits(name) && !VIEW_PARAMETERS.includes(name);
const alike = (a, b) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

/** Storage can be blocked or full, as in some frames. The tab's memory then has to do. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

class Link {
  constructor() {
    this.view = appView();
    this.visits = 0;
    this.writtenAt = Number.NEGATIVE_INFINITY;
    this.kept = withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY))) ?? {};
    this.view.addEventListener("change", () => this.viewChanged());
    addEventListener("popstate", (event) => this.navigated(event), { capture: true });
    // The entry that a click leaves behind must hold the round that was on show.
    addEventListener("pointerdown", () => this.waiting && this.write(), { capture: true });
  }

  receive(data, send) {
    const before = this.data;
    if (data.page === before?.page && location.pathname !== this.path) return; // a page we left
    Object.assign(this, { data, send, path: location.pathname });
    const fresh = data.session !== before?.session;
    if (fresh) this.sought = this.clicks = this.answered = 0;
    // A new session after a break starts from an old address, and without what this tab kept.
    const restore = fresh && (before || Object.keys(this.kept).length);
    const lost = this.travelled && !alike(data.parameters, inAddress(isServers));
    this.travelled = false;
    if (restore || lost) this.visit();
    else if (data.visit === this.visits) this.follow(data);
  }

  follow(data) {
    const click = data.clicks !== this.clicks;
    if (click && this.waiting) this.write();
    Object.assign(this, { clicks: data.clicks, parameters: data.parameters });
    if (data.seek[0] !== this.sought) {
      this.sought = data.seek[0];
      const round = parseViewValue(data.seek[1]);
      this.setQuietly(round ? { round } : { round, follow: undefined });
    }
    this.write(click);
    if (data.kept && !alike({ ...this.kept, ...data.kept }, this.kept)) {
      Object.assign(this.kept, data.kept);
      withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(this.kept)));
    }
    if (data.wantsKept) this.visit();
    else this.report();
  }

  /** Tell the server to follow the address. Until it has, nothing is written. */
  visit() {
    this.visits += 1;
    this.parameters = null;
    const address = { ...inAddress(isServers), ...spelledView(this.view) };
    this.send("visit", { count: this.visits, address, kept: this.data.kept ? null : this.kept });
  }

  navigated(event) {
    this.parameters = null;
    this.setQuietly(viewInLink());
    this.travelled = location.pathname !== this.path;
    if (this.travelled) return;
    // Streamlit's own rerun would race this one, and bring back old values of the controls.
    event.stopImmediatePropagation();
    this.visit();
  }

  setQuietly(values) {
    this.quiet = true;
    for (const [name, value] of Object.entries(values)) this.view.set(name, value);
    this.quiet = false;
  }

  write(click = false) {
    clearTimeout(this.waiting);
    this.waiting = null;
    this.written = spelledView(this.view);
    if (!this.parameters || location.pathname !== this.path) return;
    const wanted = { ...this.parameters, ...this.written, ...inAddress(isStreamlits) };
    if (alike(wanted, inAddress(() => true))) return;
    const address = new URL(location.href);
    address.search = new URLSearchParams(wanted);
    history[click ? "pushState" : "replaceState"](history.state, "", address);
    this.writtenAt = performance.now();
  }

  viewChanged() {
    if (this.quiet) return;
    const now = performance.now();
    const switched = !alike({ ...spelledView(this.view), round: 0 }, { ...this.written, round: 0 });
    if (switched || now - this.writtenAt >= WRITE_MS) this.write(switched);
    else this.waiting ??= setTimeout(() => this.write(), this.writtenAt + WRITE_MS - now);
    // The server hears of a lone change at once; a drag or a play waits until it rests.
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.report(), REST_MS);
    if (now - (this.changedAt ?? 0) > 3 * REST_MS) this.report();
    this.changedAt = now;
  }

  /** Only a page that follows the round, or has asked for the view, hears of it. */
  report() {
    const { data } = this;
    const values = spelledView(this.view);
    const news = data.knownView && !alike(values, data.knownView);
    if (!this.parameters || (!news && data.asked === this.answered)) return;
    this.answered = data.asked;
    data.knownView &&= values;
    this.reports = (this.reports ?? 0) + 1;
    this.send("view", { values, asked: data.asked, seek: this.sought, count: this.reports });
  }
}

export default function ({ data, setStateValue }) {
  globalThis.boostvizLink ??= new Link();
  globalThis.boostvizLink.receive(structuredClone(data), setStateValue);
}
