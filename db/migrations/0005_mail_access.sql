DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY['attachments', 'attachment_chunks'] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (workspace_id = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name);
    EXECUTE format('GRANT SELECT, INSERT ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
-- A file's bytes and type cannot be changed.
GRANT UPDATE ("extract", preview) ON attachments TO countersign_tenant;
--> statement-breakpoint
ALTER TABLE ticket_tags ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
--> statement-breakpoint
CREATE POLICY tenant ON ticket_tags TO countersign_tenant USING (workspace_id = nullif(current_setting('app.workspace_id', true), '')::uuid);
--> statement-breakpoint
GRANT SELECT, INSERT, DELETE ON ticket_tags TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (assignee_id, tags, merged_into) ON tickets TO countersign_tenant;
--> statement-breakpoint
-- A merge moves messages, notes and search terms to the ticket that stays. Their text still cannot be changed.
GRANT UPDATE (ticket_id) ON messages, notes TO countersign_tenant;
--> statement-breakpoint
GRANT DELETE ON ticket_terms TO countersign_tenant;
--> statement-breakpoint
CREATE FUNCTION index_ticket_tags() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM ticket_tags WHERE workspace_id = NEW.workspace_id AND ticket_id = NEW.id;
  INSERT INTO ticket_tags (workspace_id, ticket_id, tag, status, last_message_at)
    SELECT NEW.workspace_id, NEW.id, unnest(NEW.tags), NEW.status, NEW.last_message_at;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER tags_added AFTER INSERT ON tickets
  FOR EACH ROW WHEN (NEW.tags <> '{}') EXECUTE FUNCTION index_ticket_tags();
--> statement-breakpoint
CREATE TRIGGER tags_moved AFTER UPDATE OF tags, status, last_message_at ON tickets
  FOR EACH ROW WHEN (OLD.tags <> '{}' OR NEW.tags <> '{}') EXECUTE FUNCTION index_ticket_tags();
--> statement-breakpoint
-- Stored tickets get the kinds of search term that lib/tickets/terms.ts has gained: whole addresses, the number
-- inside a code, letters with a stroke, and pairs of characters in scripts without spaces.
DO $$
BEGIN
  ALTER TABLE tickets NO FORCE ROW LEVEL SECURITY;
  ALTER TABLE messages NO FORCE ROW LEVEL SECURITY;
  ALTER TABLE ticket_terms NO FORCE ROW LEVEL SECURITY;
  WITH texts AS (
    SELECT workspace_id, ticket_id, lower(regexp_replace(normalize(text, NFKD), '[\u0300-\u036f\u3099\u309a]', '', 'g')) AS text
    FROM (
      SELECT workspace_id, id AS ticket_id, concat_ws(' ', subject, customer_email, customer_name) AS text FROM tickets
      UNION ALL SELECT workspace_id, ticket_id, text FROM messages
    ) stored
  ), runs AS (
    SELECT workspace_id, ticket_id, (regexp_matches(text, '[\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff]{2,}', 'g'))[1] COLLATE "C" AS run FROM texts
    UNION ALL SELECT workspace_id, ticket_id, term FROM ticket_terms WHERE term ~ '^[\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff]+$'
  )
  INSERT INTO ticket_terms (workspace_id, ticket_id, term)
    SELECT workspace_id, ticket_id, left(regexp_replace(word, '^\W+|\W+$', '', 'g'), 254) COLLATE "C"
      FROM texts, regexp_split_to_table(text, '[\s<>()\[\],;:"]+') word WHERE text LIKE '%@%' AND word LIKE '_%@_%'
    UNION ALL SELECT workspace_id, ticket_id, (regexp_matches(term, '[0-9]{3,}', 'g'))[1] FROM ticket_terms WHERE term ~ '[a-z]'
    UNION ALL SELECT workspace_id, ticket_id, left(replace(replace(replace(translate(term, 'øłđıς', 'oldiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 40)
      FROM ticket_terms WHERE term ~ '[øłđıςßæœ]'
    UNION ALL SELECT workspace_id, ticket_id, chars[at] || coalesce(chars[at + 1], '')
      FROM runs, string_to_array(left(run, 5000), NULL) chars, generate_subscripts(chars, 1) at
  ON CONFLICT DO NOTHING;
  ALTER TABLE tickets FORCE ROW LEVEL SECURITY;
  ALTER TABLE messages FORCE ROW LEVEL SECURITY;
  ALTER TABLE ticket_terms FORCE ROW LEVEL SECURITY;
END $$;
--> statement-breakpoint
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
--> statement-breakpoint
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
