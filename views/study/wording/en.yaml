# Every phrase of Skimtree's own that a participant can see. To replace some, copy them into a file, change the text
# after the colon, and name that file under `wording` in your study. Keep gaps such as {count}: they are filled in.

# Consent
consentTitle: Before you begin
recorded: >-
  This site records your answers, how long each takes, what you open and type on its pages, whether its window is in
  view, the window’s size and whether you use keys, a mouse or touch.
recordedOnScreen: It also records which search results are on your screen, how you scroll and where you point.
recordedLive: What you search for is sent on to a search engine, without your name or address.
recordedId: The participant ID in your link is stored too.
recordedCookie: A cookie lets you come back to your place. You will get a code with which you can have your data erased.
contact: Questions go to {contact}.
agree: I agree to take part
decline: I do not agree
consentVersion: Consent form, version {version}
withdrawEarlier: Withdraw earlier answers
preview: 'Preview: left out of the results'
thanks: Thank you
declined: You are not taking part, and nothing about you was recorded.
declinedEarlier: >-
  Nothing was recorded just now. But a session was begun earlier in this browser or with this link, and its answers are
  still stored. If they are yours, you can have them erased with your withdrawal code.

# Coming back
underWayTitle: A session is under way
underWay: Somebody began this study in this browser and has not finished.
goOnAsMe: That was me. Go on
startAfresh: I am somebody else. Start afresh
idInUseTitle: This ID has been used
idInUse: >-
  A session with the ID in your link has already begun. If it is yours, enter its withdrawal code to go back to it.
  Nothing is erased. If it is not yours, or you do not have the code, please ask the researcher.
handedOverTitle: This session is closed here
handedOver: >-
  Somebody else has since taken part in this browser. If this session was yours, enter its withdrawal code to go back to
  it. Nothing is erased.
goBack: Go back to my session

# When somebody cannot take part
sorry: You cannot take part just now
notOpen: This study is not open yet.
closed: This study is closed to new participants. Thank you for your interest.
full: This study has all the participants that it needs. Thank you for your interest.
busy: Too many people are taking part just now. Please try again later.
spent: You have taken part in this study and withdrawn, so you cannot take part again.
badLink: The link is not complete. Please open the study again from where you were invited to it.
placeholderLink: The link still has a placeholder for your ID. Please open the study from Prolific.
consentChanged: The consent form has changed. Please open the study’s link again.
noSession: There is no session at this address. Please open the study’s link again.
unavailable: The study cannot be shown just now. Please try again in a moment.

# Instructions
instructionsTitle: What to do
judgmentInstructions: >-
  You will see what somebody searched for, and a summary of one page that the search found. From the summary alone,
  decide whether the page is relevant to that search.
judgmentRatings: Then rate how much the summary helped you to decide.
judgmentPages: You will also see whole pages, and judge those in the same way.
searchInstructions: >-
  You will get a few search tasks. For each, search as you usually would, open whichever results you like, and mark the
  pages that are relevant to the task. Finish a task when you have found what it asks for, or when you would give up.
searchAnswers: Type your answer in the box before you finish.
searchRatings: Then rate how much the results pages helped you.
assessmentInstructions: >-
  You will see what somebody searched for, and one page. Read as much of the page as you need, and say how relevant it
  is to that search.
preferenceInstructions: >-
  You will see what somebody searched for, and two summaries of the same page. Say which of them would help you more to
  decide whether to open the page.
pace: 'Work as you would in a search of your own: quickly, but with care. Your session has {count} steps.'
keysHint: You can answer with the buttons, or with the key that each button shows.
tryAgain: 'Not all your answers were right. Please read the instructions again: you have one more try.'
start: Start

# Every step
progress: Progress
position: '{position} of {total}'
goOn: Go on
continue: Continue
afterPracticeTitle: That was the practice
afterPractice: From here on your answers count, and you will get no feedback on them.
withdrawalCode: Withdrawal code
withdraw: Withdraw
messages: Messages
needsScript: This study needs JavaScript to time your answers. Please turn it on and load the page again.
unsaved: >-
  Your latest answers are not saved yet: the connection or the study’s server is down. Please keep this page open: it
  will go on by itself.
unloaded: 'The page cannot be loaded just now. Please keep this window open: it will go on by itself.'
savingFailed: Saving has failed. Please tell the researcher.
answeredElsewhere: That was already answered in another tab. The first answer stands.

