// The title, and the tools that act on the whole of the work.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { embedded, TEACHER } from "../address";
import type { State } from "../state";
import type { Student } from "../student/student";
import { Button } from "./parts";

interface Props {
  state: State;
  student: Student;
  /** Goes back from a trial, or from the teacher's desk. */
  leave: () => void;
}

function Tools({ state, student }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    student.desk.openFiles([...(currentTarget.files ?? [])]);
    // So that the same file can be picked again.
    currentTarget.value = "";
  };
  const hasNoDesk = state.welcome !== null;
  return (
    <div class="tools">
      <Button id="download" hidden={hasNoDesk} onClick={() => student.desk.downloadRecording()}>
        Download recording
      </Button>
      <Button onClick={() => student.listWork()}>My work</Button>
      <Button
        title="A recording, a Python file, an assignment, a script, a story or house rules"
        hidden={hasNoDesk}
        onClick={() => picker.current?.click()}
      >
        Open
      </Button>
      <Button id="afresh" onClick={() => student.startAfresh()}>
        Start afresh
      </Button>
      {embedded === undefined && (
        <Button
          onClick={() => {
            location.hash = TEACHER;
          }}
        >
          For teachers
        </Button>
      )}
      <input id="picker" type="file" multiple hidden onChange={take} ref={picker} />
    </div>
  );
}

export function Header(props: Props): JSX.Element {
  const { state, student, leave } = props;
  const player = state.mode === "student" && !state.welcome && state.view?.homework?.player;
  return (
    <>
      <h1>Fairground</h1>
      {player && (
        <Button id="who" onClick={() => student.correctUsername()}>
          Username: <strong>{player}</strong>
        </Button>
      )}
      {state.mode === "student" && <Tools {...props} />}
      {state.mode === "trial" && (
        <div class="tools">
          <p>This is what a student sees. Nothing is saved.</p>
          <Button id="end-trial" class="main" onClick={leave}>
            Back to the form
          </Button>
        </div>
      )}
      {state.mode === "teacher" && <Button onClick={leave}>Back to the game</Button>}
    </>
  );
}
