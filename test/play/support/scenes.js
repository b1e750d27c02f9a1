// A table with something of everything on it, for the tests that look at all that the system draws.
import { must } from "../../faults/support/commands.js";

/** Runs `script(cast, argument)` in the page, where `cast` has the API and the demo world's documents. */
export function withApi(seat, script, argument) {
  const cast = `({
    api: game.system.api,
    elsie: game.actors.get("fgActorElsie0000"),
    bram: game.actors.get("fgActorBram00000"),
    keeper: game.actors.get("fgActorKeeper000"),
    bridge: game.actors.get("fgActorBridge000"),
    own: (actor, name) => actor.items.getName(name),
    message: (id) => game.messages.get(id),
  })`;
  return seat.run(`(${script})(${cast}, ${JSON.stringify(argument)})`);
}

/** Rolls a Save for Elsie through the API, and resolves to its card's id. */
export async function rollFor(seat, dice, { hinders, ...options } = {}) {
  await seat.fixDice(dice);
  return withApi(
    seat,
    async ({ api, elsie, own }, { fact, more }) => {
      const facts = fact ? [{ item: own(elsie, fact), as: "penalty" }] : [];
      return (await api.rollSave({ actor: elsie, skill: own(elsie, "Exert"), facts, ...more })).id;
    },
    { fact: hinders, more: options },
  );
}

/** Clocks, a threat, a foe, a call for several with stakes, a gain and a full clock. */
async function playScene(gm) {
  await gm.fixDice([1, 2]);
  const [lead] = await withApi(gm, async ({ api, elsie, bram, keeper, bridge, own }) => {
    await keeper.update({ "system.inPlay": true });
    await bridge.createEmbeddedDocuments("Item", [
      { name: "Alarm", type: "clock", system: { value: 3, pressure: true, secret: true } },
      { name: "Get Across", type: "clock", system: { size: 6 } },
      { name: "Seen", type: "threat", system: { text: "A lantern swings round", tick: { clock: "Alarm" } } },
    ]);
    await api.tick(own(bridge, "Alarm"));
    const saves = await api.callSave({ actors: [bram, elsie], skill: "Sneak", stakes: own(bridge, "Seen") });
    await api.rollSave(saves[0]);
    return saves.map(({ id }) => id);
  });
  await gm.cardWithId(lead).root.waitFor();
  const success = gm.cardWithId(await rollFor(gm, [5, 4]));
  await gm.posting(() => success.root.locator("[data-key=gains] button").click());
}

/** Posts a card in each state that a card can rest in, and resolves to their ids by name. */
export async function playEveryState(gm, player) {
  const ids = {};
  const asGM = (script, argument) => withApi(gm, script, argument);
  const asPlayer = (script, argument) => withApi(player, script, argument);
  const harm = (level, cause) =>
    asGM(
      async ({ api, elsie, message }, given) => {
        const what = { kind: "harm", harm: { level: given.level, name: "Broken Ribs" } };
        return (await api.declare({ targets: [elsie], ...what, cause: message(given.cause) })).id;
      },
      { level, cause },
    );
  const resist = async (id, dice) => {
    await player.fixDice(dice);
    await asPlayer(
      ({ api, elsie, own, message }, card) =>
        api.resist(message(card), { actor: elsie, skill: own(elsie, "Exert"), opposed: true }),
      id,
    );
    return id;
  };
  const act = async (action, id, edits) => {
    await asGM(
      ({ api, message }, [name, card, given]) => api[name](message(card), given ?? undefined),
      [action, id, edits],
    );
    return id;
  };
  const open = () =>
    asPlayer(async ({ api, elsie, bridge, own }) => {
      const facts = [
        { item: own(elsie, "Steady Hands"), as: "bonus" },
        { item: own(bridge, "Rotten Planks"), as: "penalty" },
      ];
      return (
        await api.openSave({ actor: elsie, skill: own(elsie, "Exert"), attempt: "Cross the bridge", facts })
      ).id;
    });
  const propose = async (name) => {
    const save = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
    return asPlayer(
      async ({ api, message }, [id, fact]) => (await api.propose(message(id), { name: fact })).id,
      [save, name],
    );
  };
  const clicked = async (id, click) => {
    await click(gm.cardWithId(id));
    return id;
  };

  const rest = () => gm.posting(() => asGM(({ api, bram }) => api.longRest(bram)));
  await (await rest()).click("Take the rest back");
  await gm.posting(() => must(gm, { action: "endScene", facts: [] }));
  await rest();
  await asGM(({ elsie }) => elsie.update({ "system.grit": 8 }).then(() => null));
  ids.crit = await rollFor(player, [6, 6], { binary: true, bonuses: [{ label: "Mud", value: -3 }] });
  ids.pass = await rollFor(player, [5, 4, 2, 3], { opposed: { modifier: 1 }, attempt: "Haul on the rope" });
  ids.seven = await rollFor(player, [3, 4], { hinders: "Afraid of Heights" });
  ids.failure = await rollFor(player, [1, 3]);
  await player.fixDice([1, 1]);
  ids.fumble = await asPlayer(async ({ api, elsie }) => {
    const table = await game.packs.get("facts-and-grit.tables").getDocument("fgTableHorse0000");
    return (await api.rollSave({ actor: elsie, table })).id;
  });
  ids.void = await clicked(await open(), (card) => card.click("Void"));
  ids.settled = await clicked(await open(), async (card) => {
    await card.click("Adjust");
    const window = await gm.saveWindow();
    await window.unfold("Settle without dice");
    await window.field("The Fact that settles it").fill("Steady Hands");
    await window.click("Trivial");
    await window.closed();
  });
  ids.openSave = await open();

  ids.landed = await act("land", await harm(1, await rollFor(player, [1, 2])));
  ids.undone = await act("undo", await act("land", await harm(3, await rollFor(player, [1, 2]))));
  ids.withdrawn = await act("withdraw", await harm(2));
  ids.softened = await act("soften", await resist(await harm(2), [4, 5, 3, 4]), {
    harm: { name: "Winded" },
    text: "She hangs by one arm.",
  });
  ids.avoided = await act("soften", await resist(await harm(1), [4, 5, 3, 4]));
  ids.resistFailed = await resist(await harm(1), [1, 2, 3, 4]);
  ids.resisted = await resist(await harm(2), [4, 5, 3, 4]);
  ids.resisting = await asGM(async ({ api, elsie, bram, bridge, own }) => {
    const effects = { gear: own(bram, "Lantern"), fact: { name: "Pitch Dark", on: bridge } };
    return (
      await api.declare({
        targets: [elsie, bram],
        kind: "equipment",
        severity: "severe",
        text: "The lantern falls into the gorge",
        ...effects,
      })
    ).id;
  });
  const claim = await player.cardWithId(ids.resisting).resist();
  // A reminder of the cards that have scrolled away may lie over the window's button.
  await claim.root.locator("[data-action=close]").dispatchEvent("click");
  await claim.closed();
  ids.open = await harm(2, await rollFor(player, [1, 2]));

  ids.gained = await act("vote", await propose("Never Looks Down"), true);
  ids.refused = await act("vote", await propose("Can Fly"), false);
  ids.retracted = await clicked(await propose("Knows Ropes"), (card) => card.click("Withdraw"));
  ids.voting = await propose("Trusts the Rope");
  await gm.fixDice([3, 5]);
  await asGM(async ({ api, elsie, bram }) => {
    const [, side] = await api.callSave({ actors: [elsie, bram], skill: "Exert", contest: true });
    await api.rollSave(side);
  });
  await playScene(gm);
  return ids;
}

