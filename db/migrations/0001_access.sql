-- Roles belong to the whole cluster, so another database may have made them already.
DO $$
DECLARE role_name text;
BEGIN
  FOREACH role_name IN ARRAY ARRAY['countersign_tenant', 'countersign_system'] LOOP
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = role_name) THEN
      BEGIN
        EXECUTE format('CREATE ROLE %I NOLOGIN', role_name);
        EXECUTE format('GRANT %I TO CURRENT_USER', role_name);
      EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
      END;
    END IF;
  END LOOP;
END $$;
--> statement-breakpoint
GRANT USAGE ON SCHEMA public TO countersign_tenant, countersign_system;
--> statement-breakpoint
-- The tenant role sees the rows of the transaction's workspace, and none when no workspace is set.
DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY[
    'workspaces', 'members', 'sessions', 'api_keys', 'tickets', 'raw_mails', 'messages', 'ticket_terms', 'digests',
    'orders', 'proposals', 'refunds', 'ledger_entries', 'outbox', 'audit_events'
  ] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
    EXECUTE format(
      'CREATE POLICY tenant ON %I TO countersign_tenant USING (%I = nullif(current_setting(''app.workspace_id'', true), '''')::uuid)',
      table_name, CASE table_name WHEN 'workspaces' THEN 'id' ELSE 'workspace_id' END);
    EXECUTE format('GRANT SELECT, INSERT ON %I TO countersign_tenant', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
-- What is not listed here cannot be changed: a proposal's payload, an order's customer, an audit event.
GRANT UPDATE (rules, known_domains, known_links) ON workspaces TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (role) ON members TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (member_id), DELETE ON sessions TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (status, revision, sender_unverified, has_hidden_text, last_message_at) ON tickets TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (revision, sources, model, reading, failure, read_at) ON digests TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (placed_at, payment_state, payment_reference, total, shipping, refunded_in_export, refunded_elsewhere, lines, version) ON orders TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (status, decided_by, decided_at, signature, decline_reason) ON proposals TO countersign_tenant;
--> statement-breakpoint
GRANT UPDATE (status, cancel_reason, provider_reference) ON refunds TO countersign_tenant;
--> statement-breakpoint
-- A raw source is removed only when it turns out to be no mail.
GRANT DELETE ON raw_mails TO countersign_tenant;
--> statement-breakpoint
CREATE FUNCTION refuse_second_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'a proposal is decided once';
END $$;
--> statement-breakpoint
CREATE TRIGGER decided_once BEFORE UPDATE ON proposals
  FOR EACH ROW WHEN (OLD.status <> 'pending') EXECUTE FUNCTION refuse_second_decision();
--> statement-breakpoint
-- The system role finds out who is calling, creates workspaces and removes what has expired.
DO $$
DECLARE table_name text;
BEGIN
  FOREACH table_name IN ARRAY ARRAY['users', 'setup_links', 'rate_limits'] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', table_name);
  END LOOP;
  FOREACH table_name IN ARRAY ARRAY['users', 'setup_links', 'rate_limits', 'workspaces', 'members', 'sessions', 'api_keys'] LOOP
    EXECUTE format('CREATE POLICY system ON %I TO countersign_system USING (true)', table_name);
    EXECUTE format('GRANT SELECT ON %I TO countersign_system', table_name);
  END LOOP;
END $$;
--> statement-breakpoint
GRANT INSERT ON users, setup_links, rate_limits, workspaces, members TO countersign_system;
--> statement-breakpoint
GRANT UPDATE ON rate_limits TO countersign_system;
--> statement-breakpoint
GRANT DELETE ON setup_links, rate_limits, sessions, workspaces TO countersign_system;
--> statement-breakpoint
CREATE POLICY only_sandboxes_go ON workspaces AS RESTRICTIVE FOR DELETE TO countersign_system USING (sandbox_until IS NOT NULL);
