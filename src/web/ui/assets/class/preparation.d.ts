// The work that the activity's form waits for, and what it reads of the server's answers.

interface FormTask<Result> {
  running: AbortController | null;
  result: Result | null;
  error: string;
}

interface ReadFile {
  name: string;
  text: string;
  warnings: string[];
}

interface Suggestion {
  question: string;
  expected_answer: string;
  misconceptions: string[];
}

interface Rehearsal {
  turns: number;
  max_turns: number;
  findings: string[];
  conversations: SimulatedConversation[];
}

interface RehearsedPlan extends Rehearsal {
  plan: Plan;
}

interface SimulatedConversation {
  student: string;
  has_model_written_answer: boolean;
  turns: SimulatedTurn[];
}

type TurnFinding = "leak" | "leak_stopped" | "notice" | "concern" | "misjudged";

interface SimulatedTurn {
  turn_number: number;
  message: string;
  diagnosis: { understanding: string; trusted: boolean } | null;
  reply: string;
  findings: TurnFinding[];
}
