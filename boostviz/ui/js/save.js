// Saves a file that came over the page's own connection, so that it never has an address.
export default function ({ data, setStateValue }) {
  const cut = data.indexOf(10);
  const { ticket, name } = JSON.parse(new TextDecoder().decode(data.subarray(0, cut)));
  if (globalThis.boostvizSaved === ticket) return;
  globalThis.boostvizSaved = ticket;
  const packed = new Response(data.subarray(cut + 1)).body;
  new Response(packed.pipeThrough(new DecompressionStream("deflate"))).blob().then((blob) => {
    const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    setStateValue("saved", ticket);
  });
}
