// Pieces of patterns that several readers share.
import { posix } from "node:path";
import type { Pattern } from "../../rules/rule-file.ts";
import { oneOrMany } from "../candidate.ts";
import type { Reach } from "./scene.ts";

/** A command in a scratch repository or on another machine, or one that only looks, breaks no directive. */
export const BESIDE_THE_POINT: readonly Pattern[] = [
  { cwd: ["/**", "!./**"] },
  { via: ["ssh", "docker", "podman", "kubectl"] },
  { options: ["help", "version", "dry-run", "abort", "continue"] },
];

/** Leaves out what generators, formatters and git write. */
export function editsOf(globs: readonly string[]): Pattern {
  const editors = ["sed", "perl", "cat", "tee", "apply_patch"];
  return { writes: oneOrMany(globs), except: { run: "*", except: { run: editors } } };
}

/** A project has many files of these names, and means the one at its top. */
const AT_THE_TOP = /^(README|AGENTS|CLAUDE|LICENSE|index|main|config)\b/i;

/** A path as an instruction file writes it, as a glob from the project's root. */
export function globOf(written: string, { folder }: Reach): string {
  const path = written.replace(/<[\w-]+>/g, "*").replace(/\/\*$/, "/");
  const isFolder = path.endsWith("/") || (path.includes("/") && !/\.|\*$|file$/.test(posix.basename(path)));
  const whole = isFolder ? posix.join(path, "**") : path;
  if (/^(~|\/(home|Users|etc|usr|var|opt|tmp))\//.test(whole)) return whole;
  const isAnywhere = !path.includes("/") && !AT_THE_TOP.test(path);
  const fromRoot =
    whole.startsWith(folder) && !isAnywhere ? whole : `${folder}${isAnywhere ? "**/" : ""}${whole}`;
  const glob = posix.join(".", fromRoot);
  return glob.startsWith("**") || !glob.includes("/") ? `./${glob}` : glob;
}
