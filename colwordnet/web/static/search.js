// Completion for the word boxes, in the ARIA combobox pattern. "/" moves to the search box.
const root = document.documentElement.dataset.root;

function complete(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let active = -1;
  let pending; // the request for the list that fits the text
  let keys = []; // pressed while the list was on its way

  function activate(index) {
    active = index;
    [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === active));
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function show(completions) {
    pending?.abort();
    pending = undefined;
    list.replaceChildren(...completions.map(option));
    list.hidden = completions.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function close() {
    keys = [];
    show([]);
  }

  function option({ word, parts_of_speech }, place) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${place}`, role: "option" });
    const kinds = parts_of_speech.join(", ");
    item.dataset.word = word;
    item.append(word, Object.assign(document.createElement("small"), { textContent: kinds }));
    item.addEventListener("click", () => choose(item));
    return item;
  }

  function choose(item) {
    input.value = item.dataset.word;
    close();
    const empty = input.form.querySelector("input:invalid");
    if (empty) empty.focus();
    else input.form.requestSubmit();
  }

  function press(key) {
    const count = list.children.length;
    if (key === "ArrowDown" && count) activate((active + 1) % count);
    else if (key === "ArrowUp" && count) activate((Math.max(active, 0) - 1 + count) % count);
    else if (key === "Enter" && active >= 0) choose(list.children[active]);
    else if (key === "Enter") input.form.requestSubmit();
  }

  input.addEventListener("input", async () => {
    keys = [];
    if (!input.value.trim()) return close();
    // The old list stays in sight only as far as it still fits.
    const typed = input.value.trim().toLowerCase();
    [...list.children].filter((item) => !item.dataset.word.toLowerCase().startsWith(typed)).forEach((item) => item.remove());
    list.hidden = list.children.length === 0;
    activate(-1);
    pending?.abort();
    const { signal } = (pending = new AbortController());
    const query = new URLSearchParams({ prefix: input.value, language: input.form.elements.language?.value ?? "" });
    let completions = [];
    try {
      const response = await fetch(`${root}/api/complete?${query}`, { signal });
      if (response.ok) completions = await response.json();
    } catch {
      // A later key has overtaken this request, or the server is away. The form still works.
    }
    if (signal.aborted) return;
    show(completions);
    keys.splice(0).forEach(press);
  });

  input.addEventListener("keydown", (event) => {
    const isChoosing = event.key.match(/^Arrow(Up|Down)$/) || (event.key === "Enter" && (active >= 0 || keys.length));
    if (event.key === "Escape") close();
    else if (!isChoosing || event.isComposing) return;
    else if (pending) keys.push(event.key); // never choose from a stale list
    else press(event.key);
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
}

document.querySelectorAll("[role=combobox]").forEach(complete);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input").select();
  }
});
