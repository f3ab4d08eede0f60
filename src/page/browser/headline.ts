import type { CaseKind } from "../data/types.ts";
import { count, number, percent } from "../../base/wording.ts";
import { h, type Child } from "./dom.ts";
import { model, result } from "./model.ts";
import { callsLink, KINDS } from "./query.ts";
import { rangeText } from "./rules.ts";

/** A large number, which leads to its calls if there are any. */
export function figure(title: string, value: string, note: string, kind?: CaseKind): HTMLElement {
  const link = kind && KINDS[kind].total > 0 && callsLink({ kind }, value);
  if (link) link.setAttribute("aria-label", `${title}: ${value}`);
  return h("div", "", h("dt", "", title), h("dd", "value", link || value), h("dd", "muted", note));
}

function coverage(): string {
  const { since, until, agent, session } = model.invocation;
  const limits = [
    since && `since ${since}`,
    until && `until ${until}`,
    agent && `${agent} only`,
    session && `session ${session}`,
  ];
  const parts = [`${count(result.calls, "call")} in ${count(result.sessions, "session")}`, model.days];
  return [...parts, ...limits].filter(Boolean).join(" · ");
}

function finding(): Child {
  const { refused, sentBack, interruptedSessions, sessions, incidents } = result;
  const file = model.invocation.rules;
  const subject = file ? ["The rules in ", h("code", "", file)] : "The rules in force";
  if (incidents === 0) return [subject, " would have refused nothing."];
  const deeds = [
    refused > 0 && `refused ${count(refused, "call")}`,
    sentBack > 0 && `sent the agent back ${count(sentBack, "time")}`,
  ];
  const where = `in ${number(interruptedSessions)} of ${count(sessions, "session")}`;
  return [subject, ` would have ${deeds.filter(Boolean).join(" and ")}, ${where}.`];
}

function readiness(): Child {
  const open = result.rules.filter((rule) => !rule.builtIn);
  const ready = open.filter(
    (rule) => rule.recommendation.advice === "enforce" && rule.mode !== "enforce",
  ).length;
  const broken = open.filter((rule) => rule.recommendation.advice === "fix").length;
  const parts = [
    ready > 0 && `${count(ready, "rule is", "rules are")} ready to enforce`,
    broken > 0 && `${count(broken, "rule needs", "rules need")} fixing`,
  ].filter(Boolean);
  return parts.length > 0 && h("p", "lead", h("a", { href: "#rules" }, parts.join(", and ")), ".");
}

function figures(): HTMLElement {
  const { refused, calls, blocked, interruption, undecided, rejections } = result;
  const stopped = refused === 0 ? "" : `; ${blocked > 0 ? number(blocked) : "none"} really blocked`;
  return h(
    "dl",
    "figures",
    figure(
      "Calls refused",
      percent(refused, calls),
      `${number(refused)} of ${number(calls)}${stopped}`,
      "incident",
    ),
    figure("Sessions interrupted", percent(interruption.rate, 1), `95% interval ${rangeText(interruption)}`),
    figure("Undecided calls", number(undecided), "A rule could not judge them", "undecided"),
    figure(
      "Uncaught rejections",
      number(rejections.uncaught),
      rejections.total > 0
        ? `of ${count(rejections.total, "call")} that you rejected`
        : "No rejection is recorded",
      "rejected",
    ),
  );
}

export function headline(): Child {
  return [
    h("h1", "", model.title),
    h("p", "muted", coverage()),
    h("p", "lead", finding()),
    readiness(),
    figures(),
  ];
}
