const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = [
  { scheme: "file", language: "replique" },
  { scheme: "file", language: "rumor" },
  { scheme: "file", language: "phrases" },
  { scheme: "file", pattern: "**/*.[dD][iI][aA][lL][oO][gG][uU][eE].[mM][dD]" },
  // By name, so that the language, its colours and its completion stay those of Yarn's own extension.
  { scheme: "file", pattern: "**/*.[yY][aA][rR][nN]" },
];

// Yarn's own extension gives its files this language, and completes them.
const middleware = {
  provideCompletionItem: (document, position, context, token, next) =>
    document.languageId === "yarnspinner" ? [] : next(document, position, context, token),
};

let client;

// Any Markdown file activates the extension, so the server waits for a script.
async function startIfNeeded() {
  if (client || !vscode.workspace.textDocuments.some((document) => vscode.languages.match(documentSelector, document))) {
    return;
  }
  const command = vscode.workspace.getConfiguration("replique").get("path");
  client = new LanguageClient("replique", "Replique", { command, args: ["lsp"] }, { documentSelector, middleware });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not run "${command} lsp". Install replique, or give its full path in the setting replique.path.`);
  }
}

async function stop() {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.stop();
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("replique.path") && stop().then(startIfNeeded)),
  );
  return startIfNeeded();
};

exports.deactivate = stop;
