// Runs the editor's query, shows its result, and keeps the query in the address for sharing.
const SHOWN = 1000;
const MAX_ADDRESS = 8000;
const form = document.getElementById("editor");
const status = document.getElementById("status");
const results = document.getElementById("results");
const namespaces = Object.entries(JSON.parse(form.dataset.namespaces));
let pending;

function element(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function cell(term) {
  if (!term) return "";
  if (term.type === "triple") return `<<( ${Object.values(term.value).map((part) => part.value).join(" ")} )>>`;
  const [prefix, namespace] = (term.type === "uri" && namespaces.find(([, iri]) => term.value.startsWith(iri))) || [];
  if (!prefix) return term.value;
  const href = `${document.documentElement.dataset.root}/resource?iri=${encodeURIComponent(term.value)}`;
  return Object.assign(element("a", `${prefix}:${term.value.slice(namespace.length)}`), { href });
}

function table(names, rows) {
  const head = element("thead", element("tr", ...names.map((name) => element("th", name))));
  const body = rows.map((row) => element("tr", ...names.map((name) => element("td", cell(row[name])))));
  return Object.assign(element("table", head, element("tbody", ...body)), { className: "rows" });
}

function counted(items, noun) {
  const all = `${items.length.toLocaleString("en")} ${noun}${items.length === 1 ? "" : "s"}`;
  return items.length > SHOWN ? `The first ${SHOWN.toLocaleString("en")} of ${all}` : all;
}

// What to say and what to show for a successful response.
function present(text, isJson) {
  if (!isJson) {
    const lines = text.trimEnd().split("\n");
    return [`${counted(lines, "line")} of Turtle`, element("pre", lines.slice(0, SHOWN).join("\n"))];
  }
  const { head, results, boolean } = JSON.parse(text);
  if (!results) return ["The answer", element("pre", String(boolean))];
  return [counted(results.bindings, "row"), table(head.vars, results.bindings.slice(0, SHOWN))];
}

async function run() {
  const body = new URLSearchParams({ query: form.elements.query.value });
  history.replaceState(null, "", `${body}`.length < MAX_ADDRESS ? `?${body}` : location.pathname);
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const started = performance.now();
  status.className = "";
  status.textContent = "Running…";
  results.replaceChildren();
  try {
    const headers = { Accept: "application/sparql-results+json, text/turtle" };
    const response = await fetch(form.action, { method: "POST", body, headers, signal });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    const isJson = response.headers.get("Content-Type").includes("json");
    const [summary, shown] = present(text, isJson);
    const save = { href: URL.createObjectURL(new Blob([text])), download: isJson ? "result.json" : "result.ttl" };
    status.replaceChildren(`${summary}, in ${Math.round(performance.now() - started)} ms. `, Object.assign(element("a", "Save all"), save));
    results.append(shown);
  } catch (error) {
    if (signal.aborted) return;
    status.className = "note";
    status.textContent = error.message;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
