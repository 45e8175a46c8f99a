// The service worker: once it has a release whole, the app opens from it, network or not. It also shows notifications.

const APP = "$APP";
const RUNTIME = "$RUNTIME";
const SHELL = `/${APP}/index.html`;
const INVITATION_MS = 1500;
const renderer = new URL(location).searchParams.get("renderer");

const RENDERERS = {
  "skwasm": ["main.dart.mjs", "main.dart.wasm", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"],
  "canvaskit/chromium": ["main.dart.js", "canvaskit/chromium/canvaskit.js", "canvaskit/chromium/canvaskit.wasm"],
  "canvaskit": ["main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"],
};
const NEEDED = {
  [APP]: [
    "index.html",
    "main.js",
    "base64.js",
    "calls.js",
    "history.js",
    "host.js",
    "invitation.js",
    "notifications.js",
    "passkeys.js",
    "renderer.js",
    "splash.js",
    "taps.js",
    "updates.js",
    "python.js",
    "app.zip",
    "icons/icon.svg",
  ],
  [RUNTIME]: [
    "flutter.js",
    ...RENDERERS[renderer],
    "assets/FontManifest.json",
    "assets/fonts/roboto.woff2",
    "assets/fonts/display.ttf",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "fonts/notocoloremoji.ttf",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "pyodide/python_stdlib.zip",
  ],
};

async function install() {
  for (const [name, files] of Object.entries(NEEDED)) {
    const cache = await caches.open(name);
    for (const url of files.map((file) => `/${name}/${file}`)) {
      if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
    }
  }
  await skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => /^(app|runtime)-/.test(name) && !(name in NEEDED));
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function keptOrFetched(name, url) {
  const cache = await caches.open(name);
  const kept = await cache.match(url, { ignoreVary: true });
  if (kept) return kept;
  const answer = await fetch(url);
  if (answer.ok) cache.put(url, answer.clone()).catch(() => {}); // A full disk is no reason to fail.
  return answer;
}

/** Flutter asks for emoji in slices, which are one file here, and without end unless it gets some font. */
async function font(family, address) {
  const url = family === "notocoloremoji" ? `/${RUNTIME}/fonts/${family}.ttf` : address;
  const answer = await keptOrFetched(RUNTIME, url).catch(() => undefined);
  return answer?.ok ? answer : keptOrFetched(RUNTIME, `/${RUNTIME}/assets/fonts/roboto.woff2`);
}

async function shell(request) {
  return (await caches.match(SHELL, { ignoreVary: true })) ?? fetch(request);
}

/** Only the server can say who invites, but a weak network must not hold the app up. */
async function invitation(request) {
  const answer = await fetch(request.url, { signal: AbortSignal.timeout(INVITATION_MS) }).catch(() => undefined);
  return answer?.ok ? answer : shell(request);
}

const isOfTheApp = (pathname) => !["api", "metrics"].includes(pathname.split("/")[1]) && !pathname.includes(".");

function answerTo(request) {
  const { origin, pathname } = new URL(request.url);
  const [, first, second, third] = pathname.split("/");
  if (origin !== location.origin || request.method !== "GET") return undefined;
  if (first.startsWith("runtime-") && second === "fallback") return font(third, pathname);
  if (first === APP || first === RUNTIME) return keptOrFetched(first, pathname);
  if (request.mode !== "navigate" || !isOfTheApp(pathname)) return undefined;
  return ["join", "enter"].includes(first) && second ? invitation(request) : shell(request);
}

function readNews(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/** Every push shows something, or Safari ends the subscription. A match's news replaces its last. */
async function showNews({ title = "Virage", body, language, match_id: matchId, path = "/", turns }) {
  const badged = turns === undefined ? undefined : navigator.setAppBadge?.(turns).catch(() => {});
  const tag = matchId ?? "virage";
  const icon = "/icons/icon-192.png";
  await registration.showNotification(title, { body, lang: language, tag, renotify: true, icon, data: { path } });
  await badged;
}

/** An open app goes there by itself, which is seconds quicker than loading it again. */
async function openApp(path) {
  const windows = (await clients.matchAll({ type: "window" })).filter(({ url }) => isOfTheApp(new URL(url).pathname));
  const app = windows.find(({ url }) => new URL(url).pathname === path) ?? windows[0];
  if (!app) return clients.openWindow(path);
  app.postMessage({ open: path });
  return app.focus();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ source }) => source.postMessage(APP));
addEventListener("push", (event) => event.waitUntil(showNews(readNews(event.data))));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openApp(event.notification.data.path));
});
addEventListener("fetch", (event) => {
  const answer = answerTo(event.request);
  if (answer) event.respondWith(answer);
});
