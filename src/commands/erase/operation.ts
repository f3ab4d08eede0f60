import * as Schema from "effect/Schema";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { parseMoment, refuseMonthsOrMinutes } from "../../base/moment.ts";
import { count } from "../../base/wording.ts";
import type { Home } from "../../home/home.ts";
import type { Project } from "../../home/projects.ts";
import { readMode } from "../../home/settings.ts";
import type { Erasure } from "./result.schema.ts";
import { eraseFrom, findErasable, removeFiles, secretTarget, type ErasureTarget } from "../../store/erase.ts";
import { Spool } from "../../store/live/spool.ts";
import { parsedRulesFolder } from "../../home/rule-files.ts";
import { createRedactor } from "../../redact/redactor.ts";
import { chooseProject, chooseProjects, withStore } from "../../store/projects.ts";
import { operation } from "../shared/operation.ts";
import { projectOptions, Switch, Text } from "../shared/options.ts";

/** Give one of `seqs`, `olderThan` and `secret`. */
const EraseOptions = Schema.Struct({
  ...projectOptions,
  seqs: Schema.optional(Schema.ArrayEnsure(Schema.Int)),
  /** An age (`90d`) or a date. */
  olderThan: Text,
  /** Looked for in every project, unless `project` names one. */
  secret: Text,
  dryRun: Switch,
});

/** The fewest characters of a secret to erase. A shorter text would be found all over the log. */
const SHORTEST_SECRET = 6;
const SEQS_SHOWN = 20;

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
  const text = secret.trim();
  if (text.length < SHORTEST_SECRET)
    throw new InputError(`A secret to erase must have at least ${SHORTEST_SECRET} characters.`);
  // The redactor fingerprints some secrets, such as a key block, by a part of them, so it is asked for those too.
  const redactor = createRedactor({ key: home.keyOrStandIn(false) });
  const fingerprints = new Set([redactor.fingerprint(text)]);
  redactor.text(text, fingerprints);
  return secretTarget(text, [...fingerprints]);
}

function eraseInLog(home: Home, project: Project, target: ErasureTarget, dryRun: boolean): number[] {
  return withStore(project, (store) => {
    const seqs = findErasable(store.log, target);
    if (dryRun) return seqs;
    // Opening the store empties the spool into the log, so anything left there means that the log is not writable.
    if (new Spool(project.folder).names().length > 0)
      throw new InputError(`The log of ${project.name} cannot be written just now; see \`hindcast status\`.`);
    eraseFrom(store, seqs, readMode(home, project).mode);
    return seqs;
  });
}

/** Erases from the spool, which holds events that wait for the log, and files that a killed hook left half-written. */
function eraseInSpool(project: Project, target: ErasureTarget): void {
  removeFiles(new Spool(project.folder).folder, (text, name) =>
    target.by === "secret" ? target.holds(text) : name.endsWith(".tmp"),
  );
}

/** Goes on after a log that fails, so that the secret leaves all the others. */
function eraseInProjects(
  home: Home,
  chosen: readonly Project[],
  target: ErasureTarget,
  dryRun: boolean,
): Erasure {
  const failures: string[] = [];
  const projects = chosen.flatMap((project) => {
    try {
      const seqs = eraseInLog(home, project, target, dryRun);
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
  });
  if (target.by === "secret" && !dryRun) removeFiles(parsedRulesFolder(home), target.holds);
  const erased = projects.reduce((total, project) => total + project.erased, 0);
  const elsewhere = erased > 0 && !dryRun ? [`In the other projects, ${count(erased, "payload")} went.`] : [];
  if (failures.length > 0) throw new InputError([...failures, ...elsewhere].join("\n"));
  return { erased, dryRun, projects };
}

/** Removes payloads from the log for good. */
export const erase = operation(EraseOptions, (options, { home, cwd }): Erasure => {
  const target = targetOf(home, options);
  const allProjects = options.allProjects || target.by === "secret";
  const chosen =
    target.by === "seq"
      ? [chooseProject(home, cwd, options.project)]
      : chooseProjects(home, cwd, { ...options, allProjects });
  return eraseInProjects(home, chosen, target, options.dryRun ?? false);
});
