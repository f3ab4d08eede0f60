import type { Json } from "../../base/json.ts";
import type { NeutralCall } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

const byName = neutralFrom({
  bash: tools.SHELL,
  powershell: tools.POWERSHELL,
  read: tools.READ,
  write: tools.WRITE,
  edit: tools.EDIT,
  grep: GREP,
  find: tools.GLOB,
  ls: tools.GLOB,
  // The calls that its script makes reach the extension one by one.
  ...tools.inert("codemode"),
});

/** pi takes `@src/a.ts` and `file:///src/a.ts` for paths. */
export function neutral(ownTool: string, input: Json): NeutralCall {
  const { tool, uses } = byName(ownTool, input);
  return {
    tool,
    uses: uses.map((use) =>
      "path" in use ? { ...use, path: use.path.replace(/^@?(?:file:\/\/)?/, "") } : use,
    ),
  };
}
