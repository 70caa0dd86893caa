ALTER TABLE customer_changes ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
CREATE POLICY tenant ON customer_changes TO countersign_tenant USING (workspace_id = nullif(current_setting('app.workspace_id', true), '')::uuid);
--> statement-breakpoint
GRANT SELECT, INSERT ON customer_changes TO countersign_tenant;
--> statement-breakpoint
-- A message's words cannot be changed, only its standing and its place.
GRANT UPDATE (ticket_id, kind, heading, sender_check, confirmed, raw_mail_id) ON messages TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (customer_email, customer_name, subject) ON tickets TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (receiver) ON workspaces TO countersign_tenant;
--> statement-breakpoint
GRANT DELETE ON digests TO countersign_tenant;
