import { createHash } from "node:crypto";
import { dayOf, minuteOf } from "../base/calendar.ts";
import type { PageData } from "./data/types.ts";
import { count } from "../base/wording.ts";
import { adviceWord, namingOf, summaryRows } from "../view/findings.ts";
import { blockingRows } from "../view/report-rows.ts";
import { emptyHistory, fromPaths, type GivenFlags } from "../view/selection.ts";
import { frontEnd, policyOf } from "./front-end.ts";
import { MODEL_ID, type Model } from "./model.ts";

function titleOf({ result }: PageData): string {
  const [first, ...others] = result.projects.filter((project) => project.sessions > 0);
  return others.length > 0 ? count(others.length + 1, "project") : (first?.name ?? "No calls to show");
}

function modelOf(data: PageData, flags: GivenFlags): Model {
  const { result } = data;
  const { rules, baseline, project, allProjects, since, until, agent, session } = flags;
  const rows = [...summaryRows(result), ...blockingRows(result)];
  return {
    ...data,
    title: titleOf(data),
    invocation: {
      rules,
      baseline,
      project,
      allProjects,
      from: fromPaths(flags),
      since,
      until,
      agent,
      session,
    },
    naming: namingOf(result),
    made: minuteOf(Date.now()),
    version: BUILD_VERSION,
    days: [...new Set([dayOf(result.firstTime ?? 0), dayOf(result.lastTime ?? 0)])].join(" to "),
    emptiness: result.sessions === 0 ? emptyHistory(result, flags).replaceAll("\n", " ") : undefined,
    advice: result.rules.map(adviceWord),
    facts: rows.flatMap(([label, value]) => (value ? [[label, value]] : [])),
  };
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** One file that loads nothing. Recorded text is only in its JSON, which has no `<` to end it early. */
export function pageHtml(data: PageData, invocation: GivenFlags = {}): string {
  const json = JSON.stringify(modelOf(data, invocation)).replaceAll("<", "\\u003c");
  const { refused, calls } = data.result;
  const { script, style } = frontEnd("report");
  const policy = policyOf(`script-src ${hashOf(script)}`, `style-src ${hashOf(style)}`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hindcast</title>
<style>${style}</style>
</head>
<body>
<noscript><main><h1>hindcast</h1><p>Rules fired on ${refused} of ${count(calls, "call")}. The rest of this page needs JavaScript; it fetches nothing.</p></main></noscript>
<script type="application/json" id="${MODEL_ID}">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}
