// Keeps renders from queueing: however fast the settings change, only the latest are asked for.

/** Thrown out of work that a change has made pointless. */
export class Overtaken extends Error {}

/**
 * Waits for work until there has been a change and `grace` milliseconds have passed.
 * @typedef {<T>(work: Promise<T>, grace?: number) => Promise<T>} Step
 */

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs `task` when asked. However many times it is asked during a run, one more follows.
 * @param {(step: Step) => Promise<void>} task
 * @param {(error: unknown) => void} report
 */
export function latest(task, report) {
  let [wanted, running] = [false, false];
  /** @type {(reason?: unknown) => void} */
  let overtake = () => {};

  async function run() {
    while (wanted) {
      wanted = false;
      const overtaken = new Promise((resolve) => (overtake = resolve));
      /** @type {Step} */
      const step = (work, grace = 0) =>
        Promise.race([work, Promise.all([overtaken, sleep(grace)]).then(() => Promise.reject(new Overtaken()))]);
      await task(step).catch((error) => error instanceof Overtaken || report(error));
    }
    running = false;
  }

  return {
    ask() {
      wanted = true;
      overtake();
      if (!running) queueMicrotask(run);
      running = true;
    },
    /** Whether the run in hand is out of date. */
    isBehind: () => wanted,
  };
}
