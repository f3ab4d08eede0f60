import type { RuleResult } from "../../../replay/replay.schema.ts";
import { MODEL_ID, type Model } from "../../model.ts";

export const model = JSON.parse(document.getElementById(MODEL_ID)?.textContent ?? "") as Model;
export const { result } = model;

export const rulesById: ReadonlyMap<string, RuleResult> = new Map(
  result.rules.map((rule) => [rule.id, rule]),
);
