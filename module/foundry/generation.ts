// The API calls that differ between Foundry 13 and 14. The types are those of 13, hence the casts.
import { type Mode, MODES } from "../rules/model/audience.ts";
import { plainText } from "./dom.ts";

const ROLL_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" } as const;

const is13 = () => game.release.generation < 14;

/** Who the user has chosen to show their rolls to. Any mode that hides nothing, such as "ic", is public. */
export function currentMode(): Mode {
  const chosen: unknown = game.settings.get("core", (is13() ? "rollMode" : "messageMode") as "rollMode");
  return MODES.find((mode) => chosen === (is13() ? ROLL_MODES[mode] : mode)) ?? "public";
}

/** The option that gives a new message this mode. */
export function modeOption(mode: Mode): object {
  return is13() ? { rollMode: ROLL_MODES[mode] } : { messageMode: mode };
}

/** What the user typed. Foundry 14 hands the `chatMessage` hook HTML. */
export function typedText(message: string): string {
  return is13() || !/^\s*<p[\s>]/.test(message) ? message : plainText(message);
}

/** One database operation, in the form that Foundry 14's `modifyBatch` takes. Any extra key is an option for it. */
export type FoundryOperation = {
  documentName: "Actor" | "Item" | "ChatMessage" | "Token";
  parent?: unknown;
} & (
  | { action: "create"; data: object[]; keepId: true }
  | { action: "update"; updates: object[] }
  | { action: "delete"; ids: string[] }
);

/** Whether Foundry can make several writes atomically, with `modifyBatch`. */
export const hasBatches = () => !is13();

type Backend = Record<
  `${FoundryOperation["action"]}Documents`,
  (list: unknown[], options: object) => Promise<unknown>
>;

export function writeOne({ action, documentName, ...rest }: FoundryOperation): Promise<unknown> {
  const { data, updates, ids, ...options } = rest as Partial<Record<"data" | "updates" | "ids", unknown[]>>;
  const backend = foundry.utils.getDocumentClass(documentName) as unknown as Backend;
  return backend[`${action}Documents`](data ?? updates ?? ids ?? [], options);
}

export function writeBatch(operations: FoundryOperation[]): Promise<unknown> {
  return (
    foundry.documents as unknown as { modifyBatch(all: FoundryOperation[]): Promise<unknown> }
  ).modifyBatch(operations);
}

/** The part of an update that deletes these keys from an object. */
export function deleting(keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(
    keys.map((key) => (is13() ? [`-=${key}`, null] : [key, Reflect.get(globalThis, "_del")])),
  );
}

/**
 * With `replacingOptions`, an update that stores each of these fields whole, even if this client already holds just that.
 * On 14, `recursive: false` would send only what differs from this client's copy.
 */
export function replacing(fields: object): object {
  if (is13()) return fields;
  const replace = Reflect.get(globalThis, "_replace") as (value: unknown) => unknown;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, replace(value)]));
}

export const replacingOptions = () => ({ diff: false, recursive: !is13() });

/** An entry of a context menu. `label` is a translation key. */
export function menuEntry(
  label: string,
  icon: string,
  isShown: (row: HTMLElement) => boolean,
  run: (row: HTMLElement) => unknown,
): object {
  const look = { icon: `<i class="fa-solid fa-${icon}"></i>` };
  return is13()
    ? { ...look, name: label, condition: isShown, callback: run }
    : { ...look, label, visible: isShown, onClick: (_event: Event, row: HTMLElement) => run(row) };
}

/** The fields that make Foundry draw an effect's icon on tokens. On 13 its status is enough. */
export function alwaysShownOnTokens(): object {
  return is13()
    ? {}
    : { showIcon: (Reflect.get(CONST, "ACTIVE_EFFECT_SHOW_ICON") as { ALWAYS: number }).ALWAYS };
}
