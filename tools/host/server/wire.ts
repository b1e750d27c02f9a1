/** Lets a test watch and disturb the traffic between the server and its clients. */
import type { Queue } from "../common/queue.ts";

export interface Traffic {
  /** The name of the sender; for a delivery, of the recipient. */
  user: string;
  /** Tells one page of a user from another. It lasts through a reconnection, not a reload. */
  tab: string;
  kind: "write" | "socket" | "read";
  /** create, update, delete or batch; a socket event's name; or what is read. */
  action: string;
  documentName: string | undefined;
  payload: unknown;
}

export type Phase = "request" | "reply" | "deliver";
export type Verdict = undefined | "drop" | "fail" | "disconnect" | { delay: number };
export type Interceptor = (traffic: Traffic & { phase: Phase }) => Verdict | Promise<Verdict>;

export interface Wire {
  /** One entry for each request. Empty it with `log.length = 0`. */
  log: Traffic[];
  /** Returns a function that removes the interceptor. The first verdict given is the one followed. */
  intercept(interceptor: Interceptor): () => void;
  /** Cuts each connection of a user. Their pages reconnect by themselves. */
  disconnect(userName: string): void;
  /** Cuts each connection of a user, and lets none be made until the function that it returns is called. */
  offline(userName: string): () => void;
  /** Gives every page this round-trip time, half of it each way. 0 takes it away. */
  latency(ms: number): void;
}

const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms).unref());

export class Tap implements Wire {
  log: Traffic[] = [];
  #interceptors = new Set<Interceptor>();
  #oneWay = 0;
  #outages = new Map<Promise<void>, string>();
  disconnect: (userName: string) => void;

  constructor(disconnect: (userName: string) => void) {
    this.disconnect = disconnect;
  }

  intercept(interceptor: Interceptor) {
    this.#interceptors.add(interceptor);
    return () => void this.#interceptors.delete(interceptor);
  }

  offline(userName: string) {
    let end = () => {};
    const outage = new Promise<void>((resolve) => (end = resolve));
    this.#outages.set(outage, userName);
    this.disconnect(userName);
    return () => {
      this.#outages.delete(outage);
      end();
    };
  }

  /** Resolves when nothing keeps this user offline. */
  async online(userName: string) {
    for (const [outage, name] of this.#outages) if (name === userName) await outage;
  }

  latency(ms: number) {
    if (!Number.isFinite(ms) || ms < 0) throw new Error(`A latency is 0 or more milliseconds, not ${ms}.`);
    this.#oneWay = ms / 2;
  }

  /** Runs `arrive` when a packet sent now has crossed the network, and all before it on its line have arrived. */
  carry(line: Queue, arrive: () => unknown) {
    const crossing = this.#oneWay > 0 && wait(this.#oneWay);
    void line.add(async () => {
      await crossing;
      await arrive();
    });
  }

  /** Waits out a delay, and answers with any other verdict. */
  async judge(phase: Phase, traffic: Traffic): Promise<Exclude<Verdict, object>> {
    for (const interceptor of [...this.#interceptors]) {
      const verdict = await interceptor({ ...traffic, phase });
      if (typeof verdict === "string") return verdict;
      if (verdict) {
        await wait(verdict.delay);
        break;
      }
    }
    return undefined;
  }
}
