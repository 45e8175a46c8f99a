// The worker in which Python runs. It stands in for Flet's own, which waits for Flutter before it starts.

import createPyodideModule from "/$RUNTIME/pyodide/pyodide.asm.mjs";
import { loadPyodide } from "/$RUNTIME/pyodide/pyodide.mjs";
import { linkCalls } from "./calls.js";

// Python imports these two as `flet_js` and `virage_page`.
const flet = {};
const page = {
  ask: linkCalls(self, { prepare, connect, notify, searchMove }),
  listen: (listener) => heard(listener),
};

let heard;
const listening = new Promise((resolve) => (heard = resolve));
const started = start();
let prepared;

async function start() {
  const [python, app] = await Promise.all([
    loadPyodide({ indexURL: "/$RUNTIME/pyodide/", createPyodideModule, stderr: console.error }),
    download("/$APP/app.zip"),
  ]);
  python.FS.writeFile("/app.zip", app, { canOwn: true });
  python.runPython("import sys; sys.path[:] = [sys.path[1], '/app.zip']");
  return python;
}

async function download(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${url}: ${answer.status}`);
  return new Uint8Array(await answer.arrayBuffer());
}

function prepare(facts) {
  page.facts = facts;
  prepared = started.then((python) => {
    python.registerJsModule("flet_js", flet);
    python.registerJsModule("virage_page", page);
    return python.runPythonAsync("import main");
  });
  return prepared;
}

async function connect(url) {
  await prepared;
  flet.documentUrl = url;
  await flet.start_connection((bytes) => {
    const packet = bytes.toJs();
    postMessage(packet, [packet.buffer]);
  });
  addEventListener("message", ({ data }) => data instanceof Uint8Array && flet.send(data));
}

async function notify(event) {
  (await listening)(event);
}

async function searchMove(search) {
  return (await started).pyimport("virage_client.device.bot_search").run_search(search);
}
