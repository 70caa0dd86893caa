DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY['mailboxes', 'left_mails', 'skipped_mails', 'smtp_servers'] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (workspace_id = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name);
    EXECUTE format('GRANT SELECT, INSERT, DELETE ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
-- Not listed, and so fixed: which account and folder a mailbox stands for, and a mail's recipient, subject and body.
GRANT UPDATE (port, security, password, trouble, uid_validity, last_uid, leave_through, recheck_through, holder, due_at, failures, checked_at, taken, waiting) ON mailboxes TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (reason, attempts, retry_at) ON skipped_mails TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (host, port, security, username, password, trouble, from_address, from_name, rest_until) ON smtp_servers TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (state, mail_id, attempts, due_at, problem, answer, sent_at, complained_at) ON outbox TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (mail_id) ON messages TO countersign_tenant;
--> statement-breakpoint
-- The system role learns which workspaces have a mailbox that nobody is reading, and nothing else about it.
CREATE POLICY system ON mailboxes FOR SELECT TO countersign_system USING (due_at <= now());
--> statement-breakpoint
GRANT SELECT (workspace_id, due_at) ON mailboxes TO countersign_system;
--> statement-breakpoint
-- An earlier reply and its row in the outbox were written in one transaction, so they share their time.
DO $$
BEGIN
  ALTER TABLE outbox NO FORCE ROW LEVEL SECURITY;
  ALTER TABLE messages NO FORCE ROW LEVEL SECURITY;
  UPDATE outbox SET message_id = messages.id FROM messages
    WHERE messages.workspace_id = outbox.workspace_id AND messages.ticket_id = outbox.ticket_id
      AND messages.author = 'support' AND messages.created_at = outbox.created_at AND messages.text = outbox.body;
  ALTER TABLE outbox FORCE ROW LEVEL SECURITY;
  ALTER TABLE messages FORCE ROW LEVEL SECURITY;
END $$;
