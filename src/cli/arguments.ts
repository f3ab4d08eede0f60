/** How many words the flag at the start takes up, if it is one that may stand before the command. */
function leadingFlagLength([first = "", second]: readonly string[]): number {
  if (first === "--dir" && second !== undefined) return 2;
  return first === "--json" || first.startsWith("--dir=") ? 1 : 0;
}

/** Puts the command's name first: `--dir D hook` is `hook --dir D`, and `help replay` is `replay --help`. */
export function commandFirst(args: readonly string[]): string[] {
  let start = 0;
  for (let length = 0; (length = leadingFlagLength(args.slice(start))) > 0;) start += length;
  const words = args.slice(start);
  const rest = words[0] === "help" ? [...words.slice(1), "--help"] : words;
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  return [...rest.slice(0, end), ...args.slice(0, start), ...rest.slice(end)];
}
