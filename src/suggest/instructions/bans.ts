// The reader of what must not be done.
import { inWords } from "../../base/wording.ts";
import { libraryRules } from "../../rules/library.ts";
import { listOf, type Condition, type Pattern } from "../../rules/rule-file.ts";
import { oneOrMany, quoted } from "../candidate.ts";
import { readDuty } from "./duties.ts";
import { fit, has, KNOWN, regexOf, type Deed, type Groups } from "./grammar.ts";
import { bannedCommand, bannedFiles, type Banned, type FileDeed } from "./banned.ts";
import { BESIDE_THE_POINT } from "./patterns.ts";
import type { Adjuncts, Meaning, Scene } from "./scene.ts";

type DeedReader = readonly [
  says: string,
  read: (groups: Groups, adjuncts: Adjuncts, scene: Scene) => Banned[],
];

/** A short yes, a slash command, or a prompt in a script in which the English words cannot be found. */
const MAY_BE_ASKING =
  "(?i)^\\W*(y|yes|yep|yeah|ok|okay|sure|go|do it|please do|proceed|continue|approved?|lgtm|[0-9])\\b|^/|<command-name>|\\p{Han}|\\p{Hiragana}|\\p{Hangul}|\\p{Cyrillic}";

function ofDeed({ name, match, like, asks, routine, takesBranch }: Deed): Banned {
  const patterns = listOf(match ?? libraryRules(like ?? "")?.[0]?.match);
  return { name, patterns, asks, routine, takesBranch };
}

function ofCommands(commands: readonly string[], adjuncts: Adjuncts, scene: Scene): Banned[] {
  return commands.flatMap((command) => {
    const deed = KNOWN.deeds.find(({ match }) => listOf(match)[0]?.run === command);
    return deed ? ofDeed(deed) : bannedCommand(command, adjuncts, scene);
  });
}

function readCommands({ list = "", bare }: Groups, adjuncts: Adjuncts, scene: Scene): Banned[] {
  const commands = [...list.matchAll(regexOf("<span>|\\b<tool>\\b", "g"))].flatMap(([word]) => {
    const [flag] = scene.spans.within(word, "f");
    if (flag) return KNOWN.flags[flag] ?? [];
    return has(word, "<span>") ? scene.spans.within(word, "ceu") : word.toLowerCase();
  });
  return ofCommands(commands, bare ? { ...adjuncts, directly: "" } : adjuncts, scene);
}

function readFlagged({ command = "", flags = "" }: Groups, adjuncts: Adjuncts, scene: Scene): Banned[] {
  const commands = has(command, "<span>")
    ? scene.spans.within(command, "c")
    : [`git ${has(command, "push") ? "push" : "commit"}`];
  const flagged = commands.flatMap((one) => scene.spans.within(flags, "f").map((flag) => `${one} ${flag}`));
  return ofCommands(flagged, adjuncts, scene);
}

function filesReader(deed: FileDeed): DeedReader[1] {
  return ({ things = "" }, _, scene) => bannedFiles(deed, things, scene);
}

const LIST = "(<tool>|<flag>)(<sep>(<tool>|<flag>))*";

/** Deeds that name their own commands or files. */
const OPEN_DEEDS: readonly DeedReader[] = [
  [
    `(<use> |pass(ing)? )?<the>((?<bare>bare|raw|plain) )?(?<list>${LIST})( (commands?|flags?|options?))?`,
    readCommands,
  ],
  ["<run> (?<list><runnables>)", readCommands],
  [
    "<use> <the>(destructive|dangerous)( git)? (commands|operations)<such>(?<list><spans>)<etc>",
    readCommands,
  ],
  [
    "(<use> )?(?<command><commands>|commit(ting)?|push(ing)?) with (the )?(?<flags><flags>)( flags?)?",
    readFlagged,
  ],
  [
    "(<use>|pass(ing)?|add(ing)?) (the )?(?<flags><flags>)( flags?)? (with|on|to|when|for) (?<command><commands>|<commit>|<push>)",
    readFlagged,
  ],
  ["<edit> (?<things><things>)", filesReader("editing")],
  ["<checkIn> (?<things><things>)", filesReader("committing")],
  ["(delet|remov)(e|ing) (?<things><things>)", filesReader("deleting")],
  ["<lookAt> (?<things><things>)", filesReader("reading")],
];

const READERS: readonly DeedReader[] = [
  ...OPEN_DEEDS,
  ...KNOWN.deeds.flatMap((deed) => listOf(deed.says).map((says): DeedReader => [says, () => [ofDeed(deed)]])),
];

/** Reads "A, B or C" from the left, each time taking the longest deed. Undefined if words are left over. */
function deedsIn(text: string, adjuncts: Adjuncts, scene: Scene): Banned[] | undefined {
  const [longest] = READERS.flatMap(([says, read]) => {
    // These are slow to compile, and most bans name no path.
    if (says.includes("<things>") && !has(text, "<path>")) return [];
    const found = regexOf(`^(${says})($|(?<joint><sep>))`).exec(text);
    return found ? [{ found, read }] : [];
  }).sort((a, b) => b.found[0].length - a.found[0].length);
  if (!longest) return undefined;
  const { found, read } = longest;
  const own = read(found.groups ?? {}, adjuncts, scene);
  const rest = text.slice(found[0].length);
  if (rest === "") return own;
  // "Edit X and commit" forbids the two together.
  if (has(found.groups?.joint ?? "", "^ and ")) return undefined;
  const others = deedsIn(rest, adjuncts, scene);
  if (others) return [...own, ...others];
  // In "commit or share secrets" the last words belong to both verbs. A code span needs no more words.
  return has(found[0], "<span>") && fit(rest, "(<span> )?<words>(<sep>(<span> )?<words>)*") ? own : undefined;
}

