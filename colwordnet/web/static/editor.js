// Runs the editor's query. The text and the result stay in this tab's storage, and a short query in the address too.
import { element, present, save } from "./results.js";
import { watch } from "./waiting.js";

const MAX_ADDRESS = 4000;
const [form, lines, status, saving, cancel, problem, results] = ["editor", "lines", "status", "saving", "cancel", "problem", "results"].map(
  (id) => document.getElementById(id),
);
const box = form.elements.query;
let pending;
let result; // the last one, or just its query where it is too large to keep

function numberLines(faulty) {
  const count = box.value.split("\n").length;
  while (lines.children.length > count) lines.lastChild.remove();
  while (lines.children.length < count) lines.append(element("div", lines.children.length + 1));
  lines.querySelector(".faulty")?.classList.remove("faulty");
  lines.children[faulty - 1]?.classList.add("faulty");
  lines.scrollTop = box.scrollTop;
}

function remember() {
  for (const kept of [result, result && { query: result.query }]) {
    try {
      return sessionStorage.setItem("editor", JSON.stringify({ address: location.search, text: box.value, result: kept }));
    } catch {
      // Storage is full or switched off.
    }
  }
}

function show() {
  const { summary, shown, files } = present(result);
  status.textContent = `${summary}, in ${result.milliseconds.toLocaleString("en")} ms.`;
  const buttons = Object.entries(files).map(([extension, write]) =>
    Object.assign(element("button", extension === "ttl" ? "Turtle" : extension.toUpperCase()), {
      type: "button",
      className: "quiet",
      onclick: () => save(`result.${extension}`, write()),
    }),
  );
  saving.replaceChildren("Save all as", ...buttons);
  results.replaceChildren(shown);
}

function fail(message) {
  status.textContent = "The query failed.";
  problem.textContent = message;
  problem.hidden = false;
  const [, line, column] = message.match(/error at (\d+):(\d+)/) ?? [];
  if (!line) return;
  const all = box.value.split("\n");
  const before = [...all.slice(0, line - 1), [...(all[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
  box.focus();
  box.setSelectionRange(before.length, before.length);
  box.scrollTop = lines.children[line - 1]?.offsetTop - box.clientHeight / 2;
  numberLines(line);
}

async function run(query) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const stopWatching = watch("store", (loading) => (status.textContent = loading || "Running…"));
  const started = performance.now();
  status.textContent = "Running…";
  [problem.hidden, cancel.hidden, result] = [true, false, undefined];
  [results, saving].forEach((each) => each.replaceChildren());
  numberLines();
  remember();
  try {
    const headers = { Accept: "application/sparql-results+json, text/turtle" };
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams({ query }), headers, signal });
    const text = await response.text();
    if (!response.ok) return fail(text);
    const isJson = response.headers.get("Content-Type").includes("json");
    result = { query, text, isJson, milliseconds: Math.round(performance.now() - started) };
    show();
    remember();
  } catch {
    if (!signal.aborted) fail("The server did not answer. Is it still running?");
  } finally {
    stopWatching();
    if (pending.signal === signal) cancel.hidden = true;
  }
}

function start() {
  const kept = JSON.parse(sessionStorage.getItem("editor"));
  const given = new URLSearchParams(location.search);
  const isReturning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const namesNoQuery = !given.has("query") && !given.has("template");
  if (kept && (namesNoQuery || (isReturning && kept.address === location.search))) {
    [box.value, result] = [kept.text, kept.result];
    if (result?.text !== undefined) show();
    else if (result) run(result.query);
  } else if ((given.has("run") || (isReturning && given.has("query"))) && !document.querySelector("#parameters .note")) {
    run(box.value);
  }
  numberLines();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const address = `?${new URLSearchParams({ query: box.value })}`;
  if (box.value !== box.defaultValue) history.replaceState(null, "", address.length < MAX_ADDRESS ? address : location.pathname);
  run(box.value);
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
cancel.addEventListener("click", () => {
  pending.abort();
  status.textContent = "Cancelled.";
  box.focus();
});
box.addEventListener("input", () => {
  numberLines();
  remember();
});
box.addEventListener("scroll", () => (lines.scrollTop = box.scrollTop));
start();
