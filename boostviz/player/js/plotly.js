// plotly.js arrives on its own, once, and may come after the first scene.
export const plotlyReady = new Promise((done) => {
  if (globalThis.Plotly) done();
  else globalThis.addEventListener("boostviz:plotly", done, { once: true });
});

export const PLOTLY_CONFIG = {
  displayModeBar: false,
  showTips: false,
  doubleClick: false,
  showAxisRangeEntryBoxes: false,
};

/** Text as plotly markup that shows it literally. */
export function toMarkup(text) {
  return text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function fromMarkup(markup) {
  if (!/[&<]/.test(markup)) return markup;
  return new DOMParser().parseFromString(markup, "text/html").documentElement.textContent;
}

/** Save a chart as an image, with the title, note and legend that the page shows around it. */
export async function saveImage({ key, title, note, data, layout }, format, paper) {
  await plotlyReady;
  const framed = {
    ...layout,
    title: { text: toMarkup(title), subtitle: { text: toMarkup(note) } },
    margin: { ...layout.margin, t: 80 },
    paper_bgcolor: paper,
    showlegend: true,
  };
  const size = { format, width: 900, height: 600, scale: format === "png" ? 2 : 1 };
  const href = await globalThis.Plotly.toImage({ data, layout: framed }, size);
  Object.assign(document.createElement("a"), { href, download: `${key}.${format}` }).click();
}
