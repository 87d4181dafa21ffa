// Written by `lessonguard install`. It hands each tool call to lessonguard-hook, and lets it through on any failure.
import { execFile } from "node:child_process";

const TOOLS = ["bash", "write", "edit", "multiedit", "patch", "apply_patch"];
const OFF = @@off@@;

const ask = (payload) =>
  new Promise((resolve) => {
    const child = execFile("lessonguard-hook", @@arguments@@, { timeout: 10000 }, (error, output) =>
      resolve(error ? JSON.stringify({ notice: OFF }) : output),
    );
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(payload));
  })
    .then((output) => JSON.parse(output) ?? {})
    .catch(() => ({}));

export const Lessonguard = async ({ client, directory }) => {
  const greetings = new Map();
  const warnings = new Map();
  const greet = async (sessionID) => {
    const { context, notice } = await ask({ cwd: directory, input: { sessionID } });
    if (notice) client?.tui?.showToast({ body: { message: notice, variant: "warning" } })?.catch(() => {});
    return context;
  };
  return {
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (!greetings.has(sessionID)) greetings.set(sessionID, greet(sessionID));
      const briefing = await greetings.get(sessionID);
      if (briefing) output.system.push(briefing);
    },
    "tool.execute.before": async (input, output) => {
      if (!TOOLS.includes(input.tool)) return;
      const { context, deny } = await ask({ cwd: directory, input, output });
      if (deny) throw new Error(deny);
      if (context) warnings.set(input.callID, context);
    },
    "tool.execute.after": async (input, output) => {
      if (warnings.has(input.callID)) output.output += `\n\n${warnings.get(input.callID)}`;
      warnings.delete(input.callID);
    },
  };
};
