-- Only SQLite has anything to do here.
SELECT 1;
