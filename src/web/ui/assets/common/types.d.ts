// What every page reads of the server's answers.

type Destination = "moodle" | "webhook" | "folder" | "lti_score";
type RowStatus = "pending" | "processing" | "failed" | "delivered" | "dead" | "cancelled";
type SessionStatus = "active" | "abandoned" | "completed" | "export_failed" | "exported";
type Tone = "good" | "warning" | "bad" | "quiet" | "busy";
type Child = Node | string | false | null | undefined | Child[];
type Language = "en" | "pt-BR";
type Role = "student" | "tutor";
type Mode = "socratic" | "research";
type Understanding = "correct" | "partial" | "misconception" | "no_attempt";

/** Why a page is no longer signed in. */
type Ending = "signedOut" | "idle" | "ended" | "returning";

/** A launch's token. Its times are by this browser's clock. */
interface SignIn {
  token: string;
  session_id: string | null;
  activity_id: string | null;
  usedAt: number;
  endsAt: number;
}

/** What a page leaves for the next one in its tab, which is to be at `path`. */
interface Handover {
  path: string;
  own: SignIn | null;
  parked: SignIn | null;
}

interface Cause {
  code: string;
  message: string;
}

interface Delivery {
  destination: Destination;
  status: RowStatus;
  retry_count: number;
  next_retry_at: string | null;
  last_error: Cause | null;
}

interface Score {
  points: number;
  max_mark: number;
}

interface GivenMark extends Score {
  comment: string | null;
}

interface Page<T> {
  items: T[];
  next_cursor: string | null;
}

interface TranscriptMessage {
  content: string;
  timestamp: string;
  ai_probability?: number | null;
  ai_verdict?: string | null;
  flags?: string[];
}

interface Transcript {
  mode: Mode;
  question: { text: string | null } | null;
  conversation: {
    turn: number;
    student_message: TranscriptMessage | null;
    tutor_response: TranscriptMessage | null;
  }[];
  artifacts?: Artifact[];
}

interface Artifact {
  kind: string;
  version: number;
  turn_number: number;
  topic: string | null;
  topic_is_current: boolean;
  content: { markdown: string; is_empty?: boolean };
}

interface Concern {
  id: string;
  session_id: string;
  turn_number: number;
  kind: string;
  raised_at: string;
  acknowledged_at: string | null;
  acknowledged_by: string | null;
  note: string | null;
  student: { id: string; external_id: string | null; name: string | null; email: string | null };
  chapter_title: string | null;
}

interface Diagnosis {
  understanding: Understanding;
  misconception: string | null;
  quote: string | null;
  trusted: boolean;
  /** A teacher's reading, in place of the model's. */
  corrected?: boolean;
}

/** The Observer's picture of a student's argument. */
interface CognitiveModel {
  claim: string | null;
  propositions: { text: string; support: string }[];
  contradictions: string[];
  unexamined_assumptions: string[];
  open_questions: string[];
  concepts: string[];
}

/** What a session has for a teacher beside its transcript, and no delivery has. */
interface SessionNotes {
  messages: { turn_number: number; role: Role; metadata: { notice?: string }; diagnosis: Diagnosis | null }[];
  refused_disclosures?: { turn_number: number; content: string }[];
  cognitive_model?: CognitiveModel | null;
}
