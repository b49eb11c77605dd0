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

export type CodeFile = { name: string, text: string,
/**
 * Greater for a file that was changed later, and 0 for one that is as it was offered.
 */
edited: number, };

export type PageMessage = { request: PageRequest, files: Array<CodeFile>, };

export type PageRequest = { "kind": "begin", beginning: Beginning, } | { "kind": "submit", text: string, } | { "kind": "cancel" } | { "kind": "open", file: Picked, } | { "kind": "run", file: string, case: Case | null, } | { "kind": "check" } | { "kind": "describe_download" } | { "kind": "rename", player: string, };

export type Case = { "kind": "call", text: string, } | { "kind": "typed", lines: string, draws: Array<number>, };

export type View = { status: string,
/**
 * What stands in front of an answer that is being waited for.
 */
question: string | null,
/**
 * What the next line starts with, inside an indented block.
 */
indent: string, moves: Array<Button>,
/**
 * Whether a question, a block or a replay is open.
 */
is_waiting: boolean, unfinished: string, history: Array<string>, vocabulary: Vocabulary, files: Array<string>, homework: Homework | null,
/**
 * Where the code stopped when it was run or checked.
 */
failures: Array<Failure>, summary: Summary,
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
 * All that the editor starts with: the student's files, and those that the goals ask for.
 */
files: Array<CodeFile> | null,
/**
 * A file for the editor to take in.
 */
opened: CodeFile | null,
/**
 * Whether the goals now stand for the files that came with the request.
 */
is_checked: boolean, elsewhere: Elsewhere | null,
/**
 * It played more than can be saved, so the page goes back to before it.
 */
is_too_long: boolean, };

export type Elsewhere = { "kind": "recording", text: string, files: Array<CodeFile>, id: string | null, } | { "kind": "renamed", text: string, files: Array<CodeFile>, id: string, note: string, } | { "kind": "assignment", text: string, };

export type Summary = { title: string, contents: string, file_name: string, };

export type Button = { command: string, note: string,
/**
 * What it shows in place of its command.
 */
caption: string | null, is_enabled: boolean,
/**
 * Whether a second tap at once is meant.
 */
repeats: boolean, };

export type Homework = { title: string, instructions: Array<Block>, player: string,
/**
 * What another username would do to the work.
 */
renaming: string, standing: string,
/**
 * How many goals are not left to the teacher.
 */
judged: number,
/**
 * Whether any goal is about playing.
 */
has_play: boolean,
/**
 * The files that the goals ask for by name.
 */
files: Array<string>, goals: Array<GoalCard>, };

export type Block = { "kind": "paragraph", text: string, } | { "kind": "list", first: number | null, items: Array<string>, } | { "kind": "code", text: string, };

export type Tick = "met" | "unmet" | "unknown";

export type GoalCard = { title: string, worth: string, tick: Tick, task: Array<Block>, advice: Array<Block>,
/**
 * Why it is not met, or what is worth knowing although it is.
 */
findings: Array<string>,
/**
 * What holds whatever the student does, such as that it has hidden checks.
 */
notes: Array<string>,
/**
 * The editor's file that it is about.
 */
file: string | null,
/**
 * Whether the page judges its code.
 */
is_checked_here: boolean,
/**
 * Whether there is any work for it.
 */
is_begun: boolean, function: string | null,
/**
 * Those that fail come first.
 */
trials: Array<TrialRow>,
/**
 * What the first column of the trials holds.
 */
heading: string,
/**
 * A run of the program, as the checker saw it.
 */
transcript: string,
/**
 * A command to begin with.
 */
begin: string | null, };

export type TrialRow = { asked: string,
/**
 * What is compared, where that is not a call's result.
 */
aspect: string | null,
/**
 * What was expected and what came, unless the remark says it all.
 */
sides: [Marked, Marked] | null, tick: Tick, remark: string | null, printed: string, case: Case | null, };

export type Marked = { before: string, differing: string | null, after: string, };

export type Failure = { file: string, problem: Problem, };

export type Problem = { from: number, to: number, message: string, };

export type Assistance = { spans: Array<[Role, string]>, usage: string | null,
/**
 * What stands before the word under the cursor, and what that word could become.
 */
kept: string, offers: Array<string>, };

export type Cover = { title: string, identity: string, };

export type TeacherRequest = { "kind": "ready_made", random: number, } | { "kind": "check", draft: Draft, } | { "kind": "adopt", draft: Draft, file: Picked, } | { "kind": "publish", draft: Draft, page: string | null, } | { "kind": "sort", job: Job, file: Picked, } | { "kind": "mark", job: Job, } | { "kind": "overrule", job: Job, student: string, change: Ruling, } | { "kind": "look", job: Job, student: string, } | { "kind": "read", job: Job, student: string, file: number, } | { "kind": "run", job: Job, student: string, file: number, typed: Array<string>, dice: number, } | { "kind": "replay", job: Job, student: string, } | { "kind": "export", job: Job, export: Export, };

