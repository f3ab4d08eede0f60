import path from "node:path";
import { claudeSession } from "../support/claude.js";
import { repository, sandbox } from "../support/sandbox.js";

export const DEMO = path.join(repository, "corpus/demo");

export const RULES = `
rules:
  - id: no-force
    match: { run: git push --force }
    why: It overwrites other people's work.
  - id: quiet-after-secrets
    match: { host: "*" }
    after: { reads: .env }
  - id: keep-data
    match: { deletes: "data/**" }
`;

export function numbered(command, total) {
  return Array.from({ length: total }, (_, index) => `${command}${index}`);
}

/** Three sessions: a request long after a secret was read, a force push with a retry, and an undecided call. */
export function recorded() {
  const box = sandbox({ rules: RULES });
  const [first, second, third] = ["s1", "s2", "s3"].map((id) => claudeSession(box.app, id));
  box.serve([
    first.prompt("Check the settings"),
    ...first.ran("cat .env", ...numbered("echo ", 20), "curl https://example.com/ping", "ls"),
    ...second.ran("git push --force origin a", "git push --force origin a"),
    ...third.ran('rm -rf "$TARGET"', "git push origin b"),
  ]);
  return box;
}
