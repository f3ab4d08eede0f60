import { ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../event/partial-text.ts";
import { isWithin } from "../event/path.ts";
import type { Invocation } from "./invocation.ts";
import type { Context } from "./line.ts";
import { fileName, resolvePath } from "./paths.ts";
import { valueOf } from "./variables.ts";

type Printer = (invocation: Invocation, cwd: string, context: Context) => string | undefined;

/** Programs whose output follows from their words, as in `cd "$(dirname "$file")"`. */
const PRINTERS = new Map<string, Printer>([
  ["echo", echo],
  ["printf", printf],
  ["pwd", (_, cwd) => `${cwd}\n`],
  ["mktemp", mktemp],
  ["dirname", (invocation) => eachOperand(invocation, folderOf)],
  ["basename", ({ operands }) => `${operands.length === 1 ? nameOf(operands[0]?.text ?? "") : ANY_NAME}\n`],
  ["realpath", (invocation, cwd) => eachOperand(invocation, (path) => resolvePath(cwd, path))],
  ["readlink", (invocation, cwd) => eachOperand(invocation, (path) => resolvePath(cwd, path))],
  ["which", (invocation) => eachOperand(invocation, (name) => `${ANY_TEXT}/${name}`)],
  ["ls", ls],
  ["git", gitTopLevel],
]);

/** What a command prints, as partly unknown text. */
export function outputOf(invocation: Invocation, cwd: string, readsFiles: boolean, context: Context): string {
  const known = PRINTERS.get(invocation.name)?.(invocation, cwd, context);
  if (known !== undefined) return known;
  if (invocation.find) return `${invocation.find.found.join("\n")}\n`;
  switch (invocation.behaviour.prints) {
    case "lines":
      return !readsFiles && context.stdin ? context.stdin.text : ANY_TEXT;
    case "names":
      return `${ANY_DEPTH}/${ANY_NAME}\n`;
    case "word":
      return `${ANY_NAME}\n`;
    default:
      return invocation.behaviour.prints === "nothing" ? "" : ANY_TEXT;
  }
}

function eachOperand({ operands }: Invocation, convert: (text: string) => string): string {
  return operands.map(({ text }) => `${convert(text)}\n`).join("");
}

function folderOf(path: string): string {
  const name = fileName(path);
  if (name.includes(ANY_TEXT)) return path;
  return path.slice(0, path.lastIndexOf(name)).replace(/(?<=.)\/$/, "") || ".";
}

function nameOf(path: string): string {
  return fileName(path).replaceAll(ANY_TEXT, ANY_NAME);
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

/** Each call gets a name of its own, so that a file can be followed from its download to its use. */
function mktemp({ operands, options }: Invocation, cwd: string, context: Context): string {
  const template = operands[0]?.text;
  const parent = options.find(({ name }) => name === "tmpdir" || name === "p" || name === "t");
  const temporary = parent?.value?.text ?? valueOf("TMPDIR", context)?.[0]?.text ?? "/tmp";
  const name = (template ?? "tmp.XXX").replace(/X{3,}/, `XXXX${context.line.commands.length}`);
  return `${resolvePath(template === undefined || parent ? resolvePath(cwd, temporary) : cwd, name)}\n`;
}

/** Given a glob, `ls` prints the paths that fit it; given a folder, bare names. */
function ls(invocation: Invocation): string | undefined {
  const { operands, options } = invocation;
  if (options.some(({ name }) => name === "l")) return ANY_TEXT;
  const printsPaths = operands.length > 0 && operands.every(({ text }) => text.includes(ANY_NAME));
  return printsPaths ? eachOperand(invocation, (path) => path) : `${ANY_NAME}\n`;
}

function gitTopLevel({ options }: Invocation, cwd: string, { line }: Context): string | undefined {
  if (!options.some(({ name }) => name === "show-toplevel")) return undefined;
  return `${line.root !== undefined && isWithin(line.root, cwd) ? line.root : cwd}\n`;
}
