no-model = The demo has no model, so “Try it” replays a sample, and “Edit” offers no suggestions or rehearsal.
readings-are-a-models = The sample's readings were written for it. In a real class an AI makes them, and you can correct each one.
