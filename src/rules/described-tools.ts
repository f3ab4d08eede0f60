// What a call does, where a rule file's `tools` describes its tool.
import {
  commandUses,
  decodeArguments,
  deleting,
  fetching,
  reading,
  writing,
} from "../agents/shared/tools.ts";
import { asObject, type Json } from "../base/json.ts";
import type { ToolUse } from "../event/tool-use.ts";
import { listOf, type OneOrMany, type ToolEntry } from "./rule-file.ts";

/** The values under a name such as `steps.run`. A list on the way stands for each of its items. */
function valuesAt(input: Json, name: string): Json[] {
  const steps = Object.hasOwn(asObject(input), name) ? [name] : name.split(".");
  return steps.reduce<Json[]>(
    (values, step) => values.flat().flatMap((value) => [asObject(value)[step] ?? null]),
    [input],
  );
}

export function describedUses(entry: ToolEntry, given: Json): ToolUse[] {
  const input = decodeArguments(given);
  const values = (names: OneOrMany<string> | undefined): Json[] =>
    listOf(names).flatMap((name) => valuesAt(input, name));
  const texts = (names: OneOrMany<string> | undefined): string[] =>
    values(names)
      .flat()
      .filter((value): value is string => typeof value === "string" && value !== "");
  const [cwd] = texts(entry.cwd);
  return [
    // A list under `command` is a program with its arguments.
    ...values(entry.command).flatMap((command) => commandUses({ command, cwd })),
    ...reading(texts(entry.reads)),
    ...writing(texts(entry.writes), entry.content && texts(entry.content).join("\n")),
    ...deleting(texts(entry.deletes)),
    ...fetching(texts(entry.host)),
  ];
}
