import { realpathSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { PageData } from "../../page/data/types.ts";
import { codeOf, InputError } from "../../base/errors.ts";
import { readTextIfExists, replaceFile } from "../../base/files.ts";
import type { ReplayOptions } from "../replay/operation.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { attempt, CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

/** A report with the calls behind its figures and the steps around each: what `pageHtml` takes. */
export function page(options: ReplayOptions = {}): Operation<PageData> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, options, async ({ subjects, filter, instead }) => {
      const { pageData } = await import("../../page/data/assemble.ts");
      const data = pageData(subjects, filter, { examples: options.examples, listed: instead?.rules });
      return { ...data, result: { ...data.result, otherProjects: instead?.otherProjects } };
    }),
  );
}

/** A forgotten file name must not cost the rule file or the transcript that came next on the line. */
function mayReplace(file: string): boolean {
  return /\.html?$/i.test(file) || /^\s*(<!doctype html|$)/i.test(readTextIfExists(file) ?? "");
}

function writePrivately(file: string, name: string, html: string): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new InputError(`--html takes a file's name, and "${name}" is a folder.`);
  if (!found) return replaceFile(file, html);
  // A device or a pipe is written to, never replaced.
  if (!found.isFile()) return writeFileSync(file, html);
  if (!mayReplace(file))
    throw new InputError(`${name} exists and is not a page: name another file for --html.`);
  replaceFile(realpathSync(file), html);
}

/** Only its owner can read the file, since it holds commands and prompts. */
export function savePage(name: string, html: string): Operation<void> {
  return CurrentWorkspace.use(({ cwd }) =>
    attempt(() => {
      try {
        writePrivately(path.resolve(cwd, name), name, html);
      } catch (error) {
        if (error instanceof InputError || !codeOf(error)) throw error;
        throw new InputError(`The page cannot be written to ${name} (${codeOf(error)}).`);
      }
    }),
  );
}
