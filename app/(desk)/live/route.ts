import { personRoute } from "@/lib/http/person-route";
import { pulseInput, takePulse } from "@/lib/live/take-pulse";

export const GET = personRoute({ tool: "take_pulse", permission: "desk:read", input: pulseInput }, takePulse);
