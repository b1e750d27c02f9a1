import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { inProject } from "../../play/support/table.js";

export const CHANNEL = "system.facts-and-grit";

export const WORDS = JSON.parse(readFileSync(inProject("lang/en.json"), "utf8")).FG;

export const newId = () => randomBytes(8).toString("hex");

const REFUSALS = Object.entries(WORDS.Refusal).map(([reason, text]) => [
  reason,
  new RegExp(`^${text.replace(/[.+()?]/g, "\\$&").replace(/\{\w+\}/g, ".*")}$`),
]);

/**
 * Presses a card's button that carries this command, so that any command takes the way of a real one.
 * With `offered`, it must be one that the command's own card shows. Resolves to "done", or to the reason of the refusal that the user was shown.
 */
export async function press(seat, command, { offered = false } = {}) {
  const notice = await seat.run(
    async ([given, drawn]) => {
      if (!globalThis.warnings) {
        const { notifications } = ui;
        const notify = notifications.notify.bind(notifications);
        globalThis.warnings = [];
        notifications.notify = (text, type, options) => {
          // Of the notices that stay up, only a lapse is a refusal.
          if (type === "warning" && (!options?.permanent || text.startsWith("Not done")))
            globalThis.warnings.push(text);
          return notify(text, type, options);
        };
      }
      const message = drawn
        ? game.messages.get(given.card)
        : new ChatMessage.implementation({ _id: foundry.utils.randomID(), type: "welcome" });
      const card = (await message.renderHTML()).querySelector(".fg-card");
      const dataset = { action: "send", command: JSON.stringify(given) };
      if (!drawn) Object.assign(card.appendChild(document.createElement("button")).dataset, dataset);
      const button = [...card.querySelectorAll("button")].find(
        (it) => it.dataset.command === dataset.command,
      );
      if (!button) throw new Error(`The card offers no button for ${dataset.command}.`);
      const earlier = globalThis.warnings.length;
      button.click();
      if (!button.ariaBusy) throw new Error("The button did nothing.");
      await new Promise((done) => new MutationObserver(done).observe(button, { attributes: true }));
      const html = globalThis.warnings.length > earlier ? globalThis.warnings.pop() : "";
      return new DOMParser().parseFromString(html, "text/html").body.textContent;
    },
    [command, offered],
  );
  return notice ? (REFUSALS.find(([, pattern]) => pattern.test(notice))?.[0] ?? notice) : "done";
}

/** Presses a command that sets the scene, and must go through. */
export async function must(seat, command) {
  const outcome = await press(seat, command);
  if (outcome !== "done") throw new Error(`${command.action} was refused: ${outcome}`);
}

/** Puts packets on the socket as they are, past the sender's own checks, and gives the keeper's answers. */
export function emitAll(seat, packets) {
  return seat.run(
    async ([channel, all]) => {
      const answers = new Map();
      const waiting = () => all.filter(({ id }) => !answers.has(id));
      function hear({ kind, id, refusal, time }) {
        if (kind === "answer") answers.set(id, refusal?.reason ?? "done");
        if (kind !== "clock") return;
        for (const packet of waiting())
          game.socket.emit(channel, { ...packet, deadline: { tab: id, time: time + 10_000 } });
      }
      game.socket.on(channel, hear);
      for (let tick = 0; waiting().length; tick += 1) {
        if (tick % 1000 === 0) game.socket.emit(channel, { kind: "askClock", id: "" });
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      game.socket.off(channel, hear);
      return all.map(({ id }) => answers.get(id));
    },
    [CHANNEL, packets.map((packet) => ({ kind: "command", ...packet }))],
  );
}

export const emit = async (seat, command, id = newId()) => (await emitAll(seat, [{ id, command }]))[0];

export const NO_CHANGE = { action: "longRest", actors: [] };

/** Resolves once the keeper has dealt with all that this user sent before. Writes nothing. */
export const roundTrip = (seat) => must(seat, NO_CHANGE);
