// Asking who is doing a homework.

import { element, onPress, show, write } from "./dom";
import { playerOf } from "./helper";

const box = element("username", HTMLInputElement);

export function hideWelcome(): void {
  show("welcome", false);
  show("student", true);
}

/** Without `back` there is no other work to return to. */
export function askUsername(
  title: string,
  known: string,
  take: (player: string) => void,
  back?: () => void,
): void {
  const start = (): void => {
    const player = playerOf(box.value);
    write("username-slip", "Err" in player ? `Try again: ${player.Err}.` : "");
    if ("Ok" in player) take(player.Ok);
    else box.focus();
  };
  write("welcome-title", title);
  write("username-slip", "");
  show("student", false);
  show("welcome", true);
  show("renaming", known !== "");
  show("not-now", back !== undefined);
  onPress("begin", start);
  onPress("not-now", () => back?.());
  box.onkeydown = ({ key, isComposing }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing) start();
  };
  box.value = known;
  box.focus();
}
