// Starts `rulewright lsp`. The server decides which files are its own, and how they are coloured.

const path = require("node:path");
const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "rulewright.path";
const FILES = { scheme: "file", pattern: "**/*.{yaml,yml,json,md,markdown}" };

let client;
let starting = Promise.resolve();

async function start(outputChannel) {
  await deactivate();
  const named = workspace.getConfiguration().get(SETTING);
  const folder = workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
  const command = named === path.basename(named) ? named : path.resolve(folder, named);
  const options = { documentSelector: [FILES], outputChannel };
  client = new LanguageClient("rulewright", "Rulewright", { command, args: ["lsp"] }, options);
  await client.start().catch(() => void offerSetting(command));
}

async function offerSetting(command) {
  const message = `Cannot start "${command} lsp". Install Rulewright, or say where it is.`;
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}

function activate(context) {
  const output = window.createOutputChannel("Rulewright", { log: true });
  const restart = () => {
    const next = () => start(output);
    starting = starting.then(next, next);
    return starting;
  };
  context.subscriptions.push(
    output,
    commands.registerCommand("rulewright.restart", restart),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && restart()),
  );
  return restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.dispose();
}

module.exports = { activate, deactivate };
