// The line between a heatmap's groups of cells, which plotly has no trace for.

let latest = {}; // a chart and its small picture ask for the same one

function segments(x, y, z, every) {
  const [xs, ys] = [[], []];
  const width = z[0].length;
  const groupOf = Uint8Array.from({ length: 256 }, (_, value) => value / every);
  const began = new Int32Array(width); // for each upright edge, the row where its line began
  let [above, below] = [new Uint8Array(width), new Uint8Array(width)];
  for (let i = 0; i <= z.length; i++) {
    const [row, inner] = [z[i], i > 0 && i < z.length];
    for (let j = 0; j < width; j++) above[j] = row ? groupOf[row[j]] : 0;
    for (let j = 0, from = 0; j < width; j++) {
      const was = j > 0 && below[j] !== below[j - 1];
      const is = j > 0 && above[j] !== above[j - 1];
      if (is && !was) began[j] = i;
      if (was && !is) {
        xs.push(x[j], x[j], null);
        ys.push(y[began[j]], y[i], null);
      }
      if (!inner || above[j] === below[j]) from = j + 1;
      else if (j + 1 === width || above[j + 1] === below[j + 1]) {
        xs.push(x[from], x[j + 1], null);
        ys.push(y[i], y[i], null);
      }
    }
    [above, below] = [below, above];
  }
  return { x: xs, y: ys };
}

export function outlineOf({ x, y, z, outline: { every, line } }) {
  const { byteOffset } = z[0];
  if (latest.x !== x || latest.byteOffset !== byteOffset) {
    latest = { x, byteOffset, ends: segments(x, y, z, every) };
  }
  return { type: "scatter", mode: "lines", ...latest.ends, line, showlegend: false };
}
