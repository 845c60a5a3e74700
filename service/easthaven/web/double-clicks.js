// The second click of a double one must not press what has just taken the first one's place.

export function guardAgainstDoubleClicks() {
  let first = null;
  const guard = (event) => {
    const button = event.target.closest("button");
    const pressed = { button, label: button?.textContent };
    if (event.detail <= 1) {
      first = pressed;
    } else if (pressed.button !== first?.button || pressed.label !== first.label) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}
