/** An element with attributes and children. Strings among the children stay text. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(attributes, onclick, ...children) {
  return Object.assign(element("button", { type: "button", ...attributes }, ...children), {
    onclick,
  });
}

export function icon(outline) {
  const svg = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(svg, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(svg, "path")).setAttribute("d", outline);
  return picture;
}

/** Leaves unchanged text alone, which spares the browser a layout. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
