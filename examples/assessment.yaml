# yaml-language-server: $schema=../docs/study.schema.json
#
# Grades pages for a test collection, with three assessors for each pair of a topic and a page.
# It runs offline on the sample collection, npm's manual. Try it with:
#
#   skimtree study create examples/assessment.yaml
#   skimtree study pilot assessment
#   skimtree study report assessment --pilot

name: assessment
title: Grading pages of a manual
kind: assessment

topics: npm-topics.csv
practiceTopics: [7]
pages:
  collection: npm
  # To pool your systems' runs instead, give `runs: [one.run, two.run]` and `depth: 10`.
  perTopic: 4

grades: [Not relevant, Related, Relevant, Exactly it]
relevantFrom: 2
assessors: 3
pagesPerParticipant: 12
# These grades are model-labelled.
gold: { qrels: npm-gold.qrels, each: 2 }

questionnaires:
  - name: background
    when: before
    questions:
      - { name: use, text: How often do you use npm?, type: choice, options: [Never, Now and then, Most weeks] }

consent:
  version: 1
  text: |
    We are collecting judgments with which search engines can be compared. You will read pages from the manual of npm,
    a tool for programmers, and say how relevant each is to a search. It takes about 15 minutes.

    Taking part is voluntary, and you can stop at any time. Your answers are stored and published under a pseudonym.

debriefing: |
  Two other people grade each page that you graded. Two of your pages had a grade that we knew, as a check.
