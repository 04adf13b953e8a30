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
  const publish = () => {
    writeLink(view);
    const news = Object.entries(view.values).some(([name, value]) => data.known[name] !== value);
    if (data.report && news) setStateValue("view", { ...view.values });
  };
  let settling;
  const changed = () => {
    clearTimeout(settling);
    // A lone change goes at once; a drag or a play waits until it rests.
    if (performance.now() - (view.changedAt ?? 0) > 3 * SETTLE_MS) publish();
    else settling = setTimeout(publish, SETTLE_MS);
    view.changedAt = performance.now();
  };
  const revisited = () => {
    setTriggerValue("revisit", Object.fromEntries(new URLSearchParams(location.search)));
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
