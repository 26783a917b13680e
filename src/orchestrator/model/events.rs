//! Splits a reply's bytes into the data of its server-sent events, wherever the chunks end.
//!
//! A reply that is no stream, from a server that ignores the wish for one, is one event.

#[derive(Default)]
pub(super) struct EventStreamParser {
    /// The line that is still arriving, or all of a reply that is no stream.
    pending: Vec<u8>,
    is_stream: Option<bool>,
    data: Vec<u8>,
    /// The `\u` escape of a character's first half, which the next text completes.
    half_character: Vec<u8>,
}

impl EventStreamParser {
    /// The events that `chunk` completes.
    pub(super) fn feed(&mut self, chunk: &[u8]) -> Vec<Vec<u8>> {
        let (mut chunk, mut events) = (chunk, Vec::new());
        if self.is_stream.is_none() {
            // A byte-order mark is not ASCII.
            let start = chunk.iter().position(u8::is_ascii_graphic).unwrap_or(chunk.len());
            chunk = chunk.split_at(start).1;
            self.is_stream = chunk.first().map(|first| !matches!(first, b'{' | b'[' | b'<'));
        }
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            self.pending.extend_from_slice(piece);
            if self.is_stream == Some(true) && piece.ends_with(b"\n") {
                events.extend(self.end_line());
            }
        }
        events
    }

    /// What is left at the reply's end.
    pub(super) fn finish(&mut self) -> Vec<Vec<u8>> {
        match self.is_stream {
            Some(false) => vec![std::mem::take(&mut self.pending)],
            _ => self.feed(b"\n\n"),
        }
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = self.pending.trim_ascii_end();
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data);
            self.data.push(b'\n');
        }
        let ends_event = line.is_empty();
        self.pending.clear();
        let data = ends_event.then(|| self.data.trim_ascii().to_vec())?;
        self.data.clear();
        (!data.is_empty()).then(|| self.rejoin(data))
    }

    /// A server that counts in UTF-16 may end one event's text with half of an emoji, which no
    /// JSON parser here takes. That half is moved to the start of the text that has the other.
    fn rejoin(&mut self, mut json: Vec<u8>) -> Vec<u8> {
        if !json.contains(&b'\\') {
            return json;
        }
        let is_half = |escape: &[u8], range: &[u8]| matches!(escape, [b'\\', b'u', b'd' | b'D', digit, _, _] if range.contains(digit));
        let starts_text = |w: &[u8]| w.strip_prefix(b"\"").is_some_and(|w| is_half(w, b"cdefCDEF"));
        let ends_text = |w: &[u8]| w.strip_suffix(b"\"").is_some_and(|w| is_half(w, b"89abAB"));
        if let Some(quote) = json.windows(7).position(starts_text) {
            json.splice(quote + 1..quote + 1, std::mem::take(&mut self.half_character));
        }
        if let Some(half) = json.windows(7).position(ends_text)
            && serde_json::from_slice::<serde_json::Value>(&json).is_err()
        {
            self.half_character = json.drain(half..half + 6).collect();
        }
        json
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(reply: &str, chunk_size: usize) -> Vec<String> {
        let mut events = EventStreamParser::default();
        let mut found: Vec<_> =
            reply.as_bytes().chunks(chunk_size).flat_map(|c| events.feed(c)).collect();
        found.extend(events.finish());
        found.into_iter().map(|data| String::from_utf8(data).unwrap()).collect()
    }

    #[test]
    fn events_are_the_same_wherever_the_chunks_end() {
        let stream =
            "\u{FEFF}: hello\r\n\r\nevent: a\r\ndata: [\"😀\",\r\ndata:1]\r\n\r\ndata: [DONE]";
        for size in 1..stream.len() {
            assert_eq!(events(stream, size), ["[\"😀\",\n1]", "[DONE]"]);
        }
    }

    #[test]
    fn a_reply_that_is_no_stream_is_one_event() {
        assert_eq!(events("\n{\n\n\"data\": 1}", 3), ["{\n\n\"data\": 1}"]);
    }

    #[test]
    fn the_halves_of_a_character_are_joined_and_text_that_looks_like_one_is_left() {
        let stream =
            "data: \"a\\ud83d\"\n\ndata: {}\n\ndata: \"\\ude00b\"\n\ndata: \"\\\\ud83d\"\n\n";
        assert_eq!(events(stream, 5), ["\"a\"", "{}", "\"\\ud83d\\ude00b\"", "\"\\\\ud83d\""]);
    }
}
