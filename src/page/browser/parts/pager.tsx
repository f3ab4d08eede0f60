import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { number } from "../../../base/wording.ts";
import { changed, go, numberParam } from "./address.ts";

interface Paging {
  /** The parameter that holds the page's number. */
  readonly name?: string;
  readonly size: number;
}

/** The place of the first row of the page that the address names. */
export function startOf({ name = "page", size }: Paging): number {
  return ((numberParam(name) ?? 1) - 1) * size;
}

interface PagerProps extends Paging {
  /** The place of the first row that is shown. */
  readonly start: number;
  readonly total: number;
  readonly children: ComponentChildren;
}

/** One page of a list. After a turn, the focus goes to the new rows as soon as they are there. */
export function Pager({ name = "page", size, start, total, children }: PagerProps): VNode {
  const body = useRef<HTMLDivElement>(null);
  const wasTurned = useRef(false);
  useLayoutEffect(() => {
    if (!wasTurned.current || !body.current) return;
    wasTurned.current = false;
    (body.current.querySelector<HTMLElement>("summary, a, button") ?? body.current).focus();
  }, [start]);

  const end = Math.min(start + size, total);
  function turn(by: number): void {
    const to = start + by * size;
    if (to < 0 || to >= total) return;
    wasTurned.current = true;
    go(changed({ [name]: to / size + 1 }));
  }
  // A button is only marked as disabled, since really disabling it would drop the keyboard's focus.
  return (
    <>
      <div ref={body} class="paged" tabIndex={-1}>
        {children}
      </div>
      {total > size && (
        <div class="pager">
          <span aria-live="polite">{`${number(start + 1)} to ${number(end)} of ${number(total)}`}</span>
          <button aria-disabled={start === 0} onClick={() => turn(-1)}>
            Previous
          </button>
          <button aria-disabled={end === total} onClick={() => turn(1)}>
            Next
          </button>
        </div>
      )}
    </>
  );
}

interface PagedProps<Item> extends Paging {
  readonly items: readonly Item[];
  /** If `items` are only the first of more. */
  readonly total?: number;
  /** For items that were fetched: where the page that they were fetched for starts. */
  readonly start?: number;
  children(page: readonly Item[]): ComponentChildren;
}

/** A list shown a page at a time, so that its length costs nothing. */
export function Paged<Item>({
  items,
  total = items.length,
  children,
  start: wanted,
  ...paging
}: PagedProps<Item>): VNode {
  const lastStart = Math.max(Math.ceil(items.length / paging.size) - 1, 0) * paging.size;
  const start = Math.min(wanted ?? startOf(paging), lastStart);
  return (
    <Pager {...paging} start={start} total={total}>
      {children(items.slice(start, start + paging.size))}
    </Pager>
  );
}
