// Markers are stamped from small cached images, which is far quicker than tracing each one.

const CROSS = [
  [1, 3], [1, 1], [3, 1], [3, -1], [1, -1], [1, -3],
  [-1, -3], [-1, -1], [-3, -1], [-3, 1], [-1, 1], [-1, 3],
].map(([x, y]) => [x * 0.396, y * 0.396]);

function regular(sides, reach, turn) {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / sides;
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
}

// Each outline has the area of the unit circle, so area means the same for every class.
const OUTLINES = {
  square: regular(4, 1.253, Math.PI / 4),
  diamond: regular(4, 1.253, 0),
  "triangle-up": regular(3, 1.555, 0),
  "triangle-down": regular(3, 1.555, Math.PI),
  cross: CROSS,
  x: CROSS.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2]),
};

const MOST_STYLES = 300;
const stampsByStyle = new Map();

function makeStamp({ symbol, color, opacity, outline }, diameter, edge) {
  const shape = OUTLINES[symbol.replace("-open", "")];
  const radius = diameter / 2;
  const side = Math.ceil(diameter * (shape ? 1.56 : 1) + 2 * edge + 2);
  const stamp = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = stamp.getContext("2d");
  pen.translate(side / 2, side / 2);
  if (shape) for (const [x, y] of shape) pen.lineTo(x * radius, y * radius);
  else pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.closePath();
  pen.lineJoin = "round";
  if (symbol.endsWith("-open")) {
    Object.assign(pen, { strokeStyle: color, lineWidth: edge || 1, globalAlpha: opacity });
    pen.stroke();
    return stamp;
  }
  if (edge) {
    // The ring lies outside the shape, so it hides none of a small marker's colour.
    Object.assign(pen, { strokeStyle: outline, lineWidth: 2 * edge });
    pen.stroke();
    pen.globalCompositeOperation = "destination-out";
    pen.fill();
    pen.globalCompositeOperation = "source-over";
  }
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  pen.fill();
  return stamp;
}

/** A function from a marker's size and line width, in CSS pixels, to its image. */
export function stamper(style, density) {
  const name = `${Object.values(style)} ${density}`;
  if (stampsByStyle.size > MOST_STYLES) stampsByStyle.clear();
  if (!stampsByStyle.has(name)) stampsByStyle.set(name, new Map());
  const stamps = stampsByStyle.get(name);
  return (size, width) => {
    const halves = Math.max(Math.round(size * density * 2), 1); // of a pixel of the canvas
    const key = halves * 256 + Math.round(width * 10);
    if (!stamps.has(key)) stamps.set(key, makeStamp(style, halves / 2, width * density));
    return stamps.get(key);
  };
}

const hatches = new Map();

/** Diagonal stripes to fill with. */
export function hatch(pen, { fgcolor, size }, density) {
  const name = `${fgcolor} ${size} ${density}`;
  if (!hatches.has(name)) {
    const side = Math.max(Math.round(size * density), 3);
    const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const brush = Object.assign(tile.getContext("2d"), { strokeStyle: fgcolor, lineWidth: side / 5 });
    for (const shift of [-side, 0, side]) {
      brush.moveTo(shift - 1, side + 1);
      brush.lineTo(shift + side + 1, -1);
    }
    brush.stroke();
    hatches.set(name, pen.createPattern(tile, "repeat"));
  }
  return hatches.get(name);
}
