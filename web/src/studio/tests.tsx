// The transcripts in tests/: running them, and accepting what has changed.

import { signal } from "@preact/signals";
import type { TestResult } from "../generated/studio";
import { act, ask, files, message, reasonOf, useAnswer } from "./connection";
import { Problem } from "./problems";
import { counted, Difference, Empty, Progress } from "./widgets";

const results = signal<Record<string, TestResult>>({});
const work = signal({ done: 0, total: 0, is_running: false });
/** The version of the files that the results are of. */
const testedStamp = signal<string | undefined>(undefined);

const hasPassed = (result: TestResult) => result.differences.length + result.failures.length === 0;

async function runOne(path: string) {
  results.value = { ...results.value, [path]: await ask({ ask: "run_test", path }) };
}

async function runAll() {
  try {
    const paths = await ask({ ask: "list_tests" });
    [results.value, testedStamp.value] = [{}, files.value?.stamp];
    work.value = { done: 0, total: paths.length, is_running: true };
    for (const path of paths) {
      if (!work.value.is_running) break;
      await runOne(path);
      work.value = { ...work.value, done: work.value.done + 1 };
    }
  } catch (error) {
    message.value = { text: reasonOf(error), isRefusal: true };
  }
  work.value = { ...work.value, is_running: false };
}

export function Tests({ onOpen }: { onOpen: (path: string) => void }) {
  const paths = useAnswer({ ask: "list_tests" }, work.value.is_running) ?? [];
  const all = Object.values(results.value);
  const passed = all.filter(hasPassed).length;
  const accept = ({ path, stamp }: TestResult) => act({ ask: "accept", path, stamp }, () => (void runOne(path), `${path} now has the new replies.`));
  if (paths.length === 0) {
    return <Empty title="No tests yet">A test is a stretch of play that is replayed after your edits, to show what they changed. Under Branches, choose Keep as a test.</Empty>;
  }
  return (
    <div class="panel">
      <div class="row heading">
        <button class="primary" onClick={() => work.value.is_running || runAll()}>Run the tests</button>
        <Progress work={work.value} label="Running the tests" onStop={() => (work.value = { ...work.value, is_running: false })} />
        <span role="status">{all.length > 0 && !work.value.is_running && `${passed} passed, ${all.length - passed} failed.`}</span>
        {all.length > 0 && testedStamp.value !== files.value?.stamp && <span class="caution">The files have changed since.</span>}
      </div>
      <ul class="plain tests">
        {paths.map(path => {
          const result = results.value[path];
          return (
            <li key={path}>
              <div class="row">
                <b>{path}</b>
                {result && (hasPassed(result) ? <span class="good">✓ passed</span> : <span class="bad">✗ {result.differences.length > 0 ? counted(result.differences.length, "difference") : counted(result.failures.length, "error")}</span>)}
                <button aria-label={`Open ${path}`} onClick={() => onOpen(path)}>Open</button>
                {result && result.differences.length > 0 && result.failures.length === 0 && (
                  <button aria-label={`Accept the new replies of ${path}`} onClick={() => accept(result)}>Accept the new replies</button>
                )}
              </div>
              {result?.differences.map(({ line, command, expected, actual }) => (
                <>
                  <p><span class="faint">Line {line}:</span> <b>{command ?? "The opening"}</b></p>
                  <Difference before={expected} after={actual} />
                </>
              ))}
              {result && result.failures.length > 0 && <ul class="plain">{result.failures.map(failure => <Problem {...failure} />)}</ul>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
