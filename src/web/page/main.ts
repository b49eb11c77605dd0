// Starts the page, and shows the desk that its address names.

import { embedded, isTeachers, TEACHER } from "./address";
import { element, onPress, show, write } from "./dom";
import { hideFallback } from "./downloads";
import { Engine, WorkerRefused } from "./engine";
import { loadModule, startHelper } from "./helper";
import { bringOverOldGames } from "./old-games";
import { untouched } from "./source";
import { Student } from "./student";
import { Teacher } from "./teacher/desk";

const OPEN_IT_YOURSELF = "Download this file, and open it from your own device.";

type Mode = "student" | "teacher" | "trial";

function enter(mode: Mode): void {
  document.body.dataset.mode = mode;
  hideFallback();
}

function fail(error: unknown): void {
  const why =
    error instanceof WorkerRefused
      ? `This site does not let the page start the worker that runs Fairground. ${OPEN_IT_YOURSELF}`
      : typeof DecompressionStream === "undefined" || typeof WebAssembly === "undefined"
        ? "Fairground needs a browser from 2023 or later, with WebAssembly switched on."
        : error instanceof WebAssembly.CompileError
          ? `The page's WebAssembly was refused, by this site or by an old browser. ${OPEN_IT_YOURSELF}`
          : `${error instanceof Error ? error.message : error} The file may be damaged, so get a new copy.`;
  write("blocked", why);
  show("blocked", true);
  show("app", false);
}

function connectKeys(student: Student): void {
  window.onkeydown = ({ key, ctrlKey, metaKey, target }: KeyboardEvent): void => {
    if (document.querySelector("dialog[open]") || !element("student", HTMLElement).offsetParent)
      return;
    const { desk } = student;
    const isInEditor = target instanceof Element && target.closest(".cm-editor") !== null;
    const isCopying = desk.box.hasSelection || getSelection()?.toString();
    if (key === "Escape" || (ctrlKey && key === "c" && !isCopying)) {
      if (isInEditor) desk.stop();
      else desk.escape();
    }
    // Typing goes on in the box after a button was pressed.
    if (/^\S$/.test(key) && !ctrlKey && !metaKey && !isInEditor) desk.box.focus();
  };
}

async function start(): Promise<void> {
  show("blocked", false);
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
  if (embedded !== undefined)
    for (const id of ["for-teachers", "teacher"]) element(id, HTMLElement).remove();
  else
    onPress("for-teachers", () => {
      location.hash = TEACHER;
    });
  onPress("to-game", () => {
    location.hash = studentsHash;
  });
  onPress("end-trial", () => {
    student.desk.stop();
    enter("teacher");
  });
  window.onhashchange = follow;
  window.ondragover = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  window.ondrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (document.body.dataset.mode === "teacher") void teacher.drop(event.dataTransfer);
    else if (document.body.dataset.mode === "student")
      student.desk.openFiles([...event.dataTransfer.files]);
  };
  for (const closer of document.querySelectorAll<HTMLElement>(".closes")) {
    closer.onclick = (): void => closer.closest("dialog")?.close();
  }
  connectKeys(student);
  show("app", true);
  follow();
}

start().catch(fail);
