// Bundles the extension, and puts the licences of all that it holds beside it.
const fs = require("node:fs");
const path = require("node:path");

const { metafile } = require("esbuild").buildSync({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

const bundled = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...bundled].map((folder) => {
  const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
});
fs.writeFileSync("dist/THIRD-PARTY.txt", notices.join("\n\n"));
fs.copyFileSync("../../LICENSE", "LICENSE");
