-- When any node last turned a student away because the model was too busy.
CREATE TABLE model_overload (
    id             INTEGER PRIMARY KEY CHECK (id = 1),
    turned_away_at TIMESTAMPTZ NOT NULL
);
