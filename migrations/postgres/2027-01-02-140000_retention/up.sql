-- Where retention erased the sessions, how old each was: [{has_ended, changed_at}].
-- Null for an erasure that an admin ordered.
ALTER TABLE erasures ADD COLUMN ages JSONB;
CREATE INDEX erasures_by_student ON erasures (student_hash);
