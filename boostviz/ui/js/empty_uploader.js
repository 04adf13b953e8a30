// Presses an uploader's own Remove button, which is what makes Streamlit let go of its copy.
export default function ({ data }) {
  document.querySelector(`.st-key-${data.key} button[aria-label^="Remove"]`)?.click();
}
