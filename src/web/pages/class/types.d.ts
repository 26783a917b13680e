// What the class view reads of the server's answers.

interface Plan {
  mode: Mode;
  question: string | null;
  chapter_text: string | null;
  expected_answer: string | null;
  max_turns: number | null;
  persona: string;
  is_scored: boolean;
}

interface ActivityForm {
  language: Language | null;
  is_new: boolean;
  title: string | null;
  course_title: string | null;
  plan: Plan | null;
  usual_turns: number;
  hides_answer: boolean;
  takes_scores: boolean;
  sends_notes: boolean;
  has_model: boolean;
}

interface RosterRow {
  session_id: string;
  student: { id: string; external_id: string; name: string | null };
  status: SessionStatus;
  is_trial: boolean;
  is_set_aside: boolean;
  student_messages: number;
  max_turns: number | null;
  last_activity_at: string;
  flags: string[];
  exports: Delivery[];
}

type Utterance = Omit<Message, "turn_number" | "role" | "created_at"> & { timestamp: string };

interface Work {
  question: { text: string | null } | null;
  conversation: { turn: number; student_message: Utterance | null; tutor_response: Utterance | null }[];
  artifacts?: Artifact[];
}
