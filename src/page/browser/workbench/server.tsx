// Asks the server, and keeps components up to date with its answers.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../../base/errors.ts";
import type { MethodName, MethodOptions, MethodResult } from "../../../commands/ui/methods.ts";
import { redraw } from "../parts/address.ts";
import { Prose } from "../parts/basics.tsx";
import { keep, recall } from "../parts/storage.ts";

const UNAUTHORISED = 401;

let token = new URLSearchParams(location.search).get("token") ?? "";

async function post(method: MethodName, options: object, signal: AbortSignal | undefined): Promise<Response> {
  const sent = token;
  const request = {
    method: "POST",
    headers: { Authorization: `Bearer ${sent}` },
    body: JSON.stringify(options),
  };
  const response = await fetch(`/api/${method}`, { ...request, signal: signal ?? null }).catch(() => {
    throw new Error("hindcast does not answer. Start `hindcast ui` again; your draft is kept.");
  });
  if (response.ok && sent !== recall("token")) keep("token", sent);
  // A bookmark has the token of an earlier start. It works once this browser has been given the present one.
  if (response.status === UNAUTHORISED) token = recall("token") ?? sent;
  return response.status === UNAUTHORISED && token !== sent ? post(method, options, signal) : response;
}

export async function ask<Name extends MethodName>(
  method: Name,
  options: MethodOptions<Name>,
  signal?: AbortSignal,
): Promise<MethodResult<Name>> {
  const response = await post(method, options, signal);
  if (!response.ok) throw new Error(await response.text());
  const reply = (await response.json()) as { result: MethodResult<Name>; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.result;
}

/** Counts the times that what the server knows may have changed. */
let revision = 0;

export function currentRevision(): number {
  return revision;
}

/** Has what is shown asked for again. */
export function refresh(): void {
  revision++;
  redraw();
}

export interface Answer<Name extends MethodName> {
  /** It stays while the next one is on its way. */
  readonly result?: MethodResult<Name> | undefined;
  /** What `result` answers. */
  readonly options?: MethodOptions<Name> | undefined;
  readonly error?: string | undefined;
  readonly isWaiting: boolean;
}

interface Asking {
  /** It is asked once the options have stayed the same for this long. */
  readonly delayMs?: number;
  /** It takes too long to be asked again on every `refresh`. */
  readonly isOnce?: boolean;
}

export function useAnswer<Name extends MethodName>(
  method: Name,
  options: MethodOptions<Name>,
  { delayMs = 0, isOnce = false }: Asking = {},
): Answer<Name> {
  const question = JSON.stringify([options, isOnce || revision]);
  const [latest, setLatest] = useState<Omit<Answer<Name>, "isWaiting"> & { question?: string }>({});
  useLayoutEffect(() => {
    const stale = new AbortController();
    async function send(): Promise<void> {
      const outcome = await ask(method, options, stale.signal).then(
        (result) => ({ result, options }),
        (error) => ({ error: messageOf(error) }),
      );
      if (!stale.signal.aborted) setLatest({ question, ...outcome });
    }
    const timer = setTimeout(send, latest.question === undefined ? 0 : delayMs);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [question]);
  return { ...latest, isWaiting: latest.question !== question };
}

/** Runs what a button does, and holds the message if that fails. */
export function useAction(): [act: (work: () => Promise<unknown>) => void, error: string | undefined] {
  const [error, setError] = useState<string>();
  function act(work: () => Promise<unknown>): void {
    setError(undefined);
    work().catch((failure) => setError(messageOf(failure)));
  }
  return [act, error];
}

/** The person may have changed a file or the log while they were in another window. */
export function useRefreshOnReturn(): void {
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
}

export function Problem({ text }: { text: string | undefined }): VNode | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      <Prose text={text} />
    </p>
  );
}

export function Warnings({ texts = [] }: { texts: readonly string[] | undefined }): VNode {
  return (
    <>
      {texts.map((text) => (
        <p class="note cut">
          <Prose text={text} />
        </p>
      ))}
    </>
  );
}

interface AnsweredProps<Name extends MethodName> {
  readonly answer: Answer<Name>;
  /** What to say until the first answer comes. */
  readonly waiting?: string;
  children(result: MethodResult<Name>): ComponentChildren;
}

export function Answered<Name extends MethodName>({
  answer,
  waiting = "Reading…",
  children,
}: AnsweredProps<Name>): VNode {
  const { result, error } = answer;
  if (error) return <Problem text={error} />;
  if (!result) return <p class="note waiting">{waiting}</p>;
  return (
    <>
      <Warnings texts={result.warnings} />
      {children(result)}
    </>
  );
}
