DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY[
    'articles', 'article_versions', 'passages', 'passage_terms', 'notes', 'contacts', 'runs', 'token_use'
  ] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (workspace_id = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name);
    EXECUTE format('GRANT SELECT, INSERT ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
-- An article's versions and a contact's address cannot be changed, only replaced.
GRANT UPDATE (version) ON articles TO countersign_tenant;
--> statement-breakpoint
GRANT DELETE ON articles, passages, notes, contacts, runs TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (status, steps, says, failure, refused_calls, tokens) ON runs TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (tokens) ON token_use TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (daily_tokens) ON workspaces TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (category, priority, category_chosen, priority_chosen, triage_before) ON tickets TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (tokens) ON digests TO countersign_tenant;
--> statement-breakpoint
-- Tickets that were already read get their category. Forced row-level security would hide every row from an owner
-- that is no superuser, so it is lifted inside this one statement.
DO $$
BEGIN
  ALTER TABLE tickets NO FORCE ROW LEVEL SECURITY;
  ALTER TABLE digests NO FORCE ROW LEVEL SECURITY;
  UPDATE tickets SET category = digests.reading ->> 'intent' FROM digests
    WHERE digests.workspace_id = tickets.workspace_id AND digests.ticket_id = tickets.id;
  ALTER TABLE tickets FORCE ROW LEVEL SECURITY;
  ALTER TABLE digests FORCE ROW LEVEL SECURITY;
END $$;
--> statement-breakpoint
DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY['payment_accounts', 'payments'] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (workspace_id = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name);
    EXECUTE format('GRANT SELECT, INSERT ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
-- Not listed, and so fixed: which Stripe account a row stands for, and which account pays a refund.
GRANT UPDATE (credentials, reconciled_at, trouble, webhook_accepted_at, webhook_refused_at) ON payment_accounts TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (asked, answered, captured, currency, refunded_outside, outside_refunds, dispute_status, refundable) ON payments TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (provider_reason, sent_at, moved_at) ON refunds TO countersign_tenant;
--> statement-breakpoint
DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY[
    'imports', 'import_chunks', 'import_rows', 'import_claims', 'import_errors', 'saved_mappings'
  ] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (workspace_id = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name);
    EXECUTE format('GRANT SELECT, INSERT ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
GRANT DELETE ON imports, import_chunks, import_rows, import_claims, import_errors TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (was_paid) ON orders TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (state, run_id, heard_at, expires_at, size, position, encoding, mapping, style, problem, questions, file_hash, last_row, created, updated, unchanged, refused) ON imports TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (mapping) ON saved_mappings TO countersign_tenant;
--> statement-breakpoint
-- The system role removes expired imports, and can read nothing of one but its expiry.
CREATE POLICY system ON imports TO countersign_system USING (expires_at < now());
--> statement-breakpoint
GRANT SELECT (expires_at), DELETE ON imports TO countersign_system;
