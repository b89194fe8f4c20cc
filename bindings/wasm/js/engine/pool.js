// Workers that take requests in the order of their coming.

import { builtIn } from "./node.js";

/** @import { Reply, Request } from "./instance.js" */
/** @typedef {{ module: WebAssembly.Module, tables: string }} Setting */
/** @typedef {{ request: Request, resolve: (reply?: Reply) => void, reject: (reason: unknown) => void }} Job */

class Thread {
  /** @type {Job | undefined} */
  job;

  /**
   * @param {Setting} setting
   * @param {(reply?: Reply) => void} finished It gets nothing if the worker has failed.
   */
  constructor(setting, finished) {
    const threads = builtIn("node:worker_threads");
    if (threads) {
      // The options of the caller's program, such as --input-type, are not for a file of ours.
      const worker = new threads.Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
      this.worker = worker.on("message", finished).on("error", () => finished());
    } else {
      this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.worker.onmessage = (/** @type {MessageEvent} */ event) => finished(event.data);
      this.worker.onerror = () => finished();
    }
    this.worker.postMessage(setting);
  }

  /**
   * Only a worker with a job keeps Node running.
   * @param {Job | undefined} job
   * @returns {void}
   */
  take(job) {
    this.job = job;
    this.worker[job ? "ref" : "unref"]?.();
    if (job) this.worker.postMessage(job.request);
  }
}

export class Pool {
  /** @type {Thread[]} */
  #threads = [];
  /** @type {Job[]} */
  #waiting = [];

  /**
   * @param {Setting} setting
   * @param {object} limits
   * @param {number} limits.most Workers are started as they are needed.
   * @param {number} limits.graceMilliseconds One whose answer is no longer wanted is ended after this, with all that it has fetched.
   */
  constructor(setting, { most, graceMilliseconds }) {
    this.setting = setting;
    this.most = most;
    this.graceMilliseconds = graceMilliseconds;
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply | undefined>} Nothing if no worker could be loaded.
   */
  run(request, signal) {
    /** @type {() => void} */
    let abandon;
    /** @type {Promise<Reply | undefined>} */
    const reply = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { request, resolve, reject };
      abandon = () => this.#abandon(job, signal?.reason);
      signal?.addEventListener("abort", abandon);
      this.#waiting.push(job);
      this.#startJobs();
    });
    return reply.finally(() => signal?.removeEventListener("abort", abandon));
  }

  /**
   * @returns {void}
   */
  close() {
    const jobs = [...this.#waiting.splice(0), ...this.#threads.map((thread) => thread.job)];
    for (const job of jobs) job?.reject(new DOMException("setrograde was closed", "AbortError"));
    for (const thread of this.#threads) this.#end(thread);
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   * @returns {void}
   */
  #abandon(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    const thread = this.#threads.find((thread) => thread.job === job);
    if (thread) setTimeout(() => thread.job === job && this.#end(thread), this.graceMilliseconds);
  }

  /**
   * @param {Thread} thread
   * @returns {void}
   */
  #end(thread) {
    thread.worker.terminate();
    this.#threads = this.#threads.filter((other) => other !== thread);
    this.#startJobs();
  }

  /**
   * @returns {Thread}
   */
  #newThread() {
    const thread = new Thread(this.setting, (reply) => {
      thread.job?.resolve(reply);
      thread.take(undefined);
      if (!reply || reply.hasTrapped) this.#end(thread);
      this.#startJobs();
    });
    this.#threads.push(thread);
    return thread;
  }

  /**
   * @returns {void}
   */
  #startJobs() {
    while (this.#waiting.length > 0) {
      const idle = this.#threads.find((thread) => !thread.job);
      if (!idle && this.#threads.length === this.most) return;
      (idle ?? this.#newThread()).take(this.#waiting.shift());
    }
  }
}
