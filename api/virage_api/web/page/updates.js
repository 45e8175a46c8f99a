// Keeps the app for when there is no network, and moves to a new release at a moment when nobody minds.

const CHECK_MS = 15 * 60_000;
const PATIENCE_MS = 1000;

let keeping = false;

export function keepUpToDate(renderer) {
  if (keeping) return;
  keeping = true;
  // An installed app is granted this with no prompt, and then its player and matches are never evicted.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
  // Browsers allow a service worker only over HTTPS and on localhost.
  const check = navigator.serviceWorker ? checkByWorker(renderer) : checkByAsking;
  const quietly = () => check().catch(() => {}); // No network: there will be a next time.
  quietly();
  setInterval(quietly, CHECK_MS);
  addEventListener("online", quietly);
  document.addEventListener("visibilitychange", () => document.hidden || quietly());
}

function checkByWorker(renderer) {
  const workers = navigator.serviceWorker;
  const askRelease = () => workers.controller?.postMessage("release?");
  workers.onmessage = ({ data: release }) => typeof release === "string" && release !== "$APP" && reloadSoon();
  workers.oncontrollerchange = askRelease;
  return async () => {
    const registration = await workers.register(`/sw.js?renderer=${renderer}`);
    await registration.update();
    // A new worker may have taken over while this page was starting.
    if (!registration.installing && !registration.waiting) askRelease();
  };
}

async function checkByAsking() {
  const answer = await fetch("/", { method: "HEAD", cache: "no-store" });
  const release = answer.headers.get("etag")?.match(/app-[0-9a-f]{16}/);
  if (release && release[0] !== "$APP") reloadSoon();
}

/** At once on the home screen, unless a name is being typed. Elsewhere, once the app is out of sight. */
function reloadSoon() {
  const idleAtHome = location.pathname === "/" && !document.activeElement?.matches("input, textarea");
  if (idleAtHome || document.hidden) location.reload();
  else setTimeout(reloadSoon, PATIENCE_MS);
}
