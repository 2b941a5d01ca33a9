// A form is sent only once the login is known to stand. If it has ended, the password is asked for
// in place, so nothing that was typed or chosen is lost. No other page could keep a chosen file.
"use strict";

{
  const dialog = document.getElementById("login");
  const loginForm = dialog.querySelector("form");
  const problem = dialog.querySelector("[role=alert]");
  let waiting = null;
  let cleared = null;
  // On a slow network, somebody may have typed before this file came.
  let edited = [...document.querySelectorAll("main input")].some((field) =>
    field.matches("[type=checkbox], [type=radio]") ? field.checked !== field.defaultChecked : field.value !== field.defaultValue,
  );
  let loggedInAt = 0;

  // Gives whether this browser is logged in, and renews the tokens, which a restart spoils.
  async function askLogin(body) {
    const answer = await fetch(loginForm.action, {
      method: body ? "POST" : "GET",
      body,
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout?.(15000),
    });
    const state = await answer.json();
    for (const field of document.getElementsByName("csrf_token")) field.value = state.token;
    problem.textContent = state.problem;
    problem.hidden = !state.problem;
    return state.admitted;
  }

  function sendWaiting() {
    const { form, submitter } = waiting ?? {};
    waiting = null;
    if (!form?.isConnected) return;
    cleared = form;
    form.requestSubmit(submitter?.form === form ? submitter : null);
    cleared = null;
  }

  async function logIn() {
    await askLogin();
    if (!(await askLogin(new URLSearchParams(new FormData(loginForm))))) return;
    loggedInAt = performance.now();
    loginForm.reset();
    sendWaiting();
    dialog.close();
  }

  async function checkAndSend() {
    if (await askLogin()) sendWaiting();
    else if (!dialog.open) dialog.showModal();
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    // An old browser has no dialogs, and is led to the login page instead.
    if (form === cleared || form.closest("header") || !dialog.showModal) return;
    event.preventDefault();
    const isAgain = form !== loginForm && waiting;
    if (isAgain) return;
    if (form !== loginForm) waiting = { form, submitter };
    (form === loginForm ? logIn() : checkAndSend()).catch(() => {
      if (!dialog.open) waiting = null;
      document.documentElement.classList.add("lost");
    });
  });

  dialog.addEventListener("close", () => (waiting = null));
  document.addEventListener("input", () => (edited = true));
  document.addEventListener("loggedout", (event) => {
    // A slow answer to a question from before the new login says nothing about that login.
    if (event.detail.askedAt < loggedInAt) return event.preventDefault();
    if (!(edited || waiting) || !dialog.showModal) return;
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
  });
}
