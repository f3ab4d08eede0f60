// What a typed call would destroy of the files that `unsaved:` steps have named.
import { isWithin } from "../../base/path.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { DiskFacts, Loss } from "../../event/stakes.schema.ts";
import { partialTest } from "../../prepare/disk.ts";
import { contentsAfter } from "../../rules/stakes/git-contents.ts";
import { extentOf, nameOf, threatOf, type Call, type Threat } from "../../rules/stakes/threats.ts";

function destroys(threat: Threat, file: string, root: string | undefined): boolean {
  const { takes, savings } = threat;
  const extent = extentOf(threat, root);
  const isReached = isWithin(extent, file) || partialTest(extent)(file);
  return (
    isReached && contentsAfter(file, takes.slice(0, 1), savings).some((content) => takes.includes(content))
  );
}

/** `onDisk` is what the real disk adds. Without it, nothing else is unsaved. */
export function imaginedStakes(
  call: Call,
  unsaved: ReadonlySet<string>,
  onDisk: DiskFacts["stakes"],
): DiskFacts["stakes"] {
  const stakes: Record<string, readonly Loss[]> = { ...onDisk };
  for (const threat of call.actions.flatMap((action) => threatOf(action, call) ?? [])) {
    if (threat.path.includes(ANY_TEXT)) continue;
    const paths = [...unsaved].filter((file) => destroys(threat, file, call.root));
    if (paths.length > 0) stakes[nameOf(threat)] = [{ kind: "changed", count: paths.length, paths }];
    else if (!onDisk) stakes[nameOf(threat)] = [];
  }
  return stakes;
}
