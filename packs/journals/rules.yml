_id: fgRulesJournal00
name: Rules of Facts & Grit
file: docs/rules.md
