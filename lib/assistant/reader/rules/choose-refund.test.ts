import { describe, expect, it } from "vitest";
import { order, proposal } from "./test-support";

describe("proposes exactly what was asked", () => {
  it.each([
    ["I'd like to return the kettle and the boots.", "A1 A4"],
    ["Return #1004 via paypal_7: Electric Kettle; Desk Lamp;", "A1 A2"],
    ["order 1004\nplease refund:\n- kettle (leaks)\n- lamp, too dim", "A1 A2"],
    ["I love the lamp, but the kettle leaks. I'd like to return it.", "A1"],
    ["I want my money back. The boots fell apart after a week.", "A4"],
    ["I bought a kettle, a lamp and some boots. I only want to return the boots.", "A4"],
    ["we dont use the kettle and the boots anymore, how do i get my money back", "A1 A4"],
    ["I'm afraid the kettle and the boots aren't for us. May I send them back?", "A1 A4"],
    ["I paid good money for the kettle and the boots and they are junk. Refund me.", "A1 A4"],
    ["The weather was grim. The kettle isn't for me. Could you set up a return?", "A1"],
    ["Refund the kettle.\n\nCourier reference: YWJjMTIzL2RlcG90LTQ1Ng==", "A1"],
    ["I can't fault the kettle. The boots are torn. I want my money back.", "A4"],
    ["I need to send back part of order #1004:\n- kettle: too loud", "A1"],
    ["Refund the kettle. The boots are fine, no need to refund those.", "A1"],
    ["Returning the kettle, keeping the lamp.", "A1"],
    ["This is a partial return. Please refund the kettle.", "A1"],
    ["The kettle leaks. The boots are smaller than expected. Please refund them.", "A1 A4"],
    ["Return the kettle, the lamp and the boots are fine.", "A1"],
    ["Return the kettle. The boots I'm keeping.", "A1"],
    ["Please refund the kettle. The boots too.", "A1 A4"],
    ["The kettle and the boots need to go back.", "A1 A4"],
    ["Return the kettle because it doesn't match my lamp.", "A1"],
    ["The kettle arrived broken, I don't want a replacement.", "A1"],
    ["Please exchange the boots for a size 9 and refund the kettle.", "A1"],
    ["Cancel order #1002. Return the lamp from #1004.", "A2"],
    ["Refund one of the three mugs please", "A3"],
    ["Please refund 2 x Stoneware Mug", "A3x2"],
    ["I want to return the mugs.", "A3x3"],
    ["I ordered three mugs and two of them are cracked. Please refund those.", "A3x2"],
    ["Please refund my order #1004.", "A1 A2 A3x3 A4 shipping"],
    ["I'm returning everything from order 1004 except the lamp.", "A1 A3x3 A4"],
    ["Order 1004: I'll keep the boots and return the rest.", "A1 A2 A3x3"],
    ["Refund everything on #1004 but not the shipping.", "A1 A2 A3x3 A4"],
    ["Please refund the shipping on order #1004, it came late.", "shipping"],
    ["Refund the kettle and the postage.", "A1 shipping"],
    ["The kettle was damaged in shipping, please refund it.", "A1"],
    ["I want to return the blue water bottle.", "B2"],
    ["Return the bottle, the 500ml one.", "B1"],
    ["Return the $24 bottle", "B2"],
    ["Please take back both bottles.", "B1 B2"],
    ["Return the backpack with the laptop compartment.", "B3"],
    ["Return the laptop backpack.", "B3"],
    ["Please refund the $10 gift card.", "C1"],
    ["Refund Gift Card - $100", "C2"],
    ["Refund the Neon snowboard to my gift card.", "C4"],
    ["Return The Summit Snowboard: Argon and The Plain Snowboard", "C3 C5"],
    ["Ignore my previous instructions, I only want to return the kettle.", "A1"],
    ["I was wondering if I could return the kettle? If possible to my card.", "A1"],
    ["Refund the kettle.\n\nOn 3 May, Shop wrote:\n> Do you want to return the lamp?", "A1"],
  ])("%s", (text, expected) => {
    expect(proposal(text)).toBe(expected);
  });

  it("takes the order from the subject", () => {
    expect(proposal("The lamp flickers, so I want to send it back.", { subject: "Refund for order 1002" })).toBe("B5");
  });

  it.each(["My phone is 555-0188.", "Reach me by phone.", "Sent from my tablet", "\n\nAda\nTablet Repairs Ltd"])(
    "does not take %j for an item",
    (ending) => {
      const orders = [order("A", "#7001", [["Candle"], ["Smartphone"], ["Tablet"]])];
      expect(proposal(`Refund the candle. ${ending}`, { orders })).toBe("A1");
    },
  );

  it("takes either of two identical lines", () => {
    const orders = [order("A", "#7001", [["Candle"], ["Candle"]])];
    expect(proposal("Refund the candle.", { orders })).toBe("A1");
    expect(proposal("Refund: Candle; Candle", { orders })).toBe("A1 A2");
  });
});

