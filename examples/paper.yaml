# yaml-language-server: $schema=../docs/study.schema.json
#
# The study of Pembe and Güngör (2015), section 6.3: its twenty queries, five conditions and design.
# It needs the web. The paper took Google's results; name a provider of your own with --provider, as in:
#
#   skimtree study create examples/paper.yaml --provider searxng=http://127.0.0.1:8888
#
# The condition structured2 needs each page's outline to be marked in the editor before the launch.

name: paper
title: Judging web pages from their summaries
kind: judgment

topics:
  - { id: 1, query: Hubble telescope achievements }
  - { id: 2, query: Best retirement country }
  - { id: 3, query: Literary/journalistic plagiarism }
  - { id: 4, query: Mexican air pollution }
  - { id: 5, query: Antibiotics bacteria disease }
  - { id: 6, query: Abuses of e-mail }
  - { id: 7, query: Declining birth rates }
  - { id: 8, query: Human genetic code }
  - { id: 9, query: Mental illness drugs }
  - { id: 10, query: Literacy rates Africa }
  - { id: 11, query: Robotic technology }
  - { id: 12, query: Creativity }
  - { id: 13, query: Tourism increase }
  - { id: 14, query: Newspapers electronic media }
  - { id: 15, query: Wildlife extinction }
  - { id: 16, query: R&D drug prices }
  - { id: 17, query: Amazon rain forest }
  - { id: 18, query: Osteoporosis }
  - { id: 19, query: Alternative medicine }
  - { id: 20, query: Health and computer terminals }

pages:
  providers: configured
  # The paper reports 400 judgments a condition from four people. Here each of them judges the same 100 pages.
  perTopic: 5

conditions: paper
design: paper

participants:
  # At the paper's pace it takes three hours, so people may come back to it for a week.
  timeoutMinutes: 10080

consent:
  version: 1
  text: |
    We are studying how well people can tell from a summary whether a web page is relevant to a search. You will judge
    500 summaries and 100 pages, which takes about three hours. You can take breaks, and come back by the same link.

    Taking part is voluntary, and you can stop at any time. Your answers are stored and published under a pseudonym.

debriefing: |
  You saw five summaries of each page: a search engine's snippet, two lists of sentences, and two with the sentences
  under the page's headings. We compare your answer to each with your answer to the whole page.
