export const DEFAULT_PORT = 30013;

export const USAGE = `Facts & Grit, a game system for Foundry Virtual Tabletop 13 and 14.

Usage:
  facts-and-grit install [DIR]
      Put the system into a Foundry data folder: the one that Foundry calls its
      "User Data Path". Without DIR, it looks in this platform's usual place.
      Only Data/systems/facts-and-grit is replaced.

  facts-and-grit practice [options]
      Try the system in a browser, in a demo world. This is not Foundry, but a
      small stand-in that only this computer can reach.

      --blank           Start from an empty world, to try your own notes. It is kept
                        apart from the demo world, in the folder "blank" inside DIR
      --port N          Port to listen on (default ${DEFAULT_PORT}; 0 picks a free one)
      --data DIR        Where the world is kept (a new folder starts a new world)
      --generation N    Behave like Foundry 13 or 14
      --system DIR      Run this built system instead of the packaged one
      --module DIR      Load a module too (can be repeated)
      --open            Open the table in your browser, or in the one named by BROWSER

  facts-and-grit --help
  facts-and-grit --version`;
