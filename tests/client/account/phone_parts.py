"""The parts of a phone that headless Chromium lacks: an authenticator, a push service and a notification tray."""

import json

from tests.support.api import Api

_PUSH_MANAGER = """
if (self.PushManager) {
  const held = () => {
    const { json, key } = JSON.parse(localStorage.getItem("subscription")) ?? {};
    return json ? {
      options: { applicationServerKey: Uint8Array.from(key).buffer },
      toJSON: () => json,
      unsubscribe: async () => localStorage.removeItem("subscription"),
    } : null;
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
    if (window.pushServiceIsDown) throw new DOMException("Registration failed", "AbortError");
    if (held()) return held();
    const json = await newSubscription(key.toBase64({ alphabet: "base64url", omitPadding: true }));
    localStorage.setItem("subscription", JSON.stringify({ json, key: [...key] }));
    return held();
  };
  navigator.setAppBadge = async count => { window.badge = count; };
}
"""
_WATCH_PROMPTS = """() => {
  window.prompts = [];
  const owners = { create: navigator.credentials, get: navigator.credentials, requestPermission: Notification };
  for (const [name, owner] of Object.entries(owners)) {
    const call = owner[name].bind(owner);
    owner[name] = (...given) => {
      prompts.push([name, ["click", "pointerup"].includes(window.event?.type)]);
      return window.cancelsPrompts ? Promise.reject(new DOMException("", "NotAllowedError")) : call(...given);
    };
  }
}"""
_SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_WATCH_SHOWING = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  self.showing = new Promise(resolve => registration.showNotification = (...given) => show(...given).then(resolve));
}"""
_TAP_NOTIFICATION = """async () => {
  // Only a real tap may focus or open a window.
  const done = [];
  WindowClient.prototype.focus = async () => done.push("focus");
  clients.openWindow = async path => done.push(`open ${path}`);
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise(resolve => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return done;
}"""
AS_AN_IPHONE_TAB = """
delete window.PushManager;
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""


def push_stand_in(service, subscriptions):
    """For `Phones`: the browser's own push service is never asked, and `service` answers in its place."""

    def new_subscription(server_key):
        subscriptions.append(service.new_device(server_key))
        return subscriptions[-1].subscription

    def prepare(context):
        context.expose_function("newSubscription", new_subscription)
        context.add_init_script(_PUSH_MANAGER)

    return prepare


def api_of(phone):
    """The API as whoever the phone plays as now."""
    identity = phone.stored("identity.v1")
    return Api(Api.at(phone.url).http, identity["token"], identity["id"])


def set_hidden(phone, hidden):
    phone.page.evaluate(_SET_HIDDEN, hidden)


def watch_prompts(phone):
    """`window.prompts` then lists each call that prompts, with whether it was made during a tap."""
    phone.page.evaluate(_WATCH_PROMPTS)


class Authenticator:
    """Chromium's virtual one, which says yes to everything."""

    def __init__(self, phone, passkeys=()):
        self._session = phone.page.context.new_cdp_session(phone.page)
        self._session.send("WebAuthn.enable")
        options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
        options |= {"hasUserVerification": True, "isUserVerified": True}
        self._which = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for passkey in passkeys:
            self._session.send("WebAuthn.addCredential", self._which | {"credential": passkey})

    @property
    def passkeys(self):
        """As a password manager would copy them to another phone."""
        return self._session.send("WebAuthn.getCredentials", self._which)["credentials"]


class Tray:
    """A phone's service worker, as a push service and a finger reach it."""

    def __init__(self, phone):
        self._phone = phone
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        self.worker = phone.page.context.service_workers[0]
        self._session = phone.page.context.new_cdp_session(phone.page)
        found = []
        self._session.on(
            "ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"])
        )
        self._session.send("ServiceWorker.enable")
        self._registration = phone.until(lambda: found)[0]["registrationId"]

    def deliver(self, message):
        """It returns once the worker has shown something."""
        self.worker.evaluate(_WATCH_SHOWING)
        data = message if isinstance(message, str) else json.dumps(message)
        where = {"origin": self._phone.url, "registrationId": self._registration}
        self._session.send("ServiceWorker.deliverPushMessage", where | {"data": data})
        self.worker.evaluate("showing")

    @property
    def shown(self):
        return self.worker.evaluate(
            "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body]).sort()"
        )

    def tap(self):
        """Tap the first notification, and give what the worker did with windows."""
        return self.worker.evaluate(_TAP_NOTIFICATION)
