site_name: deltalab
site_description: Psychology experiments on simulated participants that learn by error correction
site_dir: build/manual
use_directory_urls: false

theme:
  name: material
  font: false # so that a page asks no other site for anything
  features: [navigation.tabs, navigation.footer, search.highlight, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

plugins:
  - search:
      separator: '[\s\-,:!=\[\]()"`/]+|\.(?!\d)' # "noise" then finds model.noise
hooks: [scripts/manual_hooks.py]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # as GitHub does
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start: index.md
  - Tutorials:
      - Your first simulation: tutorial-first.md
      - Plan a naming study: tutorial-naming.md
      - Worked naming examples: examples.md
      - Four models on an infant study: tutorial-infants.md
      - A course in connectionism:
          - course.md
          - course-logic.md
          - course-encoder.md
          - course-invariance.md
          - course-letters.md
          - course-word-prediction.md
          - course-past-tense.md
          - course-lesions.md
          - course-cf.md
  - How-to:
      - Getting started:
          - Install deltalab: install.md
          - Work in a browser: workbench.md
          - Write an experiment file: experiments.md
          - Read a report, and save its charts: reports.md
      - Picture naming:
          - Use your own words: meanings.md
          - Simulate adult speakers: speakers.md
          - Design an experiment: design.md
          - Predict effects and power: prediction.md
          - Run it with people: collecting.md
          - Prepare your data: data.md
          - Fit the model: fit.md
          - Compare models and groups: comparing.md
      - Infants:
          - Simulate habituation: habituation.md
          - Follow your lab's procedure: infant-procedures.md
          - Fit looking times: fit-infants.md
      - tlearn:
          - Run tlearn projects: tlearn.md
          - Use symbols and tables: tlearn-symbols.md
          - Train in stages: tlearn-phases.md
      - Other ways to run it:
          - Python: python.md
          - R: r.md
          - JavaScript: javascript.md
          - Clusters: clusters.md
          - Rerun or write a study: studies.md
  - Reference:
      - Glossary: glossary.md
      - Keys: keys.md
      - File formats: inputs.md
      - The output folder: results.md
      - Charts: charts.md
      - Infant results and warnings: infant-results.md
      - tlearn options and tables: tlearn-reference.md
      - Differences from tlearn: tlearn-differences.md
      - Limits: limits.md
      - Corrected results: corrections.md
  - Background:
      - The naming models: naming.md
      - The infant models: infant-models.md
      - Do the papers' results hold?: replication.md
      - Fits to real data: fit-results.md
      - The formulas of a fit: fit-method.md
      - Speed and memory: performance.md
      - For developers:
          - Architecture: architecture.md
          - Building from source: building.md
