import { type Command, InvalidArgumentError } from "commander";

const USUAL_PORT = 4780;

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the web page on this computer")
    .option("--port <number>", `the port, or 0 for any (default: the first free one from ${USUAL_PORT})`, parsePort)
    .action(async ({ port }: { port?: number }) => {
      const { serve } = await import("../serve/run.ts");
      await serve(port === undefined ? Array.from({ length: 20 }, (_, step) => USUAL_PORT + step) : [port]);
    });
}

function parsePort(written: string): number {
  if (/^\d+$/.test(written) && Number(written) <= 65_535) return Number(written);
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
}
