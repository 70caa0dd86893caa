CREATE TABLE "contacts" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	CONSTRAINT "contacts_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "contacts_email" UNIQUE("workspace_id","email")
);
--> statement-breakpoint
CREATE TABLE "import_chunks" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"import_id" uuid NOT NULL,
	"start" bigint NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "import_chunks_workspace_id_import_id_start_pk" PRIMARY KEY("workspace_id","import_id","start")
);
--> statement-breakpoint
CREATE TABLE "import_claims" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"import_id" uuid NOT NULL,
	"payment" text NOT NULL,
	"order_number" text NOT NULL,
	CONSTRAINT "import_claims_workspace_id_import_id_payment_pk" PRIMARY KEY("workspace_id","import_id","payment")
);
--> statement-breakpoint
CREATE TABLE "import_errors" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"import_id" uuid NOT NULL,
	"row" integer NOT NULL,
	"message" text NOT NULL,
	CONSTRAINT "import_errors_workspace_id_import_id_row_pk" PRIMARY KEY("workspace_id","import_id","row")
);
--> statement-breakpoint
CREATE TABLE "import_rows" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"import_id" uuid NOT NULL,
	"first_row" integer NOT NULL,
	"number" integer NOT NULL,
	"order_key" text,
	"cells" jsonb NOT NULL,
	"continues" boolean NOT NULL,
	"overflows" boolean NOT NULL,
	CONSTRAINT "import_rows_workspace_id_import_id_first_row_number_pk" PRIMARY KEY("workspace_id","import_id","first_row","number")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"file_name" text,
	"state" text NOT NULL,
	"run_id" uuid NOT NULL,
	"heard_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"size" bigint DEFAULT 0 NOT NULL,
	"position" bigint DEFAULT 0 NOT NULL,
	"encoding" text NOT NULL,
	"mapping" jsonb NOT NULL,
	"style" jsonb,
	"problem" text,
	"questions" text[] DEFAULT '{}' NOT NULL,
	"file_hash" text,
	"last_row" integer DEFAULT 0 NOT NULL,
	"created" integer DEFAULT 0 NOT NULL,
	"updated" integer DEFAULT 0 NOT NULL,
	"unchanged" integer DEFAULT 0 NOT NULL,
	"refused" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "imports_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "saved_mappings" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"header_hash" text NOT NULL,
	"mapping" jsonb NOT NULL,
	CONSTRAINT "saved_mappings_workspace_id_header_hash_pk" PRIMARY KEY("workspace_id","header_hash")
);
--> statement-breakpoint
CREATE TABLE "article_versions" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"article_id" uuid NOT NULL,
	"version" integer NOT NULL,
	"title" text NOT NULL,
	"body" text NOT NULL,
	"audience" text NOT NULL,
	"trust" text NOT NULL,
	"author_id" uuid NOT NULL,
	"saved_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "article_versions_workspace_id_article_id_version_pk" PRIMARY KEY("workspace_id","article_id","version")
);
--> statement-breakpoint
CREATE TABLE "articles" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"version" integer NOT NULL,
	CONSTRAINT "articles_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "passage_terms" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"lexeme" text COLLATE "C" NOT NULL,
	"article_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"occurrences" integer NOT NULL,
	CONSTRAINT "passage_terms_workspace_id_lexeme_article_id_position_pk" PRIMARY KEY("workspace_id","lexeme","article_id","position")
);
--> statement-breakpoint
CREATE TABLE "passages" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"article_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"heading" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "passages_workspace_id_article_id_position_pk" PRIMARY KEY("workspace_id","article_id","position")
);
--> statement-breakpoint
CREATE TABLE "notes" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"ticket_id" uuid NOT NULL,
	"author_id" uuid NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "notes_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "payment_accounts" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"stripe_id" text NOT NULL,
	"live" boolean NOT NULL,
	"credentials" text,
	"reconciled_at" timestamp (3) with time zone,
	"trouble" text,
	"webhook_accepted_at" timestamp (3) with time zone,
	"webhook_refused_at" timestamp (3) with time zone,
	CONSTRAINT "payment_accounts_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "payment_accounts_once" UNIQUE("workspace_id","stripe_id","live")
);
--> statement-breakpoint
CREATE TABLE "payments" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"order_id" uuid NOT NULL,
	"asked" integer DEFAULT 1 NOT NULL,
	"answered" integer DEFAULT 0 NOT NULL,
	"captured" bigint,
	"currency" text,
	"refunded_outside" bigint DEFAULT 0 NOT NULL,
	"outside_refunds" jsonb NOT NULL,
	"dispute_status" text,
	"refundable" boolean DEFAULT true NOT NULL,
	CONSTRAINT "payments_workspace_id_id_pk" PRIMARY KEY("workspace_id","id"),
	CONSTRAINT "payments_once" UNIQUE("workspace_id","order_id")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"member_id" uuid NOT NULL,
	"key_id" uuid,
	"ticket_id" uuid,
	"request" text NOT NULL,
	"tools" text[] NOT NULL,
	"model" text NOT NULL,
	"deadline" timestamp (3) with time zone NOT NULL,
	"status" text DEFAULT 'running' NOT NULL,
	"steps" jsonb NOT NULL,
	"says" text,
	"failure" text,
	"refused_calls" integer DEFAULT 0 NOT NULL,
	"tokens" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "runs_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "token_use" (
	"workspace_id" uuid DEFAULT current_setting('app.workspace_id')::uuid NOT NULL,
	"day" date NOT NULL,
	"tokens" bigint NOT NULL,
	CONSTRAINT "token_use_workspace_id_day_pk" PRIMARY KEY("workspace_id","day")
);
--> statement-breakpoint
ALTER TABLE "orders" ALTER COLUMN "number" SET DATA TYPE text COLLATE "C";--> statement-breakpoint
ALTER TABLE "orders" ALTER COLUMN "email" SET DATA TYPE text COLLATE "C";--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "was_paid" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "digests" ADD COLUMN "tokens" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "account_id" uuid;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "outside_at_approval" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "in_export_at_approval" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "outside_ids_at_approval" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "provider_reason" text;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "sent_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "moved_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "category" text;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "priority" text DEFAULT 'normal' NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "category_chosen" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "priority_chosen" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "triage_before" jsonb;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "daily_tokens" integer;--> statement-breakpoint
ALTER TABLE "contacts" ADD CONSTRAINT "contacts_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_chunks" ADD CONSTRAINT "import_chunks_import" FOREIGN KEY ("workspace_id","import_id") REFERENCES "public"."imports"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_claims" ADD CONSTRAINT "import_claims_import" FOREIGN KEY ("workspace_id","import_id") REFERENCES "public"."imports"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_errors" ADD CONSTRAINT "import_errors_import" FOREIGN KEY ("workspace_id","import_id") REFERENCES "public"."imports"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_rows" ADD CONSTRAINT "import_rows_import" FOREIGN KEY ("workspace_id","import_id") REFERENCES "public"."imports"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "saved_mappings" ADD CONSTRAINT "saved_mappings_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "article_versions" ADD CONSTRAINT "article_versions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "article_versions" ADD CONSTRAINT "article_versions_article" FOREIGN KEY ("workspace_id","article_id") REFERENCES "public"."articles"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "article_versions" ADD CONSTRAINT "article_versions_author" FOREIGN KEY ("workspace_id","author_id") REFERENCES "public"."members"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "articles" ADD CONSTRAINT "articles_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passage_terms" ADD CONSTRAINT "passage_terms_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passage_terms" ADD CONSTRAINT "passage_terms_passage" FOREIGN KEY ("workspace_id","article_id","position") REFERENCES "public"."passages"("workspace_id","article_id","position") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passages" ADD CONSTRAINT "passages_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passages" ADD CONSTRAINT "passages_article" FOREIGN KEY ("workspace_id","article_id") REFERENCES "public"."articles"("workspace_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_ticket" FOREIGN KEY ("workspace_id","ticket_id") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notes" ADD CONSTRAINT "notes_author" FOREIGN KEY ("workspace_id","author_id") REFERENCES "public"."members"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_accounts" ADD CONSTRAINT "payment_accounts_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_order" FOREIGN KEY ("workspace_id","order_id") REFERENCES "public"."orders"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_member" FOREIGN KEY ("workspace_id","member_id") REFERENCES "public"."members"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_ticket" FOREIGN KEY ("workspace_id","ticket_id") REFERENCES "public"."tickets"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "token_use" ADD CONSTRAINT "token_use_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "import_rows_by_order" ON "import_rows" USING btree ("workspace_id","import_id","order_key") WHERE "import_rows"."order_key" is not null;--> statement-breakpoint
CREATE INDEX "imports_by_expiry" ON "imports" USING btree ("expires_at");--> statement-breakpoint
CREATE INDEX "passage_terms_by_passage" ON "passage_terms" USING btree ("workspace_id","article_id","position");--> statement-breakpoint
CREATE INDEX "notes_by_ticket" ON "notes" USING btree ("workspace_id","ticket_id","id");--> statement-breakpoint
CREATE UNIQUE INDEX "payment_accounts_one_connected" ON "payment_accounts" USING btree ("workspace_id") WHERE credentials is not null;--> statement-breakpoint
CREATE INDEX "payments_unanswered" ON "payments" USING btree ("workspace_id") WHERE asked > answered;--> statement-breakpoint
CREATE INDEX "runs_by_conversation" ON "runs" USING btree ("workspace_id","member_id","ticket_id","id");--> statement-breakpoint
CREATE INDEX "runs_by_age" ON "runs" USING btree ("workspace_id","created_at");--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_account" FOREIGN KEY ("workspace_id","account_id") REFERENCES "public"."payment_accounts"("workspace_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "refunds_by_status" ON "refunds" USING btree ("workspace_id","status","id");