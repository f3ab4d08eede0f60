import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { DraftProblem } from "../../../../commands/ui/draft.ts";
import { completionsAt, type Vocabulary } from "./completion.ts";

const EXAMPLE = "rules:\n  - id: no-force\n    match: { run: git push --force }";

interface EditorProps {
  readonly text: string;
  readonly problem: DraftProblem | undefined;
  readonly vocabulary: Vocabulary | undefined;
  onChange(text: string): void;
  /** Is given the end of the line that the cursor is in. */
  onCursor(offset: number): void;
  onSave(): void;
}

export function focusEditor(): void {
  document.querySelector<HTMLElement>(".cm-content")?.focus();
}

/** The Tab key is left to the browser, so that it moves on as it does everywhere else. */
function extensionsFor(latest: () => EditorProps): Extension {
  const complete: CompletionSource = (context) => {
    const { vocabulary } = latest();
    return vocabulary ? completionsAt(context, vocabulary) : null;
  };
  function save(): boolean {
    latest().onSave();
    return true;
  }
  return [
    yaml(),
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    highlightSpecialChars(),
    bracketMatching(),
    history(),
    placeholder(EXAMPLE),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "Mod-s", run: save }, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.cspNonce.of(document.querySelector<HTMLElement>("[nonce]")?.nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": "Rule file", tabindex: "0" }),
    EditorView.updateListener.of(({ state, docChanged, selectionSet }) => {
      if (docChanged && state.doc.toString() !== latest().text) latest().onChange(state.doc.toString());
      if (docChanged || selectionSet) latest().onCursor(state.doc.lineAt(state.selection.main.head).to);
    }),
  ];
}

/** Changes only the part that differs, so that the cursor ends there and one Undo takes it back. */
function showText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  const insert = text.slice(from, text.length - kept);
  const selection = { anchor: from + insert.trimEnd().length };
  view.dispatch({ changes: { from, to: old.length - kept, insert }, selection, scrollIntoView: true });
}

/** It marks the word at the fault, or at a line's end the line. */
function diagnosticsOf(doc: Text, problem: DraftProblem | undefined): Diagnostic[] {
  if (!problem?.place) return [];
  const line = doc.line(Math.min(problem.place.line, doc.lines));
  const start = problem.place.column - 1;
  const length = /^[^\s:,]*/.exec(line.text.slice(start))?.[0].length ?? 0;
  const [from, to] = length > 0 ? [line.from + start, line.from + start + length] : [line.from, line.to];
  return [{ from, to, severity: "error", message: problem.message }];
}

export function Editor(props: EditorProps): VNode {
  const { text, problem } = props;
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const created = new EditorView({ doc: text, extensions: extensionsFor(() => latest.current) });
    frame.current?.append(created.dom);
    view.current = created;
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => void (view.current && showText(view.current, text)), [text]);
  useEffect(() => {
    view.current?.dispatch(
      setDiagnostics(view.current.state, diagnosticsOf(view.current.state.doc, problem)),
    );
  }, [problem]);

  return <div ref={frame} class="editor" />;
}
