// The browser's history. Its side is virage_client/app/browser_history.py.

const LATE_MS = 2000;

const rewind = (steps) => history.go(-steps);
const replaceAddress = (route) => history.replaceState(history.state, "", route);

const SHEETS = /[?&]sheet=([1-9])$/; // As in virage_client/app/browser_history.py.

/** The app starts with no sheet open, so it must not start on a sheet's entry in the history. */
export async function leaveSheets() {
  const [mark, count] = location.search.match(SHEETS) ?? [];
  if (!mark) return;
  // An entry that the app made has a state, and its screen's behind it. A copied link has neither.
  if (history.state) {
    rewind(count);
    await new Promise((resolve) => {
      addEventListener("popstate", resolve, { once: true });
      setTimeout(resolve, LATE_MS); // A duplicated or restored tab may have lost what was behind.
    });
  }
  history.replaceState(history.state, "", location.pathname + location.search.replace(SHEETS, "") + location.hash);
}

export const historyCalls = { rewind, replaceAddress };
