// My code. CodeMirror does the editing, and the colours, completions and errors are Rust's.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { type IndentContext, indentService, indentUnit } from "@codemirror/language";
import { type Diagnostic, forceLinting, linter, lintGutter } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { button, element, prose, show, write } from "./dom";
import { assist, problems } from "./helper";
import type { Problem } from "./protocol";

const INDENT = 4;
const MOST_LISTED = 3;
/** Marks a change that is no typing, and so is not saved again. */
const fromElsewhere = Annotation.define<boolean>();

function colours(state: EditorState): DecorationSet {
  let at = 0;
  const marks = assist(state.doc.toString(), "").spans.flatMap(([role, text]) => {
    const from = at;
    at += text.length;
    return role === "plain" || at > state.doc.length
      ? []
      : [Decoration.mark({ class: role }).range(from, at)];
  });
  return Decoration.set(marks);
}

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const { kept, offers } = assist(before, before);
  const options = offers.map((word) => ({ label: word.trimEnd(), apply: word }));
  const isBegun = before.length - kept.length > 1 && !/^\s*def\b/.test(before);
  return explicit || isBegun ? { from: line.from + kept.length, options } : null;
}

/** One level in after a colon, and one out after a line that leaves its block. */
function indentation(context: IndentContext, position: number): number {
  const { from, text } = context.lineAt(position, -1);
  const step = /:\s*(#.*)?$/.test(text)
    ? 1
    : -Number(/^\s*(return|break|continue|pass)\b/.test(text));
  return Math.max(0, context.lineIndent(from, -1) + step * INDENT);
}

export class Editor {
  private readonly view = new EditorView({ parent: element("editor", HTMLElement) });
  /** From the last run. They hold until the code changes. */
  private failures: Problem[] = [];
  private isLintDue = false;

  constructor(
    private readonly typed: (code: string) => void,
    private readonly run: () => void,
  ) {}

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Other work has an undo history of its own. */
  open(code: string): void {
    this.failures = [];
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions() }));
    this.list([]);
  }

  replace(code: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: code };
    if (code !== this.code) this.view.dispatch({ changes, annotations: fromElsewhere.of(true) });
  }

  showFailures(failures: Problem[]): void {
    [this.failures, this.isLintDue] = [failures, true];
    this.view.dispatch({});
    forceLinting(this.view);
  }

  /** Selects the function's `pass`, or goes to its first line. It is added if it is missing. */
  goTo(firstLine: string): void {
    const start = `def ${firstLine.split("(")[0]}(`;
    if (!this.code.includes(start)) {
      const insert = `${this.code.trim() ? "\n\n" : ""}def ${firstLine}:\n    pass\n`;
      this.view.dispatch({
        changes: { from: this.code.trimEnd().length, to: this.code.length, insert },
      });
    }
    const end = this.view.state.doc.lineAt(this.code.lastIndexOf(start)).to;
    const gap = /^\s+(?=pass\b)/.exec(this.code.slice(end))?.[0].length;
    this.select(gap ? end + gap : end, gap ? end + gap + "pass".length : end);
  }

  private select(anchor: number, head: number): void {
    const within = (at: number): number => Math.min(at, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor: within(anchor), head: within(head) },
      scrollIntoView: true,
    });
    this.view.focus();
  }

  /** A phone has no pointer to hover with, so the first few are written out too. */
  private list(found: Problem[]): void {
    const items = found.slice(0, MOST_LISTED).map(({ from, to, message }) => {
      const line = this.view.state.doc.lineAt(from).number;
      const item = button(`Line ${line}: `, () => this.select(from, to), "error");
      item.append(...prose(message));
      return item;
    });
    write("problems", ...items);
    show("problems", items.length > 0);
  }

  private lint(): Diagnostic[] {
    this.isLintDue = false;
    const found = [...this.failures, ...problems(this.code)].filter(
      ({ to }) => to <= this.view.state.doc.length,
    );
    this.list(found);
    return found.map(({ from, to, message }) => ({
      from,
      to,
      severity: "error",
      message: message.replaceAll("`", ""),
    }));
  }

  private extensions(): Extension {
    const run = (): boolean => {
      this.run();
      return true;
    };
    return [
      lineNumbers(),
      lintGutter(),
      history(),
      EditorView.lineWrapping,
      EditorView.editorAttributes.compute(["doc"], ({ doc }) => ({
        class: doc.length ? "" : "empty",
      })),
      indentUnit.of(" ".repeat(INDENT)),
      indentService.of(indentation),
      EditorView.decorations.compute(["doc"], colours),
      // Enter must always start a new line, so an offer is taken with Tab or a tap.
      autocompletion({ override: [complete], defaultKeymap: false, icons: false }),
      linter(() => this.lint(), { delay: 900, needsRefresh: () => this.isLintDue }),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptCompletion },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": "My code",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged) return;
        this.failures = [];
        if (!transactions.some((change) => change.annotation(fromElsewhere))) this.typed(this.code);
      }),
    ];
  }
}
