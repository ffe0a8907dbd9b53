// A real browser, and a plain file server of the test's own.

import { existsSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, delimiter, extname, join } from "node:path";
import { chromium, firefox, type Browser } from "playwright-core";

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};
const FOLDER = "/any/folder/";

export function program(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`put ${names.join(" or ")} on the PATH, or its path in ${variable}`);
  return path;
}

export function launch(name = "chromium"): Promise<Browser> {
  if (name === "firefox") {
    // This channel drives the usual Firefox, and not Playwright's own build.
    const executablePath = program("FIREFOX", ["firefox", "firefox-esr"]);
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export interface Site {
  url: string;
  server: Server;
  /** Changes a file on its way out; or with null, drops the connection. */
  edit?: (name: string, text: string) => string | null;
}

/** Serves `root` from a folder below the server's own root. */
export async function serve(root: string): Promise<Site> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = join(root, path.slice(FOLDER.length) || "index.html");
    if (!path.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    const content = site.edit
      ? site.edit(basename(file), readFileSync(file, "utf8"))
      : readFileSync(file);
    if (content === null) return response.destroy();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "" }).end(content);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    server,
  };
  return site;
}
