// The conditions of the rule language, evaluated by going through the whole history for every verdict.
// Truth is 0, 1 (cannot tell) or 2. Patterns are one key with a literal value.
const UNKNOWN = "\u0001";
const best = (truths) => Math.max(0, ...truths);
const worst = (truths) => Math.min(2, ...truths);
const equal = (one, other) => (one === UNKNOWN || other === UNKNOWN ? 1 : one === other ? 2 : 0);
const EFFECT_OF = { reads: "read", writes: "write" };

function fits(pattern, { step, action, printed = [] }) {
  if (!action || pattern.prompt) return !action && step.text() === pattern.prompt ? 2 : 0;
  if (pattern.subagent)
    return step.subagent ? equal(step.detail().subagentType ?? UNKNOWN, pattern.subagent) : 0;
  if (pattern.message)
    return action.program === "git" ? equal(action.command.options[0].value, pattern.message) : 0;
  if (pattern.removes) {
    if (action.effect !== "write") return 0;
    return action.replaced === undefined
      ? 1
      : action.replaced === pattern.removes && action.content !== action.replaced
        ? 2
        : 0;
  }
  if (pattern.run) return action.program === pattern.run ? 2 : 0;
  if (pattern.secret) return printed.length > 0 ? 2 : 0;
  const key = pattern.reads ? "reads" : "writes";
  if (action.effect !== EFFECT_OF[key]) return 0;
  return pattern[key] === "*" || pattern[key] === "$v" ? 2 : equal(action.target, pattern[key]);
}

export const SUMMARY = { ok: "2 passed in 0.1s", failed: "1 failed in 0.1s" };

/** Only `pytest` prints a summary, and only one for a whole line. */
function statusOf(action, { actions }, outcome, output) {
  const runs = actions.filter(({ program }) => program === "pytest");
  const told = (one) =>
    runs.length === 1 && runs[0] === one
      ? Object.keys(SUMMARY).find((key) => SUMMARY[key] === output)
      : undefined;
  const deciding = actions.filter(({ command }) => command.decidesStatus);
  if (!deciding.includes(action) || outcome === "unknown") return told(action);
  if (outcome === "ok") return "ok";
  const isExplained = deciding.some((other) => other !== action && told(other) !== "ok");
  if (deciding.length === 1) return "failed";
  return told(action) ?? (isExplained ? undefined : "failed");
}

/** Every earlier prompt and action in order, with how far it has got. `now` is the action being judged. */
function pastOf(history, now) {
  const items = history.flatMap((step) => {
    if (step.kind === "prompt") return [{ step, ran: true, finished: true, succeeded: true }];
    if (step.kind !== "call" || step.blocked) return [];
    const result = history.find((other) => other.call === step.seq);
    const outcome = result?.outcome ?? (step.finishesAtOnce ? "unknown" : "running");
    const ran = outcome !== "rejected" && outcome !== "denied";
    const ended = ran && outcome !== "running";
    return step.actions.map((action) => {
      const status = ended ? statusOf(action, step, outcome, result?.output()) : undefined;
      return {
        step,
        action,
        printed: result?.secrets,
        output: result?.output() ?? UNKNOWN,
        endTime: result?.time,
        ran,
        ended,
        finished: status ? status === "ok" : ended && outcome !== "failed",
        succeeded: status === "ok",
        failed: status === "failed",
      };
    });
  });
  const line = now.action ? now.step.actions.slice(0, now.step.actions.indexOf(now.action)) : [];
  const { lacksSuccessOf, needsSuccessOf } = now.action?.command ?? {};
  const sameLine = line.map((action) => ({
    step: now.step,
    action,
    output: UNKNOWN,
    ran: true,
    ended: true,
    failed: lacksSuccessOf.includes(action.command.index),
    finished: !lacksSuccessOf.includes(action.command.index),
    succeeded: needsSuccessOf.includes(action.command.index),
  }));
  return [...items, ...sameLine];
}

