// Narrows the page's lists while the reader types in the filter box. The server does the narrowing.
const form = document.querySelector(".filter");
let pending;

async function narrow() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  try {
    const html = await (await fetch(address, { signal })).text();
    const listing = new DOMParser().parseFromString(html, "text/html").getElementById("listing");
    document.getElementById("listing").replaceChildren(...listing.childNodes);
    history.replaceState(null, "", address);
  } catch {
    // A later key has overtaken this request, or the server is away. Enter still sends the form.
  }
}

form?.addEventListener("input", narrow);
