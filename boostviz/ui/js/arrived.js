// Follows plotly.js, and tells the server that it need not be sent again.
export default function ({ setStateValue }) {
  setStateValue("arrived", true);
}
