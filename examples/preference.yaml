# yaml-language-server: $schema=../docs/study.schema.json
#
# Which summary do people prefer, when they see two of the same page side by side?
# It runs offline on the sample collection, npm's manual. Try it with:
#
#   skimtree study create examples/preference.yaml
#   skimtree study pilot preference --participants 12
#   skimtree study report preference --pilot

name: preference
title: Comparing summaries
kind: preference

topics: npm-topics.csv
practiceTopics: [7]
pages:
  collection: npm
  perTopic: 2

conditions:
  - { name: snippet, show: snippet }
  - { name: flat, structure: none, lengthOf: tree }
  - { name: tree, words: 80 }

attentionChecks: 2

questionnaires:
  - name: afterwards
    when: end
    questions:
      - { name: reasons, text: What made a summary better for you?, type: text, optional: true }

consent:
  version: 1
  text: |
    We are studying what makes a summary of a search result useful. You will compare summaries of pages from the manual
    of npm, a tool for programmers. It takes about 10 minutes.

    Taking part is voluntary, and you can stop at any time. Your answers are stored and published under a pseudonym, so
    please type nothing personal.

debriefing: |
  You compared three kinds of summary: a short snippet, a list of sentences, and sentences under the page's own headings.
