import { oneLine, paragraph, screenWidth, sections } from "../../view/text.ts";
import type { Approval } from "./result.schema.ts";

export function approvalView(approval: Approval): string {
  return sections(
    `Approved call ${approval.approved}:\n  ${oneLine(`${approval.tool}  ${approval.call}`, screenWidth() - 2)}`,
    paragraph("Tell the agent to try again. The same call will pass once, in the same session."),
  );
}
