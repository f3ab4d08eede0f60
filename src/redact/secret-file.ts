// The values in a file that is known to hold secrets, whatever their names.
import { isSecretValue } from "./values.ts";

const SETTING = /[=:][ \t]*(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"',]{1,4096}))/g;
const LONE_WORD = /^(?:[ \t]{0,16}\d{1,7}[\t→])?([^\s"':]{8,4096})\r?$/gm;
/** Limits the values, since the fingerprint of each is stored with the event. */
const MAX_VALUES = 256;

/** The random values in a secret file. Ports, hosts and modes are left out: they turn up in harmless calls. */
export function valuesInSecretFile(text: string): Set<string> {
  const values = new Set<string>();
  for (const pattern of [SETTING, LONE_WORD]) {
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? match[2] ?? match[3] ?? "";
      const isAssignment = pattern === LONE_WORD && /=[^=]/.test(value);
      if (!isAssignment && isSecretValue(value, "key")) values.add(value);
      if (values.size === MAX_VALUES) return values;
    }
  }
  return values;
}
