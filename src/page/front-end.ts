import { readFileSync } from "node:fs";
import path from "node:path";
import { PROGRAM } from "../home/program.ts";

/** One form of the built front end. It lies in files of its own, so that no other command loads it. */
export function frontEnd(form: "report" | "workbench"): { script: string; style: string } {
  const read = (ending: string): string =>
    readFileSync(path.join(path.dirname(PROGRAM), `${form}.browser.${ending}`), "utf8");
  return { script: read("js"), style: read("css") };
}

/** A Content-Security-Policy under which only what is named loads, and no string can become markup. */
export function policyOf(...allowed: readonly string[]): string {
  return [
    "default-src 'none'",
    ...allowed,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}
