// Starts the page, and shows the desk that its address names.

import { render } from "preact";
import { embedded, isTeachers } from "./address";
import { element, show, write } from "./dom";
import { hideFallback } from "./downloads";
import { Engine, WorkerRefused } from "./engine";
import { loadModule, startHelper } from "./helper";
import { bringOverOldGames } from "./old-games";
import { untouched } from "./source";
import { drawWith, type Mode, state, update } from "./state";
import { Student } from "./student/student";
import { Teacher } from "./teacher/desk";
import { Header } from "./views/header";
import { StudentsPage } from "./views/students-page";

const OPEN_IT_YOURSELF = "Download this file, and open it from your own device.";

function enter(mode: Mode): void {
  document.body.dataset.mode = mode;
  update({ mode });
  hideFallback();
}

function explained(error: unknown): string {
  if (error instanceof WorkerRefused)
    return `This site does not let the page start the worker that runs Fairground. ${OPEN_IT_YOURSELF}`;
  if (error instanceof WebAssembly.CompileError)
    return `The page's WebAssembly was refused, by this site or by an old browser. ${OPEN_IT_YOURSELF}`;
  // WebKit's engine, rarely and at random, faults on code that is sound.
  if (error instanceof WebAssembly.RuntimeError)
    return "The browser failed while it ran the page. Reload it. If that happens again, try another browser.";
  return `${error instanceof Error ? error.message : error} The file may be damaged, so get a new copy.`;
}

function fail(error: unknown): void {
  write("blocked", explained(error));
  show("blocked", true);
  show("app", false);
}

function connectKeys({ desk }: Student): void {
  window.onkeydown = ({ key, ctrlKey, metaKey, target }: KeyboardEvent): void => {
    if (document.querySelector("dialog[open]") || state.mode === "teacher" || state.welcome) return;
    const isIn = (selector: string): boolean =>
      target instanceof Element && target.closest(selector) !== null;
    const isCopying = desk.box.hasSelection || getSelection()?.toString();
    if (key === "Escape" || (ctrlKey && key === "c" && !isCopying)) {
      // In the editor, Escape also frees Tab, which should not cost a check.
      if (!isIn(".cm-editor")) desk.escape();
      else if (state.tasks > 0) desk.stop();
    }
    // Typing goes on at the prompt after a button was pressed.
    if (/^\S$/.test(key) && !ctrlKey && !metaKey && !isIn(".cm-editor"))
      (document.getElementById("answer") ?? desk.box).focus();
  };
}

async function start(): Promise<void> {
  const module = await loadModule();
  const engine = new Engine(module, "play");
  const started = isTeachers() ? undefined : engine.start();
  started?.catch(() => {});
  await startHelper(module);
  await Promise.all([started, bringOverOldGames().catch(() => {})]);

  let studentsHash = "";
  const follow = (): void => {
    enter(isTeachers() ? "teacher" : "student");
    if (!isTeachers()) studentsHash = location.hash;
    (isTeachers() ? teacher.arrive() : student.arrive()).catch(fail);
  };
  const student = new Student(engine, follow);
  const teacher = new Teacher(module, untouched, (assignment) => {
    enter("trial");
    student.tryOut(assignment).catch(fail);
  });
  if (embedded !== undefined) element("teacher", HTMLElement).remove();
  const leave = (): void => {
    if (state.mode === "teacher") location.hash = studentsHash;
    else {
      student.desk.stop();
      enter("teacher");
    }
  };
  drawWith(() => {
    render(
      <Header state={state} student={student} leave={leave} />,
      element("header", HTMLElement),
    );
    render(<StudentsPage state={state} student={student} />, element("desk", HTMLElement));
  });
  window.onhashchange = follow;
  window.ondragover = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  window.ondrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (state.mode === "teacher") void teacher.drop(event.dataTransfer);
    else if (state.mode === "student" && !state.welcome)
      student.desk.openFiles([...event.dataTransfer.files]);
  };
  connectKeys(student);
  show("app", true);
  follow();
}

start().catch(fail);
