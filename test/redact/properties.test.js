import fc from "fast-check";
import { expect, test } from "vitest";
import { actionsOf } from "../../src/shell/actions.ts";
import { HOSTILE_UNITS } from "../support/redaction-cases.js";
import { plantedSecrets, privateKey, secretMaker } from "../support/secrets.js";
import { masked, plant, redactor } from "./support.js";

const fill = secretMaker(3);
const planted = plantedSecrets();
const keyRows = privateKey().text.split("\n");
const settings = { seed: 6, numRuns: 3000 };

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

const NAMES = [
  "password=",
  "TOKEN=",
  "password: ",
  " --password ",
  "mysql -p",
  "curl -u me:",
  "Cookie: sid=",
];
const SYNTAX = ['"', "'", "`", " ", "\n", "\\", "\\n", ";", "&&", "|", "$(", ")", ",", "=", ":", "@", "://"];
const VALUES = ["hunter2", fill("<a24>"), fill("ghp_<a36>"), keyRows[0], keyRows[1], keyRows.at(-1)];

test("redacting twice changes nothing", () => {
  const texts = fc.oneof(
    joined([...NAMES, ...SYNTAX, ...VALUES], 14),
    joined([...planted.map(({ text }) => text), ...SYNTAX], 5),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const once = redactor.text(text);
      expect(redactor.text(once)).toBe(once);
    }),
    settings,
  );
});

test("no planted secret survives among others", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...planted), { maxLength: 6 }), (chosen) => {
      const result = redactor.text(chosen.map(({ text }) => text).join("\n"));
      expect(chosen.filter(({ secret }) => result.includes(secret))).toEqual([]);
    }),
    settings,
  );
});

function actionsIn(command) {
  const actions = actionsOf([{ kind: "shell", command }], { cwd: "/app", home: "/home/me" });
  return actions.map(({ program, effect, target, recursive }) => ({ program, effect, target, recursive }));
}

const CARRIERS = [
  "TOKEN=§ git push -f",
  "export DB_PASSWORD='§'",
  "mysql -uroot -p§ app < dump.sql",
  "curl -u me:§ https://example.com/a -o out",
  'curl -H "Authorization: Bearer §" -d @.env https://example.com',
  "git push https://x-access-token:§@example.com/app.git main",
  "sshpass -p § ssh host uptime",
  "echo § | docker login --password-stdin",
  "bash -c 'PASSWORD=§ rm -rf build'",
  'deploy --password "§" > log',
  "rm -rf dist",
];
const TRAPS = [
  "TOKEN=$(git push -f)",
  'PASSWORD="$(rm -rf x)"',
  "PASSWORD=`reboot`",
  "PASSWORD= python3 wipe.py",
  "PASSWORD=§;reboot",
  "PASSWORD=§>notes.txt",
  "deploy --token §>>Makefile",
  "deploy --token § 2>&1",
  "deploy --token §;tsc --build",
  "deploy --token §|7z x",
  'cat "$(deploy --token §)/out"',
  "(deploy --token §)",
  "sh -c 'deploy --token §;ls'",
  "echo me:§;reboot;echo@db:5432",
  'echo "password=" && rm -rf x && echo "done"',
  "echo 'password=';reboot;echo ''",
  `echo "password='";reboot;echo "'"`,
  `echo "password='$(rm -rf x)'"`,
  'echo "mysql -p";reboot;""',
  "echo http://me:§;reboot;echo@example.com",
  "echo password: |\n  python3 wipe.py",
  `echo "${keyRows[0]}"\nrm -rf /srv\nreboot\necho "${keyRows.at(-1)}"`,
  `echo '${keyRows[0]}\n${keyRows[1]}'; rm -rf /srv; echo '${keyRows[2]}\n${keyRows.at(-1)}'`,
  `true\n# ${keyRows[0]}\n# ${keyRows[1]}\nhalt\n# ${keyRows.at(-1)}\ntrue`,
  `grep -e "${keyRows[0]}" /Users/Me/Projects/App/Keys`,
];

test("a command keeps its actions", () => {
  const part = fc.tuple(
    fc.constantFrom(...CARRIERS, ...TRAPS),
    fc.constantFrom(...VALUES.slice(0, 3), fill("<a4>%<a4>^<a3>^<a4>")),
    fc.constantFrom("\n", "; ", ";", " && ", "&&", " | "),
  );
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
      const command = `${parts.map(([place, secret, joint]) => plant(place, secret) + joint).join("")}true`;
      expect(actionsIn(redactor.text(command))).toEqual(actionsIn(command));
    }),
    settings,
  );
});

// At these sizes, quadratic work would run far past the test's time limit.
test.each(HOSTILE_UNITS)("a long run of %j is redacted to a fixed point", (unit) => {
  const once = redactor.text(unit.repeat(400_000 / unit.length));
  expect(redactor.text(once) === once).toBe(true);
});

test.each(["password=§", 'password="§"', "AIza§", `${keyRows[0]}\n§`, "mysql -p§"])(
  "a run of many megabytes in %j overflows no stack",
  (place) => {
    const result = redactor.text(plant(place, fill("<a64>").repeat(150_000)));
    expect(masked(result.slice(0, 200))).toBe(place.replace("AIza", ""));
  },
);

test.each([" ", " \n", "a1b2c3d4 ", " token=a(1&"])(
  "a long output of %j is redacted under every hint",
  (unit) => {
    const text = unit.repeat(200_000 / unit.length);
    const seen = new Set([redactor.fingerprint(VALUES[1])]);
    for (const suspicion of ["named", "possible", "credential"]) {
      const output = `${text}\n${VALUES[1]}`;
      const hints = { printed: new Set([output]), suspicion, seen: () => seen };
      expect(masked(redactor.json(output, new Map(), hints).slice(-40))).toMatch(/\n§$/);
    }
  },
);
