import { statSync } from "node:fs";
import path from "node:path";
import * as Schema from "effect/Schema";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { parseMoment, refuseMonthsOrMinutes } from "../../base/moment.ts";
import { count } from "../../base/wording.ts";
import type { Home } from "../../home/home.ts";
import type { Project } from "../../home/projects.ts";
import { readMode } from "../../home/settings.ts";
import type { Erasure } from "./result.schema.ts";
import { eraseFrom, findErasable, removeFiles, secretTarget, type ErasureTarget } from "../../store/erase.ts";
import { drainSpool, Spool } from "../../store/live/spool.ts";
import { parsedRulesFolder } from "../../home/rule-files.ts";
import type { Found } from "../../redact/found.ts";
import { createRedactor } from "../../redact/redactor.ts";
import { mapWithProgress, type ShareListener } from "../../store/progress.ts";
import { chooseProject, chooseProjects, withStore } from "../../store/projects.ts";
import { secretsIn } from "./secrets.ts";
import { operation } from "../shared/operation.ts";
import { OnProgress, projectOptions, Switch, Text } from "../shared/options.ts";

/** Give one of `seqs`, `olderThan` and `secret`. */
const EraseOptions = Schema.Struct({
  ...projectOptions,
  seqs: Schema.optional(Schema.ArrayEnsure(Schema.Int)),
  /** An age (`90d`) or a date. */
  olderThan: Text,
  /** One secret, or several on a line each. They are looked for in every project, unless `project` names one. */
  secret: Text,
  dryRun: Switch,
  /** Is told of the bytes of log that are done, and of those in all. */
  onProgress: OnProgress,
});

const SEQS_SHOWN = 20;
const ABANDONED_AFTER_MS = 1000;

function targetOf(
  home: Home,
  { seqs = [], olderThan, secret, allProjects }: typeof EraseOptions.Type,
): ErasureTarget {
  const given = [seqs.length > 0, olderThan !== undefined, secret !== undefined].filter(Boolean);
  if (given.length !== 1)
    throw new InputError(
      "Say what to erase in one way: SEQ…, --older-than AGE, or --secret with the secret on stdin.",
    );
  if (olderThan !== undefined) {
    refuseMonthsOrMinutes(olderThan);
    return { by: "age", before: parseMoment(olderThan, Date.now()) };
  }
  if (secret === undefined) {
    if (allProjects)
      throw new InputError("A SEQ belongs to one project, so it does not go with --all-projects.");
    return { by: "seq", seqs };
  }
  const secrets = secretsIn(secret);
  const redactor = createRedactor({ key: home.keyOrStandIn(false) });
  const found: Found = new Map(secrets.map((text) => [redactor.fingerprint(text), undefined]));
  // The redactor fingerprints some secrets, such as a key block, by a part of them, so it is asked for those too.
  for (const text of secrets) redactor.text(text, found);
  return secretTarget(secrets, new Set(found.keys()));
}

function eraseInLog(
  home: Home,
  project: Project,
  target: ErasureTarget,
  dryRun: boolean,
  onShare: ShareListener,
): number[] {
  return withStore(project, (store) => {
    if (dryRun) return findErasable(store.log, target, onShare);
    // What waits in the spool joins the log first, so that it is erased as well.
    const spool = new Spool(project.folder);
    while (drainSpool(store, spool));
    const seqs = findErasable(store.log, target, onShare);
    onShare(0.5);
    eraseFrom(store, seqs, readMode(home, project).mode);
    return seqs;
  });
}

/** Erases from the spool: events that wait for the log, unusable files, and those that a killed hook left half-written. */
function eraseInSpool(project: Project, target: ErasureTarget): void {
  const { folder } = new Spool(project.folder);
  const isOlder = (name: string, time: number): boolean =>
    (statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < time;
  removeFiles(folder, (text, name) => {
    if (target.by === "secret") return target.holds(text);
    // A hook that is at work gives its file the final name within moments.
    if (name.endsWith(".tmp")) return isOlder(name, Date.now() - ABANDONED_AFTER_MS);
    return target.by === "age" && isOlder(name, target.before);
  });
}

/** Goes on after a log that fails, so that the secret leaves all the others. */
function eraseInProjects(
  home: Home,
  chosen: readonly Project[],
  target: ErasureTarget,
  { dryRun = false, onProgress }: typeof EraseOptions.Type,
): Erasure {
  const failures: string[] = [];
  const projects = mapWithProgress(chosen, onProgress, (project, onShare) => {
    try {
      const seqs = eraseInLog(home, project, target, dryRun, onShare);
      return { project: project.name, erased: seqs.length, seqs: seqs.slice(0, SEQS_SHOWN) };
    } catch (error) {
      if (error instanceof InputError) failures.push(error.message);
      else if (codeOf(error) === "") throw error;
      else
        failures.push(
          `Erasing from the log of ${project.name} did not finish (${messageOf(error)}); erase again.`,
        );
      return [];
    } finally {
      if (!dryRun) eraseInSpool(project, target);
    }
  }).flat();
  if (target.by === "secret" && !dryRun) removeFiles(parsedRulesFolder(home), target.holds);
  const erased = projects.reduce((total, project) => total + project.erased, 0);
  const elsewhere = erased > 0 && !dryRun ? [`In the other projects, ${count(erased, "payload")} went.`] : [];
  if (failures.length > 0) throw new InputError([...failures, ...elsewhere].join("\n"));
  const before = target.by === "age" ? new Date(target.before).toISOString() : undefined;
  return { erased, dryRun, before, projects };
}

/** Removes payloads from the log for good. */
export const erase = operation(EraseOptions, (options, { home, cwd }): Erasure => {
  const target = targetOf(home, options);
  const allProjects = options.allProjects || target.by === "secret";
  const chosen =
    target.by === "seq"
      ? [chooseProject(home, cwd, options.project)]
      : chooseProjects(home, cwd, { ...options, allProjects });
  return eraseInProjects(home, chosen, target, options);
});
