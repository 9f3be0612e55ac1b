// Shows one banner on macOS. All text arrives as one JSON argument.

/** @param {string[]} argv */
function run(argv) {
  const banner = JSON.parse(argv[0]);
  const app = Application.currentApplication();
  app.includeStandardAdditions = true;
  app.displayNotification(banner.body, { withTitle: banner.title });
}
