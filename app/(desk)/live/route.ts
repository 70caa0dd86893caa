import { personRoute } from "@/lib/http/person-route";
import { pulseInput, takePulse } from "@/lib/live/take-pulse";

export const GET = personRoute({ permission: "desk:read", input: pulseInput }, takePulse);
