# German. A language model translated these phrases from en.yaml, and no person has checked them. The two standard
# questionnaires are not validated translations: replace them if your study needs one.

# Einwilligung
consentTitle: Bevor Sie beginnen
recorded: >-
  Diese Website speichert Ihre Antworten, wie lange jede dauert, was Sie auf ihren Seiten öffnen und eingeben, ob ihr
  Fenster zu sehen ist, die Größe des Fensters und ob Sie Tasten, Maus oder Touch verwenden.
recordedOnScreen: Sie speichert auch, welche Suchergebnisse auf Ihrem Bildschirm stehen, wie Sie scrollen und wohin Sie zeigen.
recordedLive: Ihre Suchanfragen werden ohne Ihren Namen und Ihre Adresse an eine Suchmaschine weitergegeben.
recordedId: Auch die Teilnahme-ID in Ihrem Link wird gespeichert.
recordedCookie: >-
  Ein Cookie bringt Sie an Ihre Stelle zurück. Sie erhalten einen Code, mit dem Sie Ihre Daten löschen lassen können.
contact: Fragen richten Sie bitte an {contact}.
agree: Ich möchte teilnehmen
decline: Ich möchte nicht teilnehmen
consentVersion: Einwilligung, Fassung {version}
withdrawEarlier: Frühere Antworten widerrufen
preview: 'Vorschau: zählt nicht zu den Ergebnissen'
thanks: Vielen Dank
declined: Sie nehmen nicht teil, und es wurde nichts über Sie gespeichert.
declinedEarlier: >-
  Soeben wurde nichts gespeichert. In diesem Browser oder mit diesem Link wurde aber früher eine Sitzung begonnen, deren
  Antworten noch gespeichert sind. Wenn es Ihre sind, können Sie sie mit Ihrem Widerrufscode löschen lassen.

# Rückkehr
underWayTitle: Eine Sitzung läuft noch
underWay: Jemand hat diese Studie in diesem Browser begonnen und nicht beendet.
goOnAsMe: Das war ich. Weitermachen
startAfresh: Ich bin jemand anderes. Neu beginnen
idInUseTitle: Diese ID wurde schon verwendet
idInUse: >-
  Mit der ID in Ihrem Link wurde bereits eine Sitzung begonnen. Wenn es Ihre ist, geben Sie ihren Widerrufscode ein, um
  zu ihr zurückzukehren. Dabei wird nichts gelöscht. Andernfalls, oder wenn Sie den Code nicht haben, wenden Sie sich
  bitte an die Studienleitung.
handedOverTitle: Diese Sitzung ist hier geschlossen
handedOver: >-
  Inzwischen hat jemand anderes in diesem Browser teilgenommen. Wenn dies Ihre Sitzung war, geben Sie ihren Widerrufscode
  ein, um zu ihr zurückzukehren. Dabei wird nichts gelöscht.
goBack: Zurück zu meiner Sitzung

# Wenn jemand nicht teilnehmen kann
sorry: Sie können gerade nicht teilnehmen
notOpen: Diese Studie hat noch nicht begonnen.
closed: Diese Studie nimmt niemanden mehr auf. Vielen Dank für Ihr Interesse.
full: Diese Studie hat schon genug Teilnehmende. Vielen Dank für Ihr Interesse.
busy: Gerade nehmen zu viele Personen teil. Bitte versuchen Sie es später noch einmal.
spent: Sie haben an dieser Studie teilgenommen und widerrufen. Eine zweite Teilnahme ist nicht möglich.
badLink: Der Link ist unvollständig. Bitte öffnen Sie die Studie noch einmal über Ihre Einladung.
placeholderLink: Der Link enthält noch einen Platzhalter für Ihre ID. Bitte öffnen Sie die Studie über Prolific.
consentChanged: Die Einwilligung hat sich geändert. Bitte öffnen Sie den Link zur Studie noch einmal.
noSession: Unter dieser Adresse gibt es keine Sitzung. Bitte öffnen Sie den Link zur Studie noch einmal.
unavailable: Die Studie kann gerade nicht angezeigt werden. Bitte versuchen Sie es gleich noch einmal.

# Anleitung
instructionsTitle: Ihre Aufgabe
judgmentInstructions: >-
  Sie sehen, wonach jemand gesucht hat, und die Zusammenfassung einer gefundenen Seite. Entscheiden Sie allein anhand
  der Zusammenfassung, ob die Seite für diese Suche relevant ist.
judgmentRatings: Bewerten Sie danach, wie sehr Ihnen die Zusammenfassung dabei geholfen hat.
judgmentPages: Sie sehen auch ganze Seiten und beurteilen diese ebenso.
searchInstructions: >-
  Sie erhalten einige Suchaufgaben. Suchen Sie jeweils wie gewohnt, öffnen Sie beliebige Ergebnisse und markieren Sie
  die Seiten, die für die Aufgabe relevant sind. Beenden Sie eine Aufgabe, wenn Sie das Gesuchte gefunden haben oder
  aufgeben würden.
