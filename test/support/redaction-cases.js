// The cases of corpus/redaction, with values of many styles made at run time.
import fs from "node:fs";
import { seededPicker, secretMaker } from "./secrets.js";

function linesOf(name) {
  const text = fs.readFileSync(new URL(`../../corpus/redaction/${name}`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.replaceAll("⏎", "\n").replaceAll("␛", "\x1b"));
}

export const lookAlikes = linesOf("look-alikes.txt");

const SYMBOLS = {
  u: "!#%*+,-./:=?@^_~",
  w: "!*-._~",
  d: "!#%&'()*+,-./:;<=>?@[]^_{|}~",
  s: '!"#$%&()*+,-./:;<=>?@[]^_`{|}~',
  l: "!#$%&()*+,-./:;<=>?@[]^_{|}~",
};
const WORDS = "maple otter violet harbor falcon cedar marble tiger winter copper".split(" ");

/** Each takes the symbols that its place allows. */
function stylesFor(seed) {
  const fill = secretMaker(seed);
  const pick = seededPicker(seed + 1);
  const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
  const mixed = (symbols, length) => Array.from({ length }, () => pick(fill("<a62>") + symbols)).join("");
  return {
    random: () => fill("<a24>"),
    hex: () => fill("<h32>"),
    uuid: () => fill("<h8>-<h4>-<h4>-<h4>-<h12>"),
    human: () => capitalised(pick(WORDS)) + fill("<d4>") + pick(["", "!"]),
    symbols: (symbols) => fill("<a1>") + mixed(symbols, 14) + fill("<a1>"),
    foreign: () => pick(["Größe", "пароль", "秘密の鍵", "mañana"]) + fill("<d3>"),
    words: () => [pick(WORDS), pick(WORDS), pick(WORDS)].join("-"),
    weak: () => pick(["changeme", "hunter2", "letmein", "admin123", "qwerty"]),
  };
}

/** By style, `rounds` of `{ place, text }` for each place. */
export function placedSecrets(seed, rounds) {
  const lines = linesOf("places.txt").flatMap((line) => Array(rounds).fill(line));
  const placed = (make) =>
    lines.map((line) => {
      const place = line.slice("u ".length);
      return { place, text: place.replace("§", () => make(SYMBOLS[line[0]])) };
    });
  return Object.fromEntries(Object.entries(stylesFor(seed)).map(([style, make]) => [style, placed(make)]));
}

/** Texts made of nothing but what makes the redactor look closer. */
export const HOSTILE_UNITS = [
  "token=",
  "TOKEN=a,",
  'password="',
  "password=hunter2 ",
  "key ",
  "bearer ",
  "eyJ-",
  "sk-",
  "://a:",
  "a:b@c.de ",
  "mysql ",
  'mysql "mysql ',
  "echo a|sudo -S;",
  "cookie=a=",
  "<token>",
  "a,password\n",
  "a,password\nb,c\n",
  "token:\n",
  "into a (password) values (",
  "into a (password) values ('a'),(",
  "x == token ",
  "a_sk_",
  "/hooks/",
  "\\",
  "kind: Secret\ndata:\n",
  ...["BEGIN", "END"].map((boundary) => `-----${boundary} RSA PRIVATE KEY-----`),
];
