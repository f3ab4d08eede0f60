import type { Action, Command } from "../event/action.ts";
import type { Line } from "./line.ts";
import type { Draft } from "./stream.ts";

/** Hermes takes any spacing in a header, and has `Move File: a -> b`. */
const HEADER = /^\*\*\*\s*(Add|Update|Delete|Move)\s+(File|to):\s*(\S.*)/;

/**
 * Adds the writes and deletes of a patch in the `*** Begin Patch` format. Both ends of a move are
 * written, and a write's content is the lines that it adds, in place of those that it takes out.
 */
export function addPatch(patch: string, cwd: string, line: Line, command?: Command): void {
  let current: Draft<Action> | undefined;
  for (const text of patch.split(/\r?\n/)) {
    const [, kind, noun, path] = HEADER.exec(text.trimStart()) ?? [];
    if (path !== undefined && kind === "Move" && noun === "File") {
      const [from = "", to = ""] = path.split("->").map((end) => line.resolve(cwd, end.trim()));
      line.add("delete", from, command);
      line.add("write", to || from, command);
      current = undefined;
    } else if (path !== undefined) {
      const target = line.resolve(cwd, path.trim());
      // Deleting a file and adding it again is how a patch replaces it.
      if (kind === "Add" && current?.effect === "delete" && current.target === target)
        current.effect = "write";
      else current = line.add(kind === "Delete" ? "delete" : "write", target, command);
      if (current.effect === "write") current.content = "";
      if (kind === "Update" || kind === "Move") current.replaced = "";
    } else if (current?.effect === "write" && text[0] === "+") current.content += `${text.slice(1)}\n`;
    else if (current?.replaced !== undefined && text[0] === "-") current.replaced += `${text.slice(1)}\n`;
  }
}
