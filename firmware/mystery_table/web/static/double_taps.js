// The second tap of a double tap may land on the next page, where another row has moved under
// the finger. So a form that was just sent from this spot is not sent from it again at once.
"use strict";

{
  const TOO_SOON = 800;
  const NEAR = 40;
  const arrived = performance.now();
  let last = JSON.parse(sessionStorage.getItem("tap"));
  sessionStorage.removeItem("tap");

  document.addEventListener("input", () => (last = null));
  document.addEventListener("click", (event) => {
    const form = event.target.closest("button")?.form;
    // A key press has no place, and counts no clicks.
    if (!form || !event.detail) return;
    const tap = { action: form.getAttribute("action"), x: event.screenX, y: event.screenY };
    const isAgain = tap.action === last?.action && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    if (isAgain && performance.now() - arrived < TOO_SOON) event.preventDefault();
    else sessionStorage.setItem("tap", JSON.stringify(tap));
  });
}
