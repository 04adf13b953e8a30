// Keeps the browser's view in the address bar, and tells the server only when it asks.

import { appView, viewInLink } from "./app_view.js";

const SETTLE_MS = 100;

function writeLink(view) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(view.values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

export default function ({ data, setStateValue, setTriggerValue }) {
  const view = appView();
  view.stopLinking?.();
  if (data.seek && data.seek.ticket !== view.lastSeek) {
    view.lastSeek = data.seek.ticket;
    view.set("round", data.seek.round);
  }
  // Only after Streamlit's own rerun for the Back button: racing it restores old widget values.
  if (data.differs && view.navigated) {
    view.navigated = false;
    setTriggerValue("revisit", Object.fromEntries(new URLSearchParams(location.search)));
  }
  let { known } = data;
  const report = () => {
    if (!data.report || Object.entries(view.values).every(([name, v]) => known[name] === v)) return;
    known = { ...view.values };
    setStateValue("view", known);
  };
  const publish = () => {
    writeLink(view);
    report();
  };
  let settling;
  const changed = () => {
    clearTimeout(settling);
    settling = setTimeout(publish, SETTLE_MS);
    // The server hears of a lone change at once; a drag or a play waits until it rests.
    if (performance.now() - (view.changedAt ?? 0) > 3 * SETTLE_MS) report();
    view.changedAt = performance.now();
  };
  const revisited = () => {
    view.navigated = true;
    for (const [name, value] of Object.entries(viewInLink())) view.set(name, value);
  };
  view.addEventListener("change", changed);
  addEventListener("popstate", revisited);
  publish();
  view.stopLinking = () => {
    clearTimeout(settling);
    view.removeEventListener("change", changed);
    removeEventListener("popstate", revisited);
  };
  return view.stopLinking;
}
