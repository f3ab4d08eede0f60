import { posix } from "node:path";
import type { Action } from "../event/action.ts";
import { isKnown } from "../event/partial-text.ts";
import { isWithin } from "../base/path.ts";
import type { CallStep } from "../event/step.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";

export function changesFile({ effect }: Action): boolean {
  return effect === "write" || effect === "download" || effect === "delete";
}

export function contactsHost({ effect }: Action): boolean {
  return effect === "fetch" || effect === "send";
}

/** The pattern key that names what the action does to its target. */
export function targetKeyOf(action: Action): "reads" | "writes" | "deletes" | "host" | undefined {
  if (action.effect === "none") return undefined;
  if (action.effect === "delete") return "deletes";
  if (changesFile(action)) return "writes";
  return contactsHost(action) ? "host" : "reads";
}

/** A path in a form that holds in every worktree and on every machine. */
export interface Location {
  /** The project's root, the home folder, or the top of the file system. */
  readonly base: "." | "~" | "";
  /** Each is spelled as a glob that fits only itself. */
  readonly segments: readonly string[];
}

export function locationOf(path: string, { root, home }: CallStep): Location | undefined {
  if (root === undefined || !isKnown(path)) return undefined;
  const beneath = (base: Location["base"], folder: string): Location => ({
    base,
    segments: escapeGlob(path.slice(folder.length)).split("/").filter(Boolean),
  });
  if (isWithin(root, path)) return beneath(".", root);
  return home !== undefined && isWithin(home, path) ? beneath("~", home) : beneath("", "");
}

export function fileGlob({ base, segments }: Location): string {
  return base === "." && segments.length > 1 ? segments.join("/") : [base, ...segments].join("/");
}

/** Everything in the folder that the first `depth` segments name. */
export function folderGlob({ base, segments }: Location, depth: number): string {
  return fileGlob({ base, segments: [...segments.slice(0, depth), "**"] });
}

/** `*.go`, for a file that has an extension. */
export function extensionGlob({ segments }: Location): string | undefined {
  const extension = posix.extname(segments.at(-1) ?? "");
  return /^\.\w{1,12}$/.test(extension) ? `*${extension}` : undefined;
}
