// The splash is in the page itself, so that it shows before any script has come.

const SLOW_MS = 45_000;
const TEXTS = {
  en: {
    failed: "Virage could not start. Check your connection.",
    slow: "This is taking a while. The first start downloads about 10 MB.",
    retry: "Try again",
  },
  fr: {
    failed: "Virage n’a pas pu démarrer. Vérifie ta connexion.",
    slow: "C’est un peu long. Le premier lancement télécharge environ 10 Mo.",
    retry: "Réessayer",
  },
};

const splash = document.getElementById("splash");
const texts = TEXTS[navigator.language.slice(0, 2)] ?? TEXTS.en;
// A download that stalls raises no error.
const slow = setTimeout(offerRetry, SLOW_MS, "slow");

export function offerRetry(why) {
  clearTimeout(slow);
  Object.assign(splash.querySelector("p"), { textContent: texts[why], hidden: false });
  Object.assign(splash.querySelector("button"), { textContent: texts.retry, hidden: false, onclick: () => location.reload() });
  splash.querySelector("#road").hidden = why === "failed";
}

export function remove() {
  clearTimeout(slow);
  splash.remove();
}
