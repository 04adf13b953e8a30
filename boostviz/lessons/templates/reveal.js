// On the static site: shows the answer once the learner has predicted.

function showPrediction(choice) {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = (part.dataset.when === "before") !== (choice === null);
  }
  for (const verdict of document.querySelectorAll("[data-verdict]")) {
    verdict.hidden = verdict.dataset.verdict !== choice;
  }
  // The button that was pressed has gone, so the focus needs a new home.
  document.querySelector(choice === null ? "[data-choice]" : `[data-verdict="${choice}"]`).focus();
}

for (const button of document.querySelectorAll("[data-choice]")) {
  button.onclick = () => showPrediction(button.dataset.choice);
}
document.querySelector("[data-again]").onclick = () => showPrediction(null);