searchAnswers: Tragen Sie vorher Ihre Antwort in das Feld ein.
searchRatings: Bewerten Sie danach, wie sehr Ihnen die Ergebnisseiten geholfen haben.
assessmentInstructions: >-
  Sie sehen, wonach jemand gesucht hat, und eine Seite. Lesen Sie so viel davon wie nötig und geben Sie an, wie relevant
  sie für diese Suche ist.
preferenceInstructions: >-
  Sie sehen, wonach jemand gesucht hat, und zwei Zusammenfassungen derselben Seite. Geben Sie an, welche Ihnen mehr bei
  der Entscheidung helfen würde, ob Sie die Seite öffnen.
pace: 'Arbeiten Sie wie bei einer eigenen Suche: zügig, aber sorgfältig. Ihre Sitzung hat {count} Schritte.'
keysHint: Sie können mit den Schaltflächen antworten oder mit der Taste, die jeweils darauf steht.
tryAgain: 'Nicht alle Antworten waren richtig. Bitte lesen Sie die Anleitung noch einmal: Sie haben einen weiteren Versuch.'
start: Beginnen

# Jeder Schritt
progress: Fortschritt
position: '{position} von {total}'
goOn: Weiter
continue: Weiter
afterPracticeTitle: Das war die Übung
afterPractice: Ab jetzt zählen Ihre Antworten, und Sie erhalten keine Rückmeldung mehr dazu.
withdrawalCode: Widerrufscode
withdraw: Widerrufen
messages: Meldungen
needsScript: Diese Studie braucht JavaScript, um Zeiten zu messen. Bitte schalten Sie es ein und laden Sie die Seite neu.
unsaved: >-
  Ihre letzten Antworten sind noch nicht gespeichert: Die Verbindung oder der Server der Studie ist ausgefallen. Bitte
  lassen Sie diese Seite offen, es geht von selbst weiter.
unloaded: Die Seite kann gerade nicht geladen werden. Bitte lassen Sie dieses Fenster offen, es geht von selbst weiter.
savingFailed: Das Speichern ist fehlgeschlagen. Bitte sagen Sie der Studienleitung Bescheid.
answeredElsewhere: Das wurde schon in einem anderen Tab beantwortet. Die erste Antwort gilt.

# Beurteilen
theSearch: Die Suche
practiceSearch: Suche zur Übung
isRelevant: Ist die Seite für diese Suche relevant?
howRelevant: Wie relevant ist die Seite für diese Suche?
relevant: Relevant
irrelevant: Nicht relevant
cannotJudge: Ich kann diese Seite nicht lesen
fullPage: Die ganze Seite
rateSummary: Wie hilfreich war die Zusammenfassung?
ratingLow: Nicht hilfreich
ratingHigh: Sehr hilfreich
checkTitle: Notizen zu {query}
check: Hiermit prüfen wir, ob Sie mitlesen. Bitte antworten Sie hier unabhängig von der Suche mit „{answer}“.
youAnswered: Ihre Antwort war „{answer}“.
feedbackUnknown: Hier ist die Seite selbst. Würden Sie jetzt genauso antworten?
feedbackSame: Das sehen wir auch so. Die Seite steht unten.
feedbackOther: 'Wir sehen es anders: Unsere Antwort ist „{answer}“. Die Seite steht unten.'
pagesTitle: Nun die ganzen Seiten
pages: Beurteilen Sie jede Seite nach dem, was Sie darin sehen, unabhängig von Ihrer Antwort zur Zusammenfassung.

# Vergleich
whichIsBetter: Welche Zusammenfassung hilft Ihnen mehr?
left: Fassung A
right: Fassung B
tie: Etwa gleich

# Suchaufgaben
yourTask: Ihre Aufgabe
practiceTask: Übungsaufgabe
taskIntro: Suchen Sie, markieren Sie die relevanten Seiten und beenden Sie die Aufgabe, wenn Sie fertig sind.
timeLimit: Die Zeit ist auf {time} (Minuten und Sekunden) begrenzt.
timeLeft: 'Restzeit: {time}'
startTask: Aufgabe beginnen
finishTask: Aufgabe beenden
yourAnswer: Ihre Antwort
marked: 'Markierte Seiten: {count}'
searching: Suche läuft…
openedPage: Die geöffnete Seite
backToResults: ← Zurück zu den Ergebnissen
pageFailed: Diese Seite kann nicht angezeigt werden. Bitte gehen Sie zurück zu den Ergebnissen.
rateResults: Wie hilfreich waren die Ergebnisseiten bei dieser Aufgabe?

