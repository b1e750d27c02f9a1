/** The chronicle as this user reads it in its journal: for each page, its headings and its lines. */
export const chronicleOf = (seat) =>
  seat.run(async () => {
    const journal = game.system.api.chronicle();
    if (!journal?.visible) return [];
    const { element } = await journal.sheet.render({ force: true });
    const pages = [...element.querySelectorAll("article.journal-entry-page")].map((page) =>
      [...page.querySelectorAll(":is(.fg-chronicle, .journal-page-content) :is(h2, .fg-summary, li)")].map(
        (it) => (it.matches("h2") ? "# " : "") + it.textContent.replaceAll("\u2060", ""),
      ),
    );
    await journal.sheet.close({ animate: false });
    return pages;
  });
