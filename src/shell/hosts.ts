import { ANY_TEXT } from "../event/partial-text.ts";
import { fileName } from "./paths.ts";

const SCHEME = /^[a-z][a-z\d+.-]{0,30}:\/\//i;
/** `host:path` as scp and git write it. One letter before the colon is a Windows drive. */
const HOST_AND_PATH = /^(\[[^\]]+\]|[^/:]{2,}):/;

/** The lower-case host of a URL, which need not have a scheme. */
export function hostOfUrl(url: string): string {
  const rest = url.replace(SCHEME, "");
  const end = rest.search(/[/?#\\\u0003]/);
  const authority = end < 0 ? rest : rest.slice(0, end);
  const address = authority.slice(authority.lastIndexOf("@") + 1);
  const host = address[0] === "[" ? address.slice(1, address.indexOf("]")) : (address.split(":", 1)[0] ?? "");
  // In `https://example.com$path` the unknown part is taken for a path.
  const known = host.endsWith(ANY_TEXT) && /\.[a-z]{2,}.$/i.test(host) ? host.slice(0, -1) : host;
  return known.toLowerCase().replace(/\.$/, "") || "localhost";
}

/** The host of a URL or of `host:path`; undefined for a local path or a remote's name. */
export function hostOfLocation(location: string): string | undefined {
  if (location.startsWith("file://")) return undefined;
  // PostgreSQL's `host=db.example.com dbname=app`. A host that starts with a slash is a socket's folder.
  const named = /(?:^| |^postgres\w*:\/\/\/[^?]*\?)host(?:addr)?=([^\s/&]+)/.exec(location)?.[1];
  if (named) return hostOfUrl(named);
  return SCHEME.test(location) || HOST_AND_PATH.test(location) ? hostOfUrl(location) : undefined;
}

/** The name under which `wget` and `curl -O` save a URL. */
export function savedName(url: string): string {
  const path = url.replace(SCHEME, "").split(/[?#\u0003]/, 1)[0] ?? "";
  if (path.includes("/") && !path.endsWith("/")) return fileName(path);
  return path.endsWith(ANY_TEXT) ? ANY_TEXT : "index.html";
}

export function isUrl(text: string): boolean {
  return /^https?:\/\//.test(text);
}
