/** The chronicle as this user can read it: for each page, its headings and its lines. */
export const chronicleOf = (seat) =>
  seat.run(() => {
    const journal = game.system.api.chronicle();
    const pages = journal?.visible ? journal.pages.contents.sort((a, b) => a.sort - b.sort) : [];
    return pages.map(({ text }) =>
      [...new DOMParser().parseFromString(text.content, "text/html").querySelectorAll("h2, p")].map(
        (it) => (it.matches("h2") ? "# " : "") + it.textContent.replaceAll("\u2060", ""),
      ),
    );
  });
