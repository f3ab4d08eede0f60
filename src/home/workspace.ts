import path from "node:path";
import type { Environment } from "../event/vocabulary.ts";
import { Home } from "./home.ts";

/** A rule file as it stands in an editor. */
export interface UnsavedFile {
  readonly path: string;
  readonly text: string;
}

/** Where an operation runs. An operation takes all of this from here, and nothing from the process. */
export interface Workspace {
  readonly home: Home;
  readonly cwd: string;
  readonly env: Environment;
  /** Notes something that the person should know, though the operation goes on. */
  warn(message: string): void;
  /** Is told how much of what `--from` names has been read. */
  readonly onRead?: (bytesDone: number, bytes: number) => void;
  /** Where the option `rules` names its path, a replay reads this text and not the disk. */
  readonly unsaved?: UnsavedFile | undefined;
  /** A long operation may call this every so often. It throws once the result is no longer wanted. */
  readonly checkpoint?: () => void;
}

/** `dir` names hindcast's home. By default it is `$HINDCAST_HOME`, else `~/.hindcast`. */
export function workspaceAt(
  dir: string | undefined,
  folder: string,
  env: Environment,
  warn: Workspace["warn"],
): Workspace {
  const cwd = path.resolve(folder);
  return { home: Home.locate(dir, env, cwd), cwd, env, warn };
}
