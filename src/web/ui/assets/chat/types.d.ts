// What the student's page reads of the server's answers.

interface Position {
  claim: string;
  argument: string;
}

interface FocalArgument {
  intent: string;
  subject: string | null;
  population: string | null;
  metrics: string | null;
  article_type: string | null;
}

interface TurnNotes {
  turn_number: number;
  next_step: string;
  reasoning: string;
  agent_call: { agent: string; justification: string } | null;
  options: string[];
  backstage: { agent: string; duration_ms: number }[];
}

interface Chat {
  session: {
    session_id: string;
    mode: Mode;
    locale: Language;
    max_turns: number | null;
    interactions_remaining: number | null;
    /** Null once the session has ended. */
    next_turn: number | null;
    student: { id: string };
    chapter: { id: string | null; title: string | null; content: string | null } | null;
    question: { text: string | null } | null;
    messages: (Unanswered & { role: Role })[];
    focal_argument?: FocalArgument | null;
    conflict?: { positions: Position[] } | null;
    end_proposed?: boolean;
    tutor: "builtin" | "external";
    mark: GivenMark | null;
    revealed_answer: string | null;
  };
  language: Language | null;
  is_trial: boolean;
  is_launched: boolean;
  marking: "none" | "participation" | "teacher";
  /** Null where no closing time applies to this session. */
  closes_at: string | null;
  is_closed: boolean;
  earlier_mark: GivenMark | null;
  has_model: boolean;
  support: string | null;
  readers: { provider: string | null; analyst: boolean; literature: boolean };
  turns: TurnNotes[];
  artifacts: Artifact[];
}

/** A student's message that has no reply yet. */
interface Unanswered {
  turn_number: number;
  content: string;
}

interface PendingReply {
  /** Who is at work. Empty until the server has stored the message. */
  agent: string;
  text: string;
  isCutOff: boolean;
  /** The message is stored, and waits for the model, at the server or to be sent again. */
  isInLine: boolean;
  /** The message is stored, and waits for an agent of the school. */
  isWithOutsideTutor: boolean;
  since: number;
}
