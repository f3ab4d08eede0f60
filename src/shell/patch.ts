import type { Action, Command } from "../event/action.ts";
import type { Line } from "./line.ts";
import type { Draft } from "./stream.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

/**
 * Adds the writes and deletes of a patch in the `*** Begin Patch` format. Both ends of a move are
 * written, and a write's content is the lines that it adds.
 */
export function addPatch(patch: string, cwd: string, line: Line, command?: Command): void {
  let current: Draft<Action> | undefined;
  for (const text of patch.split(/\r?\n/)) {
    const [, kind, path] = HEADER.exec(text.trimStart()) ?? [];
    if (path !== undefined) {
      const target = line.resolve(cwd, path.trim());
      // Deleting a file and adding it again is how a patch replaces it.
      if (kind === "Add File" && current?.effect === "delete" && current.target === target)
        current.effect = "write";
      else current = line.add(kind === "Delete File" ? "delete" : "write", target, command);
      if (current.effect === "write") current.content = "";
    } else if (current?.effect === "write" && text[0] === "+") current.content += `${text.slice(1)}\n`;
  }
}
