// Every page works without this file. It only saves reloading.
"use strict";

// Parts are replaced only where they differ, so pictures do not blink and focus stays.
function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const alike = old.cloneNode(false).isEqualNode(fresh.cloneNode(false));
  if (!alike || old.childNodes.length !== fresh.childNodes.length) return old.replaceWith(fresh);
  [...fresh.childNodes].forEach((child, at) => mend(old.childNodes[at], child));
}

async function follow(version) {
  if (!document.hidden) {
    try {
      const answer = await fetch(location.href, {
        headers: version ? { "If-None-Match": version } : {},
        signal: AbortSignal.timeout?.(5000),
      });
      if (answer.redirected) return location.assign(answer.url);
      if (answer.ok) {
        const page = new DOMParser().parseFromString(await answer.text(), "text/html");
        mend(document.querySelector("main"), page.querySelector("main"));
        version = answer.headers.get("ETag");
      }
      document.getElementById("lost").hidden = answer.ok || answer.status === 304;
    } catch {
      document.getElementById("lost").hidden = false;
    }
  }
  setTimeout(follow, Number(document.body.dataset.every), version);
}

if (document.body.dataset.every) follow(null);

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.altKey || event.metaKey) return;
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (way) document.querySelector(`a[rel=${way}]`)?.click();
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "range") target.form.submit();
  if (target.dataset.limit) {
    const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
    const limit = Number(target.dataset.limit);
    target.setCustomValidity(size > limit ? `The limit is ${limit / 2 ** 20} MB.` : "");
    target.reportValidity();
  }
});
