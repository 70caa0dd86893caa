ALTER TABLE attachments ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
CREATE POLICY tenant ON attachments TO countersign_tenant USING (workspace_id = nullif(current_setting('app.workspace_id', true), '')::uuid);
--> statement-breakpoint
-- A file's bytes and type cannot be changed.
GRANT SELECT, INSERT, UPDATE ("extract", preview) ON attachments TO countersign_tenant;
