export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const DETERMINERS = wordSet("the a an my our this that these those your both all each some another");

export const PREPOSITIONS = wordSet(
  "for from of on in into onto to via with by at under per about using through like than back over after before within",
);

export const AUXILIARIES = wordSet(`is are was were be been being am has have had do does did can could will would
  should shall may might must isnt arent wasnt werent hasnt havent doesnt dont didnt cant wont couldnt wouldnt`);

export const PRONOUNS = wordSet("i we you it they he she me us them im ive id ill its theyre thats there theres u");

/** Words that can stand around a listed item without saying anything about it. */
export const PADDING = wordSet(`also too as well only just please pls plz same goes item items product products order
  namely specifically one ones both actually sorry oh ps p s yes now then again x pair pairs unit units following`);

export const COLOURS = wordSet(`black white red blue green yellow pink purple orange brown grey silver gold navy beige
  teal cream tan`);
export const SIZES = wordSet("small medium large xs xl xxl");
export const MATERIALS = wordSet(`glass plastic steel metal wood leather cotton polyester nylon ceramic rubber bamboo
  wool silicone canvas mesh fabric`);

export const UNITS =
  wordSet(`ml l liter liters litre litres oz inch inches in ft foot cm mm gb tb mah mp k p w lb lbs kg
  g piece pieces cup cups bar hour hours degrees pack`);

export const FAULT_ADJECTIVES = wordSet(`broken damaged faulty defective cracked chipped dented scratched torn ripped
  leaking leaky wrong missing unwanted useless dead shattered stained`);

/** Adjectives that do not make a product a different product. */
export const ADJECTIVES = new Set([
  ...FAULT_ADJECTIVES,
  ...wordSet(`new old recent last latest unused unopened lovely nice little big cheap expensive stupid damn bloody whole
    entire full complete original other same first second extra spare remaining following said returned stainless`),
]);

/** After a product's name, these make it something else: a laptop sleeve is not a laptop. */
export const ACCESSORIES = wordSet(`case sleeve cover strap lid bag stand holder mount cable cord charger adapter filter
  compartment pocket band lens remote shade number call battery protector refill accessories part parts`);

/** What a complaint about a product names, without meaning a second product. */
export const PARTS = new Set([
  ...ACCESSORIES,
  ...MATERIALS,
  ...wordSet(`handle screen zip zipper button buttons switch motor base sole soles seam seams stitching spout rim edge
    edges leg legs wheel wheels frame power sound colour color size sizing fit quality material finish paint left right
    top bottom side front inside outside display keys hinge seal cap plug smell noise picture hands pieces surface`),
]);

/** Words of ordinary support mail. Whatever else stands where an item could stand may be a product we do not know. */
export const ORDINARY = wordSet(`not no yes and or but so if how what when where why who which very really quite still
  already anymore lol never ever here any more cos coz bc cuz instead much many most less few couple bunch bit overall however well once first second either neither none nothing everything anything something rest
  lot thing things stuff goods article articles purchase purchases orders parcel package packaging box boxes delivery
  shipment courier driver post money cash amount cost costs price total sum value payment payments charge funds balance
  card account bank method paypal credit refund refunds return returns request label labels process procedure policy
  instructions steps details information info confirmation receipt invoice authorization authorisation form rma reason
  reasons problem problems issue issues trouble inconvenience mistake fault defect damage condition help assistance
  support service team time way today tomorrow yesterday asap soon right away day days week weeks month months weekend
  monday tuesday wednesday thursday friday saturday sunday morning birthday christmas gift present email mail message
  name address phone photo photos pictures thanks thank thx cheers regards sincerely best kind hi hello hey dear ok okay
  sure wife husband partner son daughter kid kids mum mom dad mother father friend sister brother family dog cat home
  house mind get got getting have give send sending put let tell confirm advise arrange issue make take need want like
  know see check look use keep pay provide start go explain contact reply include apply receive buy appreciate hope
  possible below above listed attached personal various several due changed ordered bought purchased received delivered
  arrived came paid placed used sent done initiated started processed issued shop store website site online customer question behalf`);

const NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

export function numberIn(word: string): number | undefined {
  if (/^\d{1,6}$/.test(word)) return Number(word);
  if (word === "single") return 1;
  return NUMBER_WORDS.indexOf(word) + 1 || undefined;
}

export function isFunctionWord(word: string): boolean {
  return DETERMINERS.has(word) || PREPOSITIONS.has(word) || AUXILIARIES.has(word) || PRONOUNS.has(word);
}

/** True for any word, mark or placeholder that cannot be the name of a product. */
export function isOrdinary(word: string): boolean {
  if (!/^\p{Ll}|^\p{Lo}/u.test(word) || word.endsWith("ly")) return true;
  return isFunctionWord(word) || [ORDINARY, PADDING, ADJECTIVES].some((set) => set.has(word)) || !!numberIn(word);
}
