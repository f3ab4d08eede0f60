// Finds a project's instruction files, with those that they import, and reads each once.
import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { parse } from "yaml";
import { codeOf } from "../../base/errors.ts";
import { readTextIfExists } from "../../base/files.ts";
import { asObject, stringsIn, type JsonObject } from "../../base/json.ts";
import { isWithin } from "../../base/path.ts";
import { findWorktree } from "../../home/git.ts";
import { outlineOf, type Outline } from "./markdown.ts";
import type { Reach } from "./scene.ts";
import { isPlainPath } from "./spans.ts";

export interface InstructionFile {
  /** From the project's root, as `from` has it. */
  readonly name: string;
  /** With links resolved. */
  readonly path: string;
  readonly outline: Outline;
  readonly reach: Reach;
}

export interface FileReading {
  readonly userHome: string;
  readonly redact: (text: string) => string;
  readonly warn: (message: string) => void;
}

/** Where two files say the same, the earlier gets the credit. */
const AT_THE_ROOT = [
  "{AGENTS,AGENTS.override,AGENT}.md",
  "{CLAUDE,CLAUDE.local,GEMINI,QWEN}.md",
  ".claude/{CLAUDE.md,rules/**/*.md}",
  ".github/{copilot-instructions.md,instructions/**/*.instructions.md}",
  "{.cursorrules,.cursor/rules/**/*.{md,mdc}}",
  "{.clinerules,.clinerules/*.md,.windsurfrules,.windsurf/rules/*.md}",
];
const IN_FOLDERS = "*/**/{AGENTS,CLAUDE,GEMINI}.md";
const NOT_THE_PROJECTS =
  "**/{node_modules,vendor,third_party,dist,build,target,venv,testdata,fixtures,examples,templates}/**";
const MAX_FOLDER_DEPTH = 4;
/** As far as Claude Code follows imports. */
const MAX_IMPORT_DEPTH = 5;
const MAX_BYTES = 256 << 10;
/** An import or a link could name any file, such as a key, and its lines might then be shown. */
const READABLE = /\.(md|mdx|mdc|markdown|txt)$|rules$/i;
const FRONT_MATTER = /^---\n([^]*?)\n---(?=\n|$)/;

/** The text as it is parsed: with plain line ends and no secret. Undefined where there is no such file to read. */
export function textAt(file: string, { redact, warn }: FileReading): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || !READABLE.test(realpathSync(file))) return undefined;
    if (stats.size <= MAX_BYTES)
      return readTextIfExists(file)
        ?.split(/\r\n?|\n/)
        .map((line) => redact(line))
        .join("\n");
    warn(`${file} was not read: an instruction file may be at most 256 KiB long.`);
  } catch (error) {
    if (!codeOf(error)) throw error;
    warn(`${file} could not be read (${codeOf(error)}).`);
  }
  return undefined;
}

/** The outline of a text from `file`, without its front matter. */
export function outlineFrom(file: string, text: string, { warn }: FileReading): Outline {
  try {
    return outlineOf(text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, "")));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    warn(`${file} was not read: its Markdown is nested too deeply.`);
    return outlineOf("");
  }
}

function frontMatterOf(text: string): JsonObject | undefined {
  // Cursor writes its globs without the quotes that YAML asks for.
  const matter = FRONT_MATTER.exec(text)?.[1]?.replace(/^( *(?:-|\w+:) +)(\*.*)/gm, '$1"$2"') ?? "";
  try {
    return asObject(parse(matter, { logLevel: "error" }));
  } catch {
    return /^(paths|globs|applyTo):/m.test(matter) ? undefined : {};
  }
}

/** Front matter may tie a file to some paths. Undefined if they are unclear, or the file is loaded only on request. */
function reachOf(text: string, outer: Reach): Reach | undefined {
  const matter = frontMatterOf(text);
  if (!matter) return undefined;
  const own = [matter.paths, matter.globs, matter.applyTo]
    .flatMap((value) => stringsIn(value))
    .flatMap((list) => list.split(/, *(?![^{]*\})/))
    .filter(Boolean);
  if (matter.alwaysApply === true || own.some((one) => /^[*/]+$/.test(one))) return outer;
  if (own.length === 0) return matter.alwaysApply === false ? undefined : outer;
  const globs = own.map((one) => (one.includes("/") ? `./${one}` : `./**/${one}`));
  return own.every(isPlainPath) ? { folder: "", globs } : undefined;
}

function namesIn(root: string): [name: string, reach: Reach][] {
  const options = { cwd: root, onlyFiles: false, followSymbolicLinks: false, suppressErrors: true };
  const own = AT_THE_ROOT.flatMap((pattern) =>
    glob.sync(pattern, { ...options, dot: true, caseSensitiveMatch: false }).sort(),
  );
  // A folder that is no repository may be a home, with other projects beneath it.
  const isOwn = (folder: string): boolean => findWorktree(path.join(root, folder))?.root === root;
  const nested = isOwn(".")
    ? glob.sync(IN_FOLDERS, { ...options, deep: MAX_FOLDER_DEPTH, ignore: [NOT_THE_PROJECTS] })
    : [];
  return [
    ...own.map((name): [string, Reach] => [name, { folder: "" }]),
    ...nested.sort().flatMap((name): [string, Reach][] => {
      const folder = `${path.posix.dirname(name)}/`;
      return /^[\w./@-]+$/.test(folder) && isOwn(folder) ? [[name, { folder, globs: [`${folder}**`] }]] : [];
    }),
  ];
}

export function instructionFilesIn(root: string, reading: FileReading): InstructionFile[] {
  const files = new Map<string, InstructionFile>();
  function add(file: string, outer: Reach, depth: number): void {
    const text = textAt(file, reading);
    const reach = text === undefined ? undefined : reachOf(text, outer);
    if (text === undefined || !reach) return;
    const real = realpathSync(file);
    if (files.has(real)) return;
    const realRoot = realpathSync(root);
    const name = isWithin(realRoot, real) ? path.relative(realRoot, real) : path.relative(root, file);
    const outline = outlineFrom(file, text, reading);
    files.set(real, { name, path: real, outline, reach });
    for (const imported of depth < MAX_IMPORT_DEPTH ? outline.imports : []) {
      const target = imported.replace(/^~(?=\/)/, () => reading.userHome);
      add(path.resolve(path.dirname(real), target), reach, depth + 1);
    }
  }
  for (const [name, reach] of namesIn(root)) add(path.join(root, name), reach, 0);
  return [...files.values()];
}
