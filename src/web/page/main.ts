// Connects the page's controls to its session.

import { CommandBox } from "./command-box";
import { showMoves, showOffers, showStatus } from "./dock";
import { element } from "./dom";
import { Engine } from "./engine";
import { remark, showEarlier, Turn } from "./log";
import type { PageRequest, View } from "./protocol";
import { Session } from "./session";
import { eraseAll, idOfThisTab, savedGames } from "./store";

const OLD_BROWSER =
  "Fairground cannot start here. It needs a browser from 2023 or later, with WebAssembly allowed.";

const stopButton = element("stop", HTMLButtonElement);
const picker = element("picker", HTMLInputElement);
const question = element("question", HTMLDialogElement);

const box = new CommandBox({
  submit: type,
  assist: (text, before) => inTurn(() => engine.assist(text, before)),
  offer: showOffers,
});
let engine: Engine;
let session: Session;
let waiting = 0;
let queue: Promise<unknown> = start();

async function start(): Promise<void> {
  const [loaded, games] = await Promise.all([Engine.load(), savedGames()]);
  engine = loaded;
  session = new Session(engine, { draw, history: (entries) => box.remember(entries) });
  box.remember((games.find(({ id }) => id === idOfThisTab()) ?? games[0])?.history ?? []);
  await session.begin(games);
}

/** What is typed ahead waits for what came before it. */
function inTurn<T>(act: () => Promise<T>): Promise<T> {
  const acted = queue.then(act);
  queue = acted.catch(reportError);
  return acted;
}

function whileBusy(act: () => Promise<void>): void {
  const count = (more: number): void => {
    waiting += more;
    element("entry", HTMLDivElement).dataset.waiting = String(waiting);
    const hadFocus = document.activeElement === stopButton;
    stopButton.disabled = waiting === 0 && !session?.view?.is_waiting;
    if (hadFocus && stopButton.disabled) box.focus();
  };
  count(1);
  void inTurn(act).finally(() => count(-1));
}

function ask(request: PageRequest): void {
  whileBusy(() => session.ask(request));
}

function type(text: string): void {
  ask({ kind: "submit", text: wellFormed(text) });
}

function draw(view: View): void {
  showStatus(view.label);
  box.indent(view.indent);
  showMoves(view.moves, type);
}

/** As Ctrl-C: stops long work, or else drops the line and whatever is open. */
function stop(): void {
  if (session?.stop()) return;
  if (box.isEmpty) ask({ kind: "cancel" });
  box.set("");
}

async function open(file: File): Promise<void> {
  // One byte past the limit is enough for the refusal.
  const start = file.slice(0, (session.view?.largest_file ?? 0) + 1);
  const bytes = await start.arrayBuffer().catch(() => undefined);
  if (!bytes) return showEarlier([remark("bad", `${file.name} cannot be read. Is it a folder?`)]);
  await session.ask(
    { kind: "open", name: wellFormed(file.name) },
    new Turn(),
    new Uint8Array(bytes),
  );
}

/** A script's helpers are opened before it. */
function openAll(files: FileList | null | undefined): void {
  const isHelper = (file: File): number => Number(file.name.startsWith("_"));
  for (const file of [...(files ?? [])].sort((one, other) => isHelper(other) - isHelper(one))) {
    whileBusy(() => open(file));
  }
}

function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

queue.catch(() => showEarlier([remark("bad", OLD_BROWSER)]));
whileBusy(async () => {});

stopButton.onclick = (): void => void (session?.stop() || ask({ kind: "cancel" }));
element("download", HTMLButtonElement).onclick = (): void => ask({ kind: "download" });
element("open", HTMLButtonElement).onclick = (): void => picker.click();
element("afresh", HTMLButtonElement).onclick = (): void => question.showModal();
element("keep", HTMLButtonElement).onclick = (): void => question.close();
element("erase", HTMLButtonElement).onclick = (): void => {
  session?.stop();
  void inTurn(eraseAll).finally(() => location.reload());
};
picker.onchange = (): void => {
  openAll(picker.files);
  picker.value = "";
};
window.onhashchange = (): void => location.reload();
window.ondragover = (event: DragEvent): void => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
window.ondrop = (event: DragEvent): void => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  openAll(event.dataTransfer?.files);
};
window.onkeydown = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
  if (question.open) return;
  const isCopying = box.hasSelection || getSelection()?.toString();
  if (key === "Escape" || (ctrlKey && key === "c" && !isCopying)) stop();
  // Typing goes on in the box after a button was pressed.
  if (/^\S$/.test(key) && !ctrlKey && !metaKey) box.focus();
};
// On a phone, the keyboard would cover the buttons.
if (!matchMedia("(pointer: coarse)").matches) box.focus();
