// The Mark tab: the class's files, what they come to, and the files to take away.

import type { JSX } from "preact";
import type { Export, Results } from "../../protocol";
import { drawnLine } from "../../views/line";
import { Button, Choice, Picker, Trouble, Working } from "../parts";
import { DossierView } from "./dossier";
import { pickedFiles } from "./dropped";
import { lacking, withClass, withColumn } from "./job";
import { Loaded, loadedOf } from "./loaded";
import type { Marking } from "./marking";
import { OverridesBar } from "./overrides-bar";
import { Table } from "./table";

const EXPORTS: Export[] = ["gradebook", "notes", "marks", "working"];

const SYSTEMS: [string, string][] = [
  ["", "Work it out"],
  ["canvas", "Canvas"],
  ["moodle", "Moodle"],
  ["blackboard", "Blackboard"],
  ["brightspace", "Brightspace"],
  ["names", "Names of files, or Classroom"],
];

interface Props {
  marking: Marking;
}

function Files({ marking }: Props): JSX.Element {
  const { job, about, results, trouble, tasks } = marking.state;
  const [lacks, loaded] = [lacking(job), loadedOf(job, about)];
  const add = (files: File[]): Promise<void> => marking.add(pickedFiles(files));
  return (
    <div class="card">
      <div class="row">
        <h2>Mark a class</h2>
        {loaded.length > 0 && <Button onPress={() => marking.nextClass()}>Next class</Button>}
      </div>
      <div class="drop">
        <p>
          {results
            ? "Drop late work here, or the overrides that you saved on an earlier day."
            : "Drop the students' work here: a zip, a folder or loose files. Add your assignment file or a rubric, your gradebook as CSV, and any overrides that you saved. Any order will do."}
        </p>
        <div class="row">
          <Picker id="class-files" label="Class files" takes="files" onPick={add} />
          <Picker id="class-folder" label="Class folder" takes="folder" onPick={add} />
          <span class="faint">
            Nothing of the class is stored in this browser or sent anywhere.
          </span>
        </div>
      </div>
      <Trouble lines={trouble} />
      <Loaded marking={marking} items={loaded} />
      <p class="lacking" aria-live="polite">
        {lacks.length > 0 && loaded.length > 0 && `Now add ${lacks.join(" and ")}.`}
      </p>
      {lacks.length === 0 && !results && tasks === 0 && (
        <Button class="main" onPress={() => marking.edit((same) => same)}>
          Mark again
        </Button>
      )}
    </div>
  );
}

function Scale({ marking, maxima }: Props & { maxima: [number, number] }): JSX.Element {
  const [theirs, ours] = maxima;
  const scale = (out_of: number): Promise<void> => marking.edit((job) => ({ ...job, out_of }));
  return (
    <div class="notice warns" role="alert">
      <span>
        The column is out of {theirs}, but the marks are out of {ours}. No gradebook is written
        until you choose.
      </span>
      <Button class="main" onPress={() => scale(theirs)}>
        Scale the marks to {theirs}
      </Button>
      <Button onPress={() => scale(ours)}>Keep them out of {ours}</Button>
    </div>
  );
}

function Settings({ marking, results }: Props & { results: Results }): JSX.Element {
  const { job } = marking.state;
  const { columns, column } = results;
  const none = columns.length > 0 ? "Choose the homework's column" : "Add a gradebook first";
  const scale = ({ currentTarget: box }: { currentTarget: HTMLInputElement }): void => {
    const out_of = box.valueAsNumber || null;
    if (box.reportValidity()) void marking.edit((earlier) => ({ ...earlier, out_of }));
  };
  return (
    <div class="row settings">
      <Choice
        label="Column"
        value={column ?? ""}
        options={[["", none], ...columns.map((heading): [string, string] => [heading, heading])]}
        onChoose={(chosen) => marking.edit((earlier) => withColumn(earlier, chosen || null))}
      />
      <div class="labelled">
        <label for="out-of">Out of</label>
        <input
          id="out-of"
          key={job.out_of}
          type="number"
          min="0.01"
          max="1000000"
          step="any"
          placeholder="as set"
          defaultValue={job.out_of ?? ""}
          onChange={scale}
        />
      </div>
      <Choice
        label="Course system"
        value={job.class.system ?? ""}
        options={SYSTEMS}
        onChoose={(word) => marking.edit((earlier) => withClass(earlier, { system: word || null }))}
      />
    </div>
  );
}

function Summary({ marking, results }: Props & { results: Results }): JSX.Element {
  const { tally, report, maxima } = results;
  return (
    <div class="card">
      <h2 aria-live="polite">{tally}</h2>
      <Settings marking={marking} results={results} />
      <div class="report">{report.map(drawnLine)}</div>
      {maxima && <Scale marking={marking} maxima={maxima} />}
      <div class="row">
        {EXPORTS.map((wanted) => (
          <Button
            key={wanted}
            id={`export-${wanted}`}
            class={wanted === "gradebook" ? "main" : ""}
            disabled={wanted === "gradebook" && maxima !== null}
            onPress={() => marking.export(wanted)}
          >
            Download {wanted}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function MarkView({ marking }: Props): JSX.Element {
  const { results, tasks, work } = marking.state;
  const { dossier } = marking.visiting.state;
  const working = <Working work={work} stop={() => marking.office.stop()} />;
  return (
    <div id="mark" data-tasks={tasks}>
      {!dossier && working}
      <Files marking={marking} />
      {results && <Summary marking={marking} results={results} />}
      {!dossier && <OverridesBar marking={marking} />}
      {results && <Table marking={marking} results={results} />}
      {dossier && results && (
        <DossierView marking={marking} dossier={dossier} results={results}>
          {working}
        </DossierView>
      )}
    </div>
  );
}
