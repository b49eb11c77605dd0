// The text of My code. CodeMirror does the editing. Errors, and all that a script has beyond Python, are Rust's.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  type IndentContext,
  indentOnInput,
  indentService,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, forceLinting, linter, lintGutter } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { assist, problems } from "../helper";
import type { CodeFile, Problem } from "../protocol";

const INDENT = 4;
/** At four bytes to a character, a recording has room for so many in a file. */
const LONGEST = 1 << 18;
const TOO_LONG = "That would make the file too long to hand in, so it was not added.";
/** Marks a change that is no typing, and so is not saved again. */
const fromElsewhere = Annotation.define<boolean>();

export interface Listener {
  typed(name: string, text: string): void;
  run(): void;
  /** What is wrong in the open file. */
  found(problems: (Problem & { line: number })[]): void;
}

/** The colours that the prompt has. */
const PYTHON_COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "picture" },
  { tag: tags.number, class: "warning" },
  { tag: tags.string, class: "good" },
  { tag: tags.comment, class: "faint" },
  { tag: tags.function(tags.variableName), class: "command" },
]);

function scriptColours(state: EditorState): DecorationSet {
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

function completeScript({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const { kept, offers } = assist(before, before);
  const options = offers.map((word) => ({ label: word.trimEnd(), apply: word }));
  const isBegun = before.length - kept.length > 1 && !/^\s*def\b/.test(before);
  return explicit || isBegun ? { from: line.from + kept.length, options } : null;
}

/** For Enter: one level in after a colon, and one out after a line that leaves its block. */
function indentation(context: IndentContext, position: number): number | undefined {
  if (context.simulatedBreak === null) return undefined;
  const { from, text } = context.lineAt(position, -1);
  const indent = context.lineIndent(from, -1);
  if (/:\s*(#.*)?$/.test(text)) return indent + INDENT;
  return /^\s*(return|break|continue|pass)\b/.test(text) ? Math.max(0, indent - INDENT) : indent;
}

function language(name: string): Extension {
  // Enter must always start a new line, so an offer is taken with Tab or a tap.
  const completion = { defaultKeymap: false, icons: false };
  if (!/\.py$/i.test(name)) {
    return [
      EditorView.decorations.compute(["doc"], scriptColours),
      autocompletion({ ...completion, override: [completeScript] }),
    ];
  }
  return [
    pythonLanguage,
    syntaxHighlighting(PYTHON_COLOURS),
    bracketMatching(),
    indentOnInput(),
    autocompletion({ ...completion, override: [localCompletionSource] }),
  ];
}

export class Editor {
  private readonly view: EditorView;
  /** The other files, each with its cursor and its undo history. */
  private readonly behind = new Map<string, EditorState>();
  private name: string | undefined;
  /** Where the code stopped. They hold until it changes. */
  private failures: Problem[] = [];
  private isLintDue = false;

  constructor(
    parent: HTMLElement,
    private readonly listener: Listener,
  ) {
    this.view = new EditorView({ parent });
  }

  destroy(): void {
    this.view.destroy();
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  show({ name, text }: CodeFile, failures: Problem[]): void {
    const isOther = name !== this.name;
    if (isOther) {
      if (this.name !== undefined) this.behind.set(this.name, this.view.state);
      this.name = name;
      const extensions = this.extensions(name);
      this.view.setState(this.behind.get(name) ?? EditorState.create({ doc: text, extensions }));
    }
    if (text !== this.text) {
      const changes = { from: 0, to: this.view.state.doc.length, insert: text };
      this.view.dispatch({ changes, annotations: fromElsewhere.of(true) });
    }
    if (isOther || JSON.stringify(failures) !== JSON.stringify(this.failures)) {
      [this.failures, this.isLintDue] = [failures, true];
      this.view.dispatch({});
      forceLinting(this.view);
    }
  }

  /** Selects the function's `pass`, or goes to its first line. It is added if it is missing. */
  goTo(firstLine: string): void {
    const start = `def ${firstLine.split("(")[0]}(`;
    if (!this.text.includes(start)) {
      const insert = `${this.text.trim() ? "\n\n\n" : ""}def ${firstLine}:\n    pass\n`;
      const changes = { from: this.text.trimEnd().length, to: this.text.length, insert };
      this.view.dispatch({ changes });
    }
    const end = this.view.state.doc.lineAt(this.text.lastIndexOf(start)).to;
    const gap = /^\s+(?=pass\b)/.exec(this.text.slice(end))?.[0].length;
    this.select(gap ? end + gap : end, gap ? end + gap + "pass".length : end);
  }

  select(anchor: number, head: number): void {
    const within = (at: number): number => Math.min(at, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor: within(anchor), head: within(head) },
      scrollIntoView: true,
    });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  private lint(name: string): Diagnostic[] {
    this.isLintDue = false;
    const { doc } = this.view.state;
    const all = [...this.failures, ...problems(name, this.text)];
    const found = all.filter(({ to }) => to <= doc.length);
    this.listener.found(found.map((one) => ({ ...one, line: doc.lineAt(one.from).number })));
    return found.map(({ from, to, message }) => ({
      from,
      to,
      severity: "error",
      message: message.replaceAll("`", ""),
    }));
  }

  private extensions(name: string): Extension {
    const run = (): boolean => {
      this.listener.run();
      return true;
    };
    return [
      lineNumbers(),
      lintGutter(),
      history(),
      placeholder("Write your code here."),
      indentUnit.of(" ".repeat(INDENT)),
      indentService.of(indentation),
      language(name),
      linter(() => this.lint(name), { delay: 900, needsRefresh: () => this.isLintDue }),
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
      EditorState.changeFilter.of((change) => {
        const { length } = change.newDoc;
        const fits = length <= Math.max(LONGEST, change.startState.doc.length);
        if (fits || change.annotation(fromElsewhere)) return true;
        this.listener.found([{ from: 0, to: 0, line: 1, message: TOO_LONG }]);
        return false;
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromElsewhere)))
          this.listener.typed(name, this.text);
      }),
    ];
  }
}
