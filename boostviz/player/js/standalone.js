import { Player } from "./player.js";
import { View } from "./view.js";

for (const mount of document.querySelectorAll("[data-scene]")) {
  const text = atob(mount.dataset.scene);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const player = new Player(mount, new View({ round: Number(mount.dataset.round) || undefined }));
  player.load(bytes);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.load(bytes));
}
