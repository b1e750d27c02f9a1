// The folder that a run leaves, to be attached to a report. Each line is written at once, so a killed run leaves one too.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { watchErrors } from "../play/support/errors.js";

const FILES = ["results.txt", "errors.txt", "deprecations.txt"];

const fileName = (text) => text.toLowerCase().replace(/[^a-z0-9]+/g, "-");

export class Report {
  /** The check under way, which console messages are put down to. */
  during = "Logging in";
  #host;
  #deprecations = new Set();

  constructor(parent, url) {
    this.folder = resolve(parent, new Date().toISOString().slice(0, 19).replaceAll(":", "-"));
    this.#host = new URL(url).host;
    mkdirSync(join(this.folder, "pictures"), { recursive: true });
    for (const file of FILES) writeFileSync(join(this.folder, file), "");
  }

  /** The report may be made public, so it leaves out the server's address. */
  #write(file, text) {
    appendFileSync(join(this.folder, file), `${text.replaceAll(this.#host, "foundry")}\n`);
  }

  print = (line) => {
    console.log(line);
    this.#write("results.txt", line);
  };

  complain = (line) => {
    console.error(line);
    this.#write("results.txt", line);
  };

  /** Notes a page's console errors, and each deprecation warning once. */
  watch(page, user) {
    watchErrors(page, (text) => this.#write("errors.txt", `${this.during}, ${user}: ${text}\n`));
    page.on("console", (line) => {
      const text = line.text();
      if (line.type() !== "warning" || !/deprecat/i.test(text) || this.#deprecations.has(text)) return;
      this.#deprecations.add(text);
      this.#write("deprecations.txt", `${this.during}, ${user}: ${text}\n`);
    });
  }

  /** `subject` is a page or a locator. */
  picture(name, subject) {
    const path = join(this.folder, "pictures", `${fileName(name)}.png`);
    return subject.screenshot({ path, animations: "disabled" });
  }
}
