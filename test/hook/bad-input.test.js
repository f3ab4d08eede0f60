import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePayload, salvage } from "../../src/hook/payload.ts";
import { encodeReply, RequestReader } from "../../src/hook/resident/request.ts";
import { parseTypedSteps } from "../../src/rules/typed-steps.ts";
import { DIALECTS } from "../agents/dialects.js";
import { claudeSession } from "../support/claude.js";
import { everythingIn } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";

const SEEDED = { seed: 6, numRuns: 500 };
const NO_MAKE = { rules: [{ id: "no-make", match: { run: "make" } }] };

function outcomeOf(parse) {
  try {
    return parse();
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return undefined;
  }
}

describe("the parsers", () => {
  test("a payload is read as JSON.parse reads it, and any part of one is refused in a sentence", () => {
    const payloads = fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 });
    const property = fc.property(payloads, fc.nat(), (payload, cut) => {
      const text = JSON.stringify({ ...payload, padding: '\\"[{'.repeat(300) });
      expect(parsePayload(text, false)).toEqual(JSON.parse(text));
      const part = text.slice(0, cut % text.length);
      expect(outcomeOf(() => parsePayload(part, false))).toBeUndefined();
      expect(salvage(part)).toBeTypeOf("object");
    });
    fc.assert(property, SEEDED);
  });

  test("a request to the resident is the same however it is cut into chunks", () => {
    const field = fc.string({ unit: "grapheme" }).map((text) => text.replaceAll("\0", ""));
    const parts = [
      field,
      field,
      fc.array(field),
      fc.string({ unit: "binary" }),
      fc.integer({ min: 1, max: 40 }),
    ];
    const property = fc.property(...parts, (cwd, userHome, args, tail, size) => {
      const payload = `{${tail}`;
      const fields = [args.length + 2, cwd, userHome, ...args, Buffer.byteLength(payload), payload];
      const bytes = Buffer.from(fields.join("\0"));
      const reader = new RequestReader();
      const requests = [];
      for (let at = 0; at < bytes.length; at += size)
        requests.push(reader.add(bytes.subarray(at, at + size)));
      expect(requests.pop()).toMatchObject({
        cwd,
        userHome,
        args,
        bytes: expect.toSatisfy((b) => b.decode().text === payload),
      });
      expect(requests.filter(Boolean)).toEqual([]);
      expect(encodeReply({ exitCode: 0, stdout: tail, stderr: tail }).split("\0")).toHaveLength(3);
    });
    fc.assert(property, SEEDED);
  });

  test("typed steps give one step each, or one sentence", () => {
    const labels = [
      "",
      "Read: ",
      "Write: ",
      "failed: ",
      "wait: ",
      "tokens: ",
      "output: ",
      "constructor: ",
      "x:",
    ];
    const step = fc
      .tuple(fc.constantFrom(...labels), fc.oneof(fc.string(), fc.json()))
      .map((two) => two.join(""));
    const property = fc.property(fc.array(step, { maxLength: 3 }), (typed) => {
      expect(outcomeOf(() => parseTypedSteps(typed)) ?? typed).toHaveLength(typed.length);
    });
    fc.assert(property, SEEDED);
  });
});

describe("every agent's payloads, damaged", () => {
  const ODD = [null, -1.5, 1e308, "", "\ud800\0", "x/".repeat(3000), [], [[null]], { constructor: {} }];

  /** The payload with each of its values in turn replaced by each odd one. */
  function* variantsOf(value) {
    if (typeof value !== "object" || value === null) return;
    for (const key of Object.keys(value)) {
      for (const odd of [...ODD, ...variantsOf(value[key])])
        yield Array.isArray(value) ? value.with(key, odd) : { ...value, [key]: odd };
    }
  }

  const callsOf = (box) =>
    Object.values(DIALECTS).map(({ agent, shell, in: at }) => [agent, at(box.app).call(...shell("make"))]);

  test("are recorded without a refusal while observing, and verify and replay from an export", () => {
    const box = sandbox({ rules: NO_MAKE });
    const payloads = callsOf(box).flatMap(([, call]) => [...variantsOf(call)]);
    const answers = box.serve(payloads);
    expect(answers).toHaveLength(payloads.length);
    expect(answers.filter(({ answer, seq }) => answer !== "pass" || !seq)).toEqual([]);
    expect(box.json("verify", "--all-projects")).toMatchObject({ ok: true, different: 0, unverifiable: 0 });
    const exported = box.write("all.jsonl", box.run(["export", "--all-projects"]).stdout);
    expect(box.json("replay", "--from", exported).calls).toBe(box.json("replay", "--all-projects").calls);
  });

  test("never pass an enforced rule by being nested too deeply, wherever the padding stands", () => {
    const box = sandbox({ rules: NO_MAKE });
    const padding = `"padding":${"[".repeat(9000)}${"]".repeat(9000)}`;
    for (const [agent, call] of callsOf(box)) {
      const text = JSON.stringify(call).slice(1, -1);
      const padded = [`{${padding},${text}}`, `{${text},${padding}}`];
      const input = padded.join("\n");
      const { stdout } = box.run(["serve", "--mode", "enforce", "--agent", agent], { input });
      expect(stdout.match(/"answer":"\w+"/g), agent).toEqual(padded.map(() => '"answer":"ask"'));
    }
  });
});

describe("a payload that would take too long", () => {
  test("is recorded as not judged, and is a question where anything is enforced", () => {
    const slow = Array.from({ length: 40 }, (_, n) => `(\\w+ ){${n + 2}}never`);
    const box = sandbox({ rules: { rules: [{ ...NO_MAKE.rules[0], mode: "enforce" }] } });
    box.write("../.hindcast/rules.yaml", { redact: slow });
    const agent = claudeSession(box.app);
    const secret = ["Vq7", "mZp2", "Lx9rT4"].join("");
    const padded = agent.shell(`: password=${secret} ${"never pad ".repeat(3_000_000)}; make`);
    const answers = box.serve([padded.before, agent.shell("make").before, agent.shell("ls").before]);
    expect(answers.map(({ answer }) => answer)).toEqual(["ask", "deny", "pass"]);
    expect(box.events().find(({ callId }) => callId === padded.id).given.unjudged).toBe(true);
    expect(box.json("replay")).toMatchObject({ calls: 3, undecided: 1 });
    expect(everythingIn(box.dir)).not.toContain(secret);
  });

  test("a folder of a million names is no reason to wait", () => {
    const box = sandbox({ rules: NO_MAKE });
    const call = claudeSession("/a".repeat(1_000_000)).shell("make").before;
    expect(box.serve([call], "--mode", "enforce")[0].answer).toBe("deny");
  });
});
