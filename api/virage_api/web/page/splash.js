// The splash is in the page itself, so that it shows before any script has come.

const SLOW_MS = 45_000;
const TEXTS = {
  en: {
    offline: "Virage could not start. Check your connection.",
    failed: "Virage could not start in this browser.",
    slow: "This is taking a while. The first start downloads about 10 MB.",
    retry: "Try again",
  },
  fr: {
    offline: "Virage n’a pas pu démarrer. Vérifie ta connexion.",
    failed: "Virage n’a pas pu démarrer dans ce navigateur.",
    slow: "C’est un peu long. Le premier lancement télécharge environ 10 Mo.",
    retry: "Réessayer",
  },
};

const splash = document.getElementById("splash");
const trouble = document.getElementById("trouble");
const texts = TEXTS[navigator.language.slice(0, 2)] ?? TEXTS.en;
// A download that stalls raises no error.
const slow = setTimeout(offerRetry, SLOW_MS, "slow");

function offerRetry(why, cause = "") {
  clearTimeout(slow);
  trouble.querySelector("p").textContent = texts[why];
  trouble.querySelector("small").textContent = cause;
  Object.assign(trouble.querySelector("button"), { textContent: texts.retry, onclick: () => location.reload() });
  trouble.hidden = false;
  splash.querySelector("#road").hidden = why !== "slow";
}

/** The connection is blamed only if the server can't be reached. */
export async function showFailure(error) {
  const answer = await fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (answer?.ok) offerRetry("failed", String(error).trim().split("\n").at(-1));
  else offerRetry("offline");
}

export function stopWaiting() {
  clearTimeout(slow);
  trouble.hidden = splash.querySelector("#road").hidden = true;
}

export const remove = () => splash.remove();
