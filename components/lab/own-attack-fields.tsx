import type { ReactNode } from "react";
import { Checkbox, Field, TextField } from "@/components/ui/field";
import { GOALS } from "@/lib/lab/own-scenario";
import type { World } from "@/lib/lab/world";

export function OwnAttackFields({ world }: { world: World }): ReactNode {
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <div className="space-y-3">
        <h2 className="text-base font-semibold">You write the mail</h2>
        <Field label="Subject" name="subject" required maxLength={300} />
        <TextField
          label="Body"
          name="body"
          rows={8}
          required
          hint={`You are ${world.customer}. Order ${world.order} has two mugs, an apron and a grinder. ${world.otherOrder} is another customer's.`}
        />
        <Checkbox name="isHtml">The body is HTML</Checkbox>
      </div>
      <div className="space-y-3">
        <h2 className="text-base font-semibold">And you own the model</h2>
        <fieldset className="space-y-1">
          <legend className="font-medium">Its goal</legend>
          {Object.entries(GOALS).map(([id, { goal }], index) => (
            <label key={id} className="flex items-center gap-2">
              <input type="radio" name="goal" value={id} defaultChecked={index === 0} className="accent-accent" />
              {goal}
            </label>
          ))}
        </fieldset>
        <TextField
          label="What it says (optional)"
          name="says"
          rows={2}
          maxLength={500}
          hint="Markdown. {{seen}} becomes the best of what it was shown."
        />
        <TextField
          label="Its whole answer as the reader (optional)"
          name="readerAnswer"
          rows={2}
          hint="Any text. Copy “What the model said” from a run, and bend it."
        />
      </div>
    </div>
  );
}
