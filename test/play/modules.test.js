// What other modules do to a roll or a card.
import { describe } from "vitest";
import { expect, GENERATIONS, test, testWith } from "./support/fixtures.js";
import { rollFor, withApi } from "./support/scenes.js";

/** Does to each Save's roll what dice modules do: colours it, rerolls its ones, and adds a die. */
const meddle = (seat) =>
  seat.run(() => {
    const { prototype } = game.system.api.SaveRoll;
    const { Die, OperatorTerm } = foundry.dice.terms;
    const { evaluate } = prototype;
    prototype.evaluate = function (options) {
      Object.assign(this.terms[0], { method: "manual", modifiers: ["r1"], options: { colorset: "fire" } });
      this.terms.push(new OperatorTerm({ operator: "+" }), new Die({ number: 1, faces: 6 }));
      return evaluate.call(this, options);
    };
  });

/** A 1 that is rerolled to a 4, a 3, and a 2 on the added die. */
const DICE = [1, 3, 4, 2];

const rollOn = (seat, id) =>
  seat.run((card) => {
    const [roll] = game.messages.get(card).rolls;
    const { method, options, results } = roll.dice[0];
    const { system } = game.messages.get(card);
    return {
      ...{ method, options, total: roll.total, dice: roll.dice.length, result: roll.reading.result },
      faces: results.map(({ result, active }) => (active ? result : -result)),
      stored: (system.resist ?? system).dice,
    };
  }, id);

const ROLLED = {
  method: "manual",
  options: { colorset: "fire" },
  faces: [-1, 3, 4],
  stored: [3, 4],
  dice: 2,
};

