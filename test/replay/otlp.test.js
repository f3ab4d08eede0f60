import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { prompt, shell } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { FORCE, imported, noForce, outputOf, times, withRules } from "./support.js";

const AS_JSON = { OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };

/** A receiver on loopback. It turns down requests once it has taken `room` of them. */
async function receiver() {
  const taken = [];
  const state = { room: Infinity };
  const server = http.createServer(async (request, response) => {
    const body = await buffer(request);
    const isTaken = taken.length < state.room;
    if (isTaken) taken.push({ url: request.url, headers: request.headers, body });
    response.writeHead(isTaken ? 200 : 500).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const spans = () =>
    taken
      .flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans)
      .map((span) => ({
        ...span,
        ...Object.fromEntries(span.attributes.map(({ key, value }) => [key, plain(value)])),
      }));
  return { url: `http://127.0.0.1:${server.address().port}`, taken, state, spans };
}

const plain = (value) => value.arrayValue?.values.map(plain) ?? Object.values(value)[0];
const callsIn = (spans) => spans.filter((span) => span["gen_ai.operation.name"] === "execute_tool");

async function send(box, args, env = AS_JSON) {
  const child = box.start(["export", "--json", "--otlp", ...args], { env: { ...box.env, ...env } });
  const output = outputOf(child);
  const [status] = await once(child, "close");
  return status === 0 ? JSON.parse(output()) : { status, message: output() };
}

test("sends a session as one trace with verdicts, lean unless asked", async () => {
  const box = withRules(noForce);
  imported(box, [
    { steps: [prompt("Marzipan"), shell(FORCE, { output: "Marzipan", exitCode: 1 }), shell("ls")] },
  ]);
  const { url, taken, spans } = await receiver();
  await send(box, [url], {
    ...AS_JSON,
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=tides",
    OTEL_SERVICE_NAME: "laptop-7",
  });

  const root = spans().find(({ name }) => name === "invoke_agent claude");
  const inSession = { name: "execute_tool Bash", traceId: root.traceId, parentSpanId: root.spanId };
  expect(callsIn(spans())).toMatchObject([
    { ...inSession, "hindcast.verdict": "refused", "hindcast.fired": ["no-force"], status: { code: 2 } },
    {
      ...inSession,
      "hindcast.verdict": "clean",
      "gen_ai.tool.call.arguments": expect.stringContaining('"ls"'),
    },
  ]);
  expect(taken).toMatchObject([{ url: "/v1/traces", headers: { "x-team": "tides" } }]);
  expect(String(taken[0].body)).toContain("laptop-7");
  expect(String(taken[0].body)).not.toContain("Marzipan");

  await send(box, ["env", "--full"], { OTEL_EXPORTER_OTLP_ENDPOINT: url });
  expect(taken[1].headers["content-type"]).toBe("application/x-protobuf");
  expect(String(taken[1].body).match(/Marzipan/g)).toHaveLength(2);
});

test("resumes after a failure with nothing lost, and then sends only what is new", async () => {
  const box = withRules(noForce);
  imported(
    box,
    times(3, () => ({ steps: times(260, (index) => shell(`echo ${index}`)) })),
  );
  const { url, state, spans } = await receiver();
  state.room = 2;
  expect(await send(box, [url])).toMatchObject({ status: 2, message: expect.stringContaining("resume") });
  state.room = Infinity;
  expect((await send(box, [url])).calls).toBeLessThan(780);
  expect(new Set(callsIn(spans()).map(({ spanId }) => spanId)).size).toBe(780);

  const agent = claudeSession(box.app);
  const slow = agent.shell("make");
  box.serve([slow.before, ...agent.ran("pwd")]);
  expect(await send(box, [url])).toMatchObject({ calls: 1, waiting: 1 });
  box.serve([slow.failed()]);
  expect(await send(box, [url])).toMatchObject({ spans: 1, waiting: 0 });
  expect(spans().at(-1)).toMatchObject({ "hindcast.fate": "failed", "hindcast.answer": "pass" });
  expect(await send(box, [url])).toMatchObject({ spans: 0 });
});