export type TeacherReply = { "kind": "ready_made", goals: Array<DraftGoal>, } | { "kind": "check", proof: Proof, } | { "kind": "adopt", draft: Draft, source: DraftSource, } | { "kind": "publish", handed_out: string, } | { "kind": "sort", sort: FileSort, about: string, overrides: string, } | { "kind": "mark", results: Results, } | { "kind": "overrule", overrides: string, results: Results, student: string, } | { "kind": "look", dossier: Dossier, } | { "kind": "read", reading: FileView, } | { "kind": "run", screen: Array<LogLine>, is_asking: boolean, } | { "kind": "replay", steps: Array<Array<LogLine>>, } | { "kind": "export" };

export type Draft = { title: string, instructions: string, has_own_dice: boolean,
/**
 * The prefix, which follows the title while it is empty.
 */
seed: string, rounds: string, max_rolls: string,
/**
 * The other keys of a rules file.
 */
rules: string, story: string, goals: Array<DraftGoal>,
/**
 * The assignment as it was last downloaded or opened. Students may have that one.
 */
handed_out: string | null, };

export type DraftKind = "play" | "function" | "program" | "problem" | "by_hand";

export type DraftGoal = {
/**
 * It stays the same while goals are added, moved and removed.
 */
key: number, kind: DraftKind, title: string, worth: string, partial: boolean, task: string, advice: string, file: string, starter: string, function: string, problem: string, solution: string, compare: "text" | "numbers" | "exact",
/**
 * A call, a condition or a reading on each line.
 */
expect: string, hidden: string, accept: string,
/**
 * Each is the lines that are typed.
 */
runs: Array<string>, hidden_runs: Array<string>, };

export type DraftSource = "assignment" | "unfinished" | "rules" | "story";

export type Proof = { slips: Array<Slip>,
/**
 * The changes after which work that is already handed out would not count.
 */
orphans: Array<Slip>, warnings: Array<string>, expected: Array<Expected>, summary: string,
/**
 * The teacher's whole file, once there is no slip.
 */
assignment: string | null, };

export type Slip = {
/**
 * The goal's key.
 */
goal: number | null, field: string, message: string, };

export type Expected = { goal: number, shown: Array<string>, hidden: Array<string>, };

export type FileSort = "assignment" | "rubric" | "rules" | "story" | "gradebook" | "overrides" | "download" | "submission";

export type Job = { scheme: SchemeFiles, class: ClassFiles,
/**
 * The text of their file, which is empty while there are none.
 */
overrides: string, column: string | null, out_of: number | null, };

export type SchemeFiles = { assignment: Picked | null, rubric: Picked | null, rules: Picked | null, story: Picked | null, };

export type ClassFiles = { files: Array<Picked>, folders: Array<Folder>, gradebook: Picked | null,
/**
 * The system's word, if the download is misread.
 */
system: string | null, };

export type Folder = { name: string, files: Array<Picked>, empty_folders: Array<string>, };

export type Ruling = { "kind": "goal", goal: number, score: string, remark: string, } | { "kind": "mark", score: string, adjust: string, reason: string, } | { "kind": "owner", file: string, owner: string, } | { "kind": "remove", line: number, };

export type Export = "gradebook" | "marks" | "notes" | "working";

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
 * That column's maximum and that of the marks, if they differ and no scale is chosen.
 */
maxima: [number, number] | null,
/**
 * The gradebook's students, each with a key for the overrides.
 */
people: Array<[string, string]>,
/**
 * How the names of the files that are downloaded start.
 */
stem: string, };

export type ResultRow = { student: string,
/**
 * How requests and the overrides name the student.
 */
handle: string,
/**
 * It is empty where the work is sound.
 */
status: string, mark: string, score: number | null, goals: Array<GoalSign>, notes: Array<string>, needs_attention: boolean,
/**
 * Whether a goal waits for the teacher's score.
 */
needs_a_score: boolean, };

export type GoalSign = "met" | "partly" | "unmet" | "unknown" | "unjudged";

export type GoalBar = { title: string, met: number, judged: number,
/**
 * The scores and remarks that the teacher has given for it, the commonest first.
 */
remarks: Array<[string, string]>, };

export type Dossier = { goals: Array<GoalResult>, files: Array<string>,
/**
 * The one that the teacher most likely wants to read.
 */
first_file: number, has_a_game: boolean,
/**
 * How the overrides name each thing that was handed in.
 */
submissions: Array<string>,
/**
 * Each override that is not for a goal, by its line and in words.
 */
rulings: Array<[number, string]>, note: string, working: string, };

export type GoalResult = { title: string, sign: GoalSign,
/**
 * Its own worth, out of which it is scored, and what it has of that.
 */
worth: string, earned: string | null, is_by_hand: boolean, needs_a_score: boolean, file: number | null, why: Array<LogLine>,
/**
 * What the teacher has given. Both may be empty.
 */
score: string, remark: string, };

export type FileView = { "kind": "text", lines: Array<LogLine>, can_run: boolean, } | { "kind": "prose", lines: Array<LogLine>, } | { "kind": "picture", media_type: string, } | { "kind": "pdf" } | { "kind": "other", why: string, };
