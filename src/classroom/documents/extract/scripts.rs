//! Raised and lowered text, written so that x² does not become x2.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Script {
    #[default]
    Normal,
    Raised,
    Lowered,
}

const PLAIN: &str = "0123456789+-−–=()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ";

impl Script {
    /// Appends `text` in Unicode's own small characters where it has them all, or else as `^(a+b)`.
    pub(super) fn write(self, text: &str, line: &mut String) {
        let (small, sign) = match self {
            Self::Normal => return line.push_str(text),
            Self::Raised => (RAISED, '^'),
            Self::Lowered => (LOWERED, '_'),
        };
        let core = text.trim();
        let is_ordinal = matches!(core, "st" | "nd" | "rd" | "th")
            && line.ends_with(|c: char| c.is_ascii_digit());
        if is_ordinal || matches!(core, "" | "®" | "™" | "°" | "º" | "ª" | "*" | "′" | "″")
        {
            return line.push_str(text);
        }
        let shrink = |c| PLAIN.chars().zip(small.chars()).find(|(plain, _)| *plain == c);
        let written = core.chars().map(|c| Some(shrink(c)?.1)).collect::<Option<String>>();
        let written = written.unwrap_or_else(|| format!("{sign}({core})"));
        line.push_str(&text.replacen(core, &written, 1));
    }
}

/// A line that arrives in pieces. Neighbours in one script are written as one: 10⁻³ may come as
/// `10`, `-` and `3`.
#[derive(Default)]
pub(super) struct ScriptedLine {
    written: String,
    pending: String,
    script: Script,
}

impl ScriptedLine {
    pub(super) fn push(&mut self, text: &str, script: Script) {
        if script != self.script {
            self.script.write(&std::mem::take(&mut self.pending), &mut self.written);
            self.script = script;
        }
        self.pending.push_str(text);
    }

    pub(super) fn finish(mut self) -> String {
        self.script.write(&self.pending, &mut self.written);
        self.written
    }
}
