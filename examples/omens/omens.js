// A ninth kind of consequence, which the GM's form offers beside the eight.
Hooks.once("init", () => {
  game.system.api.registerKind({ id: "omen", label: "Ill omen", icon: "fa-solid fa-crow" });
});

// A character with Grit to spare is harder to shake.
Hooks.on("factsAndGrit.prepareSave", ({ actor, bonuses }) => {
  if (actor.system.grit >= 3) bonuses.push({ label: "Unshakable", value: 1 });
});

// Every client hears this hook, so only the active GM acts on it.
Hooks.on("factsAndGrit.consequenceLanded", async (message) => {
  const { kind, targets } = message.system.softened ?? message.system.declared;
  if (kind !== "omen" || !game.users.activeGM?.isSelf) return;
  for (const { uuid } of targets) {
    await foundry.utils.fromUuidSync(uuid)?.setFlag("facts-and-grit-omens", "marked", true);
  }
});

// The hook fires at each drawing of a card, and what was added the last time is gone by then.
Hooks.on("factsAndGrit.renderCard", (message, element) => {
  if (message.system.declared?.kind !== "omen") return;
  const note = element.ownerDocument.createElement("p");
  note.className = "omens-note";
  note.textContent = "A crow watches from the rafters.";
  element.append(note);
});
