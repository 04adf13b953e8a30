// Finds rows in the traces that number them, so that one row can be marked in every chart.

const REACH = 14; // pixels from the pointer
const placesByRows = new WeakMap();

export const holdsRows = (trace) => trace.meta?.includes("rows") && trace.visible !== false;

/** Where the row with that number is among `rows`, or undefined. */
export function placeOf(rows, number) {
  if (!placesByRows.has(rows)) placesByRows.set(rows, new Map(Array.from(rows, (n, i) => [n, i])));
  return placesByRows.get(rows).get(number);
}

/** Rows are drawn larger on a larger plot. Python's sizes suit one about 400 pixels across. */
export function rowScale(width, height) {
  return Math.round(10 * Math.min(Math.max(Math.sqrt(width * height) / 400, 0.7), 1.8)) / 10;
}

const sizeAt = ({ marker }, i) => marker.size[i] ?? marker.size;

/** A row's position and size in these traces, and what they say of it. */
export function findRow(traces, number) {
  for (const trace of traces.filter(holdsRows)) {
    const i = placeOf(trace.customdata, number);
    if (i === undefined || Number.isNaN(trace.x[i]) || trace.marker.size[i] === 0) continue;
    return { x: trace.x[i], y: trace.y[i], size: sizeAt(trace, i), markup: trace.hovertext?.[i] };
  }
  return null;
}

/** The number of the visible row nearest to a pixel, or null. */
export function nearestRow(traces, toPixel, [left, top]) {
  let [nearest, least] = [null, Number.POSITIVE_INFINITY];
  for (const trace of traces.filter(holdsRows)) {
    for (let i = 0; i < trace.x.length; i++) {
      const size = sizeAt(trace, i);
      const [x, y] = toPixel(trace.x[i], trace.y[i]);
      const distance = Math.hypot(x - left, y - top);
      if (size && distance < least && distance < Math.max(REACH, size / 2)) {
        [nearest, least] = [trace.customdata[i], distance];
      }
    }
  }
  return nearest;
}
