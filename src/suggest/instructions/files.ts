// Finds a project's instruction files, with those that they import, and reads each once.
import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { parseDocument } from "yaml";
import { codeOf } from "../../base/errors.ts";
import { readTextIfExists } from "../../base/files.ts";
import { asObject, stringsIn } from "../../base/json.ts";
import { isWithin } from "../../base/path.ts";
import { findWorktree } from "../../home/git.ts";
import { outlineOf, type Outline } from "./markdown.ts";
import type { Reach } from "./scene.ts";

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

export function withoutFrontMatter(text: string): string {
  return text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""));
}

/** Front matter may tie a file to some paths. Undefined for a file that an agent loads only on request. */
function reachOf(text: string, outer: Reach): Reach | undefined {
  // Cursor writes its globs without the quotes that YAML asks for.
  const matter = FRONT_MATTER.exec(text)?.[1]?.replace(/^(globs: *)(\*.*)/m, '$1"$2"') ?? "";
  const document = parseDocument(matter);
  if (document.errors.length > 0) return outer;
  const { paths, globs, applyTo, alwaysApply } = asObject(document.toJS());
  const named = stringsIn([paths ?? null, globs ?? null, applyTo ?? null]).flatMap((one) =>
    one.split(/, *(?![^{]*\})/),
  );
  const own = named.filter(Boolean);
  if (alwaysApply === true || own.some((one) => /^[*/]+$/.test(one))) return outer;
  if (own.length > 0)
    return { folder: "", globs: own.map((one) => (one.includes("/") ? `./${one}` : `./**/${one}`)) };
  return alwaysApply === false ? undefined : outer;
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
    const outline = outlineOf(withoutFrontMatter(text));
    files.set(real, { name, path: real, outline, reach });
    for (const imported of depth < MAX_IMPORT_DEPTH ? outline.imports : []) {
      const target = imported.replace(/^~(?=\/)/, () => reading.userHome);
      add(path.resolve(path.dirname(real), target), reach, depth + 1);
    }
  }
  for (const [name, reach] of namesIn(root)) add(path.join(root, name), reach, 0);
  return [...files.values()];
}
