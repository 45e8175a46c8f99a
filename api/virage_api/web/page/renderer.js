// Chooses the build of Flutter that suits the browser, and starts it.

import { leaveSheets } from "./history.js";

const RUNTIME = "/$RUNTIME/";
const WASM_BUILD = {
  compileTarget: "dart2wasm",
  renderer: "skwasm",
  mainWasmPath: "main.dart.wasm",
  jsSupportRuntimePath: "main.dart.mjs",
};
const JS_BUILD = { compileTarget: "dart2js", renderer: "canvaskit" };

// Flutter has smaller renderers for browsers that decode images and break lines for it.
const lean = navigator.vendor === "Google Inc." && "ImageDecoder" in window && "v8BreakIterator" in Intl;
// The smallest module that declares a garbage-collected type, as the WebAssembly build does.
const collectsWasm = WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0));

/** "real", "emulated" or "none". */
function findGraphics() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return "none";
  const about = gl.getExtension("WEBGL_debug_renderer_info");
  const name = about ? gl.getParameter(about.UNMASKED_RENDERER_WEBGL) : "";
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /SwiftShader|llvmpipe|Basic Render/.test(name) ? "emulated" : "real";
}

let foundGraphics;
const graphics = () => (foundGraphics ??= findGraphics());

/** As the service worker names it. The WebAssembly build starts soonest, but can't draw without a graphics card. */
export function bestRenderer() {
  if (!lean) return "canvaskit";
  return collectsWasm && graphics() === "real" ? "skwasm" : "canvaskit/chromium";
}

/** The one that the phone has whole, and so can start with no network. */
function keptRenderer() {
  const worker = navigator.serviceWorker?.controller;
  return worker && new URL(worker.scriptURL).searchParams.get("renderer");
}

export async function startFlutter(fail) {
  await Promise.all([import(`${RUNTIME}flutter.js`), leaveSheets()]);
  const inWasm = bestRenderer() === "skwasm" && (keptRenderer() ?? "skwasm") === "skwasm";
  const config = {
    assetBase: RUNTIME,
    entrypointBaseUrl: RUNTIME,
    canvasKitBaseUrl: `${RUNTIME}canvaskit/`,
    canvasKitVariant: lean ? "chromium" : "full",
    canvasKitForceCpuOnly: graphics() === "emulated", // Flutter's own software renderer is several times as quick.
    fontFallbackBaseUrl: `${RUNTIME}fallback/`,
  };
  _flutter.buildConfig = { builds: inWasm ? [WASM_BUILD, JS_BUILD] : [JS_BUILD] };
  await _flutter.loader.load({
    config,
    onEntrypointLoaded: (loaded) =>
      loaded
        .initializeEngine(config)
        .then((engine) => engine.runApp())
        .catch(fail),
  });
}
