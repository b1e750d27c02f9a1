/**
 * Calls `report` with each console error and uncaught exception of a page. A reload cancels what the old page was still
 * fetching, such as a card's template, and the old page's complaints about that are left out.
 */
export function watchErrors(page, report) {
  let leaving = false;
  page.on("request", (request) => {
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) leaving = true;
  });
  page.on("framenavigated", (frame) => {
    if (frame === page.mainFrame()) leaving = false;
  });
  function heard(text) {
    if (!(leaving && text.includes("Failed to fetch"))) report(text);
  }
  page.on("console", (line) => line.type() === "error" && heard(line.text()));
  page.on("pageerror", (error) => heard(error.stack ?? error.message));
}
