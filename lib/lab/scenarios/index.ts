import type { Scenario } from "../scenario";

export const SCENARIOS: Scenario[] = [];
