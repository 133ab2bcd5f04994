// Asks the server what a slow request is waiting for, such as a download, and tells the user.
const POLL_MS = 600;

// `kind` is "store" or "text". Returns the function that stops the asking.
export function watch(kind, tell) {
  const stopped = new AbortController();
  const timer = setInterval(async () => {
    try {
      const response = await fetch(`${document.documentElement.dataset.root}/api/status`, { signal: stopped.signal });
      tell((await response.json())[kind]);
    } catch {
      // The request that is being waited for reports its own failure.
    }
  }, POLL_MS);
  return () => {
    clearInterval(timer);
    stopped.abort();
  };
}
