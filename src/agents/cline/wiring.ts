import type { Wiring } from "../wiring.ts";

export const wiring: Wiring = {};
