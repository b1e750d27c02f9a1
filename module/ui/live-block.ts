// A part of a journal that follows the game: an embed, or a page of the chronicle. A journal can have hundreds, so one
// that is scrolled out of sight only notes that it is behind, and catches up when it comes into sight.
import type { Change } from "../world/changes.ts";
import { keepFocusNear } from "./focus.ts";
import { Follower, type View } from "./follower.ts";
import { morph } from "./morph.ts";

interface Block extends Omit<View, "draw"> {
  /** Renders an element that has the contents for the block. */
  render(context: object): Promise<HTMLElement>;
}

export class LiveBlock extends Follower {
  readonly #root: HTMLElement;
  /** Set while the block is behind, and waits to be in sight. */
  #observer: IntersectionObserver | undefined;

  constructor(root: HTMLElement, { follows, context, render }: Block) {
    const id = foundry.utils.randomID();
    async function draw(data: object): Promise<void> {
      const fresh = await render(data);
      const refocus = keepFocusNear(root.querySelector(":focus"));
      morph(root, fresh, id);
      refocus();
    }
    super({ follows, context, draw });
    this.#root = root;
  }

  protected override fallBehind(change: Change): void {
    // Such a change may have made something secret, which must not show for even one frame of scrolling.
    if ("all" in change) super.fallBehind(change);
    else this.checkWhenInSight();
  }

  checkWhenInSight(): void {
    if (this.#observer) return;
    // A detached window has an IntersectionObserver of its own.
    const Observer = this.#root.ownerDocument.defaultView?.IntersectionObserver ?? IntersectionObserver;
    this.#observer = new Observer((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#stopObserving();
      this.checkLater();
    });
    this.#observer.observe(this.#root);
  }

  #stopObserving(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  override stop(): void {
    this.#stopObserving();
    super.stop();
  }
}
