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

interface Attempt {
  session_id: string;
  student: { id: string; external_id: string; name: string | null };
  status: SessionStatus;
  ended_by: "last_turn" | "student" | "teacher" | "school" | null;
  is_set_aside: boolean;
  student_messages: number;
  max_turns: number | null;
  extra_turns: number;
  filtered_messages: number;
  last_activity_at: string;
  flags: string[];
  exports: Delivery[];
}

interface Mark {
  session_id: string;
  gradebook: "unconfirmed" | "confirmed" | "overridden" | "missing";
  gradebook_entry: { points: number; max_mark: number } | null;
}

interface StudentRow extends Attempt {
  earlier_attempts: Attempt[];
  mark: Mark | null;
}

type MarkWithDelivery = Mark & { delivery: Delivery | undefined };

/** A line of the class list. Its `exports` are the transcript's alone. */
interface RosterRow extends Attempt {
  is_trial: boolean;
  mark: MarkWithDelivery | null;
}
