// Shows one window on macOS: osascript -l JavaScript dialog.js JSON.
// Prints {"answer": ...} or {"gaveUp": true}.
//
// The tests check it against @jxa/types, which has errors of its own. It spells okButtonName as
// OKButtonName, so that option is not used here, and it makes a reply's fields methods.

const USER_CANCELLED = -128;

/**
 * @typedef {import("@jxa/types/src/core/StandardAdditions").StandardAdditions} App
 * @typedef {{title: string, text: string, seconds: number}} Frame
 * @typedef {Frame & {labels: string[], cancel: string}} Buttons
 * @typedef {Frame & {rows: string[], multiple: boolean}} Menu
 * @typedef {Frame & {submit: string}} TextEntry
 */

/** @param {App} app @param {Buttons} window */
function showButtons(app, window) {
  const reply = app.displayDialog(window.text, {
    withTitle: window.title,
    buttons: window.labels,
    cancelButton: window.cancel,
    givingUpAfter: window.seconds,
  });
  return { answer: reply.buttonReturned, gaveUp: reply.gaveUp };
}

/** @param {App} app @param {TextEntry} window */
function showEntry(app, window) {
  const reply = app.displayDialog(window.text, {
    withTitle: window.title,
    defaultAnswer: "",
    buttons: ["Cancel", window.submit],
    cancelButton: "Cancel",
    defaultButton: window.submit,
    givingUpAfter: window.seconds,
  });
  return { answer: reply.textReturned, gaveUp: reply.gaveUp };
}

/** @param {App} app @param {Menu} window */
function showMenu(app, window) {
  // A list answers with labels, so numbers keep equal ones apart.
  const rows = window.rows.map((row, index) => `${index + 1}.  ${row}`);
  // The typings give this command no result. It has one: the labels, or false when cancelled.
  const chosen = /** @type {string[] | false} */ (
    /** @type {unknown} */ (
      app.chooseFromList(rows, {
        withTitle: window.title,
        withPrompt: window.text,
        multipleSelectionsAllowed: window.multiple,
      })
    )
  );
  return { answer: (chosen || []).map((row) => parseInt(row, 10) - 1) };
}

/** @param {string[]} argv */
function run(argv) {
  const window = JSON.parse(argv[0]);
  const app = Application.currentApplication();
  app.includeStandardAdditions = true;
  app.activate();
  let show = /** @type {(app: App, window: any) => object} */ (showButtons);
  if (window.kind === "Menu") show = showMenu;
  if (window.kind === "TextEntry") show = showEntry;
  try {
    return JSON.stringify(show(app, window));
  } catch (error) {
    if (/** @type {{errorNumber?: number}} */ (error).errorNumber !== USER_CANCELLED) throw error;
    return JSON.stringify({ answer: window.cancel || null });
  }
}
