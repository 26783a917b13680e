// What the class view reads of the server's answers.

interface Plan {
  mode: Mode;
  question: string | null;
  chapter_text: string | null;
  expected_answer: string | null;
  guidance: string | null;
  misconceptions: string[];
  max_turns: number | null;
  persona: string;
  marking: "none" | "participation" | "teacher";
  max_mark: number;
  closes_at: string | null;
  reveal: "never" | "after_finishing" | "after_closing";
  assistants_see_all: boolean;
}

/** A plan to start from. Saving it with its `source` keeps an answer that the teacher is not shown. */
interface OfferedPlan extends Plan {
  source: {
    id: string;
    is_draft: boolean;
    title: string | null;
    course_title: string | null;
    saved_at: string | null;
    hides_answer: boolean;
  };
}

/** What both an activity and Select content come with. */
interface Setting {
  title: string | null;
  course_id: string;
  server: {
    usual_turns: number;
    sends_notes: boolean;
    has_model: boolean;
    tutor: "builtin" | "external";
    diagnosis: "trusted" | "untested" | "failed" | "ignored" | null;
  };
  teacher: {
    id: string;
    language: Language | null;
    is_assistant: boolean;
    sees: "everybody" | "own_groups" | "nobody";
    work_not_found: boolean;
  };
}

interface ActivityDetail extends Setting {
  id: string;
  course_title: string | null;
  version: number;
  plan: Plan | null;
  hides_answer: boolean;
  is_from_description: boolean;
  is_closed: boolean;
  withholds_answer: boolean;
  choices: OfferedPlan[];
  platform: {
    sends_groups: boolean;
    sends_members: boolean;
    has_gradebook_column: boolean;
    gradebook_fault: string | null;
  };
}

interface SelectContent extends Setting {
  existing: OfferedPlan[];
}

/** What the form holds. */
interface PlanDraft {
  plan: Plan & Partial<OfferedPlan>;
  hidesAnswer: boolean;
  /** The activity's version when the edit began. */
  version: number;
  /** In Select content. */
  title: string;
}

interface PlanEditing extends PlanDraft {
  /** Another one makes the form's fields anew. */
  key: number;
  isChanged: boolean;
  isRestored: boolean;
  /** The restored draft had a long chapter, which the browser no longer has. */
  lacksMaterial: boolean;
  /** Its result waits while the teacher decides what becomes of the text that the form has. */
  reading: FormTask<ReadFile>;
  /** What the files that were read show, and their text may lack. */
  fileWarnings: string[];
  suggesting: FormTask<{ suggestions: Suggestion[]; read_in_part: boolean }>;
  rehearsing: FormTask<RehearsedPlan>;
  /** What somebody else has saved, once that has made the server refuse this. */
  theirs: ActivityDetail | null;
}

interface Student {
  id: string;
  external_id: string | null;
  name: string | null;
}

interface Attempt {
  /** Null for a student who has not started. */
  session_id: string | null;
  student: Student;
  status: SessionStatus | "not_started";
  ended_by: "last_turn" | "student" | "teacher" | "school" | "closing_time" | null;
  is_set_aside: boolean;
  student_messages: number;
  max_turns: number | null;
  extra_turns: number;
  filtered_messages: number;
  last_activity_at: string | null;
  flags: string[];
  exports: Delivery[];
}

interface Mark extends GivenMark {
  session_id: string;
  given_by: "participation" | "teacher";
  gradebook: "unconfirmed" | "confirmed" | "overridden" | "missing";
  gradebook_entry: Score | null;
}

/** A student, with their latest attempt. */
interface StudentRow extends Attempt {
  earlier_attempts: Attempt[];
  understanding: { first: Understanding | null; last: Understanding | null };
  needs_help: boolean;
  mark: Mark | null;
  mark_waits: boolean;
  has_late_attempt: boolean;
  answer_is_revealed: boolean;
}

interface StudentPage extends Page<StudentRow> {
  is_whole_class: boolean;
}

/** The work in the drawer. */
interface OpenedWork {
  /** A session's. Null for a student who has none, who is then known by `studentId`. */
  id: string | null;
  studentId?: string;
  /** The turn whose quote was clicked. */
  turn?: number;
  /** It was opened in order to mark it. */
  isMarking?: boolean;
  /** The student who was marked just before. */
  previous?: StudentRow;
  /** The turn whose reading is being corrected. */
  correcting?: number | null;
  work: [Transcript, SessionNotes, Concern[]] | null;
}

/** What a teacher has typed and not saved. */
interface MarkDraft {
  points?: string;
  comment?: string;
}

type Outcome = "moved" | "knew" | "stuck" | "no_attempt" | "just_begun" | "undiagnosed";

interface Answer {
  turn_number: number;
  text: string;
}

interface StudentInsight {
  student: Student;
  session_id: string;
  outcome: Outcome;
  understanding: StudentRow["understanding"];
  first_answer: Answer | null;
  last_answer: Answer | null;
  research: {
    question: string | null;
    documents: { kind: string; version: number }[];
    /** Null while there is no article. */
    article_lacks: string[] | null;
  } | null;
}

interface Misconception {
  label: string;
  students: { session_id: string; turn_number: number; quote: string | null; still_holds: boolean }[];
}

interface Insights {
  mode: Mode;
  undiagnosed: number;
  is_grouping: boolean;
  journeys: { first: Understanding; last: Understanding; session_ids: string[] }[];
  misconceptions: Misconception[];
  students: StudentInsight[];
}

/** The students behind a figure, as they were when it was clicked. */
interface StudentGroup {
  title: string;
  students: Student[];
  misconception?: Misconception;
}
