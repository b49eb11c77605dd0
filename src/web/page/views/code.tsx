// My code: a tab for each file, the editor, and what can be done with the open file.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isNamed, named } from "../files";
import { newFileName } from "../helper";
import type { CodeFile, Problem } from "../protocol";
import { drawn, type State, update } from "../state";
import type { Desk } from "../student/desk";
import { Editor } from "../student/editor";
import { Button, Modal, onEnter, Prose, Tabs, VERBATIM } from "./parts";

const MOST_LISTED = 2;

interface Props {
  state: State;
  desk: Desk;
  editor: RefObject<Editor | null>;
}

function failuresIn({ name, text }: CodeFile, { all, files }: State["failures"]): Problem[] {
  if (named(files, name)?.text !== text) return [];
  return all.filter(({ file }) => file === name).map(({ problem }) => problem);
}

function Text({ state, desk, editor, file }: Props & { file: CodeFile }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const [problems, setProblems] = useState<(Problem & { line: number })[]>([]);
  useLayoutEffect(() => {
    if (!parent.current) return undefined;
    const made = new Editor(parent.current, {
      typed: (name, text) => desk.code.write(name, text),
      run: () => desk.run(),
      found: setProblems,
    });
    editor.current = made;
    return () => made.destroy();
  }, []);
  useLayoutEffect(() => {
    editor.current?.show(file, failuresIn(file, state.failures));
  }, [file, state.failures]);
  // A phone has no pointer to hover with, so the first few problems are written out too.
  return (
    <>
      <div id="editor" ref={parent} />
      <div id="problems" hidden={problems.length === 0}>
        {problems.slice(0, MOST_LISTED).map(({ from, to, line, message }, at) => (
          <Button key={at} onClick={() => editor.current?.select(from, to)}>
            Line {line}: <Prose text={message} />
          </Button>
        ))}
      </div>
    </>
  );
}

function Naming(props: {
  old?: CodeFile;
  files: CodeFile[];
  take: (name: string) => void;
  close: () => void;
}): JSX.Element {
  const { old, files, take, close } = props;
  const [typed, setTyped] = useState(old?.name ?? "");
  const [slip, setSlip] = useState("");
  const finish = (): void => {
    const taken = files.map(({ name }) => name).filter((name) => name !== old?.name);
    const name = newFileName(typed, taken);
    if ("Ok" in name) take(name.Ok);
    else setSlip(name.Err);
  };
  return (
    <Modal id="naming" title={old ? `Rename ${old.name}` : "Add a file"} onClose={close}>
      <div class="labelled">
        <label for="file-name">File name</label>
        <input
          id="file-name"
          value={typed}
          placeholder="helpers.py"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onKeyDown={onEnter(finish)}
          {...VERBATIM}
        />
        <p class="slip" aria-live="polite">
          {slip}
        </p>
      </div>
      <div class="row">
        <Button class="main" onClick={finish}>
          {old ? "Rename it" : "Add it"}
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </Modal>
  );
}

export function Code(props: Props): JSX.Element {
  const { state, desk, editor } = props;
  const [naming, setNaming] = useState<{ old?: CodeFile } | null>(null);
  const file = named(state.files, state.openFile) ?? state.files[0];
  useLayoutEffect(() => {
    if (file && file.name !== state.openFile) update({ openFile: file.name });
  });
  const homework = state.view?.homework;
  const isOwn = file && !homework?.files.some((name) => isNamed(name, file.name));
  const take = async (name: string): Promise<void> => {
    if (naming?.old) desk.code.rename(naming.old, name);
    else desk.code.add(name);
    setNaming(null);
    await drawn();
    editor.current?.focus();
  };
  return (
    <section id="code" class="card" aria-label="Editor">
      <div class="files">
        {file && (
          <Tabs
            id="files"
            label="Files"
            value={file.name}
            tabs={state.files.map(({ name }) => [name, name])}
            onChoose={(name) => desk.code.show(name)}
          />
        )}
        <Button aria-label="Add a file" title="Add a file" onClick={() => setNaming({})}>
          +
        </Button>
      </div>
      {!file && homework && (
        <p class="faint">There is no code to write here. Press + to add a file of your own.</p>
      )}
      {file && <Text key={state.editorKey} file={file} {...props} />}
      {file && (
        <div class="actions">
          <Button id="run-code" class="main" onClick={() => desk.run()}>
            Run my code
          </Button>
          {homework && (
            <Button title="Check the goals, without a run" onClick={() => desk.check()}>
              Check
            </Button>
          )}
          <Button onClick={() => desk.code.download(file)}>Download file</Button>
          {isOwn && <Button onClick={() => setNaming({ old: file })}>Rename</Button>}
          {isOwn && state.files.length > 1 && (
            <Button onClick={() => desk.code.remove(file)}>Remove</Button>
          )}
        </div>
      )}
      <p id="editor-keys" class="faint" hidden={!file}>
        Ctrl+Enter runs it. Tab indents or completes. Escape and then Tab moves on.
      </p>
      {naming && (
        <Naming {...naming} files={state.files} take={take} close={() => setNaming(null)} />
      )}
    </section>
  );
}
