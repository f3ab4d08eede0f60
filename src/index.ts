export type { Event } from "./event/event.schema.ts";
