// Page objects. They know only the system's markup and Foundry's own ids, so they also drive a licensed Foundry.
import { setTimeout as sleep } from "node:timers/promises";

/** How long anything in a page is waited for. */
export const PATIENCE = 20_000;

const texts = async (locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

/** Anything with buttons: a card, a window or a sheet. */
export class Region {
  constructor(seat, root) {
    this.seat = seat;
    this.root = root;
  }

  button(name) {
    return this.root.getByRole("button", { name, exact: true });
  }

  click(name, options) {
    return this.button(name).click(options);
  }

  field(label) {
    return this.root.getByLabel(label, { exact: true });
  }

  /** Opens a folded section. */
  async unfold(name) {
    const summary = this.root.locator("summary", { hasText: name });
    if (!(await summary.evaluate((it) => it.parentElement.open))) await summary.click();
  }

  async text() {
    return (await texts(this.root)).join(" ");
  }

  /** The buttons that can be used now, but for the prompts, whose words depend on the card's id. */
  buttons() {
    return texts(this.root.locator("button.fg-button:not([aria-disabled=true], .fg-prompt *):visible"));
  }

  /** Each part of a Save's Mod, such as "+1 Steady Hands". */
  parts() {
    return texts(this.root.locator(".fg-parts li"));
  }

  /** What Enter would make of each line that is typed. */
  readings() {
    return texts(this.root.locator(".fg-readings > .fg-reading"));
  }

  shows(text) {
    return this.root.getByText(text).filter({ visible: true }).first().waitFor();
  }

  close() {
    return this.root
      .locator("[data-action=close]")
      .click()
      .then(() => this.closed());
  }

  closed() {
    return this.root.waitFor({ state: "detached" });
  }
}

export class Card extends Region {
  /** Clicks its one line if it has folded, as a user would who wants to read it. */
  open() {
    return this.root.evaluateAll((found) => {
      for (const it of found) it.closest(".fg-card.folded")?.querySelector("[data-action=unfold]").click();
    });
  }

  /** Any new message may fold it while the action waits. */
  async #keptOpen(action) {
    let isOver = false;
    const ended = Promise.allSettled([action]).then(() => (isOver = true));
    while (!isOver)
      await Promise.race([
        ended,
        this.open()
          .catch(() => undefined)
          .then(() => sleep(100)),
      ]);
    return action;
  }

  click = (name, options) => this.#keptOpen(super.click(name, options));
  shows = (text) => this.#keptOpen(super.shows(text));
  unfold = (name) => this.#keptOpen(super.unfold(name));
  text = () => this.open().then(() => super.text());
  buttons = () => this.open().then(() => super.buttons());
  parts = () => this.open().then(() => super.parts());

  id() {
    return this.root.getAttribute("data-card");
  }

  /** The row of one who answers a consequence. */
  party(name) {
    return new Region(
      this.seat,
      this.root.locator(".fg-parties > li", { has: this.seat.page.getByText(name, { exact: true }) }),
    );
  }

  async declare(typed) {
    await this.field("What happens").fill(typed);
    await this.field("What happens").press("Enter");
  }

  async resist(name) {
    await (name ? this.party(name) : this).click("Resist (1 Grit)");
    return this.seat.saveWindow();
  }

  async propose(name) {
    await this.field("Write a new Fact").fill(name);
    await this.click("Propose");
  }
}

export class SaveWindow extends Region {
  async mark(fact, as, holder) {
    const within = holder
      ? this.root.locator(".fg-group", { has: this.seat.page.locator("summary", { hasText: holder }) })
      : this.root;
    if (holder) await this.unfold(holder);
    const button = within.getByRole("group", { name: fact }).getByRole("button", { name: as });
    await button.click();
    await button.and(this.root.locator("[aria-pressed=true]")).waitFor();
  }

  async choose(skill) {
    const select = this.root.locator("select[name=skill]");
    await select.selectOption({
      label: (await select.locator("option", { hasText: skill }).innerText()).trim(),
    });
    await this.root.locator(".fg-parts li", { hasText: skill }).waitFor();
  }

  async oppose() {
    await this.unfold("Other terms");
    await this.field("Against the GM").check();
    await this.field("GM's modifier").waitFor();
  }

  mod() {
    return this.root.locator(".fg-mod b").innerText();
  }

