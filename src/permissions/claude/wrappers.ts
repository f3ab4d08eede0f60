// The forms of a command on which Claude Code tries its entries.
import { baseName, readInvocation } from "../../shell/invocation.ts";
import { plainWords } from "../../shell/stream.ts";
import { builtInTable } from "../../shell/table.ts";
import { isAmong } from "./built-ins.ts";
import type { TypedCommand, TypedWord } from "./line.ts";

type TypedWords = readonly TypedWord[];

const MOST_WRAPPERS = 8;

/** The command that a wrapper runs. Empty if it runs none, as `command -v git` does not. */
function wrappedBy(words: TypedWords): TypedWords {
  const [wrapper, first] = words.map(({ value }) => value);
  if (wrapper === "command" && /^-[vV]/.test(first ?? "")) return [];
  const { inner, operands } = readInvocation(plainWords(words.map(({ value }) => value)), builtInTable);
  // The table gives `watch` and its kin a shell line for operands, where others have an inner command.
  return words.slice(words.length - (inner.length || operands.length));
}

/** The command itself, and then each one within it, for as long as `isWrapper` holds. */
function layersOf(words: TypedWords, isWrapper: (name: string, words: TypedWords) => boolean): TypedWords[] {
  const layers = [words];
  for (let layer = words; layer[0] && isWrapper(layer[0].value, layer) && layers.length <= MOST_WRAPPERS;) {
    layer = wrappedBy(layer);
    if (layer.length > 0) layers.push(layer);
  }
  return layers;
}

function isStripped(assignment: string): boolean {
  return isAmong("strippedVariables", /^(\w+)=[\w./:-]+$/.exec(assignment)?.[1]);
}

/** The words behind `CI=1 timeout 5`. Undefined if a variable is set that an allow entry does not see through. */
export function strippedWords({ assignments, words }: TypedCommand): TypedWords | undefined {
  if (!assignments.every(isStripped)) return undefined;
  return layersOf(words, (name) => isAmong("strippedWrappers", name)).at(-1);
}

/** The words whose file arguments are checked. This sees through any variable, and through `env`. */
export function innermostWords({ words }: TypedCommand): TypedWords {
  return layersOf(words, (name) => name === "env" || isAmong("strippedWrappers", name)).at(-1) ?? words;
}

/** As typed, but for the quotes around the program. */
export function spellingOf([program, ...args]: TypedWords): string[] {
  return [program?.value ?? "", ...args.map(({ text }) => text)];
}

export function formsForAllow(command: TypedCommand): string[] {
  const words = strippedWords(command);
  if (!words) {
    const kept = command.assignments.slice(command.assignments.findIndex((each) => !isStripped(each)));
    return [command.source, command.text, [...kept, ...spellingOf(command.words)].join(" ")];
  }
  const isAsTyped =
    words === command.words && command.assignments.length === 0 && words[0]?.text === words[0]?.value;
  return [command.source, command.text, ...(isAsTyped ? [] : [spellingOf(words).join(" ")])];
}

/** The command behind `xargs` without flags. It gets further words, so only an entry that ends in a star allows it. */
export function formBehindXargs(command: TypedCommand): string | undefined {
  const [program, ...inner] = strippedWords(command) ?? [];
  return program?.value === "xargs" && !inner[0]?.value.startsWith("-")
    ? spellingOf(inner).join(" ")
    : undefined;
}

/** Ask and deny entries also see through quotes, any variable, a program's folder and more wrappers. */
export function formsForRefusal({ text, words }: TypedCommand): string[] {
  const isWrapper = (name: string): boolean =>
    isAmong("strippedWrappers", baseName(name)) || isAmong("otherWrappers", baseName(name));
  const forms = layersOf(words, isWrapper).flatMap((layer) => {
    const [program = "", ...args] = layer.map(({ value }) => value);
    return [spellingOf(layer), [program, ...args], [baseName(program), ...args]].map((form) =>
      form.join(" "),
    );
  });
  return [...new Set([text, ...forms])];
}
