import * as Effect from "effect/Effect";
import type { ReportResult } from "../../replay/report.schema.ts";
import { page, savePage } from "./page.ts";
import type { ReplayOptions } from "../replay/operation.ts";
import type { Operation } from "../shared/operation.ts";
import { pageHtml } from "../../page/html.ts";
import { savedPageView } from "./saved-view.ts";
import { fileFlag } from "../shared/flags.ts";

export const htmlFlag = fileFlag("html", "Write it as one self-contained page");

export interface WrittenPage {
  /** The page's figures, without examples. */
  readonly result: ReportResult;
  /** What to tell the terminal. */
  readonly text: string;
}

/** Does nothing without a file. */
export function writePage(
  file: string | undefined,
  options: ReplayOptions,
): Operation<WrittenPage | undefined> {
  return Effect.gen(function* () {
    if (file === undefined) return undefined;
    const data = yield* page(options);
    yield* savePage(file, pageHtml(data, options));
    return { result: data.result, text: savedPageView(data.result, options, file) };
  });
}
