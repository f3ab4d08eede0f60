// Finds the files to import, and whose they are.
import { statSync, type Stats } from "node:fs";
import path from "node:path";
import fastGlob from "fast-glob";
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/list.ts";
import type { Transcripts } from "../agents/transcripts.ts";
import { InputError } from "../base/errors.ts";
import type { Environment } from "../event/vocabulary.ts";
import { userHomeOf } from "../home/home.ts";

export interface AgentFormat {
  readonly agent: Agent;
  readonly transcripts: Transcripts;
}

export interface SourceFile {
  readonly path: string;
  readonly bytes: number;
  readonly modified: number;
  /** Changes whenever the file does. */
  readonly stamp: string;
  /** Agents keep other JSON beside their transcripts, so such a file in a folder may be passed over quietly. */
  readonly mayBeCompanion: boolean;
}

const IN_FOLDER = "**/*.{jsonl,ndjson,json,db,sqlite,jsonl.gz,jsonl.zst}";
const JSON_LINES = /\.(?:jsonl|ndjson)(?:\.gz|\.zst)?$/i;
const GLOB_OPTIONS = {
  absolute: true,
  dot: true,
  suppressErrors: true,
  onlyFiles: false,
  followSymbolicLinks: false,
};
/** Links in the agents' own folders are followed, since people sync sessions that way. This depth ends a loop. */
const OWN_FOLDER_DEPTH = 8;
const NO_HISTORY_IN = ["**/node_modules/**", "**/.git/**"];

export async function loadFormats(): Promise<AgentFormat[]> {
  const formats: AgentFormat[] = [];
  for (const agent of AGENTS) {
    if (agent.transcripts) formats.push({ agent, transcripts: await agent.transcripts() });
  }
  return formats;
}

function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    // A link that loops, or a file in place of a folder.
    return undefined;
  }
}

function describe(file: string, isNamed = false): SourceFile[] {
  const stats = statOf(file);
  if (!stats?.isFile()) return [];
  // A database's latest writes are in a file beside it.
  const journal = JSON_LINES.test(file) ? undefined : statOf(`${file}-wal`);
  const ofJournal = journal?.size ? [journal.size, journal.mtimeMs] : [0, 0];
  const stamp = [stats.size, stats.mtimeMs, stats.ctimeMs, ...ofJournal].join();
  const mayBeCompanion = !isNamed && !JSON_LINES.test(file);
  return [{ path: file, bytes: stats.size, modified: stats.mtimeMs, stamp, mayBeCompanion }];
}

function filesInFolder(folder: string): SourceFile[] {
  return fastGlob
    .sync(IN_FOLDER, { ...GLOB_OPTIONS, cwd: folder, ignore: NO_HISTORY_IN, caseSensitiveMatch: false })
    .flatMap((file) => describe(file));
}

function filesAt(given: string, cwd: string): SourceFile[] {
  const target = path.resolve(cwd, given);
  const stats = statOf(target);
  if (stats?.isDirectory()) return filesInFolder(target);
  if (stats?.isFile()) return describe(target, true);
  if (stats) throw new InputError(`${given} is not a file or a folder; save it to a file first.`);
  if (!fastGlob.isDynamicPattern(given)) throw new InputError(`There is no file or folder ${given}.`);
  const matches = fastGlob.sync(given, { ...GLOB_OPTIONS, cwd });
  if (matches.length === 0) throw new InputError(`No file matches ${given}.`);
  return matches.flatMap((match) => (statOf(match)?.isDirectory() ? filesInFolder(match) : describe(match)));
}

function distinct(files: readonly SourceFile[]): SourceFile[] {
  return [...new Map(files.map((file) => [file.path, file])).values()].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
}

/** `paths` are files, folders or globs. */
export function findFiles(paths: readonly string[], cwd: string, env: Environment): SourceFile[] {
  const expanded = paths.map((given) => given.replace(/^~(?=\/|$)/, () => userHomeOf(env)));
  return distinct(expanded.flatMap((given) => filesAt(given, cwd)));
}

/** The history that the agents keep in their own folders. */
export function findOwnFiles(formats: readonly AgentFormat[], cwd: string, env: Environment): SourceFile[] {
  // These folders become parts of globs, so brackets in their names are escaped.
  const escaped = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value && fastGlob.escapePath(value)]),
  );
  const home = fastGlob.escapePath(userHomeOf(env));
  return distinct(
    formats
      .flatMap(({ transcripts }) => transcripts.locations(escaped, home))
      .flatMap((glob) =>
        fastGlob.sync(glob, { ...GLOB_OPTIONS, cwd, followSymbolicLinks: true, deep: OWN_FOLDER_DEPTH }),
      )
      .flatMap((file) => describe(file)),
  );
}
