/** Where an agent keeps its hooks, and how to write them. */
export interface Wiring {}
