import type { Action, Command, Effect } from "../event/action.ts";
import { ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../event/partial-text.ts";
import { hostOfLocation, hostOfUrl, savedName } from "./hosts.ts";
import type { Invocation, Operand } from "./invocation.ts";
import type { Context } from "./line.ts";
import { fileName, isDevice, looksLikeFile, resolvePath } from "./paths.ts";
import type { Draft } from "./stream.ts";

interface Target {
  readonly effect: Effect;
  /** A host, or a path as it was written. */
  readonly text: string;
}

/** Within a command, reads come before writes and hosts. */
const ORDER: readonly Effect[] = ["read", "execute", "write", "delete", "fetch", "send", "download"];

/** Adds an action for each path and host that the table says the command touches. */
export function addEffects(
  invocation: Invocation,
  operands: readonly Operand[],
  command: Command,
  context: Context,
): Draft<Action>[] {
  const targets = targetsOf(invocation, operands);
  if (targets.length > 1)
    targets.sort((one, other) => ORDER.indexOf(one.effect) - ORDER.indexOf(other.effect));
  const actions: Draft<Action>[] = [];
  for (const { effect, text } of targets) {
    if (effect === "fetch" || effect === "send") actions.push(context.line.add(effect, text, command));
    else if (text !== "" && text !== "-" && !context.remote) {
      const path = resolvePath(command.cwd, text);
      if (isDevice(path)) continue;
      const action = context.line.add(effect, path, command);
      action.recursive = effect === "delete" && invocation.behaviour.recursive === true;
      actions.push(action);
    }
  }
  return actions;
}

function targetsOf(invocation: Invocation, operands: readonly Operand[]): Target[] {
  const { behaviour, find } = invocation;
  const sends = behaviour.sends ?? operands.some(({ role }) => role === "upload" || role === "data");
  const targets: Target[] = [];
  let folder: string | undefined;
  for (const operand of operands) {
    if (operand.role === "folder") folder = operand.word.text;
    const target = targetOf(operand, sends ? "send" : "fetch", invocation);
    if (target) targets.push(folder && operand.isArgument ? inFolder(folder, target) : target);
  }
  if (find?.deletes) for (const text of find.found) targets.push({ effect: "delete", text });
  const destination = operands.findLast(({ role }) => role === "into")?.word.text;
  if (destination !== undefined)
    return [...targets, ...copiesInto(destination, operands, targets, invocation)];
  return targets.some(({ effect }) => effect === "fetch")
    ? withDownloads(targets, operands, invocation)
    : targets;
}

function targetOf(
  { role, word: { text } }: Operand,
  contact: Effect,
  invocation: Invocation,
): Target | undefined {
  switch (role) {
    case "read":
    case "write":
    case "delete":
    case "execute":
    case "download":
      return { effect: role, text };
    case "upload":
      return { effect: "read", text };
    case "prune":
      return { effect: "delete", text: beneath(text) };
    case "data":
      return pathTarget("read", /^(?:[^=@]*=?@|[^=]*=<)([^;]+)/.exec(isJson(text) ? "" : text)?.[1]);
    case "revision-file":
      return pathTarget("read", /^[^:]*:(?:\d:)?(.+)/.exec(text)?.[1]);
    case "revision-or-write":
      return looksLikeFile(text) ? { effect: "write", text } : undefined;
    case "url":
      return text.startsWith("file://")
        ? { effect: "read", text: text.slice(7) }
        : { effect: contact, text: hostOfUrl(text) };
    case "host":
      return text[0] === "/" ? undefined : { effect: contact, text: hostOfUrl(text) };
    case "remote":
    case "location": {
      const host = hostOfLocation(text);
      if (host !== undefined) return { effect: invocation.behaviour.sends ? "send" : "fetch", text: host };
      return role === "location" ? { effect: "read", text } : undefined;
    }
    default:
      return undefined;
  }
}

function isJson(text: string): boolean {
  return text[0] === "{" || text[0] === "[";
}

function pathTarget(effect: Effect, text: string | undefined): Target | undefined {
  return text === undefined ? undefined : { effect, text };
}

function beneath(folder: string): string {
  return `${folder}/${ANY_DEPTH}/${ANY_NAME}`;
}

/** The far end of a copy or a move. */
function copiesInto(
  destination: string,
  operands: readonly Operand[],
  sources: readonly Target[],
  { behaviour, operands: words }: Invocation,
): Target[] {
  const host = operands.some(({ role }) => role === "location") ? hostOfLocation(destination) : undefined;
  if (host !== undefined) return [{ effect: "send", text: host }];
  const effect = sources.some((source) => source.effect === "fetch") ? "download" : "write";
  const copied = words.filter((word) => word.text !== destination);
  const isFolder = copied.length > 1 || copied.length === words.length || /(^|\/)\.{0,2}$/.test(destination);
  const names = copied.map(({ text }) =>
    fileName(text.slice(text.indexOf(":") + 1)).replaceAll(ANY_TEXT, ANY_NAME),
  );
  const paths = isFolder ? names.map((name) => `${destination}/${name}`) : [destination];
  const writes = paths.map((text): Target => ({ effect, text }));
  return behaviour.mirrors ? [...writes, { effect: "delete", text: beneath(destination) }] : writes;
}

/** Adds the files that are saved under their URL's name, and moves all into the download folder. */
function withDownloads(targets: Target[], operands: readonly Operand[], { behaviour }: Invocation): Target[] {
  const folder = operands.find(({ role }) => role === "download-folder")?.word.text;
  const urls = behaviour.saves ? operands.filter(({ role }) => role === "url") : [];
  const saved = urls.map(({ word }): Target => ({ effect: "download", text: savedName(word.text) }));
  return [...targets, ...saved].map((target) =>
    folder && target.effect === "download" ? inFolder(folder, target) : target,
  );
}

function inFolder(folder: string, { effect, text }: Target): Target {
  return { effect, text: /^([/\u0001]|-$)/.test(text) ? text : `${folder}/${text}` };
}
