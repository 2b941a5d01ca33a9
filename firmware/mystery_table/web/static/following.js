// Keeps an open page true: it asks the table again and again, and says so when there is no answer.
"use strict";

const PATIENCE = 4000;
const NOTICES_EVERY = 2000;
const HALF_A_DAY = 12 * 3600 * 1000;
const SMALLEST_FIT = 0.55;
const root = document.documentElement;
let answeredAt = Date.now();
let moves = 0;

// Parts are replaced only where they differ, so pictures do not blink and focus stays. Children are
// paired by id or else in order, and what was typed or chosen in them stays. Returns the node to show.
function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeName === "DETAILS" && fresh.nodeName === "DETAILS") fresh.open = old.open;
  // A script looks after the attributes of such an element.
  const scripted = old.dataset && "scripted" in old.dataset && old.id === fresh.id;
  if (!scripted && !old.cloneNode(false).isEqualNode(fresh.cloneNode(false))) return fresh;
  const chosen = old.nodeName === "SELECT" ? old.value : null;
  const olds = [...old.childNodes];
  const unnamed = olds.filter((child) => !child.id);
  const wanted = [...fresh.childNodes].map((child) => {
    const twin = child.id ? olds.find(({ id }) => id === child.id) : unnamed.shift();
    return twin ? mend(twin, child) : child;
  });
  const kept = new Set(wanted);
  olds.filter((child) => !kept.has(child)).forEach((child) => child.remove());
  let next = old.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
  if (chosen !== null) old.value = chosen;
  return old;
}

// By this device's clock, because a table with no network does not know the time.
function showSince(span, began) {
  const day = Date.now() - began > HALF_A_DAY ? { day: "numeric", month: "short" } : {};
  const time = new Date(began).toLocaleString(root.lang, { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  span.textContent = span.dataset.since.replace("{time}", time);
}

function showAges(page) {
  for (const span of page.querySelectorAll("[data-age]")) {
    showSince(span, Date.now() - 1000 * span.dataset.age);
    delete span.dataset.age;
  }
}

// Nobody can scroll a TV. The style sheet uses --fit only there.
function fit() {
  let scale = 1;
  root.style.setProperty("--fit", scale);
  if (!document.querySelector("[data-one-screen]")) return;
  while (root.scrollHeight > root.clientHeight && scale > SMALLEST_FIT) {
    root.style.setProperty("--fit", (scale -= 0.03));
  }
}

// False if it could not be shown yet.
function show(page, whole) {
  if (whole && page.body.dataset.frame !== document.body.dataset.frame) return location.reload();
  const choosing = document.activeElement.matches("main select");
  if (whole) {
    root.lang = page.documentElement.lang;
    document.title = page.title;
    document.body.dataset.every = page.body.dataset.every;
  }
  showAges(page);
  for (const part of whole && !choosing ? ["header", "#notices", "main", "body > footer"] : ["#notices"]) {
    const old = document.querySelector(part);
    const shown = mend(old, page.querySelector(part));
    if (shown !== old) old.replaceWith(shown);
  }
  fit();
  document.dispatchEvent(new Event("mended"));
  return !choosing;
}

// A page that was asked for loosely, such as /rules, keeps to what it showed first.
function keepAddress() {
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address && address !== location.pathname) history.replaceState(null, "", address + location.hash);
}

const parsed = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");

// Goes to another page without loading it, which would end this one's sound.
async function showInPlace(address, remember = "pushState") {
  const move = ++moves;
  try {
    const answer = await fetch(address, { signal: AbortSignal.timeout?.(PATIENCE), cache: "no-store" });
    const page = await parsed(answer);
    // A slow answer must not take the reader back from a page that they chose later.
    if (move !== moves) return;
    history[remember](null, "", answer.url);
    document.querySelector("main").replaceChildren();
    show(page, true);
    keepAddress();
    scrollTo(0, 0);
  } catch {
    root.classList.add("lost");
  }
}

// Gives the version that is on show.
async function ask(version, signal) {
  const { every, notices } = document.body.dataset;
  const headers = { "X-Following": "1", ...(version && { "If-None-Match": version }) };
  const [here, move] = [location.href, moves];
  const askedAt = performance.now();
  const answer = await fetch(every ? here : notices, { headers, signal, cache: "no-store" });
  if (answer.status === 304) return version;
  if (answer.redirected) {
    // The login has ended. A page that holds somebody's typing asks for it in place.
    const loggedOut = new CustomEvent("loggedout", { cancelable: true, detail: { askedAt } });
    if (document.dispatchEvent(loggedOut)) location.assign(answer.url);
    return null;
  }
  const page = await parsed(answer);
  if (here !== location.href || move !== moves) return null;
  if (!page.getElementById("notices")) {
    // An apology for a download that works now.
    if (answer.headers.has("Content-Disposition")) return location.assign(document.querySelector("main a").href);
    throw new Error("Somebody else answered, such as a network's login page.");
  }
  return show(page, Boolean(every)) ? answer.headers.get("ETag") : null;
}

async function follow(version) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE);
  const wasLost = root.classList.contains("lost");
  try {
    version = await ask(version, waiting.signal);
    answeredAt = Date.now();
    root.classList.remove("lost");
  } catch {
    showSince(document.querySelector("#lost span"), answeredAt);
    root.classList.add("lost");
  }
  clearTimeout(timer);
  if (wasLost !== root.classList.contains("lost")) fit();
  later(version);
}

// A page that is out of sight asks for nothing, and asks at once when it is looked at again.
function later(version) {
  const next = () => {
    if (document.hidden) return;
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", next);
    follow(version);
  };
  const timer = setTimeout(next, Number(document.body.dataset.every) || NOTICES_EVERY);
  document.addEventListener("visibilitychange", next);
}

keepAddress();
showAges(document);
fit();
// A font or a picture may come long after the page, with the first part that needs it.
document.fonts.addEventListener("loadingdone", fit);
document.addEventListener("load", fit, true);
addEventListener("resize", fit);
later(null);
