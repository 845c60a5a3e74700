// The API key: asked for at the first 401, and kept for this tab only.

import { keep, recall } from "./storage.js";

const dialog = document.getElementById("key-dialog");
const input = document.getElementById("key");

let key = recall("key", "sessionStorage");
let asking = null;

export const savedKey = () => key;

/** Resolves to whether a key was given. Calls that are refused together share one prompt. */
export function askForKey() {
  asking ??= new Promise((resolve) => {
    document.getElementById("key-status").textContent = key ? "That key was not accepted." : "";
    dialog.returnValue = "";
    dialog.onclose = () => {
      asking = null;
      input.value = "";
      resolve(dialog.returnValue === "given");
    };
    dialog.showModal();
  });
  return asking;
}

document.getElementById("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  key = input.value.trim();
  keep("key", key, "sessionStorage");
  dialog.close("given");
});
