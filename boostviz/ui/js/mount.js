import { Player } from "../../player/js/player.js";
import { View } from "../../player/js/view.js";
import { appView } from "./app_view.js";

export default function ({ data, parentElement, setTriggerValue }) {
  const apart = parentElement.closest("[class*='st-key-apart-']");
  parentElement.player ??= new Player(parentElement, apart ? new View() : appView());
  const { player } = parentElement;
  player.onPick = (place) => setTriggerValue("pick", place);
  player.load(data);
  return () => {
    player.remove();
    parentElement.player = null;
  };
}