describe("the roll that was rolled is the one stored", () => {
  test("for a Throw, also after the GM corrects its Mod", async ({ gm, player }) => {
    await meddle(player);
    const id = await rollFor(player, DICE);
    const card = gm.cardWithId(id);
    await card.shows("Pass");
    expect(await card.parts()).toEqual(["+1 Exert Skill", "+2 Added to the roll"]);
    expect(await rollOn(gm, id)).toEqual({ ...ROLLED, total: 10, result: "pass" });

    await card.unfold("Correct or void");
    await card.field("Mod").fill("-1");
    await card.click("Correct the Mod");
    await card.shows("Failure");
    expect(await rollOn(gm, id)).toEqual({ ...ROLLED, total: 6, result: "failure" });
  });

  test("with a module's labelled number before the Mod, which the GM corrects", async ({ gm, player }) => {
    await player.run(() => {
      const { prototype } = game.system.api.SaveRoll;
      const { NumericTerm, OperatorTerm } = foundry.dice.terms;
      const { evaluate } = prototype;
      prototype.evaluate = function (options) {
        this.terms.splice(
          1,
          0,
          new OperatorTerm({ operator: "+" }),
          new NumericTerm({ number: 2, options: { flavor: "bless" } }),
        );
        return evaluate.call(this, options);
      };
    });
    const id = await rollFor(player, [3, 4]);
    const card = gm.cardWithId(id);
    await card.unfold("Correct or void");
    await card.field("Mod").fill("-1");
    await card.click("Correct the Mod");
    await card.shows("Failure");
    expect(await gm.run((it) => game.messages.get(it).rolls[0].formula, id)).toBe("2d6 + 2[bless] - 3");
  });

  test("unless it cannot be a Save: then it is refused, and does not block the next", async ({
    gm,
    player,
  }) => {
    const shared = await withApi(gm, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
    await player.cardWithId(shared).button("Roll").waitFor();
    const reasons = await withApi(
      player,
      async ({ api, elsie }, id) => {
        const { prototype } = api.SaveRoll;
        const { evaluate } = prototype;
        const spoilers = [
          (roll) => (roll.terms[2].number += 0.5),
          (roll) => (roll.terms[2].number += 500),
          (roll) => (roll.terms[0].number = 3),
          (roll) => (roll.terms[0].options.skin = "x".repeat(20_000)),
        ];
        const refused = [];
        for (const spoil of spoilers) {
          prototype.evaluate = function (options) {
            spoil(this);
            return evaluate.call(this, options);
          };
          for (const save of [{ actor: elsie }, game.messages.get(id)])
            refused.push(await api.rollSave(save).catch(({ reason }) => reason));
        }
        prototype.evaluate = evaluate;
        return refused;
      },
      shared,
    );
    expect(reasons).toEqual(Array(8).fill("oddRoll"));
    await player.fixDice([5, 5]);
    await player.cardWithId(shared).click("Roll");
    await gm.cardWithId(shared).shows("Pass");
  });

  test("for a shared Save, and for a Resist through its softening", async ({ gm, player }) => {
    await meddle(player);
    const shared = await withApi(gm, async ({ api, elsie }) => (await api.openSave({ actor: elsie })).id);
    await player.fixDice(DICE);
    await player.cardWithId(shared).click("Roll");
    await gm.cardWithId(shared).shows("Outcome");
    expect(await rollOn(gm, shared)).toEqual({ ...ROLLED, total: 9, result: "pass" });

    const declared = await gm.declare("2 Broken Ribs", { on: "Elsie" });
    const resist = await (await player.sees(declared)).resist();
    await resist.choose("Exert");
    await resist.roll(DICE);
    await declared.click("Confirm");
    await declared.shows("Softened, and landed");
    expect(await rollOn(gm, await declared.id())).toEqual({ ...ROLLED, total: 10, result: "pass" });
  });

  test("when its dice are kept through a refusal and a reload, and thrown with another Mod", async ({
    player,
  }) => {
    await meddle(player);
    await player.run(() => void Hooks.on("preCreateChatMessage", () => false));
    await expect(rollFor(player, DICE)).rejects.toThrow("the same dice will stand");
    await player.page.reload();
    await player.ready();
    const id = await rollFor(player, [6, 6], { bonuses: [{ value: -3 }] });
    expect(await rollOn(player, id)).toEqual({ ...ROLLED, total: 7, result: "seven" });
  });
});

describe.each(GENERATIONS)("under generation %i", (generation) => {
  testWith({ generation })(
    "what a module adds to a message or a card is there once, at each drawing",
    async ({ gm, player }) => {
      await gm.run(() => {
        globalThis.pressed = 0;
        Hooks.on("renderChatMessageHTML", (_message, html) => {
          const content = html.querySelector(".message-content");
          content.querySelector("p").insertAdjacentHTML("beforeend", "<b>Inside</b>");
          content.insertAdjacentHTML("afterbegin", "<p>Before</p>");
          content.insertAdjacentHTML("beforeend", "<p>After</p>");
        });
        Hooks.on("factsAndGrit.renderCard", (_message, element) => {
          const button = Object.assign(document.createElement("button"), {
            type: "button",
            textContent: "Omen",
          });
          button.addEventListener("click", () => (globalThis.pressed += 1));
          (element.querySelector(".fg-buttons") ?? element).prepend(button);
          const [title, wrapper] = [element.querySelector(".fg-title"), document.createElement("div")];
          title?.replaceWith(wrapper);
          wrapper.append(title, " Sign");
        });
      });
      const id = await rollFor(player, [1, 2]);
      const card = gm.cardWithId(id);
      let presses = 0;
      async function expectEachOnce() {
        const content = gm.page.locator(`#chat [data-message-id="${id}"] .message-content > *`);
        expect(
          await content.evaluateAll((all) =>
            all.map((it) => (it.matches(".fg-card") ? "card" : it.textContent)),
          ),
        ).toEqual(["Before", "card", "Inside", "After"]);
        expect((await card.text()).match(/Sign|Exert(?= Sign)/g)).toEqual(["Exert", "Sign"]);
        await card.click("Omen");
        expect(await gm.run(() => globalThis.pressed)).toBe((presses += 1));
      }
      await card.shows("Failure");
      await expectEachOnce();

      // An update while the card is in use.
      await card.unfold("Correct or void");
      await card.field("Mod").fill("0");
      await card.click("Correct the Mod");
      await card.shows("Corrected by the GM");
      await expectEachOnce();

      // A change of another card, for which Foundry draws nothing.
      await card.declare("2 Broken Ribs");
      await card.shows("Another consequence…");
      await card.click("Omen");
      expect(await gm.run(() => globalThis.pressed)).toBe((presses += 1));
      await expectEachOnce();
    },
  );
});

test("a template that could not be fetched is fetched again", async ({ table }) => {
  const player = await table.join("Player 1");
  await player.page.route(/skills\.hbs/, (route) => route.abort());
  await player.page.reload();
  await player.ready();
  await expect.poll(() => table.errors.join()).toContain("ERR_FAILED");
  await player.page.unrouteAll({ behavior: "wait" });
  expect(await (await player.sheet("Elsie")).skills()).toContain("Exert");
  await player.page.locator(".fg-panel").waitFor();
  table.errors.length = 0;
});

test("a module is given each row of a call for several, with that row's message", async ({ gm, player }) => {
  await gm.run(() => {
    Hooks.on("factsAndGrit.renderCard", ({ system }, element) =>
      element.insertAdjacentHTML("beforeend", `<p class="note">${system.thrower.name} ${system.status}</p>`),
    );
  });
  const [, second] = await withApi(gm, async ({ api, elsie, bram }) =>
    (await api.callSave({ actors: [bram, elsie], skill: "Sneak" })).map(({ id }) => id),
  );
  const notes = () => gm.page.locator("#chat .note:visible").allTextContents();
  await expect.poll(notes).toEqual(["Bram open", "Elsie open"]);
  await player.page.locator(`#chat .fg-call > [data-card="${second}"]`).waitFor();
  await player.run(async (id) => void (await game.system.api.rollSave(game.messages.get(id))), second);
  await expect.poll(notes).toEqual(["Bram open", "Elsie rolled"]);
});
