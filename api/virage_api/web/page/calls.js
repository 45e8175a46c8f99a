// Calls in both directions between the page and a worker.

/** Answers the other side's calls from `handlers`, and gives the function that calls the other side. */
export function linkCalls(port, handlers) {
  const waiting = new Map();
  let calls = 0;

  port.addEventListener("message", async ({ data }) => {
    if (data.call) {
      try {
        port.postMessage({ answers: data.id, value: await handlers[data.call](...data.values) });
      } catch (error) {
        port.postMessage({ answers: data.id, error: String(error) });
      }
    } else if (data.answers) {
      const { resolve, reject } = waiting.get(data.answers);
      waiting.delete(data.answers);
      if (data.error) reject(new Error(data.error));
      else resolve(data.value);
    }
  });
  port.addEventListener("error", () => {
    for (const { reject } of waiting.values()) reject(new Error("Python's worker failed."));
  });

  return (call, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ call, values, id: calls });
    });
}
