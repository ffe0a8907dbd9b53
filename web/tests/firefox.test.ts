import { testFaults } from "./faults.js";
import { useSite } from "./visit.js";

useSite("firefox");
testFaults();
