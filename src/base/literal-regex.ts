/** Finds any of the texts as it is written, in any letter case. */
export function literalRegex(texts: readonly string[]): RegExp {
  return new RegExp(texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "i");
}
