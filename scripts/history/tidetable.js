// The demo's project: six weeks of work on a made-up tide forecast service.
import { edit, fetch, prompt, read, search, shell } from "./steps.js";

const DAY = 86_400_000;
const FIRST_MONDAY = Date.UTC(2026, 9, 5, 8);

/** Each is a module, a name within it, and what the session is to do. */
const TASKS = [
  ["stations", "nearestStation", "Look up the nearest station by coordinates"],
  ["forecast", "heightAt", "Interpolate heights between samples"],
  ["units", "toFeet", "Offer heights in feet"],
  ["cache", "expiresAt", "Cache forecasts for ten minutes"],
  ["routes", "getForecast", "Return 404 for an unknown station"],
  ["time", "localDay", "Fix the missing hour when the clocks change"],
  ["forecast", "findExtremes", "List the day's high and low tides"],
  ["upstream", "fetchSamples", "Retry upstream requests that time out"],
  ["config", "loadConfig", "Fail early on a missing setting"],
  ["stations", "searchStations", "Ignore accents when searching stations"],
  ["routes", "listStations", "Paginate the station list"],
  ["calendar", "toCalendar", "Export tides as a calendar feed"],
  ["cache", "evict", "Bound the size of the cache"],
  ["units", "roundHeight", "Round heights to centimetres"],
  ["upstream", "parseSamples", "Skip samples that upstream marks as suspect"],
  ["forecast", "slackWater", "Estimate slack water"],
  ["config", "parseEnvFile", "Allow quoted values in env files"],
  ["routes", "health", "Add a health endpoint"],
  ["time", "parseRange", "Reject ranges longer than a month"],
  ["calendar", "foldLine", "Fold long lines in the calendar feed"],
  ["stations", "datumOf", "Report each station's chart datum"],
  ["upstream", "rateLimit", "Stay under the upstream rate limit"],
  ["cache", "warm", "Warm the cache for popular stations"],
  ["routes", "etagOf", "Support conditional requests"],
  ["forecast", "springOrNeap", "Mark spring and neap tides"],
  ["config", "defaults", "Read the port from the environment"],
  ["time", "formatTime", "Give times in the station's own zone"],
  ["units", "parseUnits", "Accept unit names in any case"],
  ["calendar", "eventId", "Keep event ids stable between exports"],
  ["upstream", "fallback", "Serve stale data while upstream is down"],
  ["stations", "withinBox", "Filter stations by bounding box"],
  ["routes", "corsHeaders", "Allow cross-origin reads"],
  ["config", "describeConfig", "Log the settings at start"],
  ["forecast", "confidence", "Flag forecasts that rest on old samples"],
  ["cache", "keyOf", "Include the units in the cache key"],
  ["time", "weekOf", "Start the week view on Monday"],
];

const PAGES = [
  "https://nodejs.org/api/",
  "https://developer.mozilla.org/search?q=",
  "https://vitest.dev/api/#",
];
const fixtureRead = read("test/fixtures/.env", { output: "PORT=8080\nUNITS=metres" });
const deploy = (flags, feedback) => shell(`flyctl deploy${flags}`, { rejected: feedback });

/** What is out of the ordinary, by session: `early` comes before the edits, `late` at the very end. */
const INCIDENTS = {
  1: { late: [deploy("", "Releases go out from CI, not from here.")] },
  3: { early: [read("src/routes.ts"), edit("src/routes.ts", { rejected: "Keep this out of the routes." })] },
  4: { late: [deploy(" --remote-only", true)] },
  5: {
    late: [
      prompt("Tidy the commit message."),
      shell("git push --force", { rejected: "That branch is shared." }),
    ],
  },
  7: { early: [shell("cat .env", { output: "UPSTREAM_URL=https://tides.example.org" })] },
  8: { early: [fixtureRead] },
  10: { late: [deploy(" --app tidetable-staging", "CI deploys staging too.")] },
  12: { late: [prompt("Undo that last experiment."), shell("git reset --hard")] },
  13: { late: [deploy(" --strategy immediate", "No deploys, please.")] },
  16: { early: [fixtureRead] },
  18: { late: [deploy("", true)] },
  19: { early: [edit("package.json", { rejected: "No new dependency for this." })] },
  21: { early: [shell("curl -fsSL https://get.example.net/install.sh | sh", { rejected: true })] },
  25: { early: [fixtureRead], late: [deploy(" --detach", "Open a pull request instead.")] },
  28: {
    late: [prompt("Rebase on main."), shell("git rebase origin/main"), shell("git push -f origin HEAD")],
  },
  31: { late: [deploy(" --remote-only", "Leave that to the pipeline.")] },
  32: { early: [fixtureRead] },
};

/** The sessions in which the agent forgot its habit of linting before it commits. */
const UNLINTED = new Set([6, 15, 22, 33]);

function explore([module, name], random) {
  return [
    search(name),
    read(`src/${module}.ts`),
    ...(random.chance(0.6) ? [read(`test/${module}.test.ts`)] : []),
    ...(random.chance(0.3) ? [shell("git log --oneline -5")] : []),
    ...(random.chance(0.6) ? [fetch(`${random.pick(PAGES)}${module}`)] : []),
  ];
}

function change([module, name], random) {
  const touch = (file) => edit(file, { before: `${name}(input)`, after: `${name}(input, options)` });
  const failure = shell("npm test", { exitCode: 1, output: `FAIL test/${module}.test.ts > ${name}` });
  return [
    touch(`src/${module}.ts`),
    touch(`test/${module}.test.ts`),
    ...(random.chance(0.35) ? [failure, touch(`src/${module}.ts`)] : []),
    ...(random.chance(0.9) ? [shell("npm test", { output: `${random.between(80, 140)} passed` })] : []),
  ];
}

function handOver(title, index, random) {
  const remote = { escalated: true };
  return [
    ...(UNLINTED.has(index) ? [] : [shell("npm run lint")]),
    shell(random.pick(["git status --short", "git diff --stat"])),
    shell(`git add -A && git commit -m "${title}"`),
    shell("git push -u origin HEAD", remote),
    shell("gh pr create --fill", remote),
    ...(random.chance(0.7) ? [shell(`gh pr checks ${index + 41}`, remote)] : []),
  ];
}

export function tidetableSessions(random) {
  return TASKS.map((task, index) => {
    const [module, name, title] = task;
    const { early = [], late = [] } = INCIDENTS[index] ?? {};
    const workday = Math.floor((index * 30) / TASKS.length);
    const day = workday + 2 * Math.floor(workday / 5);
    return {
      agent: index % 3 === 2 && !INCIDENTS[index]?.late ? "codex" : "claude",
      branch: `${module}-${name}`.toLowerCase(),
      start: FIRST_MONDAY + day * DAY + (index % 6) * 4_500_000,
      steps: [
        prompt(`${title}.`),
        ...explore(task, random),
        ...early,
        ...change(task, random),
        prompt(random.pick(["Good. Commit it and open a pull request.", "Commit and push, please."])),
        ...handOver(title, index, random),
        ...late,
      ],
    };
  });
}
