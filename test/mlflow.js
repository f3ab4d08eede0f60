// Sends the demo history to a real MLflow server and reads it back. `mlflow` must be on the PATH:
//   micromamba create -p DIR -c conda-forge mlflow && PATH=DIR/bin:$PATH npm run test:mlflow
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const repository = path.resolve(import.meta.dirname, "..");
const home = fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-mlflow-"));
const env = {
  HOME: home,
  PATH: process.env.PATH,
  OTEL_EXPORTER_OTLP_HEADERS: "x-mlflow-experiment-id=0",
  MLFLOW_DISABLE_TELEMETRY: "true",
  MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false",
};

function hindcast(...args) {
  const program = path.join(repository, "dist/hindcast.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args, "--json"], {
    cwd: home,
    env,
    encoding: "utf8",
  });
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const port = await freePort();
const url = `http://127.0.0.1:${port}`;

async function ask(route, body) {
  const headers = { "content-type": "application/json", connection: "close" };
  const response = await fetch(`${url}/api/3.0/mlflow/${route}`, {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
  });
  assert(response.ok, `${route}: ${response.status}`);
  return response.json();
}

async function storedCalls() {
  const locations = [{ type: "MLFLOW_EXPERIMENT", mlflow_experiment: { experiment_id: "0" } }];
  const { traces } = await ask("traces/search", { locations, max_results: 500 });
  const spans = [];
  for (const { trace_id: id } of traces) spans.push(...(await ask(`traces/get?trace_id=${id}`)).trace.spans);
  return { traces, calls: spans.filter(({ name }) => name.startsWith("execute_tool")) };
}

let server;
try {
  hindcast("import", path.join(repository, "corpus/demo"), "--into", ".");
  const report = hindcast("report");
  assert.equal(hindcast("export", "--otlp", url).status, 2, "with no receiver, it fails");

  const flags = [
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--workers",
    1,
    "--backend-store-uri",
    "sqlite:///mlflow.db",
  ];
  server = spawn("mlflow", ["server", ...flags.map(String)], {
    cwd: home,
    env,
    stdio: "ignore",
    detached: true,
  });
  await once(server, "spawn");
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    assert.equal(server.exitCode, null, "MLflow did not start");
    await sleep(1000);
  }

  // The second run sends every span again, and the receiver must still hold each once.
  for (const again of [[], ["--after", "0"]]) {
    const sent = hindcast("export", "--otlp", url, ...again);
    assert.equal(sent.calls, report.calls, sent.stderr);
    const { traces, calls } = await storedCalls();
    assert.equal(traces.length, report.sessions);
    assert.equal(calls.length, report.calls);
    const refused = calls.filter(({ attributes }) => attributes.some(({ key }) => key === "hindcast.fired"));
    assert.equal(refused.length, report.refused);
  }
  console.log(
    `MLflow holds ${report.calls} calls in ${report.sessions} traces, ${report.refused} of them refused.`,
  );
} finally {
  if (server?.pid && server.exitCode === null) {
    process.kill(-server.pid);
    await once(server, "exit");
  }
  fs.rmSync(home, { recursive: true, force: true });
}
