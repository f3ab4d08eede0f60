// The forms of a command on which Claude Code tries its entries.
import { baseName, readInvocation } from "../../shell/invocation.ts";
import { plainWords } from "../../shell/stream.ts";
import { builtInTable } from "../../shell/table.ts";
import { isAmong } from "./built-ins.ts";
import type { TypedCommand, TypedWord } from "./line.ts";

type Words = readonly TypedWord[];

const MOST_WRAPPERS = 8;

/** The command that a wrapper runs. Empty if it runs none, as `command -v git` does not. */
function wrappedBy(words: Words): Words {
  const [wrapper, first] = words.map(({ value }) => value);
  if (wrapper === "command" && /^-[vV]/.test(first ?? "")) return [];
  const { inner, operands } = readInvocation(plainWords(words.map(({ value }) => value)), builtInTable);
  // The table gives `watch` and its kin a shell line for operands, where others have an inner command.
  return words.slice(words.length - (inner.length || operands.length));
}

/** The command itself, and then each one within it, for as long as `isWrapper` holds. */
function layersOf(words: Words, isWrapper: (name: string, words: Words) => boolean): Words[] {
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
export function strippedWords({ assignments, words }: TypedCommand): Words | undefined {
  if (!assignments.every(isStripped)) return undefined;
  return layersOf(words, (name) => isAmong("strippedWrappers", name)).at(-1);
}

/** The words whose file arguments are checked. This sees through any variable, and through `env`. */
export function innermostWords({ words }: TypedCommand): Words {
  return layersOf(words, (name) => name === "env" || isAmong("strippedWrappers", name)).at(-1) ?? words;
}

/** As typed, but for the quotes around the program. */
export function spellingOf([program, ...args]: Words): string[] {
  return [program?.value ?? "", ...args.map(({ text }) => text)];
}

export function formsForAllow(command: TypedCommand): string[] {
  const forms = [command.source, command.text];
  const words = strippedWords(command);
  if (!words) return forms;
  const isBareXargs = (name: string, layer: Words): boolean =>
    name === "xargs" && !layer[1]?.value.startsWith("-");
  const isAsTyped =
    words === command.words && command.assignments.length === 0 && words[0]?.text === words[0]?.value;
  const layers = layersOf(words, isBareXargs).slice(isAsTyped ? 1 : 0);
  return [...forms, ...layers.map((layer) => spellingOf(layer).join(" "))];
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
