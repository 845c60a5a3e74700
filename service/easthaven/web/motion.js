// Cards glide from where they were to where a change has put them.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 220, easing: "ease-out" };

/** Calls `change`. A card that was not on the table before starts from `originOf(card)`, if any. */
export function withGlide(cards, change, originOf) {
  if (reducedMotion.matches) return change();
  const before = new Map(cards().map((card) => [card, card.getBoundingClientRect()]));
  change();
  for (const card of cards()) {
    for (const earlier of card.getAnimations()) earlier.cancel();
    const from = before.get(card) ?? originOf(card)?.getBoundingClientRect();
    const to = card.getBoundingClientRect();
    if (!from) {
      card.animate({ transform: ["scaleX(0)", "none"] }, GLIDE);
    } else if (from.x !== to.x || from.y !== to.y) {
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      card.animate({ transform: [start, "none"], zIndex: [10, 10] }, GLIDE);
    }
  }
}
