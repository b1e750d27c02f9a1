import sanitizeHtml from "sanitize-html";
import { ALLOWED_ATTRIBUTES, ALLOWED_SCHEMES, ALLOWED_TAGS } from "../common/allowed-html.ts";
import { asList, getProperty, setProperty, type Data } from "../common/objects.ts";
import { EMBEDDED, type Manifest } from "../common/protocol.ts";

const OPTIONS = {
  allowedTags: ALLOWED_TAGS,
  allowedAttributes: { "*": ALLOWED_ATTRIBUTES },
  allowedSchemes: ALLOWED_SCHEMES,
};

const CORE_FIELDS: Record<string, string[]> = {
  ChatMessage: ["content", "flavor"],
  JournalEntryPage: ["text.content"],
};

/** Cleans, in place, the core HTML fields and those that the manifest lists. Nothing else is touched. */
export function sanitize(system: Manifest, documentName: string, type: unknown, data: Data) {
  const listed = system.documentTypes?.[documentName]?.[String(type)]?.htmlFields ?? [];
  for (const path of [...(CORE_FIELDS[documentName] ?? []), ...listed.map((field) => `system.${field}`)]) {
    const html = getProperty(data, path);
    if (typeof html === "string") setProperty(data, path, sanitizeHtml(html, OPTIONS));
  }
  for (const [name, field] of Object.entries(EMBEDDED[documentName] ?? {})) {
    for (const child of asList(data[field])) sanitize(system, name, child.type, child);
  }
}
