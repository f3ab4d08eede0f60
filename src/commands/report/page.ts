import { pageData } from "../../page/data/assemble.ts";
import { pageHtml } from "../../page/html.ts";
import type { PageInvocation } from "../../page/model.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import { writeOutputFile, type OutputKind } from "../shared/output-file.ts";

const PAGE: OutputKind = {
  flag: "--html",
  noun: "a page",
  // Only its owner can read a page, since it holds commands and prompts.
  mode: 0o600,
  recognises: (text, file) => /\.html?$/i.test(file) || /^\s*<!doctype html/i.test(text),
};

/** Writes a report as one page, with the calls behind its figures and the steps around each. */
export function writePage(
  { subjects, filter, instead }: ReplayInput,
  options: PageInvocation & { readonly examples?: number | undefined },
  cwd: string,
  name: string,
): void {
  const data = pageData(subjects, filter, { examples: options.examples, listed: instead?.rules });
  const result = { ...data.result, otherProjects: instead?.otherProjects };
  writeOutputFile(PAGE, cwd, name, pageHtml({ ...data, result }, options));
}
