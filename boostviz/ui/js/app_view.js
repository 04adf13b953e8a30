import { View } from "../../player/js/view.js";

export const VIEW_PARAMETERS = ["round", "speed", "hard", "test", "follow"];

export function parseViewValue(text) {
  const value = text === "last" ? Number.POSITIVE_INFINITY : Number(text || Number.NaN);
  return Number.isNaN(value) ? undefined : value;
}

export function viewInLink() {
  const link = new URLSearchParams(location.search);
  return Object.fromEntries(VIEW_PARAMETERS.map((name) => [name, parseViewValue(link.get(name))]));
}

/** The view as a link spells it. */
export function spelledView({ values }) {
  const chosen = VIEW_PARAMETERS.filter((name) => values[name]);
  return Object.fromEntries(
    chosen.map((name) => [name, Number.isFinite(values[name]) ? `${values[name]}` : "last"]),
  );
}

/** The one view that every page of the app shares. It starts as the link says. */
export function appView() {
  globalThis.boostvizView ??= new View(viewInLink());
  return globalThis.boostvizView;
}