/** Opens each sheet and window in turn, calls `visit(name, region)`, and closes it. */
export async function visitWindows(gm, ids, visit) {
  const show = async (name, className, open) => {
    await open();
    const window = gm.window(className);
    await window.root.waitFor();
    await visit(name, window);
    await gm.run(() =>
      Promise.all(
        [...foundry.applications.instances.values()]
          .filter((app) => app.element?.matches(".facts-and-grit"))
          .map((app) => app.close({ animate: false })),
      ).then(() => null),
    );
    await window.closed();
  };
  const api = (script, argument) => () =>
    withApi(gm, `async (cast, given) => void (await (${script})(cast, given))`, argument);
  const press = (selector) => () => gm.page.locator(selector).last().click();

  for (const name of ["elsie", "keeper", "bridge"]) {
    await show(
      name,
      "fg-actor-sheet",
      api((cast, key) => cast[key].sheet.render({ force: true }), name),
    );
  }
  await show("blank", "fg-actor-sheet", async () => {
    await api(() => Actor.create({ name: "Wren", type: "character" }, { renderSheet: true }))();
    await press(".fg-actor-sheet [data-action=editSkills]")();
    await gm.page.locator(".fg-skills .fg-add").waitFor();
  });
  for (const type of ["skill", "fact", "harm", "gear", "clock", "threat"]) {
    await show(
      type,
      "fg-item-sheet",
      api(
        ({ elsie, bridge }, wanted) =>
          [...bridge.items, ...elsie.items]
            .filter((item) => item.type === wanted)
            .at(-1)
            .sheet.render({ force: true }),
        type,
      ),
    );
  }
  await show(
    "effect-table",
    "fg-item-sheet",
    api(async () =>
      (
        await game.items.importFromCompendium(game.packs.get("facts-and-grit.tables"), "fgTableHorse0000")
      ).sheet.render({ force: true }),
    ),
  );
  await show(
    "save",
    "fg-save-window",
    api(({ api: { useItem }, elsie }) => useItem(elsie.items.find((item) => item.type === "skill"))),
  );
  await show(
    "shared-save",
    "fg-save-window",
    press(`#chat [data-card="${ids.openSave}"] [data-action=join]`),
  );
  await show("call", "fg-call-window", press(".fg-panel [data-action=startSave]"));
  await show("declare", "fg-declare-window", () => gm.say("/harm 2 Broken Ribs"));
  await show("table", "fg-table-window", press(".fg-panel [data-action=openTable]"));
  await show("handout", "fg-handout-window", press("#chat [data-action=handOut]"));
  await show("notes", "fg-notes-window", async () => {
    await press("#chat [data-action=pasteNotes]")();
    await gm.page.locator(".fg-notes-window textarea").fill("");
    await press(".fg-notes-window [data-action=example]")();
    await gm.page.locator(".fg-note [data-action=pick]").nth(2).click();
    await gm.page.locator(".fg-marking").waitFor();
  });
  await show("skills", "fg-skills-window", press("#chat [data-action=ownSetting]"));
  await show("choice", "fg-choice-window", () => gm.say("/save"));
  await show("rest", "fg-rest-window", () => gm.say("/rest"));
  await show("ending", "fg-confirm", () => gm.say("/endscene"));
}
