// What the dashboard reads of the API's answers. /openapi.json describes them in full.

type Counts = Record<RowStatus, number>;

interface Alert {
  kind: string;
  severity: "critical" | "warning" | "info";
  destination: Destination | null;
  message: string;
  raised_at: string;
  explained_by_hold: boolean;
}

interface DestinationState {
  destination: Destination;
  state: "not_configured" | "paused" | "held" | "retrying" | "ok";
  address: string | null;
  paused: boolean;
  hold: { since: string } | null;
  queue: Counts;
  waiting_since: string | null;
}

interface Snapshot {
  type: "snapshot";
  queue: Counts;
  sessions: { ended: number; exported: number };
  destinations: DestinationState[];
  alerts: Alert[];
  stale: boolean;
}

interface LiveEvent {
  type: "event";
  event: string;
  session_id?: string;
  at: string;
  destination?: Destination;
  to?: SessionStatus;
  next_retry_at?: string | null;
}

interface Activity {
  period_seconds: number;
  periods: { start: string; delivered: number; failed: number }[];
}

interface Row extends Delivery {
  id: string;
  session_id: string;
  student_id: string;
  student_name: string | null;
  waiting_for: "settings" | "resume" | "recovery" | null;
}

interface Session extends SessionNotes {
  session_id: string;
  status: SessionStatus;
  student: { id: string; external_id: string | null; name: string | null };
  chapter: { id: string | null; title: string | null; course_id: string | null } | null;
  mode: Mode;
  created_at: string;
  exports: Delivery[];
}

interface TimelineItem {
  at: string;
  type: string;
  actor: string;
  data: {
    destination?: Destination;
    to?: SessionStatus | Diagnosis;
    turn_number?: number;
    role?: "student" | "tutor";
    content?: string;
    name?: string | null;
    next_step?: string;
    agent?: string | null;
    kind?: string;
    version?: number;
    points?: number;
    max_mark?: number;
    comment?: string | null;
    reason?: string;
    backstage?: { agent: string; duration_ms: number }[];
    error?: Cause;
    next_retry_at?: string | null;
    recipient?: { user?: string | null; course_id?: string | null } | null;
    receipt?: { note_id?: number };
    changes?: Record<string, { from: string | null; to: string | null }>;
  };
}

interface AuditEntry {
  id: string;
  at: string;
  action: string;
  actor: string;
  actor_name: string | null;
  data: {
    key_id?: string;
    role?: string;
    name?: string | null;
    issuer?: string;
    client_id?: string;
    destination?: Destination | null;
    backfill?: boolean;
    session_id?: string | null;
    file?: string;
    activity_id?: string;
    title?: string | null;
    course_id?: string | null;
    student_hash?: string | null;
    students?: number;
    sessions?: number;
    messages?: number;
  };
}

interface UsageAmount {
  input_tokens: number;
  /** A part of the input. */
  cached_tokens: number;
  output_tokens: number;
  cost: number | null;
}

interface NamedUsage extends UsageAmount {
  name: string | null;
}

interface Usage {
  month: string;
  today: string;
  timezone: string;
  total: UsageAmount;
  currency: string | null;
  tokens_a_month: number | null;
  student_tokens_a_day: number | null;
  days: NamedUsage[];
  models: NamedUsage[];
  courses: NamedUsage[];
  students_today: { student_id: string; tokens: number }[];
}
