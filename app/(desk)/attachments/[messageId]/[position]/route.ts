import { fileInput, serveFile } from "@/lib/attachments/serve-file";
import { fileRoute } from "@/lib/http/person-route";

export const GET = fileRoute({ tool: "download_attachment", permission: "desk:read", input: fileInput }, serveFile);
