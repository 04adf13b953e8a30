// Times, inside the page, from the next key press or click to the frame that shows its result.

const all = (selector) => [...document.querySelectorAll(selector)];
const settled = () => document.querySelector(".stApp")?.dataset.testScriptState !== "running";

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
    const loaded = all(".bv-player").every((player) => player.dataset.loads);
    const body = document.querySelector(".st-key-body");
    return settled() && loaded ? `${PICTURES.player()} ${body?.textContent}` : null;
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
  globalThis.lap = new Promise((done) => {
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