  /** A Resist with no Skill yet is given one that adds nothing. */
  async roll(dice) {
    await this.root.locator(".fg-foot").waitFor();
    if (await this.root.locator("[data-key=pick]").count()) {
      const option = this.root.locator("select[name=skill] option", { hasText: "+0" }).first();
      await this.root.locator("select[name=skill]").selectOption(await option.getAttribute("value"));
      await this.root.locator("[data-key=pick]").waitFor({ state: "detached" });
    }
    await this.seat.fixDice(dice);
    await this.click("Roll");
    await this.closed();
  }
}

export class DeclareWindow extends Region {
  async kind(name) {
    await this.unfold("Kind");
    await this.root.getByRole("radio", { name }).check();
  }

  /** Ticks exactly these targets. */
  async target(...names) {
    const boxes = this.root.locator("label [name=actor]");
    for (const name of names) {
      const chip = this.root.locator("label:has([name=actor])").getByText(name, { exact: true });
      if (await chip.count()) continue;
      await this.unfold("Others");
      await this.root.locator("[name=findOthers]").fill(name);
      await chip.first().check();
    }
    const wrong = await boxes.evaluateAll(
      (all, wanted) =>
        all
          .filter((it) => it.checked !== wanted.includes(it.labels[0].innerText.trim()))
          .map((it) => it.value),
      names,
    );
    for (const value of wrong) await boxes.and(this.root.locator(`[value="${value}"]`)).click();
  }

  type(text) {
    return this.field("What happens").fill(text);
  }

  async submit() {
    await this.click("Declare");
    await this.closed();
  }
}

