// Starts Python and Flutter side by side, and joins them up. The start-up benchmark reads its marks.

import { linkCalls } from "./calls.js";
import { historyCalls } from "./history.js";
import { facts, hostCalls, watchDevice } from "./host.js";
import { guestIsDone } from "./invitation.js";
import { notificationCalls, watchNotifications } from "./notifications.js";
import { bestRenderer, startFlutter } from "./renderer.js";
import * as splash from "./splash.js";
import { afterTap } from "./taps.js";
import { keepUpToDate } from "./updates.js";

const SESSION_CRASHED = 6;

const nextFrame = () => new Promise(requestAnimationFrame);

function fail(error) {
  console.error(error);
  splash.showFailure(error);
  keepUpToDate(bestRenderer()); // A later release may mend it.
}

async function ready() {
  // Flutter builds the screen in one frame and shows it by the next.
  await nextFrame();
  await nextFrame();
  splash.stopWaiting();
  performance.mark("ready");
  await guestIsDone();
  splash.remove();
  keepUpToDate(bestRenderer());
}

const newPython = () => new Worker("/$APP/python.js", { type: "module" });
let askSearcher;

/** The expert searches in a Python of its own, so that taps are answered meanwhile. */
function searchMove(search) {
  askSearcher ??= linkCalls(newPython(), {});
  return askSearcher("searchMove", search).catch((error) => {
    askSearcher = () => Promise.reject(error); // A worker that never started would leave the next search hanging.
    throw error;
  });
}

function startApp() {
  const python = newPython();
  const ask = linkCalls(python, { ...hostCalls, ...historyCalls, ...notificationCalls, afterTap, ready, searchMove });
  ask("prepare", JSON.stringify(facts())).then(() => performance.mark("python"), fail);
  const notify = (...event) => ask("notify", JSON.stringify(event));
  watchDevice(notify);
  watchNotifications(notify);
  // What Flet's Flutter side expects of the page.
  Object.assign(window, {
    flet: { pyodide: true, routeUrlStrategy: "path", multiView: false, assetsDir: "", webSocketEndpoint: "" },
    jsConnect: (_id, _options, receive) => {
      performance.mark("flutter");
      python.addEventListener("message", ({ data }) => {
        if (!(data instanceof Uint8Array)) return;
        if (data[2] === SESSION_CRASHED) splash.showFailure("Python raised an error."); // The splash hides Flet's notice.
        receive(data);
      });
      return ask("connect", location.href);
    },
    jsSend: (_id, packet) => python.postMessage(packet, [packet.buffer]),
    jsDisconnect: () => {},
  });
}

// A script that fails to load tells only those who listen on the way down.
addEventListener("error", ({ target }) => target.src?.endsWith(".js") && fail(`No ${target.src}`), true);
// WebKit brings a page back from its back-forward cache with Flutter's frames stopped for good.
addEventListener("pageshow", ({ persisted }) => persisted && navigator.vendor.startsWith("Apple") && location.reload());

startApp();
// Flutter's loader holds the page up while it tries WebGL, so the splash is painted first.
nextFrame().then(() => setTimeout(() => startFlutter(fail).catch(fail)));
