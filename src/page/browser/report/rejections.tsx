import type { VNode } from "preact";
import { count, number } from "../../../base/wording.ts";
import { suggestStep } from "../../../view/selection.ts";
import type { Case } from "../../data/types.ts";
import { Section } from "../parts/basics.tsx";
import { Commands } from "../parts/commands.tsx";
import { Cases } from "./cases.tsx";
import { model, result } from "./model.ts";
import { CallsLink, matching } from "./query.tsx";

const EXAMPLES = 4;

/** Those that could become a rule come first, and of them those that the person gave a reason for. */
function rankOf({ isConversation, feedback }: Case): number {
  if (isConversation) return 2;
  return feedback ? 0 : 1;
}

export function Rejections(): VNode {
  const { total, uncaught } = result.rejections;
  const telling = matching({ kind: "rejected" }).sort((a, b) => rankOf(a) - rankOf(b));
  return (
    <Section id="rejections" title="Rejections that no rule caught">
      <p class="note">
        You rejected {count(total, "call")}, and no rule fires on {number(uncaught)} of them. Many rejections
        are conversation; those that repeat may be a missing rule.{" "}
        {uncaught > EXAMPLES && (
          <CallsLink query={{ kind: "rejected" }} isWhole>
            List them
          </CallsLink>
        )}
      </p>
      <Cases list="rejections" cases={telling.slice(0, EXAMPLES)} />
      <Commands steps={[suggestStep(model.invocation)]} />
    </Section>
  );
}
