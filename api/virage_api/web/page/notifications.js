// The page's part in notifications: the permission, the subscription and the badge. sw.js shows them.
// Its side is virage_client/device/browser_notifier.py.

import { toBytes, toText } from "./base64.js";

const INSTALL_MS = 30_000;

/** Null where there is no Web Push, as over plain HTTP, or in Safari's tabs on an iPhone. */
export function permission() {
  return navigator.serviceWorker && "PushManager" in window && "Notification" in window ? Notification.permission : null;
}

export const askToNotify = () => Notification.requestPermission();

export function watchNotifications(notify) {
  if (!permission()) return;
  // The permission is changed in the browser's or the phone's settings, so look on coming back from them.
  const tell = () => notify("permission", permission());
  addEventListener("focus", tell);
  document.addEventListener("visibilitychange", tell);
  navigator.serviceWorker.addEventListener("message", ({ data }) => data.open && notify("tapped", data.open));
}

function installedWorker() {
  const late = new Promise((_, reject) => setTimeout(reject, INSTALL_MS, new Error("No service worker.")));
  return Promise.race([navigator.serviceWorker.ready, late]);
}

async function subscribe(key) {
  const { pushManager } = await installedWorker();
  const earlier = await pushManager.getSubscription();
  // A browser keeps one subscription, and refuses another key while it has it.
  if (earlier && toText(earlier.options.applicationServerKey) !== toText(toBytes(key))) await earlier.unsubscribe();
  return JSON.stringify(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: toBytes(key) }));
}

async function unsubscribe() {
  setBadge(0);
  await closeNotifications();
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** Those of one match, or with no id all of them. */
async function closeNotifications(matchId) {
  const registration = await navigator.serviceWorker.getRegistration();
  const shown = await registration?.getNotifications({ tag: matchId }).catch(() => undefined);
  for (const notification of shown ?? []) notification.close();
}

function setBadge(count) {
  navigator.setAppBadge?.(count).catch(() => {}); // Only an installed app has an icon.
}

export const notificationCalls = { subscribe, unsubscribe, closeNotifications, setBadge };
