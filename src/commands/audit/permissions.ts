import type { PermissionsReplay } from "../../permissions/replay.schema.ts";
import type { PermissionFinding } from "./result.schema.ts";

/** The most urgent first. An entry that is merely unused may be needed tomorrow, and is no finding. */
const REPORTED: readonly PermissionFinding["advice"][] = [
  "holds-secret",
  "too-wide",
  "malformed",
  "shadowed",
];

export function permissionFindings({ entries, files }: PermissionsReplay): PermissionFinding[] {
  const problems = new Map(files.map(({ file, problem }) => [file, problem]));
  const ignoredFiles = files.flatMap(({ agent, file, problem }) => {
    const project = entries.find((entry) => entry.file === file)?.project;
    return problem === undefined
      ? []
      : [{ agent, file, project, calls: 0, advice: "malformed", reason: problem } as const];
  });
  const faulty = entries.filter(
    ({ advice, file, reason }) => REPORTED.includes(advice) && reason !== problems.get(file),
  );
  return [...ignoredFiles, ...faulty].sort(
    (a, b) => REPORTED.indexOf(a.advice) - REPORTED.indexOf(b.advice) || b.calls - a.calls,
  );
}
