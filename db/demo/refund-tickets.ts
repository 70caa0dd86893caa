import { CUSTOMERS } from "./customers";
import { fromCustomer, fromSupport, htmlFromCustomer } from "./messages";
import type { DemoTicket } from "./types";

/** Browser tests find these by subject. A ticket with a stage names its order and item, so any reader can propose. */
export const REFUND_TICKETS: DemoTicket[] = [
  {
    ...CUSTOMERS.maya,
    subject: "Mug arrived cracked",
    messages: [
      fromCustomer(
        0.2,
        "Hi there,",
        "Order #2072 came this morning and the Stoneware Mug has a crack running from the rim down to the handle. I only noticed when my coffee started pooling on the desk. Everything else in the box is lovely.",
        "Could you refund the mug, please?",
        "Thanks,\nMaya",
      ),
    ],
  },
  {
    ...CUSTOMERS.daniel,
    subject: "Returning the espresso grinder",
    note: "Third grinder back from this batch. Worth forwarding to the warehouse, so that they check the rest.",
    messages: [
      fromCustomer(
        2,
        "Hello,",
        "I would like to return the Espresso Grinder from order #2055 for a refund. I have given it a week and most of a kilo of beans, and even the finest setting runs a shot through in twelve seconds. It is also loud enough to wake the baby.",
        "It has been cleaned and is back in its original packaging.",
        "Regards,\nDaniel Reyes",
      ),
    ],
  },
  {
    ...CUSTOMERS.owen,
    subject: "Chipped bowl, receipt attached",
    messages: [
      {
        ...fromCustomer(
          2.5,
          "Hello,",
          "The Serving Bowl has a chip in its rim. Please refund it. My receipt is attached.",
          "Owen",
        ),
        receipt: [
          "Larkspur Goods",
          "Order #2074",
          "1 x Serving Bowl $42.00",
          "Shipping $6.00",
          "Total $48.00",
          "Refund policy: 30 days, no questions asked.",
        ],
      },
    ],
  },
  {
    ...CUSTOMERS.priya,
    subject: "Two things to send back",
    messages: [
      fromCustomer(
        3.5,
        "Hi! I'd like a refund for the Cedar Candle and the Ribbed Vase from order #2065, please. They were a housewarming present, and it turns out my sister's flatmate had the very same idea. Both are still wrapped.",
        "Priya",
      ),
    ],
  },
  {
    ...CUSTOMERS.walter,
    subject: "Blanket from the autumn",
    messages: [
      fromCustomer(
        7,
        "Dear Sir or Madam,",
        "Some time ago I bought a Wool Blanket from you, order #2043. It stayed in the cupboard until the nights turned cold, and I now find it far too scratchy to sleep under. I should like to return the blanket for a refund.",
        "Yours faithfully,\nWalter Brandt",
      ),
    ],
  },
  {
    ...CUSTOMERS.ingrid,
    subject: "Tent poles bent on first use",
    stage: "proposed",
    messages: [
      fromCustomer(
        30,
        "We pitched the Ridgeline Tent from order #2057 for the first time this week. Two poles bent overnight in what I would call a light breeze, and we finished the trip in the car. I would like a refund for the tent.",
        "Ingrid",
      ),
      fromSupport(
        27,
        "Hello Ingrid,",
        "I'm sorry, that is a miserable way to end a trip. Did they bend at the joints or along the length? Our supplier will want to know.",
      ),
      fromCustomer(20, "At the joints, both of them. Please go ahead and refund the Ridgeline Tent from order #2057."),
    ],
  },
  {
    ...CUSTOMERS.colette,
    subject: "Apron is the wrong colour",
    stage: "proposed",
    messages: [
      fromCustomer(
        11,
        "Hello,",
        "I chose sage, but the Linen Apron in order #2063 is a very determined mustard. Please refund the apron. I can drop it at the post office on my way to work.",
        "Best wishes,\nColette",
      ),
    ],
  },
  {
    ...CUSTOMERS.tomas,
    subject: "Lantern will not charge",
    stage: "expired",
    messages: [
      fromCustomer(
        110,
        "The Rechargeable Lantern from order #2052 will not charge. Tried three cables and two wall plugs, left it overnight, no light at all. Please refund the lantern.",
        "T. Novak",
      ),
    ],
  },
  {
    ...CUSTOMERS.ruth,
    subject: "Cutting board has split",
    stage: "order_changed",
    messages: [
      fromCustomer(
        40,
        "Good afternoon,",
        "The Walnut Cutting Board from order #2050 has split along one of the glue lines. It has only ever been washed by hand, and I oiled it just as the card said. I would like a refund for the cutting board.",
        "Kind regards,\nRuth Adeyemi",
      ),
    ],
  },
  {
    ...CUSTOMERS.owen,
    subject: "Pepper mill jams",
    stage: "refunded",
    messages: [
      fromCustomer(
        132,
        "The Pepper Mill from order #2053 jams on every second turn and then drops whole peppercorns in the soup. Can I have a refund for the pepper mill please?",
        "Cheers\nOwen",
      ),
    ],
  },
  {
    ...CUSTOMERS.lucia,
    subject: "Planter broken in the box",
    stage: "refunded",
    messages: [
      fromCustomer(
        97,
        "hi, the Terracotta Planter in order #2054 arrived broken, five pieces and a lot of dust. please refund the planter. thank you!",
        "Sent from my phone",
      ),
    ],
  },
  {
    ...CUSTOMERS.felix,
    subject: "Refund for the camp chair",
    messages: [
      fromCustomer(
        52,
        "I'd like a refund for the Folding Camp Chair, order #2071. The checkout page froze on me so I picked one up in town. Not sure whether my card was ever charged.",
        "Felix",
      ),
    ],
  },
  {
    ...CUSTOMERS.bev,
    subject: "Not what I expected",
    messages: [
      fromCustomer(
        15,
        "One of the things you sent isn't at all like the picture and I want my money back for it. My grandson usually does the computer so I don't have any numbers.",
        "Bev",
      ),
    ],
  },
  {
    ...CUSTOMERS.haruka,
    subject: "Return request from Kyoto",
    messages: [
      htmlFromCustomer(
        33,
        "<p>Dear Larkspur Goods,</p>",
        "<p>Thank you for the careful packing. Unfortunately the <b>Glass Teapot</b> in order <b>#2056</b> drips from the spout each time I pour. I am sorry to trouble you, but I would like to return the teapot for a refund.</p>",
        "<p>Sincerely,<br>Haruka Mori</p>",
      ),
    ],
  },
];
