// The mode and the pause. Each is one word in a file of its own, so that reading it on every call costs next to nothing.
import { existsSync, lstatSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { codeOf, InputError } from "../base/errors.ts";
import { readTextIfExists, replaceFile } from "../base/files.ts";
import { MODES, type Mode } from "../event/vocabulary.ts";
import type { Home } from "./home.ts";
import type { Project } from "./projects.ts";

export interface ModeSetting {
  readonly mode: Mode;
  readonly from: "project" | "user" | "default";
}

export interface Pause {
  /** Milliseconds since 1970. */
  readonly until: number;
  readonly scope: "project" | "user";
}

/** Starts the target of a link that stands in for a file: see `writeWord`. */
const WORD_IN_LINK = "=";

function readWord(file: string): string | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const target = stats?.isSymbolicLink() ? readlinkSync(file) : "";
  return target.startsWith(WORD_IN_LINK) ? target.slice(1) : stats && readTextIfExists(file);
}

/** On a full disk the word goes into a symbolic link, which needs no room. A person can always switch off. */
function writeWord(file: string, word: string): void {
  try {
    replaceFile(file, `${word}\n`);
  } catch (error) {
    if (!["ENOSPC", "EDQUOT"].includes(codeOf(error))) throw error;
    symlinkSync(WORD_IN_LINK + word, `${file}.${process.pid}`);
    renameSync(`${file}.${process.pid}`, file);
  }
}

function isThere(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function settingFile(home: Home, project: Project | undefined, name: string): string {
  return path.join(project?.folder ?? home.folder, name);
}

export function parseMode(text: string): Mode | undefined {
  const word = text.trim().toLowerCase();
  return MODES.find((mode) => mode === word);
}

export function modeFile(home: Home, project: Project | undefined): string {
  return settingFile(home, project, "mode");
}

/** The mode that a command last put into `file`, from a second copy. */
function lastSetMode(file: string): Mode | undefined {
  try {
    return parseMode(readWord(`${file}.last`) ?? "");
  } catch {
    return undefined;
  }
}

function readModeFile(file: string): Mode | undefined {
  const text = readWord(file);
  if (text === undefined) return undefined;
  if (text.trim() === "") return lastSetMode(file);
  const mode = parseMode(text);
  if (!mode) throw new InputError(`${file} must hold one of: ${MODES.join(", ")}.`);
  return mode;
}

/** Throws if a mode file is damaged. */
export function readMode(home: Home, project: Project | undefined): ModeSetting {
  const ofProject = project && readModeFile(modeFile(home, project));
  if (ofProject) return { mode: ofProject, from: "project" };
  const ofUser = readModeFile(modeFile(home, undefined));
  return ofUser ? { mode: ofUser, from: "user" } : { mode: "observe", from: "default" };
}

/** For the hook. A damaged file means the mode that was last set, or else `enforce`: damage must lift no rule. */
export function modeDespiteDamage(home: Home, project: Project | undefined): Mode {
  const file = modeFile(home, project);
  let mode: Mode | undefined;
  try {
    mode = readModeFile(file);
  } catch {
    if (existsSync(file)) mode = lastSetMode(file) ?? "enforce";
  }
  return mode ?? (project ? modeDespiteDamage(home, undefined) : "observe");
}

export function hasOwnMode(home: Home, project: Project): boolean {
  return isThere(modeFile(home, project));
}

/** Sets the project's mode, or without one the user's. */
export function writeMode(home: Home, project: Project | undefined, mode: Mode): void {
  const file = modeFile(home, project);
  if (modeDespiteDamage(home, project) === "off") writeWord(home.path("resumed"), String(Date.now()));
  writeWord(file, mode);
  writeWord(`${file}.last`, mode);
}

/** When the mode was last `off` anywhere, or 0. Until then the hook may have left sessions unrecorded on purpose. */
export function lastResumed(home: Home): number {
  return Number(readWord(home.path("resumed"))) || 0;
}

/** The pause that holds now: the project's or the user's, whichever lasts longer. A damaged file is no pause. */
export function readPause(home: Home, project: Project | undefined): Pause | undefined {
  const pauses = (project ? [project, undefined] : [undefined]).flatMap((owner): Pause[] => {
    try {
      const until = Number(readWord(settingFile(home, owner, "pause")));
      return Number.isSafeInteger(until) && until > Date.now()
        ? [{ until, scope: owner ? "project" : "user" }]
        : [];
    } catch {
      return [];
    }
  });
  return pauses.sort((one, other) => other.until - one.until)[0];
}

/** Pauses the project, or without one all projects. Without `until`, it ends that pause. True if one had been set. */
export function writePause(home: Home, project: Project | undefined, until: number | undefined): boolean {
  const file = settingFile(home, project, "pause");
  const wasSet = isThere(file);
  if (until === undefined) rmSync(file, { force: true });
  else writeWord(file, String(until));
  return wasSet;
}

/** What `connect` did to each file. */
export function receiptsFile(home: Home): string {
  return home.path("connections.json");
}
