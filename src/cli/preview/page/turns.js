// Keeps renders from queueing: however fast the settings change, only the latest are asked for.

/** Thrown out of a step that a change has overtaken. */
const OVERTAKEN = Symbol("overtaken");

/** @typedef {<T>(work: Promise<T>) => Promise<T>} Step Waits for work that a change makes pointless. */

/**
 * Makes a function that asks for `task` to be run. Calls that come during a run give one more run.
 * @param {(step: Step) => Promise<void>} task
 * @param {(error: unknown) => void} report
 */
export function latest(task, report) {
  let [wanted, running] = [false, false];
  /** @type {(reason: symbol) => void} */
  let overtake = () => {};

  /** @type {Step} */
  const step = (work) =>
    new Promise((resolve, reject) => {
      overtake = reject;
      work.then(resolve, reject);
    });

  async function run() {
    while (wanted) {
      wanted = false;
      await task(step).catch((error) => error === OVERTAKEN || report(error));
    }
    running = false;
  }

  return {
    ask() {
      wanted = true;
      overtake(OVERTAKEN);
      if (!running) queueMicrotask(run);
      running = true;
    },
    /** Whether the run in hand is out of date. */
    isBehind: () => wanted,
  };
}
