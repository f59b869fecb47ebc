// Swaps in the parts that the host sends, posts forms, and finds the host again. The host decides all else.
"use strict";

const RETRY = 1000; // milliseconds
const SILENCE = 40000; // the host sends a beat every 15 seconds
const { body } = document;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const inSight = (element) => element.getClientRects().length > 0;

// What outlasts a reload: the tab, what he is typing, and what he has seen.
const kept = JSON.parse(sessionStorage.getItem(location.pathname)) ?? { tab: "play", typed: {}, seen: {}, sent: {} };
const keep = () => sessionStorage.setItem(location.pathname, JSON.stringify(kept));

// Parts

/** Make an element's children like another's. Those that stay are not touched, so they keep focus, scroll and text. */
function patch(old, fresh) {
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  const named = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  let next = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    const twin = node.id ? named.get(node.id) : !next?.id && next;
    named.delete(node.id);
    if (!twin || twin.nodeName !== node.nodeName) {
      old.insertBefore(node, next);
      continue;
    }
    while (next !== twin && next && !next.id) next = removed(next);
    if (twin === next) next = next.nextSibling;
    else old.insertBefore(twin, next);
    if (!twin.isEqualNode(node)) update(twin, node);
  }
  while (next) next = removed(next);
}

function removed(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // he opens and folds things himself
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patch(old, fresh);
}

const tidings = () => all("[data-announce]").map((each) => `${each.id} ${each.textContent.trim()}`);

function swap(parts) {
  const focused = document.activeElement, before = { ...byId("signals").dataset }, told = new Set(tidings());
  const home = focused.closest(".panel, .dock") ?? byId("moves");
  for (const [name, html] of Object.entries(parts)) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const part = document.querySelector(`[data-part="${name}"]`);
    if (part) patch(part, fresh.content);
  }
  if (focused !== document.activeElement) {
    (focused.isConnected ? focused : (home.querySelector("[data-focus]") ?? home)).focus({ preventScroll: true });
  }
  const news = tidings().filter((text) => !told.has(text));
  if (news.length) byId("announcer").textContent = news.map((text) => text.replace(/^\S* /, "")).join("\n");
  follow(before, byId("signals").dataset);
}

function follow(before, now) {
  if (now.up && !before.up && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  const place = now.turns !== before.turns && byId(now.place);
  if (place) kept.tab = place.closest(".panel").id;
  const sent = kept.sent[now.taken];
  if (sent) { // only a line that the host has taken is rubbed out
    const input = byId(sent.id);
    if (input?.value.startsWith(sent.text)) input.value = input.value.slice(sent.text.length);
    kept.typed[sent.id] = input?.value;
    delete kept.sent[now.taken];
  }
  arrange();
  if (place) {
    if (place.matches("details")) place.open = true;
    place.scrollIntoView();
  }
}

// Tabs

function arrange() {
  const { title, tabs } = byId("signals").dataset, filled = tabs.split(" ");
  body.dataset.tab = byId(kept.tab) && filled.includes(kept.tab) ? kept.tab : "play";
  document.querySelector("nav").hidden = filled.length < 2;
  document.title = body.classList.contains("is-down") ? "No connection · Phantasie" : title;
  for (const tab of all("nav button")) {
    const panel = byId(tab.getAttribute("aria-controls"));
    const newest = [...panel.querySelectorAll("[data-news]")].map((each) => each.dataset.news).join();
    if (inSight(panel) || !(panel.id in kept.seen)) kept.seen[panel.id] = newest;
    tab.hidden = !filled.includes(panel.id);
    tab.setAttribute("aria-current", inSight(panel));
    tab.querySelector(".news").hidden = !newest || kept.seen[panel.id] === newest;
  }
  keep();
}

// The line to the host

let events, watchdog, posting = Promise.resolve();

function setDown(down) {
  if (down && !body.classList.contains("is-down")) byId("announcer").textContent = byId("down").textContent;
  body.classList.toggle("is-down", down);
  arrange();
}

function connectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => { setDown(true); connect(); }, milliseconds);
}

function connect() {
  events?.close();
  events = new EventSource("events");
  connectIn(SILENCE);
  events.addEventListener("beat", () => connectIn(SILENCE));
  events.addEventListener("ended", () => location.reload());
  events.onmessage = (event) => {
    connectIn(SILENCE);
    body.classList.remove("is-down");
    swap(JSON.parse(event.data));
  };
  events.onerror = () => {
    // A stream that was refused is closed, and only the page itself can say whether his link has ended.
    if (events.readyState === EventSource.CLOSED) fetch(".").then(reloadIfRefused, () => {});
    events.close();
    setDown(true);
    connectIn(RETRY);
  };
}

function reloadIfRefused(answer) {
  if (answer.status === 403) location.reload();
}

/** Posts go one after another, so that the host hears his taps in order. */
function post(fields) {
  posting = posting.then(async () => {
    try {
      const answer = await fetch("act", { method: "POST", body: new URLSearchParams(fields), signal: AbortSignal.timeout(8000) });
      reloadIfRefused(answer);
      byId("unsent").hidden = answer.ok;
    } catch {
      byId("unsent").hidden = false;
      connect();
    }
  });
}

// His hands

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = new FormData(event.target, event.submitter), input = event.target.querySelector("[data-line]");
  if (input) {
    fields.set("ticket", Math.random().toString(36).slice(2));
    kept.sent[fields.get("ticket")] = { id: input.id, text: input.value };
    keep();
  }
  post(fields);
});

addEventListener("click", ({ target }) => {
  const tab = target.closest("nav button"), cell = target.closest("[data-cell]");
  if (tab) {
    kept.tab = tab.getAttribute("aria-controls");
    arrange();
  } else if (cell) {
    post([...new FormData(cell.form), ["cell", cell.dataset.cell]]);
  } else if (target.closest("#unsent button")) {
    byId("unsent").hidden = true;
  }
});

addEventListener("keydown", ({ key }) => key === "Escape" && byId("back")?.click());

addEventListener("input", ({ target }) => {
  if (target.type === "radio") kept.readers = target.id;
  else kept.typed[target.id] = target.value;
  keep();
});

addEventListener("resize", arrange);
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => document.hidden || connect());

for (const [id, text] of Object.entries(kept.typed)) if (byId(id)) byId(id).value = text;
if (byId(kept.readers)) byId(kept.readers).checked = true;
follow(byId("signals").dataset, byId("signals").dataset);
connect();
