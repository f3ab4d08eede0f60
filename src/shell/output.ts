import { ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../event/partial-text.ts";
import { isWithin } from "../base/path.ts";
import type { Running } from "./command.ts";
import { hasOption, type Invocation, type Operand } from "./invocation.ts";
import type { Context } from "./line.ts";
import { fileName, resolvePath } from "./paths.ts";
import { SOME_NUMBER } from "./stream.ts";
import { valueOf } from "./variables.ts";

type Printer = (invocation: Invocation, cwd: string, context: Context) => string | undefined;

const MAX_LISTED = 32;

const absolutePaths: Printer = (invocation, cwd, { line }) =>
  eachOperand(invocation, (path) => line.resolve(cwd, path));

const programPaths: Printer = (invocation) => eachOperand(invocation, (name) => `${ANY_TEXT}/${name}`);

/** A filter prints its input unchanged if its arguments fit `harmless`: `sed 1d` only picks lines. */
function passingLines(harmless: RegExp): Printer {
  return ({ operands }, _, { stdin }) =>
    harmless.test(operands.map(({ text }) => text).join(" ")) ? stdin?.text : undefined;
}

/** Programs whose output follows from their words, as in `cd "$(dirname "$file")"`. */
const PRINTERS = new Map<string, Printer>([
  ["echo", echo],
  ["printf", printf],
  ["pwd", (_, cwd) => `${cwd}\n`],
  ["whoami", (_, __, { line }) => `${fileName(line.home)}\n`],
  ["mktemp", mktemp],
  ["dirname", (invocation) => eachOperand(invocation, folderOf)],
  ["basename", basename],
  ["realpath", absolutePaths],
  ["readlink", absolutePaths],
  ["which", programPaths],
  ["type", programPaths],
  ["command", ({ inner }) => inner[0] && `${ANY_TEXT}/${inner[0].text}\n`],
  ["tr", passingLines(/^(\\n|\n) \\0+$|^\\r$/)],
  ["sed", passingLines(/^([\d,$]+|\/[^/]*\/)[dpq]$/)],
  ["awk", passingLines(/^(NR ?[<>=!]+ ?\d+|!?\/[^/]*\/|!\w+\[\$0\]\+\+)$/)],
  ["ls", ls],
  ["git", git],
  ["print", (invocation) => `${invocation.operands.map(({ text }) => text).join(" ")}\n`],
  ["Get-ChildItem", childItems],
  ["Get-Item", (invocation) => eachOperand(invocation, (path) => path)],
  ["Resolve-Path", absolutePaths],
  ["Join-Path", ({ operands }) => `${operands.map(({ text }) => text).join("/")}\n`],
  ["Split-Path", splitPath],
  // A filter keeps only some of the files that a wildcard stands for.
  ["Where-Object", (_, __, { stdin }) => stdin?.text.replace(/[*\u0002]+(?=[^/\n]{0,255}$)/gm, ANY_TEXT)],
]);

/** What a command prints, as partly unknown text. */
export function outputOf({ invocation, operands, command, context }: Running, readsFiles: boolean): string {
  const known = PRINTERS.get(invocation.name)?.(invocation, command.cwd, context);
  if (known !== undefined) return known;
  if (invocation.find) return `${invocation.find.found.join("\n")}\n`;
  switch (invocation.behaviour.prints) {
    case "lines":
      return !readsFiles && context.stdin ? context.stdin.text : ANY_TEXT;
    case "names":
      return namesFound(operands);
    case "number":
      return `${SOME_NUMBER}\n`;
    case "nothing":
    case "saves":
    case "setup":
      return "";
    case "contents":
    case "other":
    case undefined:
      return ANY_TEXT;
  }
}

/** Some files under the folders that are searched. */
export function namesFound(operands: readonly Operand[]): string {
  const searched = operands.filter(({ role }) => role === "read" || role === "search");
  const folders = searched.length > 0 ? searched.map(({ word }) => word.text) : ["."];
  return folders.map((folder) => `${folder}/${ANY_TEXT}\n`).join("");
}

function eachOperand({ operands }: Invocation, convert: (text: string) => string): string {
  return operands.map(({ text }) => `${convert(text)}\n`).join("");
}

function folderOf(path: string): string {
  const name = fileName(path);
  if (name.includes(ANY_TEXT)) return path;
  return path.slice(0, path.lastIndexOf(name)).replace(/(?<=.)\/$/, "") || ".";
}

function unescape(text: string): string {
  return text.replace(/\\([nt0\\])/g, (_, letter) => (letter === "t" ? "\t" : letter === "\\" ? "\\" : "\n"));
}

function echo({ operands }: Invocation): string {
  const start = operands.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const words = operands.map(({ text }) => text);
  const flags = words.splice(0, start < 0 ? words.length : start).join("");
  const text = words.join(" ");
  return (flags.includes("e") ? unescape(text) : text) + (flags.includes("n") ? "" : "\n");
}

function printf({ operands }: Invocation, _: string, { line }: Context): string {
  const [format = "", ...values] = operands
    .map(({ text }) => text)
    .filter((text, at) => at > 0 || text !== "--");
  const template = unescape(format);
  let [text, next] = ["", 0];
  do {
    if (next > 0 && !line.spend(template.length)) return text + ANY_TEXT;
    text += template.replace(/%[-+ #\d.]{0,12}[a-zA-Z%]/g, (field) =>
      field === "%%" ? "%" : (values[next++] ?? ""),
    );
  } while (next > 0 && next < values.length);
  return text;
}

/** Each `mktemp` prints a different name, so that a file can be followed from its download to its use. */
function mktemp({ operands, options }: Invocation, cwd: string, context: Context): string {
  const template = operands[0]?.text;
  const parent = options.find(({ name }) => name === "tmpdir" || name === "p" || name === "t");
  const temporary = parent?.value?.text ?? valueOf("TMPDIR", context)?.[0]?.text ?? "/tmp";
  const name = (template ?? "tmp.XXX").replace(/X{3,}/, `XXXX${context.line.commands.length}`);
  return `${resolvePath(template === undefined || parent ? resolvePath(cwd, temporary) : cwd, name)}\n`;
}

function basename({ operands: [path, suffix] }: Invocation): string {
  const name = fileName(path?.text ?? "");
  return `${suffix?.text && name.endsWith(suffix.text) ? name.slice(0, -suffix.text.length) : name}\n`;
}

/** Given a glob or `-d`, `ls` prints the paths themselves; given a folder, bare names. */
function ls(invocation: Invocation): string {
  const { operands } = invocation;
  if (hasOption(invocation, "l")) return ANY_TEXT;
  const printsPaths =
    operands.length > 0 &&
    (hasOption(invocation, "d") || operands.every(({ text }) => text.includes(ANY_NAME)));
  return printsPaths ? eachOperand(invocation, (path) => path) : `./${ANY_TEXT}\n`;
}

/** The current branch is given as `HEAD`, which means the same to git. */
function git({ options, operands }: Invocation, cwd: string, { line }: Context): string | undefined {
  const has = (flag: string): boolean => options.some(({ name }) => name === flag);
  if (has("show-toplevel"))
    return `${line.root !== undefined && isWithin(line.root, cwd) ? line.root : cwd}\n`;
  if (has("show-current") || (has("abbrev-ref") && operands[0]?.text === "HEAD")) return "HEAD\n";
  return ["abbrev-ref", "git-dir", "git-common-dir", "git-path"].some(has) ? ANY_TEXT : undefined;
}

function childItems(invocation: Invocation): string {
  const { operands, options } = invocation;
  const [paths, filter] = [operands[0]?.text ?? ".", operands[1]?.text];
  const wanted = options.find(({ name }) => name === "Filter" || name === "Include")?.value?.text ?? filter;
  const names = hasOption(invocation, "Exclude") ? [ANY_TEXT] : (wanted ?? "*").split("\n", MAX_LISTED);
  const depth = hasOption(invocation, "Recurse") ? `${ANY_DEPTH}/` : "";
  return paths
    .split("\n", MAX_LISTED)
    .flatMap((path) => {
      const [, folder, glob] = /^(?:(.*)[\\/])?([^\\/]*\*[^\\/]*)$/.exec(path.slice(0, 4096)) ?? [];
      if (glob && !wanted) return `${folder ?? "."}/${depth}${glob}\n`;
      return names.map((name) => `${glob ? (folder ?? ".") : path}/${depth}${name}\n`);
    })
    .join("");
}

function splitPath(invocation: Invocation): string {
  const part = hasOption(invocation, "Leaf") ? fileName : folderOf;
  return eachOperand(invocation, (path) => part(path.replaceAll("\\", "/")));
}
