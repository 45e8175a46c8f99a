// The browser's history. Its side is virage_client/app/browser_history.py.

const LATE_MS = 2000;

const rewind = (steps) => history.go(-steps);

const SHEETS = /[?&]sheet=([1-9])$/; // As in virage_client/app/browser_history.py.

const sheetsOf = ({ search }) => Number(search.match(SHEETS)?.[1] ?? 0);

/** "/history/ID" and "/history/OTHER" are one kind of screen, and "/history" is another. */
function kindOf({ pathname }) {
  const parts = pathname.split("/").filter(Boolean);
  return `${parts[0]} ${parts.length}`;
}

function replaceAddress(route) {
  const wanted = new URL(route, location.href);
  // The player may have gone Back since Python asked, and the entry that they reached must stay as it is.
  if (kindOf(wanted) !== kindOf(location) || sheetsOf(wanted) > sheetsOf(location)) return;
  history.replaceState(history.state, "", route);
  // Flutter must hear of it, or it takes the old address for the current one. It then tells Python.
  dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
}

/** The app starts with no sheet open, so it must not start on a sheet's entry in the history. */
export async function leaveSheets() {
  const [mark, count] = location.search.match(SHEETS) ?? [];
  if (!mark) return;
  // The sheet's entry has the screen's latest route: a replay goes on playing under a sheet.
  const route = location.pathname + location.search.replace(SHEETS, "") + location.hash;
  // An entry that the app made has a state, and its screen's behind it. A copied link has neither.
  if (history.state) {
    rewind(count);
    await new Promise((resolve) => {
      addEventListener("popstate", resolve, { once: true });
      setTimeout(resolve, LATE_MS); // A duplicated or restored tab may have lost what was behind.
    });
  }
  history.replaceState(history.state, "", route);
}

export const historyCalls = { rewind, replaceAddress };
