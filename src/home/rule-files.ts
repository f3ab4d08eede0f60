// Finds the rule files in force. What each last parsed to is kept in the home: that spares the hook the
// parser, and gives it good rules while a file is broken.
import { existsSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { InputError, messageOf } from "../base/errors.ts";
import { readRecord, readTextIfExists, replaceFile } from "../base/files.ts";
import type { Mode } from "../event/vocabulary.ts";
import { shortDigest, type Home } from "./home.ts";
import type { Project } from "./projects.ts";
import { createRedactor, type Redactor } from "../redact/redactor.ts";
import type { RuleFile, RuleSource } from "../rules/rule-file.ts";
import { isLink, protectedGlobs, protectingFile } from "./protection.ts";
import { redactRules } from "./redact-rules.ts";

/** The parser takes 256 KiB of text. No encoding of that is longer than this. */
const MAX_RULE_FILE_BYTES = 1024 * 1024;
const PROTECTION = "built-in";

/** A file as it last parsed, with its secrets redacted. */
export interface GoodRules {
  /** The built-in rules have none. */
  readonly source?: RuleSource;
  readonly file: RuleFile;
  /** How often the files that it uses say `mode: enforce`. */
  readonly usedEnforcements?: number;
}

interface Loaded {
  readonly good?: GoodRules | undefined;
  readonly problem?: string | undefined;
  /** The broken text says `mode: enforce` more often than the last good one. */
  readonly enforcesMore?: boolean;
  /** The `stampOf` each file that parsing read or looked for, by path. */
  readonly used?: Readonly<Record<string, string>>;
}

interface ParseRecord extends Loaded {
  /** Of the text that was last tried, which may be a broken one. */
  readonly digest: string;
}

/** A place where a rule file may be. */
interface Slot extends Omit<RuleSource, "text"> {
  /** The user's own redaction patterns. */
  readonly patterns: readonly string[];
  /** Tells the project that is at this path now from an earlier one. */
  readonly owner?: string | undefined;
}

export interface LoadedRules {
  readonly files: RuleFile[];
  readonly good: GoodRules[];
  /** One for each broken file. Its last good rules are in `files`. */
  readonly problems: string[];
  /** By hindcast's mode: the problem of a broken file that may enforce rules which are not in `files`. */
  readonly unread: Partial<Record<Mode, string | undefined>>;
}

export function rulePaths(
  home: Home,
  project: Project | undefined,
  root: string | undefined,
): { user: string; project: string | undefined; limits: string[] } {
  const limits = [home.folder, project?.folder].flatMap((folder) =>
    folder ? [path.join(folder, "limit.yaml")] : [],
  );
  return { user: home.path("rules.yaml"), project: root && path.join(root, "hindcast.yaml"), limits };
}

export function parsedRulesFolder(home: Home): string {
  return home.path("parsed-rules");
}

/** Reads only a regular file of bounded size, since a cloned repository's file may be a link to an endless device. */
export function readRuleText(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`${file} is not a regular file.`);
  if (stats.size > MAX_RULE_FILE_BYTES)
    throw new InputError(`${file} is longer than the 256 KiB that a rule file may be.`);
  return readTextIfExists(file);
}

/** What this process last loaded from a slot. `text` is undefined for a file that is not there. */
type Known = Pick<Slot, "patterns"> & { readonly text: string | undefined; readonly loaded: Loaded };

const NO_PATTERNS: readonly string[] = [];

