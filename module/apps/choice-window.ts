import { templatePath } from "../foundry/system.ts";
import type { Handlers } from "./controls.ts";
import { LiveWindow } from "./window.ts";

type Chosen = Actor.Implementation | undefined;

/** Asks which character throws. */
export class ChoiceWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-choice-window"],
    window: { title: "FG.Save.WhoThrows" },
    position: { width: 320 },
  };
  static override PARTS = { body: { template: templatePath("apps/choice") } };

  static ask(actors: Actor.Implementation[]): Promise<Chosen> {
    return new Promise((resolve) => void new ChoiceWindow(actors, resolve).open());
  }

  private constructor(
    private readonly actors: Actor.Implementation[],
    private readonly answer: (chosen: Chosen) => void,
  ) {
    super();
  }

  protected context(): object {
    return { actors: this.actors.map(({ name, img, token }) => ({ name: token?.name || name, img })) };
  }

  protected handlers(): Handlers {
    return {
      choose: ({ dataset }) => {
        this.answer(this.actors[Number(dataset.index)]);
        return this.close({ animate: false });
      },
    };
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.answer(undefined);
  }
}
