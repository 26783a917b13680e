-- Earlier releases left what they deleted or moved in the file's free space, so it is rewritten once.
INSERT INTO shared_values SELECT 'needs_rewrite', 'true'
WHERE EXISTS (SELECT 1 FROM chat_sessions) OR EXISTS (SELECT 1 FROM erasures)
    OR EXISTS (SELECT 1 FROM lti_members);
