// The server behind `hindcast ui`. It lets in only its owner, and hands every question on.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, InputError, messageOf } from "../base/errors.ts";
import { isObject, parseJson } from "../base/json.ts";
import { frontEnd, policyOf } from "./front-end.ts";

/** Gives a method's reply as JSON, or undefined if there is no such method. `signal` fires once nobody waits for it. */
export type Answerer = (method: string, options: object, signal: AbortSignal) => Promise<string> | undefined;

const LOOPBACK = "127.0.0.1";
/** A browser keeps drafts and the theme by port, so the same one is used whenever it is free. */
const USUAL_PORT = 7419;
const MAX_BODY_BYTES = 2 * 1024 * 1024;
const API = "/api/";

function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string,
  policy = policyOf(),
): void {
  response.writeHead(status, {
    "Content-Type": `${type}; charset=utf-8`,
    "Content-Security-Policy": `${policy}; frame-ancestors 'none'`,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
  });
  response.end(body);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  send(response, status, "text/plain", `${reason}\n`);
}

/** It holds no data, so it needs no token. The nonce is for the styles that the editor adds. */
function sendShell(response: ServerResponse): void {
  const nonce = randomBytes(16).toString("base64url");
  const policy = policyOf(
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`, // While text is typed over a selection, Chromium itself puts styles on it.
    "style-src-attr 'unsafe-inline'",
    "connect-src 'self'",
    "img-src data:",
  );
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hindcast</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/workbench.css" nonce="${nonce}">
<script src="/workbench.js" defer></script>
</head>
<body><noscript>hindcast's workbench needs JavaScript.</noscript></body>
</html>
`;
  send(response, 200, "text/html", html, policy);
}

/** Another site can give its own name the loopback address, or send a request from its own page. Both show here. */
function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const isOwnHost = [LOOPBACK, "localhost"].some(
    (name) => host === new URL(`http://${name}:${socket.localPort}`).host,
  );
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}

function hasToken({ headers }: IncomingMessage, token: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ""), Buffer.from(`Bearer ${token}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

/** Undefined if it is too long. */
async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  return length > MAX_BODY_BYTES ? undefined : Buffer.concat(chunks).toString();
}

async function sendAnswer(
  request: IncomingMessage,
  response: ServerResponse,
  method: string,
  answer: Answerer,
): Promise<void> {
  const waiting = new AbortController();
  response.on("close", () => waiting.abort());
  const body = await bodyOf(request);
  if (body === undefined)
    return refuse(response, 413, "That is too long: a rule file may be at most 256 KiB.");
  const options = parseJson(body);
  if (!isObject(options)) return refuse(response, 400, "The options must be a JSON object.");
  const reply = await answer(method, options, waiting.signal);
  if (reply === undefined) return refuse(response, 404, "There is no such method.");
  send(response, 200, "application/json", reply);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), "listening");
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const why = codeOf(error) === "EADDRINUSE" ? "is in use" : `cannot be used (${codeOf(error)})`;
    throw new InputError(`Port ${port} ${why}; name another with --port, or leave the flag out.`);
  }
}

/** Starts the server, and gives the address to open. Its token is new on every start. */
export async function serveWorkbench(port: number | undefined, answer: Answerer): Promise<string> {
  const token = randomBytes(24).toString("hex");
  const { script, style } = frontEnd("workbench");

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isFromOwnPage(request)) return refuse(response, 403, "hindcast answers only its own page.");
    const [path = ""] = (request.url ?? "").split("?");
    if (request.method === "GET" && path === "/") return sendShell(response);
    if (request.method === "GET" && path === "/workbench.js")
      return send(response, 200, "text/javascript", script);
    if (request.method === "GET" && path === "/workbench.css") return send(response, 200, "text/css", style);
    if (!hasToken(request, token))
      return refuse(response, 401, "Open the address that `hindcast ui` printed.");
    if (request.method !== "POST" || !path.startsWith(API))
      return refuse(response, 404, "There is nothing here.");
    return sendAnswer(request, response, path.slice(API.length), answer);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error) => refuse(response, 500, messageOf(error)));
  });
  // Idle connections stay open, since closing one can cross with a request that is sent on it.
  server.keepAliveTimeout = 0;
  await listen(server, port);
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}
