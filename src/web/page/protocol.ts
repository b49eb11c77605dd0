// Written from src/web/protocol by `UPDATE_DOCS=1 cargo test`.

export type Role = "plain" | "heading" | "value" | "dice" | "command" | "good" | "bad" | "warning" | "faint" | "picture" | "hang";

export type Vocabulary = { variables: Array<string>,
/**
 * With the classes. Each ends with `(`.
 */
functions: Array<string>, prizes: Array<string>,
/**
 * The class of each variable that holds a number, a text or a container.
 */
classes: { [key in string]: string },
/**
 * What may follow each other name after a dot.
 */
members: { [key in string]: Array<string> }, };

export type LogLine = {
/**
 * Whether the player typed it.
 */
typed: boolean, spans: Array<[Role, string]>, };

export type Picked = { index: number, name: string, size: number, };

export type Beginning = { recording: string,
/**
 * As `keeping.rs` saves them.
 */
variables: Array<[string, string]>, seed: string | null, random: number,
/**
 * The students' copy. It takes the place of the recording's, whose goals may be older.
 */
assignment: string | null, player: string | null, };

export type PageRequest = { "kind": "begin", beginning: Beginning, } | { "kind": "submit", text: string, } | { "kind": "cancel" } | { "kind": "open", file: Picked, } | { "kind": "run_code", code: string, } | { "kind": "download", code: string, };

export type View = { label: string,
/**
 * What the next line starts with, inside an indented block.
 */
indent: string, moves: Array<Button>,
/**
 * Whether a question, a block or a replay is open.
 */
is_waiting: boolean, unfinished: string, history: Array<string>, vocabulary: Vocabulary, files: Array<string>, homework: Homework | null, summary: Summary,
/**
 * Those that have changed, with null for one that is gone.
 */
variables: Array<[string, string | null]>, effects: Effects, };

export type Effects = {
/**
 * Whether its output is read from its first heading, rather than at its end.
 */
reads_from_top: boolean,
/**
 * What the editor holds until the student types in it.
 */
starter: string | null,
/**
 * What went wrong when their code ran.
 */
problems: Array<Problem> | null, elsewhere: Elsewhere | null,
/**
 * It played more than can be saved, so the page goes back to before it.
 */
is_too_long: boolean,
/**
 * Whether what earlier requests showed is taken away.
 */
clears_screen: boolean, };

export type Elsewhere = { "kind": "recording", text: string, id: string | null, } | { "kind": "assignment", text: string, };

export type Summary = { title: string, contents: string, file_name: string,
/**
 * Whether its recording holds neither a command nor a function.
 */
is_empty: boolean, };

export type Button = { command: string, note: string, is_enabled: boolean,
/**
 * Whether a second tap at once is meant.
 */
repeats: boolean, };

export type Homework = { title: string, instructions: string, player: string, tally: string, goals: Array<GoalCard>, };

export type GoalCard = { title: string, worth: string, met: boolean, advice: string,
/**
 * Why it is not met.
 */
findings: Array<string>, more_checks: string | null, function: string | null,
/**
 * The `def` that the trials called.
 */
tried: string | null, trials: Array<TrialRow>,
/**
 * A command to begin with.
 */
begin: string | null, };

export type TrialRow = { call: string, expected: string, got: string, held: boolean, };

export type Problem = { from: number, to: number, message: string, };

export type Assistance = { spans: Array<[Role, string]>, usage: string | null,
/**
 * What stands before the word under the cursor, and what that word could become.
 */
kept: string, offers: Array<string>, };

export type Cover = { title: string, identity: string, };

export type TeacherRequest = { "kind": "ready_made" } | { "kind": "check", draft: Draft, } | { "kind": "adopt", draft: Draft, file: Picked, } | { "kind": "publish", draft: Draft, page: string | null, } | { "kind": "sort", file: Picked, } | { "kind": "mark", job: Job, } | { "kind": "look", job: Job, student: string, } | { "kind": "export", job: Job, export: Export, };

export type TeacherReply = { "kind": "ready_made", goals: Array<DraftGoal>, } | { "kind": "check", checked: Proof, } | { "kind": "adopt", draft: Draft, } | { "kind": "publish" } | { "kind": "sort", sort: FileSort, about: string, overrides: Array<OverrideRow>, } | { "kind": "mark", results: Results, } | { "kind": "look", dossier: Dossier, } | { "kind": "export" };

export type Draft = { title: string, instructions: string,
/**
 * The prefix, which follows the title while it is empty.
 */
seed: string | null, rounds: string, max_rolls: string,
/**
 * The other keys of a rules file.
 */
rules: string, story: string, goals: Array<DraftGoal>, };

export type DraftGoal = { title: string, worth: string, function: string, solution: string,
/**
 * A call or a condition on each line.
 */
expect: string, hidden: string, advice: string, };

export type Proof = { slips: Array<Slip>,
/**
 * For each goal, the conditions that its calls became.
 */
worked_out: Array<Array<string>>, summary: string,
/**
 * Once there is no slip.
 */
students_copy: string | null, };

export type Slip = { goal: number | null, field: string, message: string, };

export type FileSort = "assignment" | "rubric" | "rules" | "story" | "gradebook" | "overrides" | "download" | "submission";

export type Job = { scheme: SchemeFiles, class: ClassFiles, overrides: Array<OverrideRow>, column: string | null, out_of: number | null, };

export type SchemeFiles = { assignment: Picked | null, rubric: Picked | null, rules: Picked | null, story: Picked | null, };

export type ClassFiles = { files: Array<Picked>, folders: Array<Folder>, gradebook: Picked | null,
/**
 * The system's word, if the download is misread.
 */
system: string | null, };

export type Folder = { name: string, files: Array<Picked>, empty_folders: Array<string>, };

export type OverrideRow = { student: string, score: string, adjust: string, reason: string, file: string, };

export type Export = "gradebook" | "marks" | "notes" | "working" | "overrides";

export type Results = {
/**
 * What needs attention comes first.
 */
rows: Array<ResultRow>, goals: Array<GoalBar>, tally: string, report: Array<LogLine>,
/**
 * The gradebook's columns, and the one that is filled in.
 */
columns: Array<string>, column: string | null,
/**
 * That column's maximum, if it is not that of the marks.
 */
other_maximum: number | null,
/**
 * The gradebook's students, each with a key for the overrides.
 */
people: Array<[string, string]>, };

export type ResultRow = { student: string,
/**
 * How the overrides name the student.
 */
handle: string, status: string, mark: string | null, goals: Array<string>, notes: Array<string>, needs_attention: boolean,
/**
 * How the overrides name the submission, if there is one.
 */
file: string | null,
/**
 * The positions of the overrides that were used for it.
 */
overrides: Array<number>, };

export type GoalBar = { title: string, met: number, judged: number, };

export type Dossier = { note: string, working: string, code: string, steps: Array<Array<LogLine>>, };
