# yaml-language-server: $schema=../docs/study.schema.json
#
# Does a summary tree tell people more than a snippet, or than the same number of words without headings?
# It runs offline on the sample collection, npm's manual. Try it with:
#
#   skimtree study create examples/judgment.yaml
#   skimtree study pilot judgment --participants 12
#   skimtree study report judgment --pilot

name: judgment
title: Judging search results
kind: judgment

topics: npm-topics.csv
practiceTopics: [7]
pages:
  collection: npm
  perTopic: 6

conditions:
  - { name: snippet, show: snippet }
  # The same method and length as the tree, so that only the structure differs.
  - { name: flat, structure: none, lengthOf: tree }
  - { name: tree, words: 120 }

design: counterbalanced
attentionChecks: 2

consent:
  version: 1
  text: |
    We are studying how people decide whether a search result is worth opening. You will judge short summaries of
    pages from the manual of npm, a tool for programmers, and then the pages themselves. It takes about 25 minutes.

    Taking part is voluntary, and you can stop at any time. Your answers are stored and published under a pseudonym.

comprehension:
  - question: When you are shown a summary, what do you decide?
    options:
      - Whether the summary is well written
      - Whether the page is relevant to the search
      - Whether you have seen the page before
    answer: Whether the page is relevant to the search

debriefing: |
  You saw three kinds of summary: a short snippet, a list of sentences, and sentences under the page's own headings.
  We compare your answer to each summary with your answer to the whole page, to learn which kind tells people most.
