// Paints plotly traces on a canvas. `scale` maps data to the canvas's own pixels.

import { hatch, stamper } from "./markers.js";
import { outlineOf } from "./outline.js";
import { fromMarkup } from "./plotly.js";
import { holdsRows, rowScale } from "./rows.js";

const DASHES = { dash: [6, 4], dot: [2, 3], dashdot: [6, 3, 2, 3] };

function each(value) {
  return typeof value === "object" ? (i) => value[i] : () => value;
}

/** Large markers first, so that none is hidden, and equal ones shuffled, so that no kind is. */
function paintingOrder(count, sizeOf) {
  const shuffled = (i) => (i * 0.6180339887) % 1;
  const order = Array.from({ length: count }, (_, i) => i);
  return order.sort((a, b) => sizeOf(b) - sizeOf(a) || shuffled(a) - shuffled(b));
}

function paintMarkers(pen, { x, y, marker }, scale) {
  const { size = 6, sizemin = 0, symbol = "circle", color, opacity = 1, line } = marker;
  if (!size) return;
  const [sizeOf, widthOf, colourOf, symbolOf] = [size, line?.width ?? 0, color, symbol].map(each);
  const stampers = {}; // a colour has one symbol
  for (const i of paintingOrder(x.length, sizeOf)) {
    if (!sizeOf(i) || x[i] === null) continue;
    const colour = colourOf(i);
    stampers[colour] ??= stamper(
      { symbol: symbolOf(i), color: colour, opacity, outline: line?.color ?? colour },
      scale.density,
    );
    const stamp = stampers[colour](Math.max(sizeOf(i), 2 * sizemin), widthOf(i));
    const half = stamp.width / 2;
    pen.drawImage(stamp, Math.round(scale.x(x[i]) - half), Math.round(scale.y(y[i]) - half));
  }
}

function paintText(pen, { x, y, text, textfont }, scale) {
  // Python leaves room for words on a plot about 450 pixels wide.
  const size = textfont.size * Math.min(Math.max(pen.canvas.width / 450, 0.65 * scale.density), 1.4 * scale.density);
  const font = `${size}px ${getComputedStyle(pen.canvas).fontFamily || "sans-serif"}`;
  Object.assign(pen, { font, fillStyle: textfont.color, textAlign: "center" });
  text.forEach((markup, i) => {
    markup.split("<br>").forEach((line, at, lines) => {
      const [words, left] = [fromMarkup(line), scale.x(x[i])];
      const foot = scale.y(y[i]) - (lines.length - at - 0.55) * size * 1.1;
      const { width } = pen.measureText(words);
      pen.clearRect(left - width / 2, foot - size, width, 1.3 * size);
      pen.fillText(words, left, foot);
    });
  });
}

function paintLine(pen, { x, y, line, fill, fillcolor }, scale) {
  pen.beginPath();
  let lastY = Number.NaN;
  for (let i = 0; i < x.length; i++) {
    const across = scale.x(x[i] ?? Number.NaN);
    const up = scale.y(y[i] ?? Number.NaN);
    const joined = !Number.isNaN(lastY);
    if (joined && line.shape === "hv") pen.lineTo(across, lastY);
    if (joined) pen.lineTo(across, up);
    else pen.moveTo(across, up);
    lastY = Number.isNaN(across) ? across : up;
  }
  if (fill === "toself") {
    pen.fillStyle = fillcolor;
    pen.fill();
  }
  if (!line.width) return;
  pen.setLineDash((DASHES[line.dash] ?? []).map((length) => length * scale.density));
  Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width * scale.density });
  Object.assign(pen, { lineJoin: "bevel", lineCap: line.dash ? "butt" : "square" });
  pen.stroke();
}

