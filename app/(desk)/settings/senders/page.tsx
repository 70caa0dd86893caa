import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ActionForm, Submit } from "@/components/ui/action-form";
import { Checkbox, Field, SelectField } from "@/components/ui/field";
import { requirePerson } from "@/lib/http/page";
import { viewReceiver } from "@/lib/mail/senders/receiver";
import { saveReceiver } from "./actions";

export const metadata: Metadata = { title: "Senders" };

const RECEIVERS: [value: string, text: string][] = [
  ["", "None: every sender is unverified"],
  ["gmail", "Gmail or Google Workspace"],
  ["microsoft", "Microsoft 365 or Outlook.com"],
  ["fastmail", "Fastmail"],
  ["other", "Another server"],
];

export default async function SendersPage(): Promise<ReactNode> {
  const receiver = await viewReceiver(await requirePerson("workspace:manage"));
  return (
    <ActionForm action={saveReceiver} className="group card space-y-4 p-5">
      <h2 className="font-semibold">Sender authentication</h2>
      <p className="text-muted">
        Anyone can write any From line. The server that receives your mail checks it, and notes the result in a header.
        Name that server, and mail that it vouches for counts as verified. An uploaded file never does.
      </p>
      <SelectField
        label="Receiver"
        hint="It must be the server that really takes in your mail. If it is not, a sender can forge its header."
        name="provider"
        options={RECEIVERS}
        defaultValue={receiver?.provider ?? ""}
      />
      <div className="hidden group-has-[option[value=other]:checked]:block">
        <Field
          label="Server name"
          hint="In the source of a mail that came from outside, the first word after the topmost Authentication-Results."
          name="server"
          placeholder="mx.shop.example"
          defaultValue={receiver?.server}
        />
      </div>
      <Checkbox name="coversApi" defaultChecked={receiver?.coversApi}>
        All mail posted to the API has come through this receiver
        <span className="block text-xs text-muted">
          Whoever holds a key that can post mail can then pass as any sender.
        </span>
      </Checkbox>
      <Submit primary>Save</Submit>
    </ActionForm>
  );
}
