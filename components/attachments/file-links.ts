import type { FileKey } from "@/lib/attachments/load-files";

export const fileAddress = ({ messageId, position }: FileKey): string => `/attachments/${messageId}/${position}`;

export const fileAnchor = ({ messageId, position }: FileKey): string => `file-${messageId}-${position}`;
