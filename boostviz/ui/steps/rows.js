// Reports a press on a row's number in the page's tables.
export default function ({ setTriggerValue }) {
  const pressed = ({ target }) => {
    const row = target.closest?.(".steps-table button[data-row]")?.dataset.row;
    if (row) setTriggerValue("row", Number(row));
  };
  document.addEventListener("click", pressed);
  return () => document.removeEventListener("click", pressed);
}
