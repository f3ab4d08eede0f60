// What one entry of Claude Code's lists fits: `Bash(npm test *)`, `Read(~/notes/**)`, `mcp__db`.
import path from "node:path";
import ignore from "ignore";
import { lazily } from "../../base/lazily.ts";
import { isWithin, toPosixPath } from "../../base/path.ts";
import {
  fitsNothing,
  QUOTED_TEXT,
  type ListFile,
  type PermissionList,
  type EntryReach,
  type SessionFolders,
} from "../policy.ts";

/** Stands for a wildcard in a sample. No entry spells it out, so only another wildcard fits it. */
const ANYTHING = "\ue000";
const LOOKS_ABSOLUTE = /^\/(home|Users|root|tmp|etc|usr|var|opt|private|mnt|Volumes)\/./;

/** Whether the text is these pieces in order, with anything between them. */
function fitsPieces(pieces: readonly string[], text: string): boolean {
  const [first = "", ...rest] = pieces;
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

function starred(tool: string | undefined, ...patterns: string[]): EntryReach {
  const split = patterns.map((pattern) => pattern.split("*"));
  return {
    tool,
    fits: (subject) => split.some((pieces) => fitsPieces(pieces, subject)),
    samples: () => split.map((pieces) => pieces.join(ANYTHING)),
  };
}

const COMMAND_FLAWS: readonly (readonly [RegExp, string])[] = [
  [/^\s|\s:\*$/, "The extra space is part of the text, so it fits no command."],
  [/\*.*:\*$/s, "A star before a last `:*` is plain text. End it with ` *` instead."],
  [/^[\w -]+:\*[ *]/, "`:*` works only at the very end. Here the colon is plain text."],
  [/^[\w -]+(, [\w -]+)+$/, "Commas do not separate commands. Give each an entry of its own."],
];

function oneSpace(text: string): string {
  return text.includes("  ") || text.includes("\t") ? text.replace(/[ \t]+/g, " ") : text;
}

function commandFlaw(specifier: string, list: PermissionList): string | undefined {
  const unquoted = specifier.replace(QUOTED_TEXT, "");
  const spansCommands = / \| /.test(unquoted) || (unquoted.includes("*") && /&&|\|\|/.test(unquoted));
  if (list === "allow" && spansCommands)
    return "Each command of a line is judged by itself. Give each an entry of its own.";
  return COMMAND_FLAWS.find(([pattern]) => pattern.test(specifier))?.[1];
}

function commandReach(specifier: string, list: PermissionList): EntryReach {
  const flaw = commandFlaw(specifier, list);
  if (!specifier.includes("*")) return { ...starred("Bash", specifier), flaw };
  const pattern = oneSpace(specifier.trim());
  const prefix = /^(.+):\*$|^([^*]+) \*$/s.exec(pattern)?.slice(1).join("");
  if (prefix === undefined) {
    const reach = starred("Bash", pattern);
    return { ...reach, flaw, fits: (command, folders) => reach.fits(oneSpace(command), folders) };
  }
  const start = `${prefix} `;
  const fits = (command: string): boolean => `${oneSpace(command)} `.startsWith(start);
  return { tool: "Bash", prefix, flaw, fits, samples: () => [prefix, start + ANYTHING] };
}

function pathFlaw(specifier: string): string | undefined {
  if (/^(\.\/)?\.\.(\/|$)/.test(specifier)) return "`../` fits nothing. Start the path with `//` or `~/`.";
  if (/\{.*,.*\}/.test(specifier)) return "`{a,b}` is plain text here. Give each an entry of its own.";
  if (LOOKS_ABSOLUTE.test(specifier))
    return "One slash starts from the project. An absolute path starts with `//`.";
  return undefined;
}

/** A gitignore pattern, and the folder from which it starts. */
function pathReach(tool: string, specifier: string, list: PermissionList, file: ListFile): EntryReach {
  const [, start = "", rest = ""] = /^!?(\/\/|~\/|\/|\.\/)?(.*)$/s.exec(specifier) ?? [];
  const baseIn = (folders: SessionFolders): string => {
    if (start === "/" && file.scope === "user") return toPosixPath(path.dirname(file.path));
    return start === "//" ? "/" : start === "~/" ? folders.home : folders.start;
  };
  // `dir/**` is read as `dir`, which fits at any depth. Only an allow entry is then tied to the top again.
  const name = rest.replace(/(?<=.)\/\*\*$/, "");
  const isAnchored = (start !== "" && start !== "./") || (list === "allow" && name !== rest);
  const matcher = lazily(() => ignore({ allowRelativePaths: true }).add(isAnchored ? `/${name}` : name));
  const sample = rest
    .replace(/\/$/, "/**")
    .replaceAll("**", `${ANYTHING}/${ANYTHING}`)
    .replaceAll("*", ANYTHING);
  const depths = isAnchored || name.slice(0, -1).includes("/") ? [""] : ["", ANYTHING];
  return {
    tool,
    flaw: pathFlaw(specifier),
    fits(target, folders) {
      const base = baseIn(folders);
      const inner = isWithin(base, target) ? target.slice(base.length).replace(/^\//, "") : "";
      return inner !== "" && matcher().ignores(inner);
    },
    samples: (folders) => depths.map((depth) => path.posix.join(baseIn(folders), depth, sample)),
  };
}

function domainReach(specifier: string): EntryReach {
  const host = /^domain:([^/]+)$/.exec(specifier)?.[1];
  if (host) return starred("WebFetch", host.toLowerCase());
  return fitsNothing("It takes `domain:` and a host, as in `WebFetch(domain:example.org)`.");
}

function toolReach(name: string, list: PermissionList): EntryReach {
  if (list === "allow" && name.includes("*") && !/^mcp__[^*]+__/.test(name))
    return fitsNothing("An allow entry may have a star only after `mcp__server__`.");
  const isServer = name.startsWith("mcp__") && name.split("__").length === 2;
  return starred(undefined, isServer ? `${name}__*` : name);
}

const IGNORED_PATHS: Record<string, string> = {
  Write: "Edit",
  MultiEdit: "Edit",
  NotebookEdit: "Edit",
  Glob: "Read",
};

export function reachOf(entry: string, list: PermissionList, file: ListFile): EntryReach {
  // `Task` is the old name of `Agent`.
  const [, tool, written] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(entry.replace(/^Task(?=\(|$)/, "Agent")) ?? [];
  if (tool === undefined) return fitsNothing("Claude Code skips it: an entry is `Tool` or `Tool(…)`.");
  if (!/^([A-Z*]|mcp__)/.test(tool))
    return fitsNothing("Claude Code skips it: a tool's name starts with a capital.");
  if (written === undefined || (written === "*" && tool !== "Read" && tool !== "Edit"))
    return toolReach(tool, list);
  if (written === "" || written === ":*")
    return fitsNothing("Claude Code skips it: the brackets name nothing.");
  if (tool.startsWith("mcp__")) return fitsNothing("Claude Code skips it: an MCP entry takes no brackets.");
  const specifier = written.replace(/\\([()\\])/g, "$1");
  if (Object.hasOwn(IGNORED_PATHS, tool))
    return fitsNothing(
      `A path does nothing in \`${tool}(…)\`. Write \`${IGNORED_PATHS[tool]}(${written})\`.`,
    );
  if (tool === "Bash") return commandReach(specifier, list);
  if (tool === "Read" || tool === "Edit") return pathReach(tool, specifier, list, file);
  return tool === "WebFetch" ? domainReach(specifier) : starred(tool, specifier);
}
