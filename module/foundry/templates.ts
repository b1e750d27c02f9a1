import { templatePath } from "./system.ts";

const PARTIALS = [
  "add",
  "button",
  "cast",
  "chronicle",
  "lesson",
  "odds",
  "parts",
  "picker",
  "prompts",
  "sum",
  "member",
  "rich-text",
  "row-tools",
  "row-menu",
  "save",
  "skills",
  "holdings",
  "waiting",
  "grit",
  "portrait",
  "ending",
  "clock",
  "holder",
  "holder-head",
  "holder-parts",
  "declaring",
  "stakes",
  "story",
];
const PRELOADED = [
  "cards/save",
  "cards/consequence",
  "cards/proposal",
  "cards/call",
  "cards/clock",
  "cards/scene",
  "cards/rest",
  "cards/news",
  "cards/gist",
  "cards/untrusted",
  "apps/save",
  "parts/readings",
  "apps/outbox",
  "apps/reload",
  "apps/reminders",
];

let loading: Promise<unknown> | undefined;

/**
 * Loads the templates once. Partials share a namespace with every module, so ours have a prefix. `PRELOADED` lists the
 * templates that must render right after a click, or that appear unprompted when the server may be unreachable.
 */
export function loadTemplates(): Promise<unknown> {
  const { handlebars } = foundry.applications;
  return (loading ??= Promise.all([
    handlebars.loadTemplates(
      Object.fromEntries(PARTIALS.map((name) => [`fg-${name}`, templatePath(`parts/${name}`)])),
    ),
    handlebars.loadTemplates(PRELOADED.map(templatePath)),
  ]).catch((error: unknown) => {
    // Forget the failure, so that the next render tries again.
    loading = undefined;
    throw error;
  }));
}

export async function render(template: string, context: object): Promise<string> {
  await loadTemplates();
  return foundry.applications.handlebars.renderTemplate(templatePath(template), { ...context });
}