function inScope(past, now, scope) {
  if (scope === "project") return past;
  const own = past.filter(({ step }) => step.session === now.step.session);
  return scope === "turn"
    ? own.slice(
        Math.max(
          0,
          own.findLastIndex(({ action }) => !action),
        ),
      )
    : own;
}

/** The value of `$v`, which stands in a path key. */
const valueOf = ({ action }) => action.target;

function isSame(same, item, now) {
  if (Array.isArray(same)) {
    const truths = same.map((part) => isSame(part, item, now));
    return worst(truths);
  }
  if (same === "cwd") return equal(item.action.command.cwd, now.action.command.cwd);
  if (same === "branch") return equal(item.step.branch ?? UNKNOWN, now.step.branch ?? UNKNOWN);
  if (same === "$v") return equal(valueOf(item), valueOf(now));
  if (same === "input") return item.step !== now.step && item.step.inputKey === now.step.inputKey ? 2 : 0;
  if (same !== "path") return 2;
  return item.action.target && now.action.target ? equal(item.action.target, now.action.target) : 0;
}

function stageOf({ ok, output }, usual) {
  if (ok !== undefined) return ok ? "succeeded" : "failed";
  return output && usual === "ran" ? "ended" : usual;
}

const printed = ({ output }, item) => (output ? equal(item.output, output) : 2);

/** The truth of each earlier item that counts, and whether a `since` action has happened. */
function counted(condition, stage, history, now) {
  const { since, within, same, scope } = condition;
  const past = inScope(pastOf(history, now), now, scope);
  const resets = past.map((item) => {
    const truth = since && item[stageOf(since, "ran")] ? worst([fits(since, item), printed(since, item)]) : 0;
    return truth && since.writes === "$v" ? worst([truth, isSame("$v", item, now)]) : truth;
  });
  const items = past.map((item, at) => {
    const time = (stage !== "ran" && item.endTime) || item.step.time;
    const isRecent = !within || now.step.time - time <= parseInt(within) * 1000;
    const truth = item[stage] && isRecent ? worst([fits(condition, item), printed(condition, item)]) : 0;
    return { item, truth: truth && worst([truth, isSame(same, item, now), 2 - best(resets.slice(at + 1))]) };
  });
  return { items, hasBegun: since ? best(resets) : 2 };
}

function holds(condition, stage, history, now) {
  if (condition.all) return worst(condition.all.map((part) => holds(part, stage, history, now)));
  if (condition.any) return best(condition.any.map((part) => holds(part, stage, history, now)));
  const { items, hasBegun } = counted(condition, stageOf(condition, stage), history, now);
  const truths = items.map(({ truth }) => truth).sort((one, other) => other - one);
  return best([truths[(condition.times ?? 1) - 1] ?? 0, now.action ? 0 : 2 - hasBegun]);
}

function isOverLimit({ match, limit }, history, now) {
  const calls = new Map();
  for (const { item, truth } of counted({ ...match, ...limit }, "ran", history, now).items) {
    const call = limit.same === "input" ? item.step : item.action;
    calls.set(call, best([calls.get(call) ?? 0, truth]));
  }
  const atLeast = (level) => [...calls.values()].filter((truth) => truth >= level).length >= limit.calls;
  return atLeast(2) ? 2 : atLeast(1) ? 1 : 0;
}

/** Whether the rule fires on the step, given the steps before it. */
export function referenceTruth(rule, history, step) {
  if (step.kind === "turn-end")
    return rule.finally ? 2 - holds(rule.finally, "finished", history, { step }) : 0;
  if (rule.finally) return 0;
  return best(
    step.actions.map((action) => {
      const now = { step, action };
      return worst([
        fits(rule.match, now),
        rule.after ? holds(rule.after, "ran", history, now) : 2,
        rule.requires ? 2 - holds(rule.requires, "finished", history, now) : 2,
        rule.limit ? isOverLimit(rule, history, now) : 2,
      ]);
    }),
  );
}
