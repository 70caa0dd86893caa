import { CUSTOMERS } from "./customers";
import { fromCustomer, fromSupport, htmlFromCustomer } from "./messages";
import type { DemoTicket } from "./types";

export const QUESTION_TICKETS: DemoTicket[] = [
  {
    ...CUSTOMERS.samir,
    subject: "Any news on my refund?",
    messages: [
      fromCustomer(
        120,
        "I posted the hammock from order #2048 back to you last week. Has my refund been processed yet?",
        "Samir",
      ),
      fromSupport(
        116,
        "Hello Samir,",
        "The parcel has not been checked in at our warehouse yet. Do you have the tracking number from the post office?",
      ),
      fromCustomer(
        25,
        "Found the slip: LK 4471 0093. It shows as delivered two days ago. Where is my refund? There is still nothing on my statement.",
      ),
    ],
  },
  {
    ...CUSTOMERS.nora,
    subject: "How long do I have to return a gift?",
    messages: [
      fromCustomer(
        46,
        "Hej,",
        "What is your return policy for gifts? My mother's birthday is five weeks away, and I wonder whether the days count from when I ordered or from when she opens it. Also, who pays the postage from Sweden?",
        "Nora",
      ),
    ],
  },
  {
    ...CUSTOMERS.jonah,
    subject: "Tracking has not moved in days",
    messages: [
      fromCustomer(70, 'Where is my order? #2067 has said "label created" since the day after I placed it.'),
      fromSupport(
        66,
        "Hello Jonah,",
        "The chairs travel as an oversized parcel, and those are often not scanned until they reach the local depot. I have asked the carrier to trace it.",
      ),
      fromCustomer(
        9,
        "Still no movement on the tracking. We leave for the lake in four days and I'd rather not sit on the cooler all week. When will it arrive?",
      ),
    ],
  },
  {
    ...CUSTOMERS.amara,
    subject: "Please cancel order #2076",
    messages: [
      fromCustomer(
        5,
        "Please cancel my order #2076 if it hasn't shipped. I have just measured the balcony, which I should have done first.",
        "Sorry for the bother,\nAmara",
      ),
    ],
  },
  {
    ...CUSTOMERS.callum,
    subject: "Slippers in a size up?",
    messages: [
      fromCustomer(
        88,
        "Hiya, the Felt Slippers from order #2061 are a wee bit tight. Could I exchange them for a larger size?",
        "Callum",
      ),
      fromSupport(
        84,
        "Hello Callum,",
        "Of course. We have the next size in charcoal now, and oatmeal is due in ten days. Which would you like?",
      ),
      fromCustomer(61, "Charcoal is grand. Do I wait for the new pair, or send these first for the exchange?"),
    ],
  },
  {
    ...CUSTOMERS.edith,
    subject: "Cannot sign in to my account",
    messages: [
      fromCustomer(
        57,
        "I have asked for a password reset three times and each link says it has already expired. I would also like to update the address on my account, as I am moving next month.",
        "Edith Park",
      ),
      fromSupport(
        55,
        "Hello Edith,",
        "Each new request cancels the link before it, so only the latest email works. Please ask once more, wait a minute, and open the newest one. You can then change your address under Details.",
      ),
    ],
  },
  {
    ...CUSTOMERS.gus,
    subject: "Best cornbread in forty years",
    messages: [
      fromCustomer(
        139,
        "No complaint here. I just wanted somebody to know that your skillet has turned out the best cornbread I have made in forty years, and that whoever drew the little bird on the packing slip made my wife's day.",
        "Keep it up.\nGus",
      ),
      fromSupport(
        135,
        "Hello Gus,",
        "Thank you! The bird is the work of Ana in packing, and your note is now pinned above her bench.",
      ),
    ],
  },
  {
    name: "Imogen Clarke",
    email: "imogen@heronhouse.example",
    subject: "Wholesale prices for a small hotel",
    messages: [
      htmlFromCustomer(
        76,
        "<p>Hello,</p><p>We open a twelve-room guest house in a few months. Do you offer trade prices on quantities like these?</p>",
        "<table><tr><th>Item</th><th>Quantity</th></tr><tr><td>Stoneware Mug</td><td>48</td></tr><tr><td>Wool Blanket</td><td>20</td></tr><tr><td>Gooseneck Kettle</td><td>12</td></tr></table>",
        '<p>Imogen Clarke<br><i>The Heron House</i><br><a href="https://heronhouse.example/">Our website</a></p>',
      ),
    ],
  },
  {
    ...CUSTOMERS.katrin,
    subject: "Frage zu Bestellung #2058",
    messages: [
      fromCustomer(
        37,
        "Guten Tag,",
        "der Wasserkessel aus meiner Bestellung #2058 ist am Griff undicht, beim Ausgießen läuft heißes Wasser über die Hand. Ich möchte ihn zurückschicken und bitte um Erstattung. Die beiden Becher behalte ich gern.",
        "Mit freundlichen Grüßen\nKatrin Vogel",
      ),
    ],
  },
];