function paintBars(pen, { x, y, width, base = 0, marker, orientation }, scale) {
  const lying = orientation === "h";
  const [places, lengths] = lying ? [y, x] : [x, y];
  const [across, along] = lying ? [scale.y, scale.x] : [scale.x, scale.y];
  const [widthOf, baseOf, colourOf] = [width, base, marker.color].map(each);
  for (let i = 0; i < places.length; i++) {
    const [from, to] = [-0.5, 0.5].map((side) => across(places[i] + side * widthOf(i)));
    const [foot, head] = [along(baseOf(i)), along(baseOf(i) + lengths[i])];
    const box = lying ? [foot, from, head - foot, to - from] : [from, foot, to - from, head - foot];
    pen.fillStyle = colourOf(i);
    pen.fillRect(...box);
    if (!marker.pattern) continue;
    pen.fillStyle = hatch(pen, marker.pattern, scale.density);
    pen.fillRect(...box);
  }
}

/** The cell that each pixel's centre falls in, or -1. */
function cellsAlong(edges, toPixel, pixels) {
  const cells = new Int32Array(pixels).fill(-1);
  for (let i = 0; i + 1 < edges.length; i++) {
    const [a, b] = [edges[i], edges[i + 1]].map((edge) => Math.max(Math.round(toPixel(edge)), 0));
    cells.fill(i, Math.min(a, b), Math.max(a, b));
  }
  return cells;
}

// x and y are cell edges, z indexes a scale of rgba() stops, and the trace comes first.
function paintHeatmap(pen, { x, y, z, colorscale }, scale) {
  const { width, height } = pen.canvas;
  const channels = colorscale.flatMap(([, colour]) => {
    const [red, green, blue, opacity = 1] = colour.match(/[\d.]+/g).map(Number);
    return [red, green, blue, opacity * 255];
  });
  const palette = new Uint32Array(new Uint8ClampedArray(channels).buffer);
  const columns = cellsAlong(x, scale.x, width);
  const rows = cellsAlong(y, scale.y, height);
  const image = pen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let top = 0, at = 0; top < height; top++, at += width) {
    if (rows[top] < 0) continue;
    if (top && rows[top] === rows[top - 1]) {
      pixels.copyWithin(at, at - width, at);
      continue;
    }
    const cells = z[rows[top]];
    for (let left = 0; left < width; left++) {
      if (columns[left] >= 0) pixels[at + left] = palette[cells[columns[left]]];
    }
  }
  pen.putImageData(image, 0, 0);
}

export function paint(canvas, traces, xRange, yRange, density) {
  const { width, height } = canvas;
  const pen = canvas.getContext("2d");
  const [left, right] = xRange;
  const [bottom, top] = yRange;
  const scale = {
    x: (value) => ((value - left) / (right - left)) * width,
    y: (value) => ((top - value) / (top - bottom)) * height,
    density,
  };
  pen.clearRect(0, 0, width, height);
  for (const trace of traces) {
    if (trace.visible === false || !trace.x.length) continue;
    pen.globalAlpha = trace.opacity ?? 1;
    if (trace.type === "heatmap") paintHeatmap(pen, trace, scale);
    if (trace.outline) paintLine(pen, outlineOf(trace), scale);
    if (trace.mode === "text") paintText(pen, trace, scale);
    if (trace.type === "bar") paintBars(pen, trace, scale);
    if (trace.mode?.includes("lines")) paintLine(pen, trace, scale);
    const grown = holdsRows(trace) ? density * rowScale(width / density, height / density) : density;
    if (trace.mode?.includes("markers")) paintMarkers(pen, trace, { ...scale, density: grown });
  }
}

/** A small picture of a trace's style, for a legend. */
export function swatch({ type, mode, marker, line }, density) {
  const canvas = document.createElement("canvas");
  const lined = mode?.includes("lines");
  canvas.style.width = lined ? "18px" : "12px";
  Object.assign(canvas, { width: (lined ? 18 : 12) * density, height: 12 * density });
  const spot = { mode: "markers", marker: { color: marker?.color, symbol: marker?.symbol, size: 8 } };
  const filled = type === "bar" ? { type, y: [1.6], base: -0.8, width: 1.6, marker } : spot;
  const sample = lined ? { mode: "lines", x: [-1, 1], y: [0, 0], line } : { x: [0], y: [0], ...filled };
  paint(canvas, [sample], [-1, 1], [-1, 1], density);
  return canvas;
}
