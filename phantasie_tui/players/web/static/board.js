// Scrolls the grid and the map, and moves the focus over the grid by the arrow keys. What a cell means is the host's.
"use strict";
(() => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const kept = new Map(); // by a pane's id: what it was centred on, and how far it was scrolled
  let focused = ""; // the name of the grid's one stop for Tab

  const cellNamed = (pane, name) => pane.querySelector(`[data-cell="${name}"]`);

  function centre(pane, target) {
    const outer = pane.getBoundingClientRect(), inner = target.getBoundingClientRect();
    pane.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
    pane.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  }

  function isInSight(pane, target) {
    const outer = pane.getBoundingClientRect(), inner = target.getBoundingClientRect();
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
  }

  function keepFocus(pane, middle) {
    const stop = cellNamed(pane, focused) || middle;
    for (const cell of pane.querySelectorAll("[data-cell]")) cell.tabIndex = cell === stop ? 0 : -1;
    if (pane.contains(document.activeElement) && document.activeElement.dataset.cell) stop.focus({ preventScroll: true });
  }

  function settle() {
    for (const pane of document.querySelectorAll(".pane")) {
      const old = kept.get(pane.id), corner = pane.querySelector("[data-cell]")?.dataset.cell;
      const middle = corner ? cellNamed(pane, pane.dataset.middle) : pane.querySelector("[aria-current]");
      if (!pane.clientHeight || !middle) continue;
      const centredOn = `${pane.dataset.middle} ${corner}`, aim = corner && cellNamed(pane, pane.dataset.aim);
      if (old?.centredOn !== centredOn) centre(pane, middle);
      else if (old.pane !== pane) pane.scrollTo(old.left, old.top);
      if (aim && old?.aim !== pane.dataset.aim && !isInSight(pane, aim)) centre(pane, aim);
      if (corner) keepFocus(pane, middle);
      kept.set(pane.id, { pane, centredOn, aim: pane.dataset.aim, left: pane.scrollLeft, top: pane.scrollTop });
    }
    changes.takeRecords();
  }

  document.addEventListener("scroll", ({ target }) => {
    if (kept.has(target.id) && target.clientHeight) Object.assign(kept.get(target.id), { left: target.scrollLeft, top: target.scrollTop });
  }, true);

  document.addEventListener("focusin", ({ target }) => {
    focused = target.dataset?.cell || focused;
  });

  document.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key], td = event.target.closest(".pane.grid td");
    if (!by || !td) return;
    event.preventDefault();
    const next = td.closest("table").rows[td.parentElement.rowIndex + by[1]]?.cells[td.cellIndex + by[0]]?.querySelector("button");
    if (!next) return;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });

  const changes = new MutationObserver(settle);
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  addEventListener("resize", settle);
  settle();
})();
