import { View } from "../../player/js/view.js";

export const VIEW_PARAMETERS = ["round", "speed", "hard", "test"];

export function viewInLink() {
  const link = new URLSearchParams(location.search);
  const pairs = VIEW_PARAMETERS.map((name) => [name, Number(link.get(name) || Number.NaN)]);
  return Object.fromEntries(pairs.filter(([, value]) => Number.isFinite(value)));
}

/** The one view that every page of the app shares. It starts as the link says. */
export function appView() {
  globalThis.boostvizView ??= new View(viewInLink());
  return globalThis.boostvizView;
}
