// What Python, in its worker, can't do for itself. Its side is virage_client/device/browser.py.

import { permission } from "./notifications.js";
import { hasPasskeys } from "./passkeys.js";

const PREFIX = "virage.";

function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return {}; // The browser is set to keep nothing.
  }
}

export function facts() {
  return {
    origin: location.origin,
    languages: navigator.languages,
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    canShare: "share" in navigator,
    hasPasskeys: hasPasskeys(),
    permission: permission(),
    // Only Apple's browsers have `standalone`, and a Mac is told from an iPad by having no touch screen.
    installsApart: navigator.standalone === false && navigator.maxTouchPoints > 0,
    hidden: document.hidden,
    storage: stored(),
  };
}

export function watchDevice(notify) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) notify("stored", key.slice(PREFIX.length), newValue);
  });
  for (const change of ["online", "offline"]) addEventListener(change, () => notify("resumed"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      notify("resumed"); // First, or a table that has just reconnected would do so again.
      keepAwake(wantsAwake); // A hidden page loses its lock.
    }
    notify("hidden", document.hidden);
  });
}

function store(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch (error) {
    console.warn(`${key} will be lost when this page closes: ${error}`);
  }
}

/** Stores what the page has learnt for the app, which hears of it as of another tab's change. */
export function leaveForApp(key, value) {
  const text = JSON.stringify(value);
  store(key, text);
  dispatchEvent(new StorageEvent("storage", { key: PREFIX + key, newValue: text }));
}

function vibrate(milliseconds) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}

const LATE_MS = 2000;
let audio;
// Safari lets sound start only during a tap.
addEventListener("pointerup", () => audio?.state !== "running" && audio?.resume(), true);

async function play(wav) {
  if (document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  await Promise.race([audio.resume(), new Promise((resolve) => setTimeout(resolve, LATE_MS))]);
  if (audio.state !== "running") return; // Or all that were held back would sound at once later.
  const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(wav.buffer) });
  source.connect(audio.destination);
  source.start();
}

let wantsAwake = false;
let wakeLock;

function keepAwake(awake) {
  wantsAwake = awake;
  wakeLock?.then((lock) => lock?.release());
  wakeLock = awake ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** Flutter copies through `navigator.clipboard`, which browsers leave out on plain HTTP. */
navigator.clipboard ??= {
  async writeText(text) {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    field.style.cssText = "position: fixed; opacity: 0";
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
    focused?.focus();
  },
};

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// It has no `accept`, since an iPhone would then grey out an `.ndjson`.
const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
let picked;

/** Opens the browser's chooser, and doesn't wait for it: Safari before 16.4 never says that it was cancelled. */
export function pickFile() {
  chooser.oncancel?.();
  picked = new Promise((resolve) => {
    chooser.onchange = () => resolve(chooser.files[0]);
    chooser.oncancel = () => resolve();
  });
  chooser.value = ""; // Or picking the same file again would be no change.
  document.body.append(chooser);
  chooser.click();
  return null;
}

/** The name and the bytes of what `pickFile` led to. A file that is too large is not read. */
async function pickedFile(mostBytes) {
  const file = await picked;
  return file && [file.name, file.size > mostBytes ? undefined : new Uint8Array(await file.arrayBuffer())];
}

function setLanguage(language) {
  document.documentElement.lang = language;
}

function keepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

export const hostCalls = { store, keepStorage, setLanguage, vibrate, play, keepAwake, saveFile, pickedFile };