/** How often a rule file says `mode: enforce`, outside comments. It goes by the text, which need not parse. */
function enforcementsIn(text: string): number {
  const code = text.replaceAll("\0", "").replace(/(^|\s)#.*/g, "");
  return code.match(/\bmode["']?\s{0,80}[:=]?\s{0,80}["']?enforce/gi)?.length ?? 0;
}

function stampOf(read: () => string | undefined): string {
  try {
    const text = read();
    return text === undefined ? "missing" : shortDigest(text);
  } catch {
    return "unreadable";
  }
}

function isCurrent({ used = {} }: Loaded): boolean {
  return Object.entries(used).every(([file, stamp]) => stampOf(() => readRuleText(file)) === stamp);
}

/** With those that are missing or broken: whoever writes one of them writes rules. */
function usedFilesOf({ good, used = {} }: Loaded): string[] {
  return [...new Set([...(good?.file.uses ?? []), ...Object.keys(used)])];
}

function nameOf({ path: file, owner = "" }: Slot): string {
  return file + owner;
}

/** Reads rule files again and again, and parses only what has changed. */
export class RuleLoader {
  readonly #home: Home;
  readonly #writes: boolean;
  readonly #known = new Map<string, Known>();

  /** With `writes` off it leaves the home untouched. */
  constructor(home: Home, writes: boolean) {
    this.#home = home;
    this.#writes = writes;
  }

  #redactor(patterns: readonly string[]): Redactor {
    return createRedactor({ key: this.#home.keyOrStandIn(this.#writes), patterns });
  }

  #recordFile(slot: Slot): string {
    return path.join(parsedRulesFolder(this.#home), `${shortDigest(nameOf(slot))}.json`);
  }

  #lastParsed(slot: Slot): Partial<ParseRecord> {
    try {
      const stored = readRecord(this.#recordFile(slot)) as Partial<ParseRecord>;
      if (stored.digest !== undefined) return stored;
    } catch {
      // A record that cannot be read is treated as missing.
    }
    return this.#known.get(nameOf(slot))?.loaded ?? {};
  }

  /** Undefined forgets the file, so that its rules do not come back with a broken successor. */
  #remember(slot: Slot, parsed: ParseRecord | undefined): void {
    if (!this.#writes) return;
    const file = this.#recordFile(slot);
    try {
      if (parsed) replaceFile(file, JSON.stringify(parsed));
      else if (existsSync(file)) rmSync(file);
    } catch {
      // A home that cannot be written costs a parse on every call, and nothing else.
    }
  }

  #broken(slot: Slot, error: unknown, text = ""): Loaded {
    const { good } = this.#lastParsed(slot);
    const redactor = this.#redactor([...slot.patterns, ...(good?.file.redact ?? [])]);
    const enforcesMore =
      enforcementsIn(text) > enforcementsIn(good?.source?.text ?? "") + (good?.usedEnforcements ?? 0);
    return { good, problem: redactor.text(messageOf(error)), enforcesMore };
  }

  async #parse(slot: Slot, source: RuleSource): Promise<Loaded> {
    const { parseRuleFile, withoutQuoting } = await import("../rules/parse.ts");
    const used: Record<string, string> = {};
    let usedText = "";
    function read(file: string): string | undefined {
      used[file] = "unreadable";
      const text = readRuleText(file);
      used[file] = stampOf(() => text);
      usedText += `\n${text ?? ""}`;
      return text;
    }
    try {
      const file = parseRuleFile(source, read);
      const redactor = this.#redactor([...slot.patterns, ...file.redact]);
      const clean = redactRules(file, redactor);
      return {
        good: {
          source: { ...source, path: clean.path, text: redactor.text(source.text) },
          file: clean,
          usedEnforcements: enforcementsIn(usedText),
        },
        used,
      };
    } catch (error) {
      const unquoted = slot.scope === "project" && isLink(slot.path) && withoutQuoting(error, slot.path);
      return {
        ...this.#broken(slot, unquoted ? new InputError(unquoted) : error, source.text + usedText),
        used,
      };
    }
  }

  async #parseOnce(slot: Slot, text: string): Promise<Loaded> {
    const source = { scope: slot.scope, path: slot.path, text };
    const digest = shortDigest(JSON.stringify([BUILD_DIGEST, source, slot.patterns]));
    const last = this.#lastParsed(slot);
    if (last.digest === digest && isCurrent(last)) return last;
    const parsed = { digest, ...(await this.#parse(slot, source)) };
    this.#remember(slot, parsed);
    return parsed;
  }

  async #loadFile(slot: Slot): Promise<Loaded> {
    let text: string | undefined;
    try {
      text = readRuleText(slot.path);
    } catch (error) {
      return this.#broken(slot, error);
    }
    const known = this.#known.get(nameOf(slot));
    if (known && known.text === text && known.patterns === slot.patterns && isCurrent(known.loaded))
      return known.loaded;
    if (text === undefined) this.#remember(slot, undefined);
    const loaded = text === undefined ? {} : await this.#parseOnce(slot, text);
    this.#known.set(nameOf(slot), { text, patterns: slot.patterns, loaded });
    return loaded;
  }

  /** The built-in rule, widened to used rule files, and to a home or hook files that are not in their usual places. */
  #loadProtection(root: string | undefined, patterns: readonly string[], used: readonly string[]): Loaded {
    const globs = protectedGlobs(this.#home, root, used);
    if (globs.length === 0) return {};
    const text = globs.join("\n");
    const known = this.#known.get(PROTECTION);
    if (known?.text === text && known.patterns === patterns) return known.loaded;
    const redactor = this.#redactor(patterns);
    const loaded = { good: { file: protectingFile(globs.map((glob) => redactor.text(glob))) } };
    this.#known.set(PROTECTION, { text, patterns, loaded });
    return loaded;
  }

  async load(project: Project | undefined, root: string | undefined): Promise<LoadedRules> {
    const paths = rulePaths(this.#home, project, root);
    const user = await this.#loadFile({ scope: "user", path: paths.user, patterns: NO_PATTERNS });
    const patterns = user.good?.file.redact ?? NO_PATTERNS;
    const all = [];
    for (const limit of paths.limits)
      all.push(await this.#loadFile({ scope: "limit", path: limit, patterns }));
    const own = paths.project
      ? await this.#loadFile({ scope: "project", path: paths.project, patterns, owner: project?.inode })
      : {};
    const used = [user, own].flatMap(usedFilesOf);
    all.push(user, this.#loadProtection(root, patterns, used), own);
    const good = all.flatMap((loaded) => loaded.good ?? []);
    return {
      good,
      files: good.map(({ file }) => file),
      problems: all.flatMap((loaded) => loaded.problem ?? []),
      unread: {
        observe: all.find((loaded) => loaded.enforcesMore)?.problem,
        enforce: all.find((loaded) => loaded.enforcesMore || (loaded.problem && !loaded.good))?.problem,
      },
    };
  }
}

/** The rule files in force at `root`. It writes nothing. */
export function loadRuleFiles(
  home: Home,
  project: Project | undefined,
  root: string | undefined,
): Promise<LoadedRules> {
  return new RuleLoader(home, false).load(project, root);
}

export function patternsOf(files: readonly RuleFile[]): string[] {
  return files.flatMap((file) => (file.scope === "user" ? file.redact : []));
}

/** The user's own redaction patterns. A broken file is an error here: going on might keep a secret. */
export async function userPatterns(home: Home): Promise<string[]> {
  const { files, problems } = await loadRuleFiles(home, undefined, undefined);
  if (problems[0] !== undefined) throw new InputError(problems[0]);
  return patternsOf(files);
}

/** Redacts as the hook does, with the user's own patterns. */
export async function userRedactor(home: Home): Promise<Redactor> {
  const { files } = await loadRuleFiles(home, undefined, undefined);
  return createRedactor({ key: home.keyOrStandIn(false), patterns: patternsOf(files) });
}

/** Redacts a candidate as the hook would, so that it means in a replay what it would mean live. */
export async function asInForce(home: Home, candidate: RuleFile): Promise<RuleFile> {
  return { ...redactRules(candidate, await userRedactor(home)), path: candidate.path };
}
