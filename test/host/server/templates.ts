import Handlebars from "handlebars";

/** By their text. A process compiles each template once, for all its hosts and pages. */
const compiled = new Map<string, string>();

/** The script of a template's specification, for `Handlebars.template`. Throws if the template is malformed. */
export function precompiled(text: string): string {
  // The types say that this gives an object.
  const script = compiled.get(text) ?? (Handlebars.precompile(text, { preventIndent: true }) as string);
  compiled.set(text, script);
  return script;
}
