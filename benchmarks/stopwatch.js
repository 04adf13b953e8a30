// Times, inside the page, from the next key press or click to the frame that shows its result.

const PATIENCE_MS = 60_000;
const REST_MS = 500;
const SHOWN_GRAPHS = ".bv-grid > :not([hidden]) .bv-graph:not([hidden])";

const all = (selector) => [...document.querySelectorAll(selector)];
const settled = () => document.querySelector(".stApp")?.dataset.testScriptState === "notRunning";

let runs = 0; // of the server's script, finished
new MutationObserver(() => {
  runs += settled();
}).observe(document, { subtree: true, attributeFilter: ["data-test-script-state"] });

// Each gives a text that changes with the picture, or null while the picture is unfinished.
const PICTURES = {
  baseline() {
    const drawn = all(".js-plotly-plot").filter((chart) => chart.querySelector(".xtick"));
    const shown = new Set(drawn.map((chart) => chart.layout.meta));
    return drawn.length === 4 && shown.size === 1 ? [...shown][0] : null;
  },
  player() {
    const players = all(".bv-player");
    const drawn = players.length && all(SHOWN_GRAPHS).every((g) => g.querySelector(".main-svg"));
    if (!drawn || players.some((player) => !player.dataset.loads)) return null;
    return players.map((p) => p.dataset.loads + p.querySelector(".bv-counter").textContent).join();
  },
  page() {
    const players = all(".bv-player");
    const waiting = players.some((p) => !p.dataset.loads || p.ariaBusy === "true");
    if (!settled() || waiting || all(`${SHOWN_GRAPHS}:empty`).length) return null;
    return `${runs} ${players.map((p) => p.dataset.loads)} ${all(".bv-graph").length}`;
  },
};

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** When the last new picture was painted. A page's parts arrive one by one, so it must rest. */
async function whenChanged(kind, before) {
  let [shown, at] = [before, null];
  while (at === null || (kind === "page" && performance.now() - at < REST_MS)) {
    await new Promise(requestAnimationFrame);
    const now = PICTURES[kind]();
    if (now === shown || (now === null && at === null)) continue;
    await pause(0); // a timer set in a frame's callback fires once that frame has been painted
    [shown, at] = [now, now === null ? null : performance.now()];
  }
  return at;
}

globalThis.firstPicture = (kind) => whenChanged(kind, null);

globalThis.armStopwatch = (kind, eventName) => {
  const before = PICTURES[kind]();
  globalThis.lap = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("no new picture")), PATIENCE_MS);
    const start = async (event) => done((await whenChanged(kind, before)) - event.timeStamp);
    addEventListener(eventName, start, { once: true, capture: true });
  });
};

globalThis.framesPerSecond = async (seconds) => {
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < seconds * 1000; frames++) {
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - start);
};
