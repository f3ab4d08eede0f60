import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { wireFormatFor } from "./wire-formats.js";

/**
 * A model on loopback that gives `answer(body)` to each request that offers it tools. Others, such as those
 * for a title, get a fixed line.
 */
export async function startModel(answer) {
  let replies = 0;
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    const encode = wireFormatFor(request.url);
    if (!encode || request.method !== "POST") return response.writeHead(404).end("{}");
    const { tools, model } = JSON.parse(body);
    const reply = tools?.length ? await answer(body) : { text: "A title" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(encode({ id: ++replies, ...reply }, model));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
