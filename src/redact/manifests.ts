// Blocks whose values are secret whatever their names: a Kubernetes Secret's data, or YAML's `secrets:`.
import { claim } from "./claim.ts";
import type { Level } from "../shell/secret-names.ts";
import { type Anchor, endOf, matchAt, type Scan } from "./span.ts";

const KIND = /kind"?: "?Secret"?,?\r?(?:\n|$)/y;
const DATA = /^( {0,40})(?:- )?"?(?:data|stringData)"?:(?: \{)?\r?\n/gm;
const ENTRY = /( {1,60})("?[\w.-]{1,253}"?: ["']?)([^\s"']*)["']?,?\r?(?:\n|$)/y;
/** How far after `kind` the data may start: people put the metadata between the two. */
const REACH = 2000;
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;

function levelInSecret(value: string): Level {
  return value.length % 4 === 0 && BASE64.test(value) ? "secret" : "mention";
}

/** Claims the entries that are indented further than `indent`, and returns where they end. */
function claimEntries(scan: Scan, from: number, indent: number, levelOf = levelInSecret): number {
  let at = from;
  for (let entry; (entry = matchAt(ENTRY, scan.text, at)); at += entry[0].length) {
    const [, margin = "", name = "", value = ""] = entry;
    if (margin.length <= indent) break;
    const start = at + margin.length + name.length;
    if (!/[;&|<>`(]/.test(value)) claim(scan, start, start + value.length, levelOf(value));
  }
  return at;
}

/** Claims data that comes before `kind`, as it does when kubectl prints the keys in order. */
function claimDataBefore(scan: Scan, kindAt: number): void {
  const from = scan.text.lastIndexOf("kind", kindAt - 1) + 1;
  const before = scan.text.slice(from, kindAt);
  const lastData = Math.max(before.lastIndexOf("data:"), before.lastIndexOf('data":'));
  const data = lastData < 0 ? null : matchAt(DATA, before, before.lastIndexOf("\n", lastData) + 1);
  if (!data) return;
  claimEntries(scan, from + data.index + data[0].length, data[1]!.length);
}

function detect(scan: Scan, at: number): number {
  const kindEnd = endOf(KIND, scan.text, at);
  if (kindEnd < 0) return 0;
  claimDataBefore(scan, at);
  const after = scan.text.slice(kindEnd, kindEnd + REACH);
  const data = matchAt(DATA, after, 0);
  if (!data || /^---|\bkind"?:/m.test(after.slice(0, data.index))) return kindEnd + "kind: Secret".length;
  return claimEntries(scan, kindEnd + data.index + data[0].length, data[1]!.length);
}

const SECRETS_BLOCK = /(?<=(?:^|\n)( {0,40})"?)(?:secrets|credentials|passwords)"?:(?: \{)?\r?\n/y;

/** Claims only the random values under `secrets:`, since the block also holds users, files and names. */
function detectBlock(scan: Scan, at: number): number {
  const block = matchAt(SECRETS_BLOCK, scan.text, at);
  return block ? claimEntries(scan, at + block[0].length, block[1]!.length, () => "vague") : 0;
}

export const manifestAnchors: readonly Anchor[] = [
  ...["secrets", "credentials", "passwords"].map((literal) => ({ literal, detect: detectBlock })),
  { literal: "kind: Secret", detect },
  { literal: 'kind": "Secret', detect },
];
