// What every page reads of the server's answers.

type Destination = "moodle" | "webhook" | "folder" | "lti_score";
type RowStatus = "pending" | "processing" | "failed" | "delivered" | "dead" | "cancelled";
type SessionStatus = "active" | "abandoned" | "completed" | "export_failed" | "exported";
type Tone = "good" | "warning" | "bad" | "quiet" | "busy";
type Child = Node | string | false | null | undefined | Child[];
type Language = "en" | "pt-BR";
type Mode = "socratic" | "research";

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

interface Message {
  turn_number: number;
  role: "student" | "tutor";
  content: string;
  created_at: string;
  ai_probability?: number | null;
  ai_verdict?: string | null;
  flags?: string[];
}

interface Artifact {
  kind: string;
  version: number;
  turn_number: number;
  topic: string | null;
  topic_is_current: boolean;
  content: { markdown: string; is_empty?: boolean };
}
