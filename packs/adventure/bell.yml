_id: fgAdventureBell0
name: The Bell at Low Water
file: packs/adventure/bell.md
