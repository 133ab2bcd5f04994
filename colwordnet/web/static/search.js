// Completion for the word boxes, in the ARIA combobox pattern. "/" moves to the search box.
const root = document.documentElement.dataset.root;

function complete(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let active = -1;
  let pending;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === active));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function show(completions) {
    pending?.abort();
    list.replaceChildren(...completions.map(option));
    list.hidden = completions.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function option({ word, base, collocate }, place) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
    const kinds = [base && "noun", collocate && "collocate"].filter(Boolean).join(", ");
    item.dataset.word = word;
    item.append(word, Object.assign(document.createElement("small"), { textContent: kinds }));
    item.addEventListener("click", () => choose(item));
    return item;
  }

  function choose(item) {
    input.value = item.dataset.word;
    show([]);
    const empty = input.form.querySelector("input:invalid");
    if (empty) empty.focus();
    else input.form.requestSubmit();
  }

  input.addEventListener("input", async () => {
    if (!input.value.trim()) return show([]);
    pending?.abort();
    pending = new AbortController();
    try {
      const response = await fetch(`${root}/api/complete?prefix=${encodeURIComponent(input.value)}`, { signal: pending.signal });
      show(response.ok ? await response.json() : []);
    } catch {
      // A later key has overtaken this request, or the server is away. The form still works.
    }
  });

  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (event.key === "Escape") show([]);
    else if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowUp" && count) activate((Math.max(active, 0) - 1 + count) % count);
    else if (event.key === "Enter" && active >= 0) choose(list.children[active]);
    else return;
    pending?.abort(); // a late answer must not move the list under the reader's choice
    event.preventDefault();
  });
  input.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
}

document.querySelectorAll("[role=combobox]").forEach(complete);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input").focus();
  }
});
