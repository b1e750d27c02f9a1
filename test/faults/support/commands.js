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

/** Puts a command on the socket as it is, past the sender's own checks, and gives the keeper's answer. */
export const emit = (seat, command, id = newId()) =>
  seat.run(
    ([channel, packet]) =>
      new Promise((resolve) => {
        game.socket.on(channel, function hear({ kind, id: answered, refusal }) {
          if (kind !== "answer" || answered !== packet.id) return;
          game.socket.off(channel, hear);
          resolve(refusal?.reason ?? "done");
        });
        game.socket.emit(channel, { ...packet, expires: game.time.serverTime + 30_000 });
      }),
    [CHANNEL, { kind: "command", id, command }],
  );

export const NO_CHANGE = { action: "longRest", actors: [] };

/** Resolves once the keeper has dealt with all that this user sent before. Writes nothing. */
export const roundTrip = (seat) => must(seat, NO_CHANGE);
