site_name: nathan-rules
site_description: A rules engine for a French children's story-and-race board game.

# Kept plain, so that the site does not depend on this theme.
theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer

extra_css: [manual.css]

hooks:
  - tools/catalogue_page.py
  - tools/reference_groups.py

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

markdown_extensions:
  - attr_list
  - pymdownx.snippets:
      check_paths: true
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 4

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/reference_signatures.py]
            filters: ["!^_"]
            group_by_category: false
            heading_level: 2
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false

nav:
  - First game: index.md
  - The rules: rules.md
  - Tutorials:
      - The core: tutorial-core.md
      - A frontend: tutorial-frontend.md
      - A house rule: plugins.md
  - Build a frontend:
      - Embedding: embedding.md
      - Events: events.md
      - Narration and the board: narration.md
      - Saves: saves.md
      - The table protocol: protocol.md
      - The web example: web.md
  - Change the game:
      - House rules, instructions and decks: catalogue.md
      - Decks: decks.md
      - Print and play: printing.md
      - A cookbook of house rules: cookbook.md
      - Hooks: hooks.md
      - Effects: effects.md
      - Testing a plugin: testing.md
  - Study it:
      - Bots: bots.md
      - Simulation and odds: analysis.md
      - PettingZoo and OpenSpiel: rl.md
  - The command line: cli.md
  - Inside:
      - Architecture: architecture.md
      - Performance: performance.md
      - How it is tested: assurance.md
  - Glossary: glossary.md
  - Changelog: changelog.md
  - API reference:
      - The modules: reference.md
      - nathan_rules: reference/nathan_rules.md
      - plugin: reference/plugin.md
      - Hook specifications: reference/hooks.md
      - render: reference/render.md
      - table: reference/table.md
      - analysis: reference/analysis.md
      - testing: reference/testing.md
      - adapters: reference/adapters.md
      - adapters.pettingzoo: reference/pettingzoo.md
      - adapters.openspiel: reference/openspiel.md
