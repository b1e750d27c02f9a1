/** Runs tasks one at a time, in the order given. A failure reaches its own caller only. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();

  add<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => undefined);
    return result;
  }
}
