import type { Action } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { Place, ShellUse, ToolUse, ScriptLookup } from "../event/tool-use.ts";
import { markShownCredentials } from "./credentials.ts";
import { apparentDialect } from "./dialects/translate.ts";
import { hostOfUrl } from "./hosts.ts";
import { type Context, Line, NO_PREMISES, NONE, type Upshot } from "./line.ts";
import { addPatch } from "./patch.ts";
import { resolvePath } from "./paths.ts";
import { Scope } from "./scope.ts";
import { withTraps } from "./scripts.ts";
import { plainWords, readsBehind } from "./stream.ts";
import { builtInTable, type ProgramTable } from "./table.ts";
import { walkDialect, walkWords } from "./walk.ts";

/** What a call does, in order. Never empty. */
export function actionsOf(
  uses: readonly ToolUse[],
  place: Place & { readonly scripts?: ScriptLookup | undefined },
  table: ProgramTable = builtInTable,
): Action[] {
  const line = new Line(table, place.home, place.root, place.scripts);
  for (const use of uses) addUse(use, place.cwd ?? ANY_TEXT, line, uses.length === 1);
  for (const read of readsBehind(line.terminal, new Set(), ({ hides }) => hides === "all")) read.shown = true;
  markShownCredentials(line.revelations, line.terminal);
  return line.finish();
}

/** The folder that a shell is in after this line. It may be partly unknown. */
export function folderAfter(use: ShellUse, { cwd = ANY_TEXT, home }: Place): string {
  const line = new Line(builtInTable, home, undefined);
  const scope = new Scope(use.cwd ? toolPath(use.cwd, cwd, line) : cwd);
  runCommand(use, scope, line);
  return scope.cwd;
}

function addUse(use: ToolUse, callCwd: string, line: Line, decidesStatus: boolean): void {
  const cwd = "cwd" in use && use.cwd ? toolPath(use.cwd, callCwd, line) : callCwd;
  switch (use.kind) {
    case "shell":
    case "argv": {
      const upshot = runCommand(use, new Scope(cwd), line);
      if (decidesStatus) markDeciding(upshot, line);
      return;
    }
    case "opaque":
      line.unreadable = true;
      return;
    case "patch":
      return addPatch(use.patch, cwd, line);
    case "read":
      line.add("read", toolPath(use.path, cwd, line)).shown = !use.isHidden;
      return;
    case "write":
      Object.assign(line.add("write", toolPath(use.path, cwd, line)), {
        content: use.content ?? ANY_TEXT,
        replaced: use.replaced,
      });
      return;
    case "delete":
      line.add("delete", toolPath(use.path, cwd, line));
      return;
    case "fetch":
      if (use.url.startsWith("file://")) line.add("read", toolPath(use.url.slice(7), cwd, line)).shown = true;
      else line.add("fetch", hostOfUrl(use.url));
      return;
    case "send":
      line.add("send", hostOfUrl(use.url));
      return;
    case "more":
      if (use.isUnclear) line.unreadable = true;
      else line.add("none", "");
      return;
    default:
      use satisfies never;
  }
}

function runCommand(use: Extract<ToolUse, { kind: "shell" | "argv" }>, scope: Scope, line: Line): Upshot {
  const context: Context = {
    line,
    scope,
    premises: NO_PREMISES,
    stdin: undefined,
    stdout: line.terminal,
    via: NONE,
    remote: false,
  };
  if (use.kind === "shell") {
    line.allowFor(use.command);
    const script = use.command.replace(/^\uFEFF/, "");
    return withTraps(context, () => walkDialect(use.dialect ?? apparentDialect(script), script, context));
  }
  for (const text of use.argv) line.allowFor(text);
  return walkWords(plainWords(use.argv), context);
}

function markDeciding({ success }: Upshot, { commands }: Line): void {
  const pending = [...success.needs];
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    const command = commands[index];
    if (!command || command.decidesStatus) continue;
    command.decidesStatus = true;
    pending.push(...command.needsSuccessOf);
  }
}

/** The absolute form of a tool's path, which may start with `~` and, on Windows, have backslashes. */
function toolPath(written: string, cwd: string, { home }: Line): string {
  const path = /^\/[a-z](\/|$)/.test(cwd) ? written.replaceAll("\\", "/") : written;
  return resolvePath(cwd, path === "~" || path.startsWith("~/") ? home + path.slice(1) : path);
}
