import { InputError } from "../event/errors.ts";
import { parseMoment } from "../event/filter.ts";
import type { Home } from "../home/home.ts";
import type { Project } from "../home/projects.ts";
import { readMode } from "../home/settings.ts";
import type { Erasure } from "../record/erase.schema.ts";
import { eraseFrom, findErasable, removeFilesHolding, secretTarget, type Target } from "../record/erase.ts";
import { Spool } from "../record/live/spool.ts";
import { keyOrRandom, parsedRulesFolder } from "../record/rule-files.ts";
import { createRedactor } from "../redact/redactor.ts";
import { chooseProject, chooseProjects, withStore, type ProjectChoice } from "./projects.ts";
import { attempt, Workspace, type Operation } from "./workspace.ts";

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
  if (olderThan !== undefined) return { by: "age", before: parseMoment(olderThan, Date.now()) };
  if (secret === undefined) {
    if (allProjects)
      throw new InputError("A SEQ belongs to one project, so it does not go with --all-projects.");
    return { by: "seq", seqs };
  }
  const text = secret.trim();
  if (text.length < SHORTEST_SECRET)
    throw new InputError(`A secret to erase must have at least ${SHORTEST_SECRET} characters.`);
  // A key block, say, is fingerprinted by a part of it.
  const redactor = createRedactor({ key: keyOrRandom(home, false) });
  const fingerprints = new Set([redactor.fingerprint(text)]);
  redactor.text(text, fingerprints);
  return secretTarget(text, [...fingerprints]);
}

function eraseInProject(home: Home, project: Project, target: Target, dryRun: boolean): number[] {
  return withStore(project, (store) => {
    const seqs = findErasable(store.log, target);
    if (dryRun) return seqs;
    const spool = new Spool(project.folder);
    // Opening the store took in all that the log would take.
    if (spool.names().length > 0)
      throw new InputError(`The log of ${project.name} cannot be written just now; see \`hindcast status\`.`);
    eraseFrom(store, seqs, readMode(home, project).mode);
    if (target.by === "secret") removeFilesHolding(spool.folder, target.holds);
    return seqs;
  });
}

export function erase(options: EraseOptions): Operation<Erasure> {
  return Workspace.use(({ home, cwd }) =>
    attempt(() => {
      const target = targetOf(home, options);
      const dryRun = options.dryRun ?? false;
      const chosen =
        target.by === "seq"
          ? [chooseProject(home, cwd, options.project)]
          : chooseProjects(home, cwd, {
              ...options,
              allProjects: options.allProjects || target.by === "secret",
            });
      const projects = chosen.map((project) => {
        const seqs = eraseInProject(home, project, target, dryRun);
        return { project: project.name, erased: seqs.length, seqs: seqs.slice(0, SEQS_SHOWN) };
      });
      if (target.by === "secret" && !dryRun) removeFilesHolding(parsedRulesFolder(home), target.holds);
      return { erased: projects.reduce((total, { erased }) => total + erased, 0), dryRun, projects };
    }),
  );
}
