// Finds the rule files in force. What each last parsed to is kept in the home: that spares the hook the
// parser, and gives it good rules while a file is broken.
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import path from "node:path";
import { InputError, messageOf } from "../event/errors.ts";
import { rewrite, type Json } from "../event/json.ts";
import { readRecord, readTextIfExists, replaceFile } from "../home/files.ts";
import { shortDigest, type Home } from "../home/home.ts";
import type { Project } from "../home/projects.ts";
import { createRedactor } from "../redact/redactor.ts";
import type { RuleFile, RuleSource } from "../rules/rule-file.ts";

export const MAX_RULE_FILE_BYTES = 1024 * 1024;

export interface RulePaths {
  readonly user: string;
  readonly project: string | undefined;
  readonly limits: readonly string[];
}

/** A file as it last parsed, with its secrets redacted. */
export interface GoodRules {
  readonly source: RuleSource;
  readonly file: RuleFile;
}

interface Parsed {
  /** Of the text that was last tried, which may be a broken one. */
  readonly digest: string;
  readonly good?: GoodRules | undefined;
  readonly problem?: string | undefined;
}

export interface LoadedRules {
  readonly files: RuleFile[];
  readonly good: GoodRules[];
  /** One for each broken file. Its last good rules are in `files`. */
  readonly problems: string[];
}

export function rulePaths(home: Home, project: Project | undefined, root: string | undefined): RulePaths {
  const limits = [home.folder, project?.folder].flatMap((folder) =>
    folder ? [path.join(folder, "limit.yaml")] : [],
  );
  return { user: home.path("rules.yaml"), project: root && path.join(root, "hindcast.yaml"), limits };
}

export function parsedRulesFolder(home: Home): string {
  return home.path("parsed-rules");
}

/** A cloned repository's file may be a link to anything, an endless device included. */
export function readRuleText(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`${file} is not a regular file.`);
  if (stats.size > MAX_RULE_FILE_BYTES)
    throw new InputError(`${file} is larger than the 1 MiB that a rule file may be.`);
  return readTextIfExists(file);
}

/** Without a key on disk the fingerprints are good for this run only, which is better than no answer. */
export function keyOrRandom(home: Home, writes = true): Buffer {
  try {
    return writes || home.hasKey ? home.key() : randomBytes(32);
  } catch {
    return randomBytes(32);
  }
}

/** Reads rule files again and again, and parses only what has changed. */
export class RuleLoader {
  readonly #home: Home;
  readonly #writes: boolean;
  readonly #known = new Map<string, { readonly text: string; readonly parsed: Parsed }>();

  /** With `writes` off it leaves the home untouched. */
  constructor(home: Home, writes: boolean) {
    this.#home = home;
    this.#writes = writes;
  }

  #recordFile(file: string): string {
    return path.join(parsedRulesFolder(this.#home), `${shortDigest(file)}.json`);
  }

  #lastParsed(file: string): Partial<Parsed> {
    return this.#known.get(file)?.parsed ?? (readRecord(this.#recordFile(file)) as Partial<Parsed>);
  }

  async #parse(source: RuleSource, patterns: readonly string[]): Promise<Omit<Parsed, "digest">> {
    const { parseRuleFile } = await import("../rules/parse.ts");
    const key = keyOrRandom(this.#home, this.#writes);
    try {
      const { redact, ...rules } = parseRuleFile(source);
      const redactor = createRedactor({ key, patterns: [...patterns, ...redact] });
      const clean = rewrite(rules as unknown as Json, (part) =>
        typeof part === "string" ? redactor.text(part) : undefined,
      );
      const file = { ...(clean as unknown as RuleFile), redact };
      return { good: { source: { ...source, text: redactor.text(source.text) }, file } };
    } catch (error) {
      const problem = createRedactor({ key, patterns }).text(messageOf(error));
      return { good: this.#lastParsed(source.path).good, problem };
    }
  }

  async #parseOnce(source: RuleSource, patterns: readonly string[]): Promise<Parsed> {
    const digest = shortDigest(JSON.stringify([BUILD_DIGEST, source, patterns]));
    const last = this.#lastParsed(source.path);
    if (last.digest === digest) return last as Parsed;
    const parsed = { digest, ...(await this.#parse(source, patterns)) };
    try {
      if (this.#writes) replaceFile(this.#recordFile(source.path), JSON.stringify(parsed));
    } catch {
      // A home that cannot be written costs a parse on every call, and nothing else.
    }
    return parsed;
  }

  async #loadFile(
    scope: RuleSource["scope"],
    file: string,
    patterns: readonly string[],
  ): Promise<Omit<Parsed, "digest">> {
    let text: string | undefined;
    try {
      text = readRuleText(file);
    } catch (error) {
      return { good: this.#lastParsed(file).good, problem: messageOf(error) };
    }
    if (text === undefined) return {};
    const known = this.#known.get(file);
    if (known?.text === text) return known.parsed;
    const parsed = await this.#parseOnce({ scope, path: file, text }, patterns);
    this.#known.set(file, { text, parsed });
    return parsed;
  }

  async load(project: Project | undefined, root: string | undefined): Promise<LoadedRules> {
    const paths = rulePaths(this.#home, project, root);
    const user = await this.#loadFile("user", paths.user, []);
    const patterns = user.good?.file.redact ?? [];
    const all = [];
    for (const limit of paths.limits) all.push(await this.#loadFile("limit", limit, patterns));
    all.push(user);
    if (paths.project) all.push(await this.#loadFile("project", paths.project, patterns));
    const good = all.flatMap((parsed) => parsed.good ?? []);
    return {
      good,
      files: good.map(({ file }) => file),
      problems: all.flatMap((parsed) => parsed.problem ?? []),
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
