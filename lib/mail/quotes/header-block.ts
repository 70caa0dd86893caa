// What mail programs write above a mail that they quote or forward, in the languages that they commonly use.

const LABELS = {
  from: "from|von|de|da|van|från|fra|od|lähettäjä|feladó|kimden|от|від|发件人|寄件者|差出人|보낸 ?사람",
  subject:
    "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|aihe|tárgy|konu|тема|主题|主旨|件名|제목",
  date: "date|sent|datum|gesendet|envoyé|fecha|enviado(?: el)?|enviada(?: em)?|data|inviato|verzonden|skickat|sendt|dato|wysłano|odesláno|lähetetty|tarih|дата|отправлено|发送时间|日期|送信日時|日付|날짜|보낸 ?날짜",
  other:
    "to|cc|bcc|reply-to|importance|attachments|organization|an|kopie|antwort an|à|a|pour|para|aan|till|til|do|dw|komu|кому|копия|收件人|抄送|宛先|받는 ?사람",
};

type Field = keyof typeof LABELS;

const FIELDS = Object.entries(LABELS).map(
  ([field, labels]) => [field as Field, new RegExp(String.raw`^\*?(?:${labels})\s?[:：]\*?`, "iu")] as const,
);
/** Yahoo's plain part runs the whole block into one line. */
const RUN_TOGETHER = /(?=(?:From|To|Cc|Sent|Subject): )/;
const FORWARDED =
  /forwarded (?:message|mail|by)|weitergeleitete|message (?:transféré|réexpédié)|mensaje reenviado|mensagem (?:re)?encaminhada|messaggio inoltrato|doorgestuurd bericht|vidarebefordrat|videresendt|пересылаемое|転送|转发/i;
const RULE = /^(?:[-_=]{2}.*[-_=]{2}|[-_=]{3,})$/;
const WROTE =
  /(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|napsal|kirjoitti|написал|пишет|写道|작성).{0,200}[:：]$|@.{1,100}:$/i;

const MAX_LINE = 1000;
const MAX_BLOCK_LINES = 24;
/** History that starts further down than this is not looked for. */
const MAX_SEARCHED_LINES = 2000;

/** A line without its quote marks and indent. Only its start matters, which keeps every pattern here quick. */
export const bare = (line = ""): string =>
  line
    .slice(0, MAX_LINE)
    .replace(/^[\s>]+/, "")
    .trimEnd();

export const isQuoted = (line = ""): boolean => /^ {0,3}>/.test(line);

/** "On Monday, Ada wrote:" */
export const isAttribution = (line = ""): boolean => /[:：]$/.test(bare(line)) && WROTE.test(bare(line).slice(-250));

export type HeaderBlock = Partial<Record<Field, string>> & {
  /** Its first line, with any rule or title above the fields, and the line after its last. */
  start: number;
  end: number;
  /** Its title says that what follows is forwarded. */
  forwarded: boolean;
};

function readField(line: string): [Field, string] | undefined {
  const known = FIELDS.find(([, label]) => label.test(line));
  return known && [known[0], line.replace(known[1], "").trim()];
}

function readBlock(lines: string[], first: number): HeaderBlock | undefined {
  const opening = bare(lines[first]);
  const pieces = opening.startsWith("--") ? opening.split(RUN_TOGETHER).slice(1) : [];
  const fields = pieces.flatMap((piece) => [readField(piece) ?? []]).filter((field) => field.length > 0);
  let end = first + Number(fields.length > 0);
  for (let at = first; pieces.length === 0 && at < first + MAX_BLOCK_LINES; at++) {
    const field = readField(bare(lines[at]));
    const last = fields.at(-1);
    if (field) {
      fields.push(field);
      end = at + 1;
    } else if (!last || !bare(lines[at]) || at > end + 1) break;
    // A long name wraps, and leaves its address on the next line.
    else if (last[0] === "from") last[1] += ` ${bare(lines[at])}`;
  }
  const block: Partial<Record<Field, string>> = Object.fromEntries(fields.toReversed());
  if (!block.from || !(block.subject !== undefined || (block.date && block.other))) return undefined;

  const above = bare(lines[first - 1]) ? first - 1 : first - 2;
  const title = pieces.length > 0 ? opening : bare(lines[above]);
  const forwarded = FORWARDED.test(title);
  return { ...block, start: pieces.length === 0 && (forwarded || RULE.test(title)) ? above : first, end, forwarded };
}

/** Each run of "From:", "Sent:" and "Subject:" lines in a body, in order. */
export function* headerBlocks(lines: string[]): Generator<HeaderBlock> {
  for (let at = 0; at < Math.min(lines.length, MAX_SEARCHED_LINES); at++) {
    const block = /[:：]/.test(lines[at] ?? "") ? readBlock(lines, at) : undefined;
    if (!block) continue;
    yield block;
    at = block.end - 1;
  }
}

export const FORWARD_SUBJECT = /^\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|vl|pd|пересл|转发|転送)\s?[:：]\s*/i;
