import { quote } from "shell-quote";
import { printable } from "../base/printable.ts";

const PIPE_WIDTH = 80;
const MAX_WIDTH = 120;

export function screenWidth(): number {
  return Math.min(process.stdout.columns || PIPE_WIDTH, MAX_WIDTH);
}

function styled(open: number, close: number): (text: string) => string {
  return (text) =>
    process.stdout.isTTY && process.stdout.hasColors() ? `\u001b[${open}m${text}\u001b[${close}m` : text;
}

export const bold = styled(1, 22);
export const dim = styled(2, 22);
export const red = styled(31, 39);
export const green = styled(32, 39);
export const yellow = styled(33, 39);
export const cyan = styled(36, 39);

/** Recorded text as one safe line of at most `width` characters. */
export function oneLine(text: string, width: number): string {
  const characters = [
    ...printable(
      text
        .slice(0, width * 8)
        .replace(/\s+/g, " ")
        .trim(),
    ),
  ];
  if (characters.length <= width) return characters.join("");
  return `${characters.slice(0, Math.max(width - 1, 0)).join("")}…`;
}

/** Breaks text at spaces to fit the screen, and makes it safe to print. Style it afterwards. */
export function paragraph(text: string, indent = "", laterIndent = indent): string {
  const lines: string[] = [];
  let line = indent;
  let isEmpty = true;
  for (const word of text.trim().split(/\s+/).map(printable)) {
    if (!isEmpty && line.length + 1 + word.length > screenWidth()) {
      lines.push(line);
      line = laterIndent + word;
    } else {
      line += isEmpty ? word : ` ${word}`;
    }
    isEmpty = false;
  }
  return [...lines, line].join("\n");
}

/** Joins the parts of a view with blank lines, leaving out those that are empty. */
export function sections(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export interface NextStep {
  readonly command: string;
  readonly purpose: string;
}

let homeFlag = "";

/** From now on, proposed commands name this home: without it they would reach another. */
export function proposeHome(dir: string): void {
  homeFlag = ` --dir ${quote([dir])}`;
}

/** The end of every view: what to run next. */
export function nextSteps(...steps: readonly NextStep[]): string {
  const rows = steps.map(({ command, purpose }) => ({
    command: printable(command.startsWith("hindcast ") ? command + homeFlag : command),
    comment: `# ${printable(purpose)}`,
  }));
  const widest = Math.max(0, ...rows.map(({ command }) => command.length));
  const lines = rows.map(({ command, comment }) => {
    const column = [widest, command.length].find((width) => width + comment.length + 4 <= screenWidth());
    const gap = column === undefined ? "\n    " : " ".repeat(column - command.length + 2);
    return `  ${cyan(command)}${gap}${dim(comment)}`;
  });
  return steps.length === 0 ? "" : [bold("Next"), ...lines].join("\n");
}
