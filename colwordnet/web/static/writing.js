// Checks the text and applies suggestions without leaving the page. The text stays in this tab's own storage.
import { watch } from "./waiting.js";

const form = document.getElementById("writing");
const findings = document.getElementById("findings");
const status = document.getElementById("status");
const undo = document.getElementById("undo");
const progress = form.querySelector("progress");
const box = form.elements.text;
const earlier = []; // the text before each applied suggestion
let pending;

async function check(fields) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const stopWatching = watch("text", (step) => (status.textContent = `${step || "Checking"}…`));
  status.textContent = "Checking…";
  progress.hidden = false;
  findings.inert = true;
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(fields), signal });
    const html = await response.text();
    const page = new DOMParser().parseFromString(html, "text/html");
    if (!page.getElementById("findings")) return (status.textContent = page.body.textContent);
    if (fields.has("apply")) {
      earlier.push(box.value);
      box.value = page.getElementById("writing").elements.text.value;
    }
    findings.replaceChildren(...page.getElementById("findings").childNodes);
    findings.inert = false;
    findings.focus({ preventScroll: fields.has("apply") });
    status.textContent = fields.has("apply") ? "Changed. The box has the new text." : "";
    undo.hidden = earlier.length === 0;
    remember(true);
  } catch {
    if (!signal.aborted) status.textContent = "The server did not answer. Is it still running? Your text is safe here.";
  } finally {
    stopWatching();
    if (pending.signal === signal) progress.hidden = true;
  }
}

function remember(isChecked) {
  const kept = { text: box.value, language: form.elements.language?.value, isChecked };
  try {
    sessionStorage.setItem("writing", JSON.stringify(kept));
  } catch {
    // Storage is full or switched off.
  }
  if (location.search) history.replaceState(null, "", form.action);
}

function restore() {
  const kept = JSON.parse(sessionStorage.getItem("writing"));
  if (!kept?.text || box.defaultValue) return;
  box.value = kept.text;
  if (form.elements.language && kept.language) form.elements.language.value = kept.language;
  if (kept.isChecked) check(new FormData(form));
}

for (const each of [form, findings]) {
  each.addEventListener("submit", (event) => {
    event.preventDefault();
    check(new FormData(each, event.submitter));
  });
}
form.addEventListener("input", () => {
  pending?.abort();
  findings.inert = Boolean(findings.elements.text.value); // its suggestions are for another text
  status.textContent = findings.inert ? "The text has changed. Check it again." : "";
  undo.hidden = true;
  earlier.length = 0;
  remember(false);
});
box.addEventListener("keydown", (event) => {
  const isShortPhrase = !event.shiftKey && !/[.!?\n]/.test(box.value) && box.value.trim().split(/ +/).length <= 5;
  if (event.key !== "Enter" || event.isComposing || !(event.ctrlKey || event.metaKey || isShortPhrase)) return;
  event.preventDefault();
  form.requestSubmit();
});
undo.addEventListener("click", () => {
  box.value = earlier.pop();
  check(new FormData(form));
});
restore();
