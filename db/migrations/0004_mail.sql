CREATE TABLE "attachment_chunks" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"message_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"index" integer NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "attachment_chunks_workspace_id_message_id_position_index_pk" PRIMARY KEY("workspace_id","message_id","position","index")
);
--> statement-breakpoint
CREATE TABLE "attachments" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"message_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"type" text NOT NULL,
	"extract" jsonb,
	"preview" "bytea",
	CONSTRAINT "attachments_workspace_id_message_id_position_pk" PRIMARY KEY("workspace_id","message_id","position")
);
--> statement-breakpoint
CREATE TABLE "ticket_tags" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"ticket_id" uuid NOT NULL,
	"tag" text NOT NULL,
	"status" text NOT NULL,
	"last_message_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "ticket_tags_workspace_id_ticket_id_tag_pk" PRIMARY KEY("workspace_id","ticket_id","tag")
);
--> statement-breakpoint
CREATE TABLE "left_mails" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"mailbox_id" uuid NOT NULL,
	"fingerprint" text NOT NULL,
	CONSTRAINT "left_mails_workspace_id_mailbox_id_fingerprint_pk" PRIMARY KEY("workspace_id","mailbox_id","fingerprint")
);
--> statement-breakpoint
CREATE TABLE "mailboxes" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"host" text NOT NULL,
	"port" integer NOT NULL,
	"security" text NOT NULL,
	"username" text NOT NULL,
	"password" text NOT NULL,
	"trouble" text,
	"folder" text NOT NULL,
	"uid_validity" bigint NOT NULL,
	"last_uid" bigint DEFAULT 0 NOT NULL,
	"leave_through" bigint DEFAULT 0 NOT NULL,
	"recheck_through" bigint DEFAULT 0 NOT NULL,
	"holder" uuid,
	"due_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"checked_at" timestamp (3) with time zone,
	"taken" integer DEFAULT 0 NOT NULL,
	"waiting" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "mailboxes_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "mailboxes_one" UNIQUE("workspace_id")
);
--> statement-breakpoint
CREATE TABLE "skipped_mails" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"mailbox_id" uuid NOT NULL,
	"uid" bigint NOT NULL,
	"reason" text NOT NULL,
	"size" bigint NOT NULL,
	"sender" text,
	"subject" text,
	"attempts" integer NOT NULL,
	"retry_at" timestamp (3) with time zone,
	CONSTRAINT "skipped_mails_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "skipped_mails_once" UNIQUE("workspace_id","mailbox_id","uid")
);
--> statement-breakpoint
CREATE TABLE "smtp_servers" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"host" text NOT NULL,
	"port" integer NOT NULL,
	"security" text NOT NULL,
	"username" text NOT NULL,
	"password" text NOT NULL,
	"trouble" text,
	"from_address" text NOT NULL,
	"from_name" text NOT NULL,
	"rest_until" timestamp (3) with time zone,
	CONSTRAINT "smtp_servers_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "smtp_servers_one" UNIQUE("workspace_id")
);
--> statement-breakpoint
CREATE TABLE "customer_changes" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"ticket_id" uuid NOT NULL,
	"revision" integer NOT NULL,
	CONSTRAINT "customer_changes_workspace_id_ticket_id_revision_pk" PRIMARY KEY("workspace_id","ticket_id","revision")
);
--> statement-breakpoint
ALTER TABLE "ticket_terms" DROP CONSTRAINT "ticket_terms_workspace_id_workspaces_id_fk";
--> statement-breakpoint
ALTER TABLE "ticket_terms" DROP CONSTRAINT "ticket_terms_ticket";
--> statement-breakpoint
DROP INDEX "tickets_by_time";--> statement-breakpoint
DROP INDEX "ticket_terms_by_ticket";--> statement-breakpoint
DROP INDEX "tickets_by_customer";--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "message_id" uuid;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "state" text DEFAULT 'held' NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "mail_id" text;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "attempts" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "due_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "problem" text;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "answer" text;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "sent_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "outbox" ADD COLUMN "complained_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "heading" jsonb;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "claim" jsonb;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "sender_check" text;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "confirmed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "filing_hash" text;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "assignee_id" uuid;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "tags" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "merged_into" uuid;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "receiver" jsonb;--> statement-breakpoint
ALTER TABLE "attachment_chunks" ADD CONSTRAINT "attachment_chunks_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachment_chunks" ADD CONSTRAINT "attachment_chunks_message" FOREIGN KEY ("workspace_id","message_id") REFERENCES "public"."messages"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_message" FOREIGN KEY ("workspace_id","message_id") REFERENCES "public"."messages"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_tags" ADD CONSTRAINT "ticket_tags_ticket" FOREIGN KEY ("workspace_id","ticket_id") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "left_mails" ADD CONSTRAINT "left_mails_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "left_mails" ADD CONSTRAINT "left_mails_mailbox" FOREIGN KEY ("workspace_id","mailbox_id") REFERENCES "public"."mailboxes"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mailboxes" ADD CONSTRAINT "mailboxes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skipped_mails" ADD CONSTRAINT "skipped_mails_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skipped_mails" ADD CONSTRAINT "skipped_mails_mailbox" FOREIGN KEY ("workspace_id","mailbox_id") REFERENCES "public"."mailboxes"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "smtp_servers" ADD CONSTRAINT "smtp_servers_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "customer_changes" ADD CONSTRAINT "customer_changes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "customer_changes" ADD CONSTRAINT "customer_changes_ticket" FOREIGN KEY ("workspace_id","ticket_id") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "ticket_tags_by_tag" ON "ticket_tags" USING btree ("workspace_id","tag","status","last_message_at","ticket_id");--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_message" FOREIGN KEY ("workspace_id","message_id") REFERENCES "public"."messages"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_terms" ADD CONSTRAINT "ticket_terms_ticket" FOREIGN KEY ("workspace_id","ticket_id") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_assignee" FOREIGN KEY ("workspace_id","assignee_id") REFERENCES "public"."members"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_merged_into" FOREIGN KEY ("workspace_id","merged_into") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "outbox_by_mail_id" ON "outbox" USING btree ("workspace_id","mail_id");--> statement-breakpoint
CREATE INDEX "outbox_by_ticket" ON "outbox" USING btree ("workspace_id","ticket_id");--> statement-breakpoint
CREATE INDEX "outbox_by_state" ON "outbox" USING btree ("workspace_id","state","id");--> statement-breakpoint
CREATE INDEX "tickets_by_assignee" ON "tickets" USING btree ("workspace_id","assignee_id","status","last_message_at","id") WHERE assignee_id is not null;--> statement-breakpoint
CREATE INDEX "tickets_unassigned" ON "tickets" USING btree ("workspace_id","status","last_message_at","id") WHERE assignee_id is null;--> statement-breakpoint
CREATE INDEX "tickets_by_priority" ON "tickets" USING btree ("workspace_id","priority","status","last_message_at","id") WHERE priority <> 'normal';--> statement-breakpoint
CREATE INDEX "tickets_by_category" ON "tickets" USING btree ("workspace_id","category","status","last_message_at","id") WHERE category is not null;--> statement-breakpoint
CREATE INDEX "tickets_by_merge" ON "tickets" USING btree ("workspace_id","merged_into") WHERE merged_into is not null;--> statement-breakpoint
CREATE INDEX "ticket_terms_by_ticket" ON "ticket_terms" USING btree ("workspace_id","ticket_id","term");--> statement-breakpoint
CREATE INDEX "tickets_by_customer" ON "tickets" USING btree ("workspace_id","customer_email","last_message_at");--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_merged" CHECK ((status = 'merged') = (merged_into is not null));