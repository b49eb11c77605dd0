// A question before something is lost, and the way round a blocked download.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { hideFallback } from "../downloads";
import type { Question } from "../state";
import { Button, Modal } from "./parts";

export function Confirmation({ title, effect, yes, answer }: Question): JSX.Element {
  return (
    <Modal id="question" title={title} onClose={() => answer(false)}>
      <p id="effect">{effect}</p>
      <div class="row">
        <Button aria-describedby="effect" onClick={() => answer(false)}>
          Cancel
        </Button>
        <Button id="yes" class="danger" onClick={() => answer(true)}>
          {yes}
        </Button>
      </div>
    </Modal>
  );
}

function Copying(props: { name: string; text: string; close: () => void }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");
  const copy = (): void => {
    box.current?.select();
    // The newer clipboard interface is refused inside most frames.
    setOutcome(document.execCommand("copy") ? "Copied." : "Select the text, and copy it yourself.");
  };
  return (
    <Modal id="copying" title="Copy the file's text" onClose={props.close}>
      <p>
        Paste it into a text file called <strong>{props.name}</strong>, and save that. Or download
        this page itself, and open it outside the site next time.
      </p>
      <textarea
        id="copied"
        class="code"
        aria-label="The file's text"
        rows={6}
        readOnly
        value={props.text}
        ref={box}
      />
      <div class="row">
        <Button class="main" onClick={copy}>
          Copy
        </Button>
        <Button class="closes" onClick={props.close}>
          Close
        </Button>
        <span aria-live="polite">{outcome}</span>
      </div>
    </Modal>
  );
}

export function Fallback({ file }: { file: File }): JSX.Element {
  const [text, setText] = useState<string | null>(null);
  return (
    <div id="fallback" class="notice">
      <span>Look for the file among your downloads.</span>
      {!file.name.endsWith(".zip") && (
        <Button id="copy-instead" onClick={async () => setText(await file.text())}>
          No file? Copy it instead
        </Button>
      )}
      <Button aria-label="Hide this notice" onClick={hideFallback}>
        ✕
      </Button>
      {text !== null && <Copying name={file.name} text={text} close={() => setText(null)} />}
    </div>
  );
}
