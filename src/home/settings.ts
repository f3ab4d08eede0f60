import path from "node:path";
import { InputError } from "../base/errors.ts";
import { MODES, type Mode } from "../event/vocabulary.ts";
import { readTextIfExists, replaceFile } from "../base/files.ts";
import type { Home } from "./home.ts";
import type { Project } from "./projects.ts";

export interface ModeSetting {
  readonly mode: Mode;
  readonly from: "project" | "user" | "default";
}

export function parseMode(text: string): Mode | undefined {
  const word = text.trim().toLowerCase();
  return MODES.find((mode) => mode === word);
}

/** The mode is one word in a file of its own, so that reading it on every call costs next to nothing. */
export function modeFile(home: Home, project: Project | undefined): string {
  return path.join(project?.folder ?? home.folder, "mode");
}

function readModeFile(file: string): Mode | undefined {
  const text = readTextIfExists(file);
  if (!text?.trim()) return undefined;
  const mode = parseMode(text);
  if (!mode) throw new InputError(`${file} must hold one of: ${MODES.join(", ")}.`);
  return mode;
}

export function readMode(home: Home, project: Project | undefined): ModeSetting {
  const ofProject = project && readModeFile(modeFile(home, project));
  if (ofProject) return { mode: ofProject, from: "project" };
  const ofUser = readModeFile(modeFile(home, undefined));
  return ofUser ? { mode: ofUser, from: "user" } : { mode: "observe", from: "default" };
}

/** Sets the project's mode, or without one the user's. */
export function writeMode(home: Home, project: Project | undefined, mode: Mode): void {
  replaceFile(modeFile(home, project), `${mode}\n`);
}

/** What `connect` did to each file. */
export function receiptsFile(home: Home): string {
  return home.path("connections.json");
}
