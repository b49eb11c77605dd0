// The form: the homework, its goals, its house rules, and handing it out.

import type { JSX } from "preact";
import { Field, type Look, Messages } from "../field";
import { Button, Picker, Tick, Trouble, Working } from "../parts";
import { Catalogue } from "./catalogue";
import { EMPTY, fingerprint } from "./draft";
import { GoalCard } from "./goal";
import type { Setting } from "./setting";

const LOOKS = {
  title: {
    label: "Title",
    example: "Week 3",
    hint: "Give it the name of its column in your gradebook.",
  },
  instructions: {
    label: "Instructions",
    rows: 3,
    example: "Meet the goals, and hand in your work by Friday.",
  },
  rounds: { label: "Rounds in a game", example: "5", isNumber: true },
  max_rolls: { label: "Most rolls in a round", example: "no limit", isNumber: true },
  rules: {
    label: "More house rules",
    rows: 3,
    isCode: true,
    example: "sixes = { count = 2, factor = 5 }",
    hint: "The other keys of a rules file.",
  },
  story: {
    label: "Story",
    rows: 3,
    isCode: true,
    hint: "The text of a story file, in place of the built-in adventure.",
  },
} satisfies Record<string, Look>;

interface Props {
  setting: Setting;
}

function HomeworkField({ setting, name }: Props & { name: keyof typeof LOOKS }): JSX.Element {
  return (
    <Field
      {...LOOKS[name]}
      name={name}
      value={setting.state.draft[name]}
      slips={setting.slipsAt(null, name)}
      onType={(value) => setting.edit({ [name]: value })}
    />
  );
}

/** What the changes to these fields would do to work that students have begun. */
function Orphans({ setting, fields }: Props & { fields: string[] }): JSX.Element {
  const cautions = setting.orphansAt(...fields);
  return (
    <div class={cautions.length > 0 ? "notice orphans" : ""}>
      <Messages cautions={cautions.map((caution) => `${caution}.`)} />
      {cautions.length > 0 && (
        <Button onPress={() => setting.edit({ handed_out: null })}>It is not handed out</Button>
      )}
    </div>
  );
}

function Basics({ setting }: Props): JSX.Element {
  const { draft, trouble, isKept } = setting.state;
  const isBegun = fingerprint(draft) !== fingerprint(EMPTY);
  return (
    <div class="card">
      <div class="row">
        <h2>Set a homework</h2>
        <Picker
          id="homework-file"
          label="Open a file"
          onPick={([file]) => file && setting.open(file)}
        />
        <Button disabled={!isBegun} onPress={() => setting.saveUnfinished()}>
          Save unfinished
        </Button>
        <Button disabled={!isBegun} onPress={() => setting.startAgain()}>
          Discard
        </Button>
      </div>
      <p class={isKept ? "faint" : "caution"}>
        {isKept
          ? "This browser keeps the form until you download your assignment file, or discard it."
          : "This browser does not keep the form. Press Save unfinished before you leave."}
      </p>
      <Trouble lines={trouble} />
      <HomeworkField setting={setting} name="title" />
      <Orphans setting={setting} fields={["title"]} />
      <HomeworkField setting={setting} name="instructions" />
    </div>
  );
}

function HouseRules({ setting }: Props): JSX.Element {
  const { draft, unfolded } = setting.state;
  return (
    <details
      class="card"
      open={unfolded.includes(null)}
      onToggle={({ currentTarget }) => setting.fold(null, currentTarget.open)}
    >
      <summary>Dice, house rules and story</summary>
      <Tick
        label="Give each student dice of their own"
        isTicked={draft.has_own_dice}
        onTick={(has_own_dice) => setting.edit({ has_own_dice })}
      />
      <Orphans setting={setting} fields={["seed", "rules", "story"]} />
      <div class="halves">
        {(["rounds", "max_rolls", "rules", "story"] as const).map((name) => (
          <HomeworkField key={name} setting={setting} name={name} />
        ))}
      </div>
      <p class="faint">Open a file, at the top, also takes house rules and a story.</p>
    </details>
  );
}

function HandingOut({ setting }: Props): JSX.Element {
  const { proof, said } = setting.state;
  return (
    <div class="card">
      <h2>
        Hand it out <small>{proof?.summary}</small>
      </h2>
      <Messages cautions={proof?.warnings} />
      <div class="row">
        <Button id="try-it" onPress={() => setting.tryOut()}>
          Try it as a student
        </Button>
        <Button class="main" onPress={() => setting.publish("students")}>
          Download the students' page
        </Button>
        <Button class="main" onPress={() => setting.publish("teacher")}>
          Download my assignment file
        </Button>
      </div>
      <p aria-live="polite">{said}</p>
    </div>
  );
}

export function SetView({ setting }: Props): JSX.Element {
  const { draft, work } = setting.state;
  return (
    <div id="set">
      <Working work={work} stop={() => setting.office.stop()} />
      <Basics setting={setting} />
      <Catalogue setting={setting} />
      {draft.goals.map((goal, at) => (
        <GoalCard key={goal.key} setting={setting} goal={goal} number={at + 1} />
      ))}
      <Orphans setting={setting} fields={["goals"]} />
      <HouseRules setting={setting} />
      <HandingOut setting={setting} />
    </div>
  );
}
