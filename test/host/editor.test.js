import { describe, expect, test } from "vitest";
import { eventually, openSheet, seated } from "./fixtures/seats.js";

describe("<prose-mirror>", () => {
  const at = seated({ generation: 14 }, "GM", "Ann");
  const story = () => game.actors.getName("Hero").system.story;
  const editor = (page) => page.locator(".tiny-sheet prose-mirror");
  const save = (page) => editor(page).getByLabel("Save").click();

  /** Both open the editor on this text, in a sheet that a change does not draw again. */
  async function edit(text, { collaborate }) {
    await at.gm.evaluate((text) => void game.actors.getName("Hero").update({ "system.story": text }), text);
    for (const page of [at.gm, at.ann]) {
      await eventually(page, story).toBe(text);
      await openSheet(page, "Hero");
      await page.evaluate((collaborate) => {
        const { apps, sheet } = game.actors.getName("Hero");
        delete apps[sheet.id];
        sheet.element.querySelector("prose-mirror").toggleAttribute("collaborate", collaborate);
      }, collaborate);
      await editor(page).getByLabel("Edit").click();
    }
  }

  test("without collaborate, the later save wins", async () => {
    await edit("", { collaborate: false });
    await at.gm.keyboard.type("First");
    await at.ann.keyboard.type("Second");
    await save(at.gm);
    await eventually(at.ann, story).toBe("<p>First</p>");
    await save(at.ann);
    await eventually(at.gm, story).toBe("<p>Second</p>");
  });

  test.for([
    ["at two places", "<p>One</p><p>Two</p>", ["<p>Red fox. One</p><p>Two blue owls</p>"]],
    ["at one place", "", ["<p>Red fox. blue owls</p>", "<p>blue owlsRed fox.</p>"]],
  ])("with collaborate, two who type at once %s both keep their text", async ([, text, results]) => {
    await edit(text, { collaborate: true });
    at.wire.latency(200);
    await at.ann.keyboard.press("Control+End");
    await Promise.all([
      at.gm.keyboard.type("Red fox. ", { delay: 60 }),
      at.ann.keyboard.type(" blue owls", { delay: 60 }),
    ]);
    const tidy = (html) => html.replace(/ +/g, " ").replace(/(?<=<p>) | (?=<\/p>)/g, "");
    for (const page of [at.gm, at.ann])
      await expect
        .poll(async () => tidy(await editor(page).evaluate(({ value }) => value)))
        .toBeOneOf(results);
    at.wire.latency(0);
    await save(at.gm);
    await at.ann.keyboard.type("!");
    await save(at.ann);
    await eventually(at.gm, story).toContain("owls!");
    expect(tidy((await at.gm.evaluate(story)).replace("!", ""))).toBeOneOf(results);
  });

  test("has no height of its own, however much it holds", async () => {
    const height = await at.gm.evaluate(() => {
      const holder = document.body.appendChild(document.createElement("div"));
      holder.innerHTML = '<prose-mirror name="text" value="<p>One</p><p>Two</p>"></prose-mirror>';
      return holder.offsetHeight;
    });
    expect(height).toBe(0);
  });
});