# Judging and grading
theSearch: The search
practiceSearch: Practice search
isRelevant: Is the page relevant to this search?
howRelevant: How relevant is the page to this search?
relevant: Relevant
irrelevant: Not relevant
cannotJudge: I cannot read this page
fullPage: The full page
rateSummary: How helpful was the summary?
ratingLow: Not helpful
ratingHigh: Very helpful
checkTitle: Notes on {query}
check: This is a check that you are reading. Whatever the search was, please answer “{answer}” here.
youAnswered: You answered “{answer}”.
feedbackUnknown: 'Here is the page itself: see whether you would say the same now.'
feedbackSame: We agree. The page is shown below.
feedbackOther: 'We see it differently: our answer is “{answer}”. The page is shown below.'
pagesTitle: Now the whole pages
pages: Judge each page by what you see in it, whatever you said of its summary.

# Preference
whichIsBetter: Which summary helps you more?
left: Summary A
right: Summary B
tie: About the same

# Search tasks
yourTask: Your task
practiceTask: Practice task
taskIntro: Search, mark the pages that are relevant, and finish the task when you are done.
timeLimit: The time limit is {time} (minutes and seconds).
timeLeft: 'Time left: {time}'
startTask: Start the task
finishTask: Finish this task
yourAnswer: Your answer
marked: 'Pages marked: {count}'
searching: Searching…
openedPage: The page that you opened
backToResults: ← Back to the results
pageFailed: This page cannot be shown. Please go back to the results.
rateResults: How helpful were the results pages for this task?

# The results page
search: Search
summary: Summary
more: More
less: Less
also: 'Also:'
goTo: 'Go to: {heading}'
firstPost: First post
reply: Reply
comment: Comment
noSummary: This page has no summary.
corrected: Showing results for “{query}”.
nothingFound: Nothing was found. Try other words.
previousPage: Previous
nextPage: Next page
pageNumber: Page {number}

# Questionnaires
questionnaireTitle: A few questions
optional: (optional)
fillIn: Please type an answer.
chooseOne: Please choose at least one.
moveSlider: Please move the slider to your answer.
survey: Please open the survey, fill it in, and then come back to this page.
openSurvey: Open the survey
surveyDone: I have finished the survey

# The System Usability Scale (John Brooke, 1996)
sus1: I think that I would like to use this system frequently.
sus2: I found the system unnecessarily complex.
sus3: I thought the system was easy to use.
sus4: I think that I would need the support of a technical person to be able to use this system.
sus5: I found the various functions in this system were well integrated.
sus6: I thought there was too much inconsistency in this system.
sus7: I would imagine that most people would learn to use this system very quickly.
sus8: I found the system very cumbersome to use.
sus9: I felt very confident using the system.
sus10: I needed to learn a lot of things before I could get going with this system.
susLow: Strongly disagree
susHigh: Strongly agree

# The NASA Task Load Index (Sandra Hart and Lowell Staveland, 1988)
tlxMental: How mentally demanding was the task?
tlxPhysical: How physically demanding was the task?
tlxTemporal: How hurried or rushed was the pace of the task?
tlxPerformance: How successful were you in accomplishing what you were asked to do?
tlxEffort: How hard did you have to work to accomplish your level of performance?
tlxFrustration: How insecure, discouraged, irritated, stressed, and annoyed were you?
tlxLow: Very low
tlxHigh: Very high
tlxPerfect: Perfect
tlxFailure: Failure

# The end
finished: All your answers are saved, and you have finished the study.
screenedOutTitle: The study ends here
screenedOut: Your answers to the questions on the instructions were not the ones that we need. Thank you for trying.
timedOutTitle: This session has ended
timedOut: It was left for too long, or the researcher has closed it. The answers that you gave are saved.
pausedTitle: The study is paused
paused: >-
  This study cannot go on just now, because the software behind it has changed. Please tell the researcher. Any answers
  that you gave are saved.
prolificCode: Your code for Prolific is
returnToProlific: Return to Prolific
countdown: You will be taken there in {seconds} seconds.
stay: Stay on this page
debriefingTitle: What this study is about
changeMindTitle: If you change your mind
keepCode: 'Keep this withdrawal code. With it you can have your answers erased at any time:'
codeElsewhere: >-
  Your withdrawal code is shown only where you agreed to take part. If you no longer have it, the researcher can erase
  your answers.

# Withdrawal
withdrawTitle: Withdraw from the study
withdrawHow: >-
  Your withdrawal code was at the foot of each page of the study. Entering it here erases your answers and everything
  else that was recorded of you. This cannot be undone.
withdrawKept: Only a scrambled form of your Prolific ID is kept, with no answer, so that nobody can take part twice.
unknownCode: That code is not known here. Please check it and try again.
erase: Erase my data
withdrawnTitle: You have withdrawn
withdrawn: Your answers have been erased.
