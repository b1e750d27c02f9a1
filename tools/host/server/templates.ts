import Handlebars from "handlebars";
import type { Reply } from "../common/protocol.ts";

/** By their text. A process compiles each template once, for all its hosts and pages. */
const compiled = new Map<string, string>();

/** The script of a template's specification, for `Handlebars.template`, or why there is none. */
export function precompiled(file: Buffer | null): Reply<string> {
  if (!file) return { error: "Not found." };
  const text = file.toString();
  try {
    // The types say that this gives an object.
    const result = compiled.get(text) ?? (Handlebars.precompile(text, { preventIndent: true }) as string);
    compiled.set(text, result);
    return { result };
  } catch (error) {
    return { error: String(error) };
  }
}
