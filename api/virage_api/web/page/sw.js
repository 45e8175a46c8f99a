// The service worker: once it has a release whole, the app opens from it, network or not.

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
    "calls.js",
    "history.js",
    "host.js",
    "invitation.js",
    "renderer.js",
    "splash.js",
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

function answerTo(request) {
  const { origin, pathname } = new URL(request.url);
  const [, first, second, third] = pathname.split("/");
  if (origin !== location.origin || request.method !== "GET") return undefined;
  if (first.startsWith("runtime-") && second === "fallback") return font(third, pathname);
  if (first === APP || first === RUNTIME) return keptOrFetched(first, pathname);
  const ofTheApp = request.mode === "navigate" && !["api", "metrics"].includes(first) && !pathname.includes(".");
  if (!ofTheApp) return undefined;
  return first === "join" && second ? invitation(request) : shell(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ source }) => source.postMessage(APP));
addEventListener("fetch", (event) => {
  const answer = answerTo(event.request);
  if (answer) event.respondWith(answer);
});
