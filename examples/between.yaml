# yaml-language-server: $schema=../docs/study.schema.json
#
# Two groups answer the same questions, one with summary trees and one with snippets, and then rate what they used.
# It runs offline on the sample collection, npm's manual. Try it with:
#
#   skimtree study create examples/between.yaml
#   skimtree study pilot between --participants 12
#   skimtree study report between --pilot

name: between
title: Answering questions from a manual
kind: search
design: between

topics:
  - id: 1
    query: security vulnerabilities in dependencies
    description: Which command checks the packages that a project depends on for known security holes?
    answer: npm audit|audit|npm audit fix
  - id: 4
    query: clean install from package-lock
    description: Which command makes a build server install exactly the versions in the lock file?
    answer: npm ci|ci|npm clean-install
  - id: 6
    query: create an access token
    description: Which command makes a token with which a build server can use your account?
    answer: npm token create|npm token|token create|token
# These are model-labelled, and serve only to show how precision and recall are reported.
qrels: npm.qrels
pages:
  collection: npm

conditions:
  - { name: snippets, show: snippet }
  - { name: trees }

tasks: { answer: true, showQuery: false, timeLimitSeconds: 300 }
ratings: false

questionnaires:
  - name: background
    when: before
    questions:
      - { name: years, text: For how many years have you been programming?, type: number, min: 0, max: 80 }
  - name: difficulty
    when: after-task
    questions:
      - { name: hard, text: How hard was this task?, type: scale, max: 7, low: Very easy, high: Very hard }
  - { name: usability, when: end, preset: sus, title: The search that you used }
  - { name: workload, when: end, preset: nasa-tlx, title: The three tasks together }

consent:
  version: 1
  text: |
    We are studying how people use a page of search results. You will answer three questions from the manual of npm, a
    tool for programmers, and then say how it went. It takes about 15 minutes.

    Taking part is voluntary, and you can stop at any time. What you search for, open and type is stored and published
    under a pseudonym, so please type nothing personal.

debriefing: |
  Half of the participants saw a summary of each result's page, and the others a snippet alone. We compare the two
  groups' answers, times and ratings.
