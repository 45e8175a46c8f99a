// The form on an invitation's page, which takes a new guest's name while the app loads, and a link's members' code.

import { facts, leaveForApp } from "./host.js";

const KEY = "invitation.v1"; // The app's invitation screen reads it.
const LINK_KEY = "members-link.v1"; // Read in virage_client/device/server_facts.py.
const form = document.querySelector("#splash form");
const field = form?.elements.guest;
const sent = new Promise((resolve) => form?.addEventListener("submit", resolve));

function hasName() {
  const { storage } = facts();
  return "identity.v1" in storage || /"name":"/.test(storage["preferences.v1"] ?? "");
}

function takeSeat(event) {
  event.preventDefault();
  leaveForApp(KEY, { code: form.dataset.code, name: field.value });
  const button = form.querySelector("button");
  button.textContent = button.dataset.sitting;
  button.disabled = field.disabled = true;
}

/** A guest who has started on the form finishes there. */
export async function guestIsDone() {
  if (field && (field.value || field === document.activeElement)) await sent;
}

/** Flutter tells the app nothing of what follows an address's `#`. */
function leaveMembersCode(address) {
  const { hash } = new URL(address);
  if (hash.includes("members=")) leaveForApp(LINK_KEY, hash);
}

leaveMembersCode(location.href);
addEventListener("hashchange", ({ newURL }) => leaveMembersCode(newURL));

if (form && !hasName()) {
  form.hidden = false;
  form.addEventListener("submit", takeSeat);
}
