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
