import { problemOf } from "./problems.js";
import { TASKS, type Reply, type TaskName } from "./tasks.js";

function reply(message: Reply<TaskName>): void {
  self.postMessage(message);
}

self.onmessage = ({ data }: MessageEvent<{ name: TaskName; job: never }>) => {
  TASKS[data.name](data.job, (result) => reply({ result, isLast: false })).then(
    (result) => reply({ result, isLast: true }),
    (error) => reply({ problem: problemOf(error), isLast: true }),
  );
};
