// Saving shows what would change first, and never writes over a change that was made elsewhere.
import { applyPatch, structuredPatch } from "diff";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { diffParts } from "../../../data/diff.ts";
import { Diff } from "../../parts/diff.tsx";
import { ask, Problem, refresh, useAction } from "../server.tsx";
import type { Draft } from "./draft.ts";

interface SaveProps {
  readonly draft: Draft;
  readonly project: string | undefined;
  onClose(): void;
}

/** The draft's changes, made in the file as it now is. False if both changed the same lines. */
function merged({ base, text, file }: Draft): string | false {
  return applyPatch(file.text, structuredPatch("", "", base.text, text, "", "", { context: 1 }));
}

function Conflict({ draft, onClose }: SaveProps): VNode {
  const { base, file, text } = draft;
  const both = merged(draft);
  function discard(): void {
    draft.restart(file);
    onClose();
  }
  return (
    <>
      <h2 id="save-title">The file has changed elsewhere</h2>
      <p class="problem" role="alert">
        Nothing was written. Since you began this draft, <code>{file.path}</code> has changed like this:
      </p>
      <Diff parts={diffParts(base.text, file.text)} />
      {both === false && (
        <p class="note">Your draft changes the same lines, so the two cannot be merged for you.</p>
      )}
      <div class="buttons">
        <button onClick={onClose}>Cancel</button>
        <button onClick={discard}>Discard my draft</button>
        {both === false ? (
          <button onClick={() => draft.restart(file, text)}>Compare my draft with it</button>
        ) : (
          <button class="primary" onClick={() => draft.restart(file, both)}>
            Merge into my draft
          </button>
        )}
      </div>
    </>
  );
}

function Confirmation({ draft, project, onClose }: SaveProps): VNode {
  const { base, text } = draft;
  const [act, error] = useAction();
  async function save(): Promise<void> {
    const { isSaved, file } = await ask("saveRuleFile", { project, text, version: base.version });
    if (!isSaved) return draft.notice(file);
    draft.restart(file);
    onClose();
    refresh();
  }
  return (
    <>
      <h2 id="save-title">{base.version ? "Change the file?" : "Create the file?"}</h2>
      <p class="note">
        <code>{base.path}</code> applies from an agent's next call.
      </p>
      <Diff parts={diffParts(base.version ? base.text : "", text)} />
      <Problem text={error} />
      <div class="buttons">
        <button onClick={onClose}>Cancel</button>
        <button class="primary" onClick={() => act(save)}>
          Save
        </button>
      </div>
    </>
  );
}

export function SaveDialog(props: SaveProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const hasConflict = props.draft.base.version !== props.draft.file.version;
  useLayoutEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
    // A second Enter must not settle a conflict that the first has only just shown.
    dialog.current
      ?.querySelector<HTMLElement>(hasConflict ? "button" : ".primary")
      ?.focus({ preventScroll: true });
  }, [hasConflict]);
  const close = (): void => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-labelledby="save-title" onClose={props.onClose}>
      {hasConflict ? <Conflict {...props} onClose={close} /> : <Confirmation {...props} onClose={close} />}
    </dialog>
  );
}
