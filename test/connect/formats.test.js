// Properties of the edits, over config files in many layouts.
import fc from "fast-check";
import { stringify as toToml } from "smol-toml";
import { expect, test } from "vitest";
import { stringify as toYaml } from "yaml";
import { agentByKey } from "../../src/agents/list.ts";
import { formatOf } from "../../src/base/formats/by-name.ts";
import { eventsOf, HookFile } from "../../src/connect/hook-file.ts";
import { mendBetween, mended } from "../../src/connect/receipts.ts";

const COMMAND = "'/home/dev/My Tools/bin/hindcast-hook' --agent x";
const RUNS = { seed: 4, numRuns: 80 };
const site = { env: {}, userHome: "/home/dev", root: "/home/dev/app", settings: () => ({}) };

const word = fc.constantFrom(
  "a",
  "x y",
  "# no comment",
  "// nor this",
  "a,b",
  "}",
  "- z",
  "one\ntwo\n",
  "[[hooks]]\n",
);
const others = fc.dictionary(
  fc.constantFrom("model", "env", "z"),
  fc.oneof(word, fc.array(word, { maxLength: 2 })),
);
const handler = fc.record({ command: word });
const few = (item) => fc.array(item, { maxLength: 2 });

function settingsWith(hooks) {
  return fc
    .tuple(others, fc.option(hooks, { nil: undefined }), others)
    .map(([first, found, last]) => ({ ...first, ...(found !== undefined && { hooks: found }), ...last }));
}

const byEvent = (events, item) => fc.option(fc.dictionary(fc.constantFrom(...events), fc.option(few(item))));

/** Numbered comments at the ends of some lines, other line ends, and perhaps no last one. */
function asSaved(texts, marker, takesComment = () => true) {
  return fc.tuple(texts, fc.nat(3), fc.boolean(), fc.boolean()).map(([text, every, isCrlf, hasLastEnd]) => {
    const lines = text.trimEnd().split("\n");
    const noted = lines.map((line, at) =>
      every && at % every === 0 && takesComment(line) ? `${line} ${marker} note${at}.` : line,
    );
    return [...noted, ...(hasLastEnd ? [""] : [])].join(isCrlf ? "\r\n" : "\n");
  });
}

function holdsFor(key, file, texts) {
  const { hooks } = agentByKey(key).wiring;
  const events = eventsOf(hooks, site).slice(0, 4);
  const hookFile = new HookFile(file, { ...hooks, events: () => events.join(" ") }, undefined);
  const partFor = (command) => hookFile.part(site, command, () => true);
  const part = partFor(COMMAND);
  const commentsIn = (text) => text.match(/note\d+\./g) ?? [];
  const property = fc.property(texts, (before) => {
    const after = part.put(before);
    expect(
      hookFile
        .entries(after)
        .map((entry) => entry.event)
        .sort(),
    ).toEqual([...events].sort());
    expect(part.put(after)).toBe(after);
    expect(commentsIn(after)).toEqual(commentsIn(before));
    if (before.includes("\r\n")) expect(after).not.toMatch(/[^\r]\n/);

    const stripped = part.take(after);
    expect(commentsIn(stripped)).toEqual(commentsIn(before));
    expect(() => formatOf(file).parse(stripped)).not.toThrow();
    const mend = mendBetween(stripped, before);
    const updated = partFor(`${COMMAND} --entry project`).put(after);
    expect(mended(part.take(updated), mend)).toBe(before);
    // What a receipt keeps is layout and the names of empty containers.
    expect(JSON.stringify(mend ?? {})).not.toMatch(/note|model|command/);
  });
  fc.assert(property, RUNS);
}

test.each([
  ["claude", fc.record({ matcher: word, hooks: few(handler) })],
  ["cursor", handler],
])("JSON for %s keeps its layout and comes back byte for byte", (key, item) => {
  const events = eventsOf(agentByKey(key).wiring.hooks, site).slice(0, 3);
  const texts = fc
    .tuple(settingsWith(byEvent([...events, "Other"], item)), fc.constantFrom(0, 2, 4, "\t"), fc.boolean())
    .map(([settings, indent, hasTrailingCommas]) => {
      const text = JSON.stringify(settings, undefined, indent);
      return hasTrailingCommas ? text.replace(/(?<=[^,[{])\n(?=\s*[\]}])/g, ",\n") : text;
    });
  holdsFor(key, "settings.json", asSaved(texts, "//"));
});

test("YAML keeps its layout and comes back byte for byte", () => {
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    nullStr: fc.constantFrom("", "null", "~"),
    collectionStyle: fc.constantFrom("any", "any", "flow"),
    blockQuote: fc.constant(false),
    directives: fc.boolean(),
  });
  const texts = fc
    .tuple(settingsWith(byEvent(["on_session_start", "pre_tool_call", "other"], handler)), style)
    .map(([settings, options]) => toYaml(settings, { ...options, aliasDuplicateObjects: false }));
  holdsFor("hermes", "config.yaml", asSaved(texts, "#"));
});

test("TOML keeps its layout and comes back byte for byte", () => {
  const texts = settingsWith(few(fc.record({ type: fc.constant("pre_tool"), command: word }))).map(toToml);
  holdsFor("vibe", "hooks.toml", asSaved(texts, "#"));
});