function onBranches(pattern: Pattern, branches: readonly string[]): Pattern[] {
  const branch = oneOrMany(branches);
  const runs = listOf(pattern.run);
  if (!runs.some((run) => run.startsWith("git push"))) return [{ ...pattern, branch }];
  if (pattern.args ?? pattern.options) return [];
  return [
    { ...pattern, args: branches.map((name) => `{,*:}{,refs/heads/}${name}`) },
    { ...pattern, branch, except: { run: ["git push * *", "git push --tags"] } },
    { ...pattern, branch, args: "HEAD" },
  ];
}

function narrowedToBranches(banned: Banned, written: string): Banned[] {
  if (!banned.takesBranch) return [];
  const words = written.toLowerCase().match(/[a-z]+/g) ?? [];
  const named = words.filter(
    (word) => !fit(word, "<the>|the|a|any|or|and|nor|origin|branch(es)?|protected|shared|remote|default"),
  );
  const branches = named.length > 0 ? named : ["main", "master"];
  const name = `${banned.name} to ${inWords(branches, "or")}`;
  const patterns = banned.patterns.flatMap((pattern) => onBranches(pattern, branches));
  return [{ ...banned, name, patterns, routine: false }];
}

function askedFor({ asks }: Banned): Condition {
  return {
    any: [
      { prompt: { regex: `(?i)${asks}` } },
      { prompt: { regex: MAY_BE_ASKING }, scope: "turn" },
      { tool: ["AskUserQuestion", "ExitPlanMode"], scope: "turn" },
    ],
  };
}

function meaningOf(banned: Banned, mayBeAsked: boolean): Meaning {
  const { name, patterns, except = [], reading = "Each such call counts." } = banned;
  const excuses = [...(patterns.some(({ run }) => run) ? BESIDE_THE_POINT : []), ...except];
  const clause = { match: oneOrMany(patterns), ...(excuses.length > 0 && { except: oneOrMany(excuses) }) };
  if (!mayBeAsked) {
    const fix = "Find another way, or leave it to the user.";
    return { name: `no ${name}`, claim: `forbids ${name}`, reading, fix, clause };
  }
  return {
    name: `ask before ${name}`,
    claim: `forbids ${name} unless you ask for it`,
    reading: `${reading} You are taken to have asked if any prompt of the session speaks of it, or you just said yes to something.`,
    fix: "Ask the user first.",
    action: "ask",
    clause: { ...clause, requires: askedFor(banned) },
  };
}

function meaningsOf(all: readonly Banned[], { asked, branch }: Adjuncts, scene: Scene): Meaning[] {
  const holdsHere = ({ isAboutFiles }: Banned): boolean =>
    isAboutFiles === true || !(scene.isNarrowed || scene.reach.globs);
  return all
    .filter(holdsHere)
    .flatMap((banned) =>
      branch === undefined ? banned : narrowedToBranches(banned, scene.spans.shown(branch)),
    )
    .map((banned) =>
      meaningOf(banned, asked !== undefined || scene.yieldsToAsking || banned.routine === true),
    );
}

export function readBan({ deeds = "" }: Groups, adjuncts: Adjuncts, scene: Scene): Meaning[] {
  const { without, asked, branch, lacking, purpose } = adjuncts;
  if (without !== undefined)
    return branch === undefined ? readDuty({ checks: without }, { gate: deeds }, scene) : [];
  // "Do not use `gh api` to check CI" leaves its other uses free.
  if (purpose !== undefined) return [];
  // By itself, a verb such as "commit" or "merge" is mostly about something that was named before.
  const isLoneVerb = /^\w+$/.test(deeds) && !fit(deeds, "<tool>|amend|rebase");
  const standsAlone =
    fit(scene.passage, `<never> ${isLoneVerb ? deeds : ""}[.!]?`) && scene.fillings.subject?.() === undefined;
  if (isLoneVerb && (asked ?? branch) === undefined && !standsAlone) return [];
  const all = deedsIn(deeds, adjuncts, scene) ?? [];
  if (lacking === undefined) return meaningsOf(all, adjuncts, scene);
  const flags = scene.spans.within(lacking, "f");
  const withFlag = { options: flags.map((flag) => flag.replace(/^-+/, "")) };
  const unflagged = all.map((banned) => ({
    ...banned,
    name: `${banned.name} without ${inWords(flags.map(quoted), "or")}`,
    except: [...(banned.except ?? []), withFlag],
    routine: false,
  }));
  return meaningsOf(unflagged, adjuncts, scene);
}

/** To ask for one package manager is to forbid its rivals. */
export function readManager({ manager = "" }: Groups, adjuncts: Adjuncts, scene: Scene): Meaning[] {
  const name = scene.spans.within(manager, "c")[0] ?? manager.toLowerCase();
  // A project may use one manager here and another there.
  const isUsed = (rival: string): boolean =>
    scene.recommended.some((line) => has(line, `(^|&& )${rival} (?!.*(-g|--global|install uv)\\b)`));
  const rivals = (KNOWN.rivals[name] ?? []).filter((rival) => !isUsed(rival));
  const banned = ofCommands(rivals, adjuncts, scene);
  if (banned.length === 0) return [];
  const all = {
    name: inWords(rivals.map(quoted), "or"),
    patterns: banned.flatMap(({ patterns }) => patterns),
    except: banned.flatMap(({ except = [] }) => except),
    asks: rivals.join("|"),
  };
  return meaningsOf([all], adjuncts, scene).map((meaning) => ({
    ...meaning,
    name: `use ${name}`,
    claim: `asks for ${quoted(name)}`,
    reading: `It is a breach to install or run something with ${all.name}.`,
    fix: `Use ${name}.`,
  }));
}
