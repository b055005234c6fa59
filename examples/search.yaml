# yaml-language-server: $schema=../docs/study.schema.json
#
# Do people search better with summary trees beside the snippets?
# It runs offline on the sample collection, npm's manual. Try it with:
#
#   skimtree study create examples/search.yaml
#   skimtree study pilot search --participants 12
#   skimtree study report search --pilot

name: search
title: Finding answers in a manual
kind: search

topics: npm-topics.csv
practiceTopics: [7]
# These are model-labelled, and serve only to show how precision is reported.
qrels: npm.qrels
pages:
  collection: npm

conditions:
  - { name: snippets, show: snippet }
  - { name: trees }

consent:
  version: 1
  text: |
    We are studying how people use a page of search results. You will get a few tasks, and look for the answers in the
    manual of npm, a tool for programmers. It takes about 20 minutes.

    Taking part is voluntary, and you can stop at any time. What you search for, open and mark is stored and published
    under a pseudonym, so please type nothing personal.

debriefing: |
  In some tasks each result came with a summary of its page, and in the others with a snippet alone. We compare how
  long the tasks took, how many pages you opened and which ones you marked.
