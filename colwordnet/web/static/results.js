// Shows a SPARQL result, and saves it as a file.
const SHOWN = 1000;
const namespaces = Object.entries(JSON.parse(document.getElementById("editor").dataset.namespaces));

export function element(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function plain(term) {
  if (term?.type === "triple") return `<<( ${Object.values(term.value).map(plain).join(" ")} )>>`;
  return term?.value ?? "";
}

function cell(term) {
  if (term?.type !== "uri") return plain(term);
  const [prefix, namespace] = namespaces.find(([, iri]) => term.value.startsWith(iri)) ?? [];
  if (!prefix) return /^https?:\/\//.test(term.value) ? Object.assign(element("a", term.value), { href: term.value, rel: "noreferrer" }) : term.value;
  const name = term.value.slice(namespace.length);
  const path = prefix === "cwn" ? `/ontology#${name}` : `/resource?iri=${encodeURIComponent(term.value)}`;
  return Object.assign(element("a", `${prefix}:${name}`), { href: document.documentElement.dataset.root + path });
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

// For a spreadsheet: a mark that says UTF-8, and an apostrophe before whatever it would run as a formula.
function sheet(names, rows, separator) {
  const safe = (text) => (/^\s*[=+\-@]/.test(text) && !/^-?\d+(\.\d+)?$/.test(text) ? `'${text}` : text);
  const quoted = (text) => (/[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = [names, ...rows.map((row) => names.map((name) => plain(row[name])))];
  return `\ufeff${lines.map((cells) => `${cells.map((text) => quoted(safe(text))).join(separator)}\r\n`).join("")}`;
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// What to say and to show for a result, and for each kind of file the function that writes it.
export function present({ text, isJson }) {
  if (!isJson) {
    const lines = text.trimEnd().split("\n");
    return { summary: `${counted(lines, "line")} of Turtle`, shown: element("pre", lines.slice(0, SHOWN).join("\n")), files: { ttl: () => text } };
  }
  const { head, results, boolean } = JSON.parse(text);
  if (!results) return { summary: "The answer", shown: element("pre", String(boolean)), files: { json: () => text } };
  const rows = results.bindings;
  const files = { csv: () => sheet(head.vars, rows, ","), tsv: () => sheet(head.vars, rows, "\t"), json: () => text };
  return { summary: counted(rows, "row"), shown: table(head.vars, rows.slice(0, SHOWN)), files };
}
