// The kinds of fault that a page like this can have. Each browser runs these tests.

import { describe } from "vitest";
import { deadEnds } from "./dead-ends.js";
import { hiddenAnswers } from "./hidden-answers.js";
import { losses } from "./losses.js";
import { offline } from "./offline.js";
import { unshown } from "./unshown.js";
import { untruths } from "./untruths.js";

export function testFaults(): void {
  describe("it says nothing untrue", untruths);
  describe("it loses no work", losses);
  describe("the answer is in sight", hiddenAnswers);
  describe("the board shows it", unshown);
  describe("there is no dead end", deadEnds);
  describe("offline", offline);
}
