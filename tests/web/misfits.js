// What overlaps, is cut off or spills out of its box on a game's screen, in words. Playwright evaluates this.
async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  for (const motion of document.getAnimations()) motion.finish();
  const SOLID = "button, .button, .plate, .call, .contract, .clock, .chip, .card-face, .kitty-pile, .face, .won-tricks";
  // Cards lie over one another on purpose, and only a line of chat may end in an ellipsis.
  const [FANNED, SHORTENED] = [".hand, .trick, .face-up div", ".said, .face-up div"];
  const root = document.querySelector(".game");
  const isShown = (element) => !element.closest(".unseen, .backdrop") && element.checkVisibility();
  const pieces = [...root.querySelectorAll(SOLID)].filter(isShown).map((element) => ({
    element,
    label: element.getAttribute("class") || element.textContent,
    ...element.getBoundingClientRect().toJSON(),
  }));
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("svg") || !isShown(element)) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A font's box is taller than its letters.
      pieces.push({ element, node, label: node.data, left, right, top: top + height / 5, bottom: bottom - height / 5 });
    }
  }

  const found = [];
  const exceeds = (inner, outer) =>
    Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom) > 1;
  for (const piece of pieces) {
    for (let box = piece.element; box !== root.parentElement; box = box.parentElement) {
      const [bounds, { overflowY }] = [box.getBoundingClientRect(), getComputedStyle(box)];
      if (overflowY === "auto" || box.matches(SHORTENED)) {
        if (overflowY === "auto" && box.scrollWidth > box.clientWidth) found.push(`${box.className} scrolls sideways`);
        for (const side of ["left", "top"]) piece[side] = Math.max(piece[side], bounds[side]);
        for (const side of ["right", "bottom"]) piece[side] = Math.min(piece[side], bounds[side]);
        if (piece.left >= piece.right || piece.top >= piece.bottom) break;
      } else if (overflowY !== "visible" || box.matches(`${SOLID}, .felt, .game`)) {
        if (!box.matches(".hand button, .piles button") && exceeds(piece, bounds)) found.push(`${piece.label} runs out of ${box.className}`);
      }
    }
  }
  for (const [index, one] of pieces.entries()) {
    for (const other of pieces.slice(0, index)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      const belong = other.node ? other.node === one.node : other.element.contains(one.element);
      if (across > 1 && down > 1 && !belong && !one.element.closest(FANNED)?.contains(other.element))
        found.push(`${one.label} overlaps ${other.label}`);
    }
  }
  return [...new Set(found)];
}
