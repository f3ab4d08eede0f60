// The kinds of flag, and the flags and arguments that several commands share.
import * as Argument from "effect/cli/Argument";
import * as Flag from "effect/cli/Flag";

export function switchFlag(name: string, description: string): Flag.Flag<boolean> {
  return Flag.Boolean(name).pipe(
    Flag.withoutNegation,
    Flag.withDescription(description),
    Flag.withDefault(false),
  );
}

function optional<Value>(flag: Flag.Flag<Value>, description: string): Flag.Flag<Value | undefined> {
  return flag.pipe(Flag.withDescription(description), Flag.withDefault(undefined));
}

/** `placeholder` stands for the value on the help page: FILE in `--rules FILE`. */
export function textFlag(
  name: string,
  placeholder: string,
  description: string,
): Flag.Flag<string | undefined> {
  return optional(Flag.withMetavar(Flag.String(name), placeholder), description);
}

/** A flag that may be given several times. */
export function listFlag(
  name: string,
  placeholder: string,
  description: string,
): Flag.Flag<readonly string[]> {
  return Flag.String(name).pipe(
    Flag.withDescription(description),
    Flag.withMetavar(placeholder),
    Flag.atLeast(0),
  );
}

export function choiceFlag<const Choice extends string>(
  name: string,
  choices: readonly Choice[],
  description: string,
): Flag.Flag<Choice | undefined> {
  return optional(Flag.Literals(name, choices), description);
}

export function countFlag(name: string, description: string): Flag.Flag<number | undefined> {
  const flag = Flag.Int(name).pipe(
    Flag.withMetavar("N"),
    Flag.filter(
      (value) => value >= 0,
      () => "0 or more",
    ),
  );
  return optional(flag, description);
}

/** Any number of words that are not flags. */
export function wordsArgument(name: string, description: string): Argument.Argument<readonly string[]> {
  return Argument.String(name).pipe(Argument.withDescription(description), Argument.variadic());
}

export const json = switchFlag("json", "Print the result as JSON");
export const rulesFlag = textFlag("rules", "FILE", "Use this rule file in place of the project's");
export const examplesFlag = countFlag("examples", "Examples in each list (default: 3; on a page, 200)");
export const htmlFlag = textFlag("html", "FILE", "Write it as one self-contained page");

/** Views print a `seq` as `#412`, so that spelling is taken too. */
export const seqArgument = Argument.String("seq").pipe(
  Argument.withDescription("A call's number, as replay and review show it"),
  Argument.filter(
    (text) => /^#?\d{1,15}$/.test(text),
    () => "a call's number, such as 412",
  ),
  Argument.map((text) => Number(text.replace("#", ""))),
);
