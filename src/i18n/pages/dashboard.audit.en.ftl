### The dashboard's audit log, and the export of one person's data.

audit-log = Audit log
audit-columns =
    .what = What
    .who = Who
    .when = When
any-action = Every action
no-audit-entries = Nothing of this kind is on record.
audit-actions =
    .key_created = Key created
    .key_revoked = Key revoked
    .dashboard_signed_in = Signed in to the dashboard
    .platform_invited = Platform invited
    .platform_registered = Platform registered
    .platform_added = Platform added by hand
    .platform_removed = Platform removed
    .deliveries_paused = Deliveries paused
    .deliveries_resumed = Deliveries resumed
    .deliveries_replayed = Deliveries replayed
    .deliveries_cancelled = Deliveries cancelled
    .queue_payloads_listed = Queue's transcripts listed
    .files_rewritten = Export folder refilled
    .backup_made = Backup made
    .backup_restored = Backup restored
    .restore_detected = Paused after a restore
    .database_copied = Copied from SQLite
    .student_erased = Person's data erased
    .retention_erased = Old sessions erased
    .student_exported = Person's data exported
    .class_downloaded = Class downloaded
    .report_written = Report of sessions written
actors =
    .admin = Admin key
    .agent = Agent key
    .safeguarding = Safeguarding key
    .teacher = Teacher
    .erased_teacher = Erased teacher
    .command = Command line
    .library = The embedding program
    .invitation = The holder of an invitation
    .retention = Retention
    .system = Organizer
settings-key = The admin key in the settings
client-id = client { $id }
all-destinations = All destinations
backfill = also the sessions that were never queued
person-hash = id's hash { $hash }…
student-count = { $count } { $count ->
        [one] student
       *[other] students
    }
session-count = { $count } { $count ->
        [one] session
       *[other] sessions
    }
message-count = { $count } { $count ->
        [one] message
       *[other] messages
    }
export-title = Export a person's data
person-id = Student's or teacher's id
download = Download
exporting = Exporting…
export-hint = One JSON file with all that is stored of them. The Sessions tab shows each student's id. The export is recorded below.
export-student = Export this student's data
export-done = Exported. The file can hold safeguarding notes, so read it before you hand it over.
export-cut-short = The export was cut short, so no file was saved. Try again.
