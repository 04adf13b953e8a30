// Follows plotly.js, and tells the server that it need not be sent again. It waits while the server
// follows Back, since its rerun would carry the controls' old values and look like a click.
export default function ({ setStateValue }) {
  const announce = () =>
    globalThis.boostvizLink?.parameters ? setStateValue("arrived", true) : setTimeout(announce, 500);
  announce();
}
