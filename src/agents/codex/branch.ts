// A rollout records the branch only when its session starts or resumes.

const GIT_MOVE =
  /\bgit (?:-C \S+ )?(?:checkout|switch|branch -[mM])\b[^;&|\n]*|\bgh pr (?:checkout|merge)\b/g;
const NAMED = /^git (?:checkout -[bB]|switch(?: -[cC])?) ["']?(\w[\w./-]*)["']?(?: |$)/;

/** The branch after a command. Undefined, and so undecided, if the command may have left it for an unnamed one. */
export function branchAfter(command: string, before: string | undefined): string | undefined {
  const moves = command.match(GIT_MOVE) ?? [];
  const last = moves.findLast((move) => !move.includes(" -- "));
  return last === undefined ? before : NAMED.exec(last)?.[1];
}
