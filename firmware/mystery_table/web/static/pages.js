// Small comforts. Only "My games" needs this file.
"use strict";

const MOST_GAMES = 20;
const seenGames = () => (localStorage.getItem("games") || "").split(",").filter(Boolean);

function rememberGame() {
  const uuid = document.querySelector("[data-game]")?.dataset.game;
  if (uuid && !seenGames().includes(uuid)) localStorage.setItem("games", [uuid, ...seenGames()].slice(0, MOST_GAMES));
}

function listGames() {
  if (document.getElementById("remembered") && !location.search && seenGames().length) {
    showInPlace(`?seen=${seenGames()}`, "replaceState");
  }
}

document.addEventListener("mended", rememberGame);
document.addEventListener("mended", listGames);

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
    const { tooLarge } = document.body.dataset;
    target.setCustomValidity(size > limit ? tooLarge.replace("{size}", `${limit / 2 ** 20} MB`) : "");
    target.reportValidity();
  }
});

rememberGame();
listGames();
