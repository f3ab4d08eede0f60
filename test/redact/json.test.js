import { expect, test } from "vitest";
import { createRedactor } from "../../src/redact/redactor.ts";
import { secretMaker } from "../support/secrets.js";
import { key, masked, plant, redactor } from "./support.js";

const fill = secretMaker(11);
const plantIn = (shape, secret) => JSON.parse(plant(JSON.stringify(shape), secret));

test.each([
  { tool_response: { stdout: "TOKEN=§", stderr: "" } },
  { tool_input: { headers: { Authorization: "Bearer §", Cookie: "a=1; sid=§" } } },
  { tool_input: { env: [{ name: "API_KEY", value: "§" }] } },
  { outputs: { db_password: { sensitive: true, value: "§" } } },
  { headers: [["x-api-key", "§"]] },
  { command: ["deploy", "--token", "§", "now"] },
  { command: ["sudo", "/usr/bin/mysql", "-u", "root", "-p§"] },
  { command: ["curl", "-u", "me:§", "https://example.com"] },
  { arguments: '{"cmd":"echo \\"token=§\\""}' },
  { error: "§ was refused", input: { apiKey: "§" } },
  { byUrl: { "https://me:§@example.com": 200 } },
])("only the secret goes from %j", (shape) => {
  const secret = fill("<a30><d2>");
  const found = new Map();
  expect(masked(redactor.json(plantIn(shape, secret), found))).toEqual(shape);
  expect([...found.keys()]).toEqual([redactor.fingerprint(secret)]);
});

test("what did not change is the same object, and the original is untouched", () => {
  const clean = { usage: { input_tokens: 123456, token: "word" }, list: ["password", "username", null] };
  expect(redactor.json(clean)).toBe(clean);
  const payload = { clean, password: "hunter2", pin: { password: 12345678 } };
  const result = redactor.json(payload);
  expect(result.clean).toBe(clean);
  expect(masked(result)).toMatchObject({ password: "§", pin: { password: "§" } });
  expect(payload.password).toBe("hunter2");
});

test("session and call ids are never rewritten", () => {
  const id = fill("<h32>");
  const custom = createRedactor({ key, patterns: ["[0-9a-f]{32}"] });
  const ids = { session_id: id, tool_use_id: fill("sk-<a40>"), input: { sessionID: id, callID: id } };
  expect(masked(custom.json({ ...ids, token: id }))).toEqual({ ...ids, token: "§" });
});

test("a key named __proto__ stays data", () => {
  const result = redactor.json(JSON.parse('{"__proto__": {"password": "hunter2"}, "constructor": "a"}'));
  expect(masked(JSON.stringify(result))).toBe('{"__proto__":{"password":"§"},"constructor":"a"}');
});
