// The help dialog, with the rules in force.

import { getRules } from "./api.js";
import { element } from "./card.js";
import { game } from "./game.js";
import { showRecord } from "./record-view.js";

export async function showHelp() {
  const rules = Object.entries(game.view?.rules ?? {});
  const list = document.getElementById("rules-in-force");
  list.replaceChildren();
  showRecord();
  document.getElementById("help-dialog").showModal();
  if (!rules.length) return;
  // The rest of Help must open even while the service is away.
  const wording = (await getRules().catch(() => null))?.wording;
  const lines = rules.map(([name, value]) => wording?.[name].values[value].sentence ?? `${name}=${value}`);
  list.replaceChildren(...lines.map((line) => element("li", "", line)));
}