export class Sheet extends Region {
  #names(section) {
    return this.root
      .locator(`.fg-${section} [data-item-id] .fg-name`)
      .evaluateAll((names) => names.map((name) => name.value ?? name.textContent));
  }

  skills = () => this.#names("skills");
  facts = () => this.#names("facts");
  gear = () => this.#names("gear");

  async harm() {
    const levels = await texts(this.root.locator(".fg-harm .fg-level"));
    return (await this.#names("harm")).map((name, index) => `Level ${levels[index]} Harm: ${name}`);
  }

  grit() {
    return this.root
      .locator(".fg-grit .fg-count")
      .evaluate((count) => Number(count.value ?? count.textContent));
  }

  async add(label, typed) {
    const input = this.root.getByRole("textbox", { name: label });
    await input.fill(typed);
    await input.press("Enter");
  }

  /** Pastes into a field for adding. */
  /** Pastes a list, which waits to be looked over. */
  paste(label, text) {
    return this.root.getByRole("textbox", { name: label }).evaluate((field, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      field.focus();
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  row(name) {
    return this.root.locator("[data-item-id]", { has: this.seat.page.getByText(name, { exact: true }) });
  }

  async start(skill) {
    await this.click(skill);
    return this.seat.saveWindow();
  }
}

class Row extends Sheet {
  /** Opens the row's menu, unless it is open already. */
  async menu() {
    const button = this.root.locator("[data-action=menu]");
    if ((await button.getAttribute("aria-expanded")) !== "true") await button.click();
    const menu = this.root.locator(".fg-row-menu");
    await menu.waitFor();
    return new Region(this.seat, menu);
  }

  async tool(name) {
    await (await this.menu()).click(name);
  }

  /** Chooses to write on it, unless its field is there already. */
  async write() {
    await this.root.waitFor();
    if (await this.root.locator("[data-add]").count()) return;
    await (await this.menu()).root.locator("[data-action=writeOn]").click();
  }

  add = (label, typed) => this.write().then(() => super.add(label, typed));

  paste = (label, text) => this.write().then(() => super.paste(label, text));

  async moveTo(label) {
    await (await this.menu()).root.locator("[name=place]").selectOption({ label });
  }
}

export class Table extends Region {
  /** Uses a tool from the menu of the row whose name starts so. */
  async tool(row, name) {
    const has = this.seat.page.locator(".fg-holder-head .fg-name", { hasText: row });
    await new Row(this.seat, this.root.locator(".fg-holder", { has }).first()).tool(name);
  }

  async bringing() {
    const button = this.button("Bring into play");
    if ((await button.getAttribute("aria-expanded")) !== "true") await button.click();
  }

  /** The row of one copy or token, which its mark brings up in the row that they share. */
  async member(name) {
    const mark = this.root.locator(`.fg-kin :is([aria-label="${name}"], [aria-label^="${name} (Level"])`);
    if ((await mark.getAttribute("aria-expanded")) !== "true") await mark.click();
    await this.row(name).root.waitFor();
    return this.row(name);
  }

  place(name) {
    const has = this.seat.page
      .locator(".fg-situations .fg-holder-head .fg-name")
      .getByText(name, { exact: true });
    return new Table(this.seat, this.root.locator(".fg-place", { has }));
  }

  /** The row of a situation, a foe or a character. */
  row(name) {
    const has = this.seat.page.locator(".fg-holder-head .fg-name").getByText(name, { exact: true });
    return new Row(this.seat, this.root.locator(".fg-holder", { has }));
  }

  /** Who is in a section. A row of copies gives what each of its marks says. */
  names(section) {
    return this.root.locator(`.fg-${section} .fg-holder-head`).evaluateAll((heads) =>
      heads.flatMap((head) => {
        const marks = [...head.querySelectorAll(".fg-kin button")].map((it) => it.ariaLabel);
        return marks.length ? marks : head.querySelector(".fg-name").textContent.trim();
      }),
    );
  }

  clocks() {
    return texts(this.root.locator(".fg-clock"));
  }

  async start(name) {
    await this.bringing();
    await this.field("Start a situation").fill(name);
    await this.field("Start a situation").press("Enter");
    await this.row(name).root.waitFor();
    return this.row(name);
  }
}

/** One user at one tab. */
export class Seat {
  constructor(page, name) {
    this.page = page;
    this.name = name;
  }

  /** Runs a function in the page. */
  run(script, argument) {
    return this.page.evaluate(script, argument);
  }

  /**
   * Waits until a function gives true in the page, through any reload. Playwright's `waitForFunction` would load its
   * own script into each new page first, and have a frame drawn for each try.
   */
  async until(check, argument, timeout = PATIENCE) {
    const end = Date.now() + timeout;
    let cause;
    while (!(await this.run(check, argument).catch((error) => void (cause = error)))) {
      if (Date.now() > end || this.page.isClosed())
        throw new Error(`${this.name} waited in vain for ${check}`, { cause });
      await sleep(25);
    }
  }

  ready(timeout) {
    return this.until(() => globalThis.game?.ready, undefined, timeout);
  }

  /** Foundry starts with its sidebar collapsed. */
  showChat() {
    return this.run(() => {
      ui.sidebar.expand();
      ui.chat.activate();
    });
  }

  async speak(language) {
    await this.run((it) => game.settings.set("core", "language", it).then(() => null), language);
    await this.page.reload();
    await this.ready();
  }

  /** The next d6s that this client rolls show these faces. */
  fixDice(faces = []) {
    return this.run((next) => {
      globalThis.chance ??= CONFIG.Dice.randomUniform;
      CONFIG.Dice.randomUniform = () => (next.length ? 1 - (next.shift() - 0.5) / 6 : globalThis.chance());
    }, faces);
  }

  /** Chooses who sees this user's rolls: "public", "gm", "blind" or "self". */
  chooseMode(mode) {
    return this.page.locator(`[data-roll-mode=${mode}roll], [data-mode=${mode}]`).click();
  }

  target(tokenId) {
    return this.page.locator(`#tokens [data-token-id="${tokenId}"] [data-action=target]`).click();
  }

  /** All that is in the page, seen or not. */
  source() {
    return this.run(
      () => document.body.outerHTML + [...document.querySelectorAll("input, textarea")].map((it) => it.value),
    );
  }

  /** Opens the sheet of a document, as a click on its link would. */
  async sheetAt(uuid) {
    const id = await this.run(
      async (it) => (await foundry.utils.fromUuidSync(it).sheet.render({ force: true })).id,
      uuid,
    );
    return new Sheet(this, this.page.locator(`[id="${id}"]`));
  }

  async tab(name) {
    // A click on the open tab would fold Foundry's sidebar away.
    if (!(await this.page.locator(`#${name}`).isVisible()))
      await this.page.locator(`#sidebar-tabs [data-tab=${name}]`).click();
  }

  window(className, Kind = Region) {
    return new Kind(this, this.page.locator(`.application.${className}`).last());
  }

  async #opened(className, Kind) {
    const window = this.window(className, Kind);
    await window.root.waitFor();
    return window;
  }

  saveWindow = () => this.#opened("fg-save-window", SaveWindow);
  declareWindow = () => this.#opened("fg-declare-window", DeclareWindow);
  callWindow = () => this.#opened("fg-call-window", DeclareWindow);

  panel(name) {
    return this.page.locator(".fg-panel").getByRole("button", { name }).click();
  }

  async tableWindow() {
    await this.panel("Table");
    return this.#opened("fg-table-window", Table);
  }

  /** The commands of this tab that the keeper has not answered in good time. */
  outbox = () => this.#opened("fg-outbox-window");
  reminders = () => this.#opened("fg-reminders");

  confirm(label) {
    return this.window("application:is(.fg-confirm, .fg-rest-window)").click(label);
  }

  async sheet(name) {
    await this.tab("actors");
    const entry = this.page
      .locator("#actors .directory-item[data-entry-id]")
      .filter({ has: this.page.getByText(name, { exact: true }) });
    const id = await entry.getAttribute("data-entry-id");
    await entry.locator(".entry-name").click();
    const sheet = new Sheet(this, this.page.locator(`.fg-actor-sheet[id$="-Actor-${id}"]`));
    await sheet.root.waitFor();
    await this.tab("chat");
    return sheet;
  }

  cards() {
    return this.page.locator("#chat .fg-card");
  }

  /** The latest card that shows this text. */
  async card(text) {
    return this.cardWithId(await this.cards().filter({ hasText: text }).last().getAttribute("data-card"));
  }

  cardWithId(id) {
    return new Card(this, this.page.locator(`#chat .fg-card[data-card="${id}"]`));
  }

  /** A Save that was called for with others, on the card that shows them all. */
  rowWithId(id) {
    return new Card(this, this.page.locator(`#chat li[data-card="${id}"]`));
  }

  /** Does something that posts a card, and gives that card. */
  async posting(action) {
    const before = await this.run(() => game.messages.size);
    await action();
    await this.until((count) => game.messages.size > count, before);
    const card = this.cardWithId(await this.run(() => game.messages.contents.at(-1).id));
    await card.root.waitFor({ state: "attached" });
    return card;
  }

  /** The same card, as this user sees it. */
  async sees(card) {
    const mine = this.cardWithId(await card.id());
    await mine.root.waitFor();
    return mine;
  }

  chatInput() {
    return this.page.locator("textarea#chat-message, #chat-message [contenteditable=true]");
  }

  async say(line, dice) {
    await this.fixDice(dice);
    await this.chatInput().fill(line);
    await this.chatInput().press("Enter");
  }

  typed() {
    return this.chatInput().evaluate((input) => input.value ?? input.textContent);
  }

  notices() {
    return texts(this.page.locator("#notifications .notification"));
  }

  /** The notices, once the keeper has answered all that this user sent and the page has had time to say so. */
  async settledNotices() {
    await this.run(async () => {
      await game.system.api.longRest([]);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    });
    return this.notices();
  }

  /** Moves this page's clock on, and with it its server time. Its timers are not moved. */
  skipTime(milliseconds) {
    return this.run((skipped) => {
      const { now } = Date;
      Date.now = () => now() + skipped;
    }, milliseconds);
  }

  notice(text) {
    return this.page.locator("#notifications .notification", { hasText: text }).first().waitFor();
  }

  /** Clicks a Skill on a sheet, marks Facts, and rolls. */
  throwWith(skill, { as, dice, helps = [], hinders = [] }) {
    return this.posting(async () => {
      const sheet = await this.sheet(as);
      const window = await sheet.start(skill);
      for (const fact of helps) await window.mark(fact, "Helps");
      for (const fact of hinders) await window.mark(fact, "Hinders");
      await window.roll(dice);
      await sheet.close();
    });
  }

  /** Declares a consequence from the chat panel, with no roll. */
  declare(typed, { on }) {
    return this.posting(async () => {
      await this.panel("Consequence");
      const form = await this.declareWindow();
      await form.target(...[on].flat());
      await form.type(typed);
      await form.field("What happens").press("Enter");
      await form.closed();
    });
  }

  /** An actor as this client holds it, by name or UUID. */
  actor(nameOrUuid) {
    return this.run((key) => {
      const actor = game.actors.getName(key) ?? foundry.utils.fromUuidSync(key);
      const items = (type) =>
        actor.items.filter((item) => item.type === type).sort((a, b) => a.sort - b.sort);
      return {
        grit: actor.system.grit,
        harm: items("harm").map((harm) => `${harm.system.level} ${harm.name}`),
        facts: items("fact").map((fact) => fact.name),
        broken: items("gear").flatMap((gear) => (gear.system.broken ? gear.name : [])),
      };
    }, nameOrUuid);
  }
}
