import { testFaults } from "./faults/index.js";
import { useSite } from "./visit.js";

useSite("firefox");
testFaults();
