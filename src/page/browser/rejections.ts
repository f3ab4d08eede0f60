import type { Case } from "../data/types.ts";
import { count, number } from "../../base/wording.ts";
import { caseList } from "./case.ts";
import { commandList } from "./commands.ts";
import { h, section } from "./dom.ts";
import { model, result } from "./model.ts";
import { callsLink, matching } from "./query.ts";
import { suggestStep } from "../../view/selection.ts";

const EXAMPLES = 4;

/** Those that could become a rule come first, and of them those that the person gave a reason for. */
function rankOf({ isConversation, feedback }: Case): number {
  if (isConversation) return 2;
  return feedback ? 0 : 1;
}

export function rejectionsSection(): HTMLElement | undefined {
  const { total, uncaught } = result.rejections;
  if (uncaught === 0) return undefined;
  const telling = matching({ kind: "rejected" }).sort((a, b) => rankOf(a) - rankOf(b));
  return section(
    "rejections",
    "Rejections that no rule caught",
    h(
      "p",
      "note",
      `You rejected ${count(total, "call")}, and no rule fires on ${number(uncaught)} of them. `,
      "Many rejections are conversation; those that repeat may be a missing rule. ",
      uncaught > EXAMPLES && callsLink({ kind: "rejected" }, "List them"),
    ),
    caseList(telling.slice(0, EXAMPLES)),
    commandList([suggestStep(model.invocation)]),
  );
}
