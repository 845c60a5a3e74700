// The API key: asked for at the first 401, and kept for this tab only.

const dialog = document.getElementById("key-dialog");
const input = document.getElementById("key");
const STORED_AS = "easthaven-key";

let key = withStorage((storage) => storage.getItem(STORED_AS));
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
  withStorage((storage) => storage.setItem(STORED_AS, key));
  dialog.close("given");
});

// A browser may forbid storage, and then the key lasts until a reload.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
