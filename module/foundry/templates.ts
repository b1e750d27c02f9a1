import { templatePath } from "./system.ts";

const PARTIALS = [
  "add",
  "button",
  "cast",
  "lesson",
  "odds",
  "parts",
  "picker",
  "member",
  "rich-text",
  "row-tools",
  "save",
  "skills",
  "holdings",
  "waiting",
  "grit",
  "portrait",
  "ending",
  "clock",
  "holder",
  "declaring",
  "stakes",
  "story",
];
const AT_ONCE = [
  "cards/save",
  "cards/consequence",
  "cards/proposal",
  "cards/call",
  "cards/clock",
  "cards/scene",
  "cards/rest",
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
 * Partials are shared with every module, so ours carry a prefix. What a click must show at once is fetched ahead, and
 * so is what appears by itself, since the server may be out of reach just then.
 */
export function loadTemplates(): Promise<unknown> {
  const { handlebars } = foundry.applications;
  return (loading ??= Promise.all([
    handlebars.loadTemplates(
      Object.fromEntries(PARTIALS.map((name) => [`fg-${name}`, templatePath(`parts/${name}`)])),
    ),
    handlebars.loadTemplates(AT_ONCE.map(templatePath)),
  ]).catch((error: unknown) => {
    // The next drawing tries again.
    loading = undefined;
    throw error;
  }));
}

export async function render(template: string, context: object): Promise<string> {
  await loadTemplates();
  return foundry.applications.handlebars.renderTemplate(templatePath(template), { ...context });
}
