// The patterns for commands and files that a ban names in code spans.
import { inWords } from "../../base/wording.ts";
import type { Pattern } from "../../rules/rule-file.ts";
import { oneOrMany, quoted } from "../candidate.ts";
import { purposeOf } from "../command-names.ts";
import { has, KNOWN } from "./grammar.ts";
import { editsOf, globOf } from "./patterns.ts";
import type { Adjuncts, Scene } from "./scene.ts";

export interface Banned {
  /** Follows "forbids". */
  readonly name: string;
  readonly patterns: readonly Pattern[];
  readonly except?: readonly Pattern[];
  readonly reading?: string;
  /** A regular expression for a prompt that asks for it. */
  readonly asks: string;
  readonly routine?: boolean | undefined;
  readonly takesBranch?: boolean | undefined;
  readonly isAboutFiles?: boolean;
}

const COMMON_WORDS = /^(git|gh|npm|pnpm|yarn|bun|run|make|just|cargo|go|uv|sh|src|md|json)$/;

function asksFor(texts: readonly string[]): string {
  const words = texts.flatMap((text) => text.toLowerCase().match(/[a-z]{2,}/g) ?? []);
  const telling = words.filter((word) => !COMMON_WORDS.test(word));
  return [...new Set(telling.length > 0 ? telling : words)].join("|") || ".";
}

/** Undefined for what `run` cannot say: a pipe, a quoted text, a lone `--`. */
function patternOf(line: string): (Pattern & { readonly run: string }) | undefined {
  const words = line
    .replace(/ ?(\.\.\.|…)$/, (dots) => (dots.startsWith(" ") ? "" : dots))
    .replace(/<[\w ./-]+>/g, "*")
    .split(" ");
  const variables = words.splice(
    0,
    words.findIndex((word) => !/^[A-Z_]+=/.test(word)),
  );
  if (words.some((word) => word === "--" || !/^([\w*.:=+@/~-]+|\{[\w,]+\})$/.test(word))) return undefined;
  const run = words.join(" ").replace(/^\S*\//, "");
  return variables.length > 0 ? { run, env: variables } : { run };
}

/** The spellings of a banned command that the file itself offers: with more words, or under a wrapper. */
function remediesFor(banned: string, { recommended }: Scene): Pattern[] {
  const remedies = recommended.flatMap((line): Pattern[] => {
    const at = ` ${line} `.indexOf(` ${banned} `);
    if (at < 0 || line === banned) return [];
    const wrapper = /^([a-z][\w-]*) [^&|;]*$/.exec(line.slice(0, at))?.[1];
    if (wrapper) return [{ via: wrapper }];
    const longer = patternOf(line);
    return longer ? [longer] : [];
  });
  return [...new Map(remedies.map((remedy) => [JSON.stringify(remedy), remedy])).values()];
}

export function bannedCommand(line: string, { directly, asked, lacking }: Adjuncts, scene: Scene): Banned[] {
  const pattern = KNOWN.programs[line] ?? patternOf(line);
  const isCheck = ["test", "check", "lint"].includes(purposeOf(line) ?? "");
  // "Do not run `pytest`, only single tests" is about how much is run, which the command does not show.
  const isAboutExtent = isCheck && (lacking ?? directly) === undefined && has(scene.passage, "<aboutExtent>");
  if (
    !pattern ||
    isAboutExtent ||
    has([scene.passage, ...scene.titles.slice(0, 2)].join("\n"), "<aboutCode>")
  )
    return [];
  const remedies = asked === undefined ? remediesFor(line, scene) : [];
  // The longer spellings of a whole program are what the ban is about.
  const except = line.includes(" ") || isCheck ? remedies : remedies.filter(({ via }) => via);
  const isWrappedFine = directly !== undefined;
  return [
    {
      name: quoted(line.replace(/^git \{.*\} /, "")),
      patterns: [pattern],
      except: isWrappedFine ? [{ via: "*" }, ...except.filter(({ via }) => !via)] : except,
      reading: `Each such command counts${isWrappedFine ? ", unless another program starts it" : except.length > 0 ? ", but for the spellings that the file offers" : ""}.`,
      asks: asksFor([line]),
      takesBranch: /^git (push|commit)\b/.test(line),
    },
  ];
}

export type FileDeed = "editing" | "committing" | "deleting" | "reading";

function fileTest(
  deed: FileDeed,
  globs: readonly string[],
  things: string,
): Pick<Banned, "patterns" | "except" | "reading"> {
  switch (deed) {
    case "editing": {
      const mayAddFiles = !has(things, "<generated>") && globs.some((glob) => glob.endsWith("*"));
      const edits = editsOf(globs);
      return {
        patterns: [has(things, "existing|applied") ? { ...edits, exists: true } : edits],
        except: mayAddFiles ? [{ tool: "Write", exists: false }] : [],
        reading: "An edit by an edit tool, `sed` or the like counts. What a generator writes does not.",
      };
    }
    case "committing": {
      const args = globs.map((glob) =>
        glob
          .replace(/^\.\/\*\*\//, "{,*/}")
          .replace(/^\.\//, "")
          .replace(/\/\*\*$/, "{,/*}"),
      );
      const patterns = [{ run: "git add", args: [...args, "!*.{example,sample,template}"] }];
      return { patterns, reading: "Only a `git add` that names such a file counts." };
    }
    case "deleting":
      return {
        patterns: [{ deletes: oneOrMany(globs) }],
        reading: "Any tool or command that deletes it counts.",
      };
    case "reading":
      return {
        patterns: [{ reads: [...globs, "!*.{example,sample,template}"], shown: true }],
        reading: "A read counts if it shows the contents to the model.",
      };
  }
}

export function bannedFiles(deed: FileDeed, things: string, { spans, reach }: Scene): Banned[] {
  const paths = spans.within(things, "pe");
  const globs = paths.map((path) => globOf(path, reach));
  const name = `${deed} ${inWords(paths.map(quoted), "or")}`;
  return [{ name, ...fileTest(deed, globs, things), asks: asksFor(paths), isAboutFiles: true }];
}
