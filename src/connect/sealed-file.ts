// Plugins and the skill are whole files. Each ends with its own checksum, so that an edit shows on any
// machine, with or without a receipt.
import path from "node:path";
import { shortDigest } from "../home/home.ts";
import type { Part, FilePurpose } from "./plan.ts";

const SEAL = /^.*hindcast checksum (\w+).*\n?(?![^])/m;

/** Line ends do not count as an edit, since git may check a file out with other ones. */
const withPlainLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");

function seal(file: string, body: string): string {
  const line = `hindcast checksum ${shortDigest(body)}`;
  return `${body}${path.extname(file) === ".md" ? `<!-- ${line} -->` : `// ${line}`}\n`;
}

export function isIntact(text: string): boolean {
  const plain = withPlainLineEnds(text);
  const found = SEAL.exec(plain);
  return found?.[1] === shortDigest(plain.slice(0, found?.index));
}

/** Replaces and removes whatever is in the file: ask `isIntact` first. */
export function sealedPart(file: string, purpose: FilePurpose, body: string): Part {
  const sealed = seal(file, body);
  return {
    file,
    purpose,
    put: (text) => (withPlainLineEnds(text) === sealed ? text : sealed),
    take: () => "",
    isBlank: () => true,
  };
}
