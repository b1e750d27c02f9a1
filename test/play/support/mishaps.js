// What can happen to someone who is in the middle of typing.

export const remove = (seat, uuid) =>
  seat.run(async (it) => void (await foundry.utils.fromUuidSync(it).delete()), uuid);

export async function voided(card) {
  await card.unfold("Correct or void");
  await card.click("Void");
}

/** Drops a connection, and waits for the reload that follows its return. */
export async function offline(table, seat, meanwhile) {
  const back = table.host.wire.offline(seat.name);
  await seat.notice("The connection dropped");
  await meanwhile?.();
  await Promise.all([seat.page.waitForEvent("load"), back()]);
  await seat.ready();
  await seat.showChat();
}
