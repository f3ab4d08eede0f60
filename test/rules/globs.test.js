import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../../src/event/partial-text.ts";
import { compilePaths } from "../../src/rules/glob/path.ts";
import { compileText } from "../../src/rules/glob/text.ts";
import { escapeGlob } from "../../src/rules/glob/tokens.ts";
import { NO, YES } from "../../src/rules/truth.ts";

const one = fc.constantFrom;
const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((all) => all.join(separator));
const folders = { root: "/a", home: "/b" };
const runs = { numRuns: Number(process.env.PROPERTY_RUNS ?? 400) * 10 };

const name = one("a", "b", "ab", "a.b", "b.a", ".a", "aab");
const path = joined(name, "/", 4).map((text) => `/${text}`);
const segment = fc.oneof(
  name,
  one("*", "**", "a*", "*b", "*.*", "?", "a?b", "[ab]", "[!a]*", "{a,b.a}", "*a*"),
);
const pathGlob = fc.tuple(one("/", "./", "~/", ""), joined(segment, "/", 3)).map((parts) => parts.join(""));

function absolute(glob) {
  if (!glob.includes("/") || glob.startsWith("**/")) return `/**/${glob}`;
  return glob.startsWith("/")
    ? glob
    : glob.replace(/^(~\/|\.\/|)/, (base) => (base === "~/" ? "/b/" : "/a/"));
}

/** A trailing `/**` covers the folder itself, which picomatch grants only after a literal name. */
function picomatchFits(glob, text) {
  const whole = `top${absolute(glob)}`.replace(/(\/\*\*)+(?=\/|$)/g, "/**");
  return [whole, whole.replace(/\/\*\*$/, "")].some((each) =>
    picomatch.isMatch(`top${text}`, each, { dot: true, posix: true }),
  );
}

/** Puts a marker in place of a stretch of the text that it can stand for. */
const hidden = (text) =>
  fc
    .tuple(fc.nat(text.length - 1), fc.nat(6), one(ANY_TEXT, ANY_NAME, ANY_CHARACTER, ANY_DEPTH))
    .map(([from, length, mark]) => {
      const start = from + 1;
      if (mark === ANY_DEPTH) {
        const names = text.split("/");
        const first = 1 + (from % (names.length - 1));
        return names.toSpliced(first, Math.min(length, names.length - first - 1), mark).join("/");
      }
      const stretch = text.slice(start, start + (mark === ANY_CHARACTER ? 1 : length));
      const isHiddenName = text[start - 1] === "/" && text[start] === ".";
      const isPossible =
        mark === ANY_TEXT ||
        (!stretch.includes("/") && !isHiddenName && (mark === ANY_NAME || stretch !== ""));
      return isPossible ? text.slice(0, start) + mark + text.slice(start + stretch.length) : text;
    });

describe("path globs", () => {
  it("fit the paths that picomatch fits", () => {
    const property = fc.property(fc.array(pathGlob, { minLength: 1, maxLength: 6 }), path, (globs, text) => {
      const fits = compilePaths(globs, false)(text, folders, false) === YES;
      return fits === globs.some((glob) => picomatchFits(glob, text));
    });
    fc.assert(property, { seed: 1, ...runs });
  });

  it("never clear, and never excuse, a partly known path wrongly", () => {
    const paths = path.chain((text) => fc.tuple(fc.constant(text), hidden(text)));
    const property = fc.property(pathGlob, paths, fc.boolean(), (glob, [text, partial], isRecursive) => {
      const [accuses, excuses] = [false, true].map((role) => compilePaths(glob, role));
      if (accuses(partial, folders, isRecursive) === NO) expect(accuses(text, folders, isRecursive)).toBe(NO);
      if (excuses(partial, folders, isRecursive) === YES)
        expect(excuses(text, folders, isRecursive)).toBe(YES);
    });
    fc.assert(property, { seed: 2, ...runs });
  });

  it("take a root that holds glob characters as it is", () => {
    expect(compilePaths("src/*", false)("/w/[id]/src/a", { root: "/w/[id]" }, false)).toBe(YES);
    expect(compilePaths("src/*", false)("/w/i/src/a", { root: "/w/[id]" }, false)).toBe(NO);
  });
});

describe("text globs", () => {
  it("fit what the like regular expression fits", () => {
    const SOURCES = {
      "*": "[^]*",
      "?": "[^]",
      "[ab]": "[ab]",
      "{a,/b}": "(a|/b)",
      a: "a",
      b: "b",
      "/": "/",
      "😀": "😀",
    };
    const property = fc.property(
      fc.array(one(...Object.keys(SOURCES)), { minLength: 1, maxLength: 5 }),
      joined(one("a", "b", "/", "\n", "😀"), "", 6),
      (pieces, text) => {
        const regex = new RegExp(`^${pieces.map((piece) => SOURCES[piece]).join("")}$`, "u");
        return (compileText(pieces.join(""))(text) === YES) === regex.test(text);
      },
    );
    fc.assert(property, { seed: 3, ...runs });
  });

  it("fit only the text itself once it is escaped", () => {
    const text = joined(one(..."a*?[]{},!\\"), "", 6);
    const property = fc.property(text, text, (escaped, other) => {
      const fits = compileText(escapeGlob(escaped));
      return fits(escaped) === YES && (fits(other) === YES) === (other === escaped);
    });
    fc.assert(property, { seed: 4, ...runs });
  });

  it("do not backtrack", () => {
    expect(compileText(`${"*a".repeat(100)}?b*`)(`${"a".repeat(5000)}b`.replace(/ab$/, "ccb"))).toBe(NO);
    expect(compileText({ regex: "^(a+)+$" })(`${"a".repeat(5000)}b`)).toBe(NO);
  });
});
