import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { parseMoment, refuseMonthsOrMinutes } from "../../base/moment.ts";
import { count } from "../../base/wording.ts";
import type { Home } from "../../home/home.ts";
import type { Project } from "../../home/projects.ts";
import { readMode } from "../../home/settings.ts";
import type { Erasure } from "./result.schema.ts";
import { eraseFrom, findErasable, removeFiles, secretTarget, type Target } from "../../store/erase.ts";
import { Spool } from "../../store/live/spool.ts";
import { parsedRulesFolder } from "../../home/rule-files.ts";
import { createRedactor } from "../../redact/redactor.ts";
import { chooseProject, chooseProjects, withStore, type ProjectChoice } from "../../store/projects.ts";
import { attempt, CurrentWorkspace, type Operation } from "../shared/operation.ts";

/** Give one of `seqs`, `olderThan` and `secret`. */
export interface EraseOptions extends ProjectChoice {
  readonly seqs?: readonly number[] | undefined;
  /** An age (`90d`) or a date. */
  readonly olderThan?: string | undefined;
  /** Looked for in every project, unless `project` names one. */
  readonly secret?: string | undefined;
  readonly dryRun?: boolean | undefined;
}

/** A shorter text would be found all over the log, and erasing cannot be undone. */
const SHORTEST_SECRET = 6;
const SEQS_SHOWN = 20;

function targetOf(home: Home, { seqs = [], olderThan, secret, allProjects }: EraseOptions): Target {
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
  // A key block, say, is fingerprinted by a part of it.
  const redactor = createRedactor({ key: home.keyOrStandIn(false) });
  const fingerprints = new Set([redactor.fingerprint(text)]);
  redactor.text(text, fingerprints);
  return secretTarget(text, [...fingerprints]);
}

function eraseInLog(home: Home, project: Project, target: Target, dryRun: boolean): number[] {
  return withStore(project, (store) => {
    const seqs = findErasable(store.log, target);
    if (dryRun) return seqs;
    // Opening the store took in all that the log would take.
    if (new Spool(project.folder).names().length > 0)
      throw new InputError(`The log of ${project.name} cannot be written just now; see \`hindcast status\`.`);
    eraseFrom(store, seqs, readMode(home, project).mode);
    return seqs;
  });
}

/** What waits for a log that cannot be written, and what a killed hook left half-written. */
function eraseInSpool(project: Project, target: Target): void {
  removeFiles(new Spool(project.folder).folder, (text, name) =>
    target.by === "secret" ? target.holds(text) : name.endsWith(".tmp"),
  );
}

/** One log that cannot be erased from does not keep a secret in the others. */
function eraseInProjects(home: Home, chosen: readonly Project[], target: Target, dryRun: boolean): Erasure {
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

export function erase(options: EraseOptions): Operation<Erasure> {
  return CurrentWorkspace.use(({ home, cwd }) =>
    attempt(() => {
      const target = targetOf(home, options);
      const allProjects = options.allProjects || target.by === "secret";
      const chosen =
        target.by === "seq"
          ? [chooseProject(home, cwd, options.project)]
          : chooseProjects(home, cwd, { ...options, allProjects });
      return eraseInProjects(home, chosen, target, options.dryRun ?? false);
    }),
  );
}
