import type { Step } from "../../event/step.ts";
import type { BlockReader } from "./reader.ts";

export interface WaitingBlock {
  readonly firstTime: number;
  open(): BlockReader;
}

function comesFirst(a: BlockReader, b: BlockReader): boolean {
  const lead = b.nextTime - a.nextTime;
  return lead > 0 || (lead === 0 && a.nextSeq < b.nextSeq);
}

/** Moves the reader at the top of the heap down to its place. */
function sink(heap: BlockReader[]): void {
  const reader = heap[0] as BlockReader;
  let place = 0;
  for (let child = 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && comesFirst(heap[child + 1] as BlockReader, heap[child] as BlockReader))
      child++;
    if (!comesFirst(heap[child] as BlockReader, reader)) break;
    heap[place] = heap[child] as BlockReader;
    place = child;
  }
  heap[place] = reader;
}

function insert(heap: BlockReader[], reader: BlockReader): void {
  let place = heap.length;
  while (place > 0 && comesFirst(reader, heap[(place - 1) >> 1] as BlockReader)) {
    heap[place] = heap[(place - 1) >> 1] as BlockReader;
    place = (place - 1) >> 1;
  }
  heap[place] = reader;
}

/**
 * Visits the steps of all blocks by time, then `seq`. `blocks` must be sorted by their first time.
 * A block is opened only when its time has come, so memory holds just those that overlap.
 */
export function mergeBlocks(blocks: readonly WaitingBlock[], visit: (step: Step) => void): void {
  const heap: BlockReader[] = [];
  let opened = 0;
  for (;;) {
    const waiting = blocks[opened];
    const earliest = heap[0];
    if (waiting && (!earliest || waiting.firstTime <= earliest.nextTime)) {
      const reader = waiting.open();
      if (!reader.isDone) insert(heap, reader);
      opened++;
      continue;
    }
    if (!earliest) return;
    visit(earliest.next());
    if (earliest.isDone) {
      const last = heap.pop() as BlockReader;
      if (heap.length > 0) heap[0] = last;
    }
    if (heap.length > 1) sink(heap);
  }
}
