import { Queue } from "../../common/queue.ts";
import { lacks, notImplemented } from "./strict.ts";

/** Runs one task at a time. */
export class Semaphore {
  #turns = new Queue();

  constructor(max = 1) {
    if (max !== 1) notImplemented("a Semaphore for more than one task at a time");
  }

  add<A extends unknown[], R>(task: (...args: A) => R | Promise<R>, ...args: A): Promise<R> {
    return this.#turns.add(() => task(...args));
  }
}
lacks(Semaphore.prototype, "Semaphore#", "active remaining clear");
