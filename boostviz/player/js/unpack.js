// Reads what pack.py writes, and picks out one frame of it.

import { placeOf } from "./rows.js";

const ARRAY_TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** The scene in `bytes`, drawn in `ink` wherever Python asked for the text colour. */
export async function unpack(bytes, ink) {
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(inflated).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const revive = (value, key) => {
    if (value === header.ink && /color$/.test(key)) return ink;
    if (value === null || typeof value !== "object") return value;
    if (value.kind === "array") {
      return new ARRAY_TYPES[value.type](buffer, 4 + length + value.at, value.length);
    }
    for (const name of Object.keys(value)) value[name] = revive(value[name], name);
    // Frozen, a list of plain values need not be searched for tracks in every frame.
    const plain = Array.isArray(value) && value.every((item) => typeof item !== "object");
    return plain ? Object.freeze(value) : value;
  };
  return revive(header.scene, "");
}

function slice(track, frame) {
  return track.values.subarray(track.starts[frame], track.stops[frame]);
}

function trackAt(track, { frame, position }) {
  const eased = track.smooth && position !== frame;
  let values = slice(track, eased ? Math.floor(position) : frame);
  if (eased || track.scale !== 1) {
    const from = values;
    const to = eased ? slice(track, Math.ceil(position)) : from;
    const share = position % 1;
    values = new Float64Array(from.length);
    for (let i = 0; i < from.length; i++) {
      values[i] = (from[i] + (to[i] - from[i]) * share) * track.scale;
    }
  }
  if (!track.columns) return values;
  return Array.from({ length: values.length / track.columns }, (_, row) =>
    values.subarray(row * track.columns, (row + 1) * track.columns),
  );
}

function trailAt({ track, rows, current }, { frame, view }) {
  const place = placeOf(rows, view.get("follow"));
  const starts = current ? track.starts.subarray(frame, frame + 1) : track.starts;
  return Float64Array.from(starts, (start) => track.values[start + place] * track.scale);
}

/** `value` at a moment: a frame, a position between frames for smooth tracks, and the view. */
export function resolve(value, moment) {
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return value.map((item) => resolve(item, moment));
  if (value.kind === "track") return trackAt(value, moment);
  if (value.kind === "trail") return trailAt(value, moment);
  if (value.kind === "steps") {
    return resolve(value.values[value.index ? value.index[moment.frame] : moment.frame], moment);
  }
  if (value.kind === "switch") {
    return resolve(moment.view.get(value.name) ? value.on : value.off, moment);
  }
  const resolved = {};
  for (const key of Object.keys(value)) resolved[key] = resolve(value[key], moment);
  return resolved;
}

export function hasSmoothTrack(value) {
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return false;
  return value.smooth === true || Object.values(value).some(hasSmoothTrack);
}