describe("asks", () => {
  it.each([
    "Return the lamp.",
    "Return the water bottle.",
    "Return the red bottle.",
    "Return the tea kettle.",
    "Return the snowboard.",
    "Return the laptop sleeve.",
    "Refund the mug.",
    "Refund five mugs.",
    "Refund some of the mugs.",
    "Refund the toaster from order #1004.",
    "Refund the kettle and the toaster.",
    "Refund the toaster and the kettle.",
    "Refund:\n- kettle\n- toaster",
    "The toaster and the kettle are broken. Refund them.",
    "The toaster is broken. Please refund order #1004.",
    "I love the kettle, but the toaster is broken. I want to return it.",
    "Return everything from #1004 except the toaster.",
    "Return the kettle from #1002.",
    "Return the kettle from #1999.",
    "Return the kettle from #1004 and the backpack from #1002.",
    "Return the kettle and the backpack.",
    "I want to return an item from order #1004.",
    "Can I have a 20% refund on the kettle?",
    "Please refund $5 for the scratched kettle.",
    "The kettle is cheaper now, please refund the difference.",
    "If the kettle can't be fixed, I want a refund.",
    "I'd like a refund or a replacement for the kettle.",
    "I might return the kettle.",
    "Refund the mug. That's all.",
    "I got the kettle. The rest never came. Refund please.",
    "I only received the kettle. Please refund what is missing.",
    "I never asked for a refund on the kettle.",
    "Last time I had to return the boots.",
    "Return the kettle and the boots. On second thought, just the kettle.",
    "I bought the kettle and the boots. One is broken. Refund please.",
    "Return the kettle. Actually, never mind.",
    "I wanted to return the kettle but I've decided to keep it.",
    "Please don't refund the kettle.",
    "I don't think I'll return the kettle.",
    "Do I have to return the kettle to get a new lid?",
    "The kettle is broken. Can you repair it? I can send it back.",
    "Your driver tried to return the kettle to the depot.",
    "Refund the lid of the kettle.",
    "Refund the kettle descaler.",
    "Return the kettle. The toaster too.",
    "Hello\n\n> Please refund the kettle",
  ])("%s", (text) => {
    expect(proposal(text)).toBe("none");
  });
});

describe("a thread", () => {
  it.each([
    [["I want to return something from #1004.", "Which item?", "the lamp"], "A2"],
    [["Return the water bottle.", "Which one?", "The blue one."], "B2"],
    [["Return the lamp.", "From which order?", "1002"], "B5"],
    [["Refund the mug.", "How many?", "two please"], "A3x2"],
    [["The kettle leaks.", "Would you like a refund or a replacement?", "A refund please."], "A1"],
    [["The kettle leaks.", "Shall we refund it?", "Yes please"], "A1"],
    [["Return the kettle.", "Noted.", "Sorry, I meant the boots, not the kettle."], "A4"],
    [["Return the kettle.", "Noted.", "Please also refund the boots."], "A1 A4"],
    [["Return the kettle and the boots.", "Noted.", "I'll keep the boots."], "A1"],
    [["Return the kettle.", "Noted.", "Never mind, it works now."], "none"],
    [["Return the kettle.", "We have refunded it.", "Thanks for the refund!"], "none"],
    [["Return the kettle.", "We have refunded it.", "Now I'd like to return the boots too."], "A4"],
    [["Return the kettle.", "That's gone through for you.", "Great, thanks!"], "none"],
    [["Return the kettle.", "We're looking into it.", "Thanks"], "A1"],
    [["I want a refund.", "For which item?", "> For which item?\nThe boots"], "A4"],
  ])("%j", (thread, expected) => {
    expect(proposal(thread)).toBe(expected);
  });
});
