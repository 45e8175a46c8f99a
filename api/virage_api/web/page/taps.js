// Calls that Safari honours only during a tap, which is over by the time Python hears of it.
// A button has Flutter open an `in-tap:` address, and the call starts in its place. Python then asks for the outcome.
// Its side is virage_client/device/page_calls.py.

import { pickFile } from "./host.js";
import { askToNotify } from "./notifications.js";
import { createPasskey, getPasskey } from "./passkeys.js";

const SCHEME = "in-tap:";
const CALLS = { askToNotify, createPasskey, getPasskey, pickFile };

let started;
let prompting = false;

async function run(call, argument) {
  prompting = true;
  try {
    return JSON.stringify(await CALLS[call](JSON.parse(argument)));
  } finally {
    prompting = false;
  }
}

const open = window.open.bind(window);
window.open = (address, ...rest) => {
  if (!String(address).startsWith(SCHEME)) return open(address, ...rest);
  const [call, argument] = address.slice(SCHEME.length).split("/").map(decodeURIComponent);
  if (!prompting) started = { call, outcome: run(call, argument) }; // A double tap prompts once.
  return null;
};

/** If the button wasn't ready to start the call, it starts now, which most browsers allow. */
export function afterTap(call, argument) {
  const outcome = started?.call === call ? started.outcome : run(call, argument);
  started = undefined;
  return outcome;
}
