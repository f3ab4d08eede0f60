import { existsSync } from "node:fs";
import path from "node:path";
import type { JsonExtension } from "../base/formats/json.ts";
import type { JsonObject } from "../base/json.ts";
import { isWithin } from "../base/path.ts";
import type { Environment } from "../event/vocabulary.ts";

export const SCOPES = ["user", "project"] as const;
/** `managed` is an administrator's, for every user of a machine. `connect` only prints its entry. */
export const ALL_SCOPES = [...SCOPES, "managed"] as const;
export type HookScope = (typeof ALL_SCOPES)[number];
export type HookFiles = Readonly<Record<(typeof SCOPES)[number], readonly string[]>>;

export const TOOL_SOURCES = ["built-in", "local MCP", "remote MCP", "hosted"] as const;
type ToolSource = (typeof TOOL_SOURCES)[number];

/** The hook's timeout. It allows for a cold start on a loaded machine, since a call runs if its hook times out. */
export const TIMEOUT_SECONDS = 30;

/** Where an agent is looked for. */
export interface AgentSite {
  readonly env: Environment;
  readonly userHome: string;
  /** The top of the project in the current folder. */
  readonly root: string;
  /** One of the agent's JSON, YAML or TOML files. Missing or broken, it reads as empty. */
  settings(file: string): JsonObject;
}

/** A command that the agent runs, named in one of its config files. */
export interface CommandHooks {
  readonly kind: "command";
  /**
   * What the `hooks` key holds. `groups`: by event, lists of `{ hooks: [handler] }`. `lists`: by event,
   * lists of handlers. `flat`: one list of handlers, each with its event as `type`.
   */
  readonly shape: "groups" | "lists" | "flat";
  /** Whether a file holds that at its top, with no `hooks` key. */
  isBare?(file: string): boolean;
  /** Keys that the file must have beside `hooks`. */
  readonly header?: JsonObject;
  /** The shell that runs the command. Without one, the agent splits it into words itself. */
  readonly shell: "sh" | "bash" | undefined;
  /** The agent refuses every call when the command is missing. */
  readonly blocksWhenMissing?: boolean;
  /** What its JSON parser takes beyond the standard. */
  readonly tolerates?: readonly JsonExtension[];
  /** The event without which no call is seen. */
  readonly callEvent: string;
  /** The names of the events to hook, with spaces between them. */
  events(site: AgentSite): string;
  /** Without it, the handler is Claude Code's: `{ type, command, timeout }`. */
  handler?(command: string, event: string): JsonObject;
}

/** A script that the agent loads. It finds `ask`, from connect/plugin-runtime.js, in scope. */
export interface PluginHooks {
  readonly kind: "plugin";
  readonly source: string;
}

export interface PlacedHandler {
  readonly event: string;
  /** Keys and indexes from the top of the file. */
  readonly path: readonly (string | number)[];
  readonly handler: JsonObject;
}

export interface Installation {
  readonly scope: HookScope;
  readonly file: string;
  readonly handlers: readonly PlacedHandler[];
}

/** Something that keeps an agent from running hooks, and that only the person may change. */
export interface Obstacle {
  readonly kind: "awaiting trust" | "switched off";
  /** What to do about it. */
  readonly step: string;
}

interface Sight {
  readonly sees: "all" | "some" | "none";
  readonly note?: string;
}

/** Where an agent keeps its hooks, and how to write them. */
export interface Wiring {
  /** The agent counts as installed if one of these is on the PATH, or if its `folder` exists. */
  readonly programs: readonly string[];
  /** Another agent that reads the same file, and so is connected and disconnected with this one. */
  readonly sharesWith?: string;
  readonly hooks: CommandHooks | PluginHooks;
  /** Where its hooks see less, or more, than `USUAL_COVERAGE` says. */
  readonly coverage?: Readonly<Partial<Record<ToolSource, Sight>>>;
  /** What to know about a scope that no file reveals. */
  readonly notes?: Readonly<Partial<Record<HookScope, string>>>;
  folder(site: AgentSite): string;
  /** `connect` writes a scope's first file and only reads the others. A scope that the agent lacks has none. */
  hookFiles(site: AgentSite): HookFiles;
  /** Where an administrator puts hooks that no user's or project's setting can switch off. */
  readonly managed?: {
    /** The first is the one to recommend. */
    files(site: AgentSite): readonly string[];
    /** Settings that go with the entry. */
    readonly header?: JsonObject;
  };
  /** Why writing the entry to this file would do harm. */
  refusal?(site: AgentSite, file: string): string | undefined;
  /** Set for an agent that does not search `.agents/skills`: its own folder in a project, such as `.claude`. */
  readonly keepsSkillsIn?: string;
  obstacles?(site: AgentSite, installation: Installation): Obstacle[];
}

/** Hooks run where the tools do, so they miss what the model's provider runs. */
export const USUAL_COVERAGE: Record<ToolSource, Sight> = {
  "built-in": { sees: "all" },
  "local MCP": { sees: "all" },
  "remote MCP": { sees: "all" },
  hosted: { sees: "none", note: "the model's provider runs them" },
};

/** `hookFiles` for an agent that reads one file, with the same name in its own folder and in the project's. */
export function inBothScopes(folder: Wiring["folder"], ofProject: string, name: string): Wiring["hookFiles"] {
  return (site) => ({
    user: [path.join(folder(site), name)],
    project: [path.join(site.root, ofProject, name)],
  });
}

/** The folder that `variable` names, else `usual` in the user's home. */
export function configFolder(site: AgentSite, variable: string, usual: string): string {
  const named = site.env[variable]?.replace(/^~(?=\/|$)/, () => site.userHome);
  return named ? path.resolve(named) : path.join(site.userHome, usual);
}

export function findProgram(site: AgentSite, name: string): string | undefined {
  const folders = (site.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

export function isUnder(folder: string, ancestor: unknown): boolean {
  return typeof ancestor === "string" && isWithin(ancestor.replace(/\/+$/, ""), folder);
}
