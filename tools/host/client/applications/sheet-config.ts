import { notImplemented } from "../core/strict.ts";
import type { Document } from "../documents/document.ts";
import { DocumentSheetV2 } from "./document-sheet.ts";

interface Registration {
  documentName: string;
  scope: string;
  sheet: typeof DocumentSheetV2;
  types?: string[];
  makeDefault?: boolean;
}

let registered: Registration[] = [];

export const DocumentSheetConfig = {
  registerSheet(
    { documentName }: typeof Document,
    scope: string,
    sheet: typeof DocumentSheetV2,
    { types, makeDefault }: Partial<Registration> = {},
  ) {
    if (!(sheet.prototype instanceof DocumentSheetV2))
      throw new Error("A sheet must be a subclass of DocumentSheetV2.");
    registered.push({ documentName, scope, sheet, types, makeDefault });
  },

  unregisterSheet({ documentName }: typeof Document, scope: string, sheet: typeof DocumentSheetV2) {
    registered = registered.filter(
      (entry) => entry.documentName !== documentName || entry.scope !== scope || entry.sheet !== sheet,
    );
  },
};

export function sheetClassFor({ documentName, type }: Document): typeof DocumentSheetV2 {
  const fitting = registered.filter(
    (entry) => entry.documentName === documentName && (entry.types?.includes(type) ?? true),
  );
  return (
    (fitting.findLast(({ makeDefault }) => makeDefault) ?? fitting.at(-1))?.sheet ??
    notImplemented(`a core sheet for ${documentName} of type ${type}`)
  );
}
