// The list of everything that is saved.

import type { JSX } from "preact";
import { update } from "../state";
import { describe, type Entry } from "../store";
import type { Student } from "../student/student";
import { Button, Modal } from "./parts";

/** By the start of its id. These tell apart what has one title. */
const ORIGINS: Record<string, string> = {
  copy: " (a copy)",
  earlier: " (before you started new work)",
  file: " (from a file)",
};

function close(): void {
  update({ works: null });
}

function closing(act: () => unknown): () => void {
  return () => {
    close();
    act();
  };
}

function Row({ entry, student }: { entry: Entry; student: Student }): JSX.Element {
  const { id, title, played } = entry;
  const when = new Date(played).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li>
      <h3>
        {title}
        {ORIGINS[id.split(":")[0] ?? ""]}
        {id === student.desk.work?.id && " (open now)"}
      </h3>
      <p>
        {describe(entry).replace(/^./, (first) => first.toUpperCase())}
        <br />
        <span class="faint">Last changed {when}</span>
      </p>
      <div class="row">
        <Button class="main" onClick={closing(() => student.goOnWith(id))}>
          Go on
        </Button>
        <Button onClick={closing(() => student.downloadWork(entry))}>Download</Button>
        <Button onClick={() => student.deleteWork(entry)}>Delete</Button>
      </div>
    </li>
  );
}

interface Props {
  works: Entry[] | "unavailable";
  student: Student;
  /** Before a username is given, there is nothing to start anew. */
  hasWork: boolean;
}

export function MyWork({ works, student, hasWork }: Props): JSX.Element {
  const tools = (
    <>
      {hasWork && <Button onClick={closing(() => student.startNewWork())}>Start new work</Button>}
      <Button onClick={close}>Close</Button>
    </>
  );
  return (
    <Modal id="works" title="My work" tools={tools} onClose={close}>
      {works === "unavailable" ? (
        <p>This browser does not let the page save.</p>
      ) : works.length === 0 ? (
        <p>Nothing is saved yet. Your work is saved here as you go.</p>
      ) : (
        <ul id="work-list" class="plain">
          {works.map((entry) => (
            <Row key={entry.id} entry={entry} student={student} />
          ))}
        </ul>
      )}
    </Modal>
  );
}
