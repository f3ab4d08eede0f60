import { pageData } from "../../page/data/assemble.ts";
import { pageHtml } from "../../page/html.ts";
import { MODEL_ID } from "../../page/model.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import type { GivenFlags } from "../../view/selection.ts";
import { writeOutputFile, type OutputKind } from "../shared/output-file.ts";

const PAGE: OutputKind = {
  flag: "--html",
  noun: "a page of hindcast's",
  // Only its owner can read a page, since it holds commands and prompts.
  mode: 0o600,
  recognises: (text) =>
    text.includes("<title>hindcast</title>") && text.includes(`type="application/json" id="${MODEL_ID}"`),
};

/** Writes a report as one page, with the calls behind its figures and the steps around each. */
export function writePage(
  input: ReplayInput,
  options: GivenFlags & { readonly examples?: number | undefined },
  cwd: string,
  name: string,
): void {
  writeOutputFile(PAGE, cwd, name, pageHtml(pageData(input, options.examples), options));
}
