import { expect, test } from "vitest";
import { lookAlikes, placedSecrets } from "../support/redaction-cases.js";
import { masked, redactor } from "./support.js";

const placed = placedSecrets(1, 3);
const missed = (style) => placed[style].filter(({ place, text }) => masked(redactor.text(text)) !== place);

test("a random secret, and nothing else, goes from every place", () => {
  expect(missed("random")).toEqual([]);
});

// In a place that only hints at a secret, a value must look like one.
test.each([
  ["hex", 0.98],
  ["uuid", 0.98],
  ["human", 0.97],
  ["symbols", 0.96],
  ["foreign", 0.97],
  ["words", 0.8],
  ["weak", 0.8],
])("%s values go from at least %d of the places", (style, share) => {
  expect(1 - missed(style).length / placed[style].length).toBeGreaterThanOrEqual(share);
});

test("look-alikes stay", () => {
  expect(lookAlikes.map((text) => redactor.text(text))).toEqual(lookAlikes);
});