# Die Ergebnisseite
search: Suchen
summary: Zusammenfassung
more: Mehr
less: Weniger
also: 'Außerdem:'
goTo: 'Gehe zu: {heading}'
firstPost: Erster Beitrag
reply: Antwort
comment: Kommentar
noSummary: Zu dieser Seite gibt es keine Zusammenfassung.
corrected: Angezeigt werden Ergebnisse für „{query}“.
nothingFound: Es wurde nichts gefunden. Versuchen Sie es mit anderen Wörtern.
previousPage: Zurück
nextPage: Nächste Seite
pageNumber: Seite {number}

# Fragebögen
questionnaireTitle: Ein paar Fragen
optional: (freiwillig)
fillIn: Bitte geben Sie eine Antwort ein.
chooseOne: Bitte wählen Sie mindestens eine Antwort.
moveSlider: Bitte schieben Sie den Regler auf Ihre Antwort.
survey: Bitte öffnen Sie die Umfrage, füllen Sie sie aus und kehren Sie dann zu dieser Seite zurück.
openSurvey: Umfrage öffnen
surveyDone: Ich habe die Umfrage beendet

# Die System Usability Scale (John Brooke, 1996)
sus1: Ich denke, dass ich dieses System gern häufig benutzen würde.
sus2: Ich fand das System unnötig kompliziert.
sus3: Ich fand das System einfach zu benutzen.
sus4: Ich denke, dass ich die Hilfe einer technisch versierten Person bräuchte, um dieses System benutzen zu können.
sus5: Ich fand, dass die verschiedenen Funktionen dieses Systems gut zusammenpassten.
sus6: Ich fand, dass dieses System zu viele Unstimmigkeiten hatte.
sus7: Ich kann mir vorstellen, dass die meisten Menschen den Umgang mit diesem System sehr schnell lernen.
sus8: Ich fand das System sehr umständlich zu benutzen.
sus9: Ich fühlte mich bei der Benutzung des Systems sehr sicher.
sus10: Ich musste vieles lernen, bevor ich mit diesem System arbeiten konnte.
susLow: Stimme gar nicht zu
susHigh: Stimme voll zu

# Der NASA Task Load Index (Sandra Hart und Lowell Staveland, 1988)
tlxMental: Wie hoch war die geistige Anforderung der Aufgabe?
tlxPhysical: Wie hoch war die körperliche Anforderung der Aufgabe?
tlxTemporal: Wie hoch war der Zeitdruck bei der Aufgabe?
tlxPerformance: Wie erfolgreich haben Sie erreicht, worum Sie gebeten wurden?
tlxEffort: Wie sehr mussten Sie sich anstrengen, um Ihre Leistung zu erreichen?
tlxFrustration: Wie unsicher, entmutigt, gereizt, gestresst und verärgert waren Sie?
tlxLow: Sehr gering
tlxHigh: Sehr hoch
tlxPerfect: Perfekt
tlxFailure: Misserfolg

# Das Ende
finished: Alle Ihre Antworten sind gespeichert, und Sie haben die Studie abgeschlossen.
screenedOutTitle: Die Studie endet hier
screenedOut: Ihre Antworten auf die Fragen zur Anleitung waren nicht die, die wir brauchen. Danke für Ihren Versuch.
timedOutTitle: Diese Sitzung ist beendet
timedOut: Sie war zu lange unterbrochen, oder die Studienleitung hat sie geschlossen. Ihre Antworten sind gespeichert.
pausedTitle: Die Studie ist angehalten
paused: >-
  Diese Studie kann gerade nicht weitergehen, weil sich ihre Software geändert hat. Bitte sagen Sie der Studienleitung
  Bescheid. Bisherige Antworten sind gespeichert.
prolificCode: Ihr Code für Prolific lautet
returnToProlific: Zurück zu Prolific
countdown: Sie werden in {seconds} Sekunden dorthin weitergeleitet.
stay: Auf dieser Seite bleiben
debriefingTitle: Worum es in dieser Studie geht
changeMindTitle: Falls Sie es sich anders überlegen
keepCode: 'Bewahren Sie diesen Widerrufscode auf. Damit können Sie Ihre Antworten jederzeit löschen lassen:'
codeElsewhere: >-
  Ihr Widerrufscode wird nur dort angezeigt, wo Sie eingewilligt haben. Wenn Sie ihn nicht mehr haben, kann die
  Studienleitung Ihre Antworten löschen.

# Widerruf
withdrawTitle: Teilnahme widerrufen
withdrawHow: >-
  Ihr Widerrufscode stand unten auf jeder Seite der Studie. Wenn Sie ihn hier eingeben, werden Ihre Antworten und alles
  andere gelöscht, was über Sie gespeichert wurde. Das lässt sich nicht rückgängig machen.
withdrawKept: >-
  Nur eine unkenntlich gemachte Form Ihrer Prolific-ID bleibt erhalten, ohne Antworten, damit niemand zweimal teilnimmt.
unknownCode: Dieser Code ist hier nicht bekannt. Bitte prüfen Sie ihn und versuchen Sie es noch einmal.
erase: Meine Daten löschen
withdrawnTitle: Sie haben widerrufen
withdrawn: Ihre Antworten wurden gelöscht.
