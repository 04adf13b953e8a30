// Times, inside the page, from the next key press or click to the frame that shows its result.

const PATIENCE_MS = 60_000;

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
    const drawn = players.length && all(".bv-graph").every((g) => g.querySelector(".main-svg"));
    if (!drawn || players.some((player) => !player.dataset.loads)) return null;
    return players.map((p) => p.dataset.loads + p.querySelector(".bv-counter").textContent).join();
  },
  page() {
    const players = all(".bv-player");
    const waiting = players.some((p) => !p.dataset.loads || p.ariaBusy === "true");
    if (!settled() || waiting || all(".bv-graph:empty").length) return null;
    return runs;
  },
};

function whenChanged(kind, before) {
  return new Promise((done) => {
    const look = () => {
      const now = PICTURES[kind]();
      // A timer set in a frame's callback fires once that frame has been painted.
      if (now !== null && now !== before) setTimeout(() => done(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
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
