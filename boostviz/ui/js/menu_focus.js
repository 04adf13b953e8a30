// Streamlit puts an open menu at the end of the page. This takes the keyboard there, and back.
export default function ({ data }) {
  const buttonOf = (key) => document.querySelector(`.st-key-${key} button`);
  if (!buttonOf(data.menu)?.matches(":focus-visible")) return;
  let frame;
  const enter = () => {
    if (buttonOf(data.first)) buttonOf(data.first).focus();
    else frame = requestAnimationFrame(enter);
  };
  const leave = () => document.activeElement === document.body && buttonOf(data.menu)?.focus();
  enter();
  return () => {
    cancelAnimationFrame(frame);
    requestAnimationFrame(leave);
  };
}
