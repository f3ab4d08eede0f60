// Claude Code's answer to a call, in its default mode.
import { appendTo } from "../../base/collections.ts";
import { asObject, asText } from "../../base/json.ts";
import { alwaysAsked, decidedBy, FREE, lacking, strictest } from "../policy.ts";
import type { Decision, Judge, ListEntry, ProposedCall } from "../policy.ts";
import { indexKey, isOwnFile, isProtected, ListsInForce } from "./lists.ts";
import { PROTECTED_PATH } from "./shell-paths.ts";
import { judgeShell } from "./shell.ts";

function judgeRead(path: string, tool: string, lists: ListsInForce): Decision {
  const refusal = lists.findPath("deny", "Read", path) ?? lists.findPath("ask", "Read", path);
  if (refusal) return decidedBy(refusal);
  const isFree = lists.isInProject(path) || isOwnFile(path);
  const allowance =
    lists.findPath("allow", "Read", path) ??
    lists.find("allow", undefined, tool) ??
    (isFree ? undefined : lists.findPath("allow", "Edit", path));
  if (allowance) return decidedBy(allowance);
  return isFree ? FREE : lacking({ kind: "read", name: path, isInProject: false });
}

function judgeEdit(path: string, tool: string, lists: ListsInForce): Decision {
  const refusal =
    lists.findPath("deny", "Edit", path) ??
    lists.findPath("deny", "Read", path) ??
    lists.find("deny", undefined, "Read") ??
    lists.findPath("ask", "Edit", path) ??
    lists.findPath("ask", "Read", path);
  if (refusal) return decidedBy(refusal);
  if (isProtected(path)) return alwaysAsked(PROTECTED_PATH);
  const allowance = lists.findPath("allow", "Edit", path) ?? lists.find("allow", undefined, tool);
  if (allowance) return decidedBy(allowance);
  return isOwnFile(path) ? FREE : lacking({ kind: "edit", name: path, isInProject: lists.isInProject(path) });
}

/** A tool whose entries name one plain thing, such as a host. `otherwise` is the answer where none fits. */
function judgeNamed(tool: string, subject: string, lists: ListsInForce, otherwise: Decision): Decision {
  const entry =
    lists.find("deny", tool, subject) ??
    lists.find("ask", tool, subject) ??
    lists.find("allow", tool, subject) ??
    lists.find("allow", undefined, tool);
  return entry ? decidedBy(entry) : otherwise;
}

function judgeInput(step: ProposedCall, lists: ListsInForce): Decision {
  const { tool, ownTool, actions } = step;
  const field = (name: string): string | undefined => asText(asObject(step.detail().input)[name]);
  const target = actions[0]?.target ?? "";
  switch (tool) {
    case "Bash":
    case "Monitor":
      return judgeShell(field("command") ?? "", lists);
    case "Read":
      return judgeRead(target, tool, lists);
    case "Grep":
    case "Glob":
      return judgeRead(lists.resolve(field("path") ?? "."), tool, lists);
    case "Edit":
    case "Write":
      return judgeEdit(target, ownTool, lists);
    case "WebFetch":
      return judgeNamed(tool, target, lists, lacking({ kind: "domain", name: target }));
    case "Agent":
    case "Skill":
      return judgeNamed(tool, field(tool === "Agent" ? "subagent_type" : "skill") ?? "", lists, FREE);
    default: {
      const asks = tool === "WebSearch" || tool.startsWith("mcp__");
      return judgeNamed(tool, "", lists, asks ? lacking({ kind: "tool", name: tool }) : FREE);
    }
  }
}

export function judgeBy(entries: readonly ListEntry[], addedFolders: readonly string[]): Judge {
  const index = new Map<string, ListEntry[]>();
  for (const entry of entries) appendTo(index, indexKey(entry.list, entry.tool), entry);
  return (step, folders) => {
    if (step.tool === "PowerShell") return undefined;
    const lists = new ListsInForce(index, addedFolders, folders, step.cwd ?? folders.start);
    const name = step.tool === "Agent" ? step.tool : step.ownTool;
    const onTool = lists.find("deny", undefined, name) ?? lists.find("ask", undefined, name);
    const decision = judgeInput(step, lists);
    return onTool ? strictest([decidedBy(onTool), decision]) : decision;
  };
}
