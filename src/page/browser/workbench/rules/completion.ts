// Completes a rule file from its JSON Schema. Half-typed YAML does not parse, so the place is read off the text.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { MethodResult } from "../../../../commands/ui/methods.ts";

export type Vocabulary = MethodResult<"vocabulary">;

interface JsonSchema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, JsonSchema>>;
  readonly anyOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly enum?: readonly string[];
  readonly type?: string;
  readonly description?: string;
}

interface Place {
  /** The keys that lead to the cursor. */
  readonly path: readonly string[];
  readonly takesKey: boolean;
  readonly takesValue: boolean;
}

/** A quoted text, a comment, a key, or a mark of a one-line map or list. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'|(?<!\S)#.*|(?<![\w$-])([\w$-]+):(?=\s)|[{}[\],]/g;

/** `before` is the text up to the word that is being typed. */
function placeAfter(before: string): Place {
  let keys: { name: string; column: number; depth: number }[] = [];
  const brackets: string[] = [];
  const columnOf = (offset: number): number => offset - before.lastIndexOf("\n", offset - 1) - 1;
  const outside = (column: number): typeof keys => keys.filter((key) => key.column < column);
  for (const { 0: token, 1: name, index } of before.matchAll(TOKEN)) {
    const depth = brackets.length;
    if (name)
      keys = [...(depth === 0 ? outside(columnOf(index)) : keys), { name, column: columnOf(index), depth }];
    else if (token === "{" || token === "[") brackets.push(token);
    else if (depth > 0 && ",]}".includes(token)) keys = keys.filter((key) => key.depth < depth);
    if (token === "}" || token === "]") brackets.pop();
  }
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const startsEntry = brackets.length === 0 && /^[ -]*$/.test(line);
  const startsPair = brackets.at(-1) === "{" && /[{,]\s*$/.test(before);
  return {
    path: (startsEntry ? outside(line.length) : keys).map(({ name }) => name),
    takesKey: startsEntry || startsPair,
    takesValue: !startsPair && /(: +|- +|[[,] *)$/.test(line),
  };
}

/** Every form that a value may have, those of a list's items included. */
function formsOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const named = schema.$ref ? root.$defs?.[schema.$ref.split("/").at(-1) ?? ""] : undefined;
  const inner = [named ?? [], schema.anyOf ?? [], schema.items ?? []].flat();
  return [schema, ...inner.flatMap((each) => formsOf(each, root))];
}

function formsAt(root: JsonSchema, path: readonly string[]): JsonSchema[] {
  let forms = [root];
  for (const key of path) {
    const values = forms.map(
      ({ properties, additionalProperties }) => properties?.[key] ?? additionalProperties,
    );
    forms = [...new Set(values.flatMap((value) => (typeof value === "object" ? formsOf(value, root) : [])))];
  }
  return forms;
}

function keysOf({ properties = {} }: JsonSchema): Completion[] {
  return Object.entries(properties).map(([label, { description = "" }]) => ({
    label,
    apply: `${label}: `,
    detail: description,
  }));
}

function valuesOf({ enum: values = [], type }: JsonSchema): Completion[] {
  return (type === "boolean" ? ["true", "false"] : values).map((label) => ({ label }));
}

export function completionsAt(
  context: CompletionContext,
  { schema, packs, rules }: Vocabulary,
): CompletionResult | null {
  const word = context.matchBefore(/[\w$-]*/);
  if (!word || (!context.explicit && !/^[\w$]/.test(word.text))) return null;
  const { path, takesKey, takesValue } = placeAfter(context.state.sliceDoc(0, word.from));
  const forms = formsAt(schema, path);
  const namesLibrary = takesValue && ["use", "use.id"].includes(path.join("."));
  const options: Completion[] = [
    ...(takesKey ? forms.flatMap(keysOf) : []),
    ...(takesValue ? forms.flatMap(valuesOf) : []),
    ...(namesLibrary
      ? [...packs, ...rules].map(({ id, description }) => ({ label: id, detail: description }))
      : []),
  ];
  // A value that is typed out needs no completion, and Enter should start a new line.
  if (options.some(({ label, apply }) => label === word.text && !apply)) return null;
  return { from: word.from, options: [...new Map(options.map((option) => [option.label, option])).values()] };
}
