import * as Schema from "effect/Schema";
import { ensureProject, findProject, identify } from "../../home/projects.ts";
import { readPause } from "../../home/settings.ts";
import { changePause } from "../../store/notes.ts";
import { operation } from "../shared/operation.ts";
import { Switch, Text, timeAfter } from "../shared/options.ts";
import type { PauseResult } from "./result.schema.ts";

const PauseOptions = Schema.Struct({
  /** Such as `2h`, or `off` to end the pause. */
  duration: Text,
  /** Only the current folder's project. */
  project: Switch,
});

/** For a while, calls are recorded and judged as ever, but none is blocked. */
export const pause = operation(PauseOptions, ({ duration = "15m", project }, { home, cwd }): PauseResult => {
  const until = duration.trim().toLowerCase() === "off" ? undefined : timeAfter(duration);
  const here = project && until ? ensureProject(home, identify(cwd)) : findProject(home, identify(cwd));
  // A plain `pause off` ends this project's own pause too, since the person wants the rules back here.
  if (here && (project || until === undefined)) changePause(home, here, until);
  if (!project) changePause(home, undefined, until);
  return readPause(home, here) ?? { until: null };
});
