# Mixed models for a Skimtree study. Run with: Rscript analysis.R
# It needs lme4: install.packages("lme4")
suppressPackageStartupMessages(library(lme4))

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script) == 1) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."

# Ids stay text, only an empty cell is missing, and the apostrophe that guards text in spreadsheets comes off.
read_table <- function(name) {
  read <- function(file, ...) {
    lines <- readLines(file.path(folder, file), encoding = "UTF-8")
    lines[1] <- sub("^[^a-z]+", "", lines[1])  # The byte order mark, which not every locale skips.
    read.csv(text = lines, na.strings = "", encoding = "UTF-8", ...)
  }
  codebook <- read("codebook.csv")
  text <- codebook$column[codebook$file == name & codebook$type == "text"]
  table <- read(name, colClasses = setNames(rep("character", length(text)), text))
  table[text] <- lapply(table[text], function(column) sub("^'", "", column))
  table
}

trials <- subset(read_table("trials.csv"), analysed == 1)
if (any(trials$scripted == 1)) cat("SCRIPTED DATA: some or all of these rows come from scripts, not people.\n")
conditions <- read_table("conditions.csv")
is_mixed <- any(!is.na(conditions$level))

# The study's first condition is the reference that the others are compared with. An item is a page for a topic, or a
# search task.
prepare <- function(rows) {
  rows$item <- paste(rows$topic, rows$page)
  place <- match(rows$condition, conditions$condition)
  for (name in c("condition", "group", "level")) {
    rows[[name]] <- factor(conditions[[name]][place], levels = unique(conditions[[name]]))
  }
  rows
}

# People differ in how much a condition helps them, and so do items. A model that has only their intercepts takes that
# for evidence, and finds effects that are not there. So a factor gets a random slope for each unit that meets several
# of its levels more than once. Where a unit has one row for each level, the residual is that slope already.
random_effects <- function(rows, unit, varied, has_residual) {
  if (length(unique(rows[[unit]])) < 2) return(NULL)
  counts <- table(rows[[unit]], rows[[varied]])
  within <- any(rowSums(counts > 0) > 1)
  repeated <- sum(counts) > if (has_residual) length(counts) else sum(counts > 0)
  if (within && repeated) {
    sprintf("(1 + %s | %s)", varied, unit)
  } else if (any(rowSums(counts) > 1)) {
    sprintf("(1 | %s)", unit)
  }
}

# With slopes and few people, lme4's default optimiser can stop short of the best fit, which bobyqa does less often.
fit_model <- function(terms, rows, family) {
  formula <- reformulate(terms, "y")
  if (!any(grepl("|", terms, fixed = TRUE))) {
    glm(formula, if (is.null(family)) gaussian else family, rows)
  } else if (is.null(family)) {
    lmer(formula, rows, REML = FALSE, control = lmerControl(optimizer = "bobyqa", calc.derivs = FALSE))
  } else {
    glmer(formula, rows, family, control = glmerControl(optimizer = "bobyqa", calc.derivs = FALSE))
  }
}

# Fits `full`, and tests it against `without`, which has the same random effects. A "singular fit" only says that one
# of the variances is estimated as 0.
test_model <- function(title, rows, full, without, random, family = NULL) {
  cat("\n==", title, "==\n")
  if (length(unique(rows$participant)) < 2 || length(unique(rows$y)) < 2) {
    return(cat("Not fitted: it needs at least two participants, and two different values.\n"))
  }
  tryCatch({
    cat("Model: y ~", paste(c(full, random), collapse = " + "), "\n")
    with_effect <- fit_model(c(full, random), rows, family)
    print(summary(with_effect), correlation = FALSE)
    if (is.null(without)) return(invisible())
    cat("\nDoes the condition matter? A likelihood-ratio test:\n")
    without_effect <- fit_model(c(without, random), rows, family)
    if (logLik(with_effect) < logLik(without_effect) - 0.001) cat("The fit stopped short, so this test is not valid.\n")
    print(anova(without_effect, with_effect, test = if (is.null(random) && is.null(family)) "F" else "Chisq"))
  }, error = function(error) cat("Not fitted:", conditionMessage(error), "\n"))
}

fit <- function(title, outcome, rows, family = NULL) {
  rows$y <- eval(outcome, rows)
  rows <- droplevels(subset(prepare(rows), is.finite(y) & !is.na(condition)))
  if (nrow(rows) == 0) return(invisible())
  if (nlevels(rows$condition) < 2) return(cat("\n==", title, "==\nNot fitted: it needs at least two conditions.\n"))
  random <- c(
    random_effects(rows, "participant", if (is_mixed) "level" else "condition", is.null(family)),
    random_effects(rows, "item", "condition", is.null(family))
  )
  test_model(title, rows, if (is_mixed) "group * level" else "condition", "1", random, family)
}

if ("clicks" %in% names(trials)) {
  fit("Task time (log seconds)", quote(log(active_ms / 1000)), trials)
  fit("Clicks (Poisson)", quote(clicks), trials, poisson)
  fit("Precision", quote(precision), trials)
  fit("Recall", quote(recall), trials)
  fit("Success (log odds)", quote(success), trials, binomial)
} else if ("winner" %in% names(trials)) {
  # For every two conditions, the log odds that the first is preferred. The intercepts of people and items are their
  # own liking for it, so they are the slopes of the models above. Ties are left out.
  for (pair in combn(conditions$condition, 2, simplify = FALSE)) {
    rows <- prepare(subset(trials, condition %in% pair & other_condition %in% pair & !is.na(winner)))
    rows$y <- as.numeric(rows$winner == pair[1])
    rows$on_left <- (rows$condition == pair[1]) - 0.5
    title <- sprintf("Preference for %s over %s (log odds)", pair[1], pair[2])
    test_model(title, rows, "on_left", "0 + on_left", c("(1 | participant)", "(1 | item)"), binomial)
  }
} else if ("given_grade" %in% names(trials)) {
  # How much of the variance in grades is due to the page, and how much to the assessor.
  rows <- transform(prepare(subset(trials, !is.na(given_grade))), y = given_grade)
  test_model("Grades", rows, "1", NULL, c("(1 | participant)", "(1 | item)"))
} else {
  trials <- subset(trials, phase == "summary")
  fit("Accuracy (log odds of a correct answer)", quote(correct), trials, binomial)
  fit("Decision time (log seconds)", quote(log(active_ms / 1000)), subset(trials, valid_time == 1))
}
if ("rating" %in% names(trials)) fit("Rating", quote(as.numeric(rating)), trials)

if (file.exists(file.path(folder, "scores.csv")) && !"winner" %in% names(trials)) {
  scores <- subset(read_table("scores.csv"), analysed == 1)
  for (name in unique(scores$questionnaire)) {
    fit(paste("Score of", name), quote(score), subset(scores, questionnaire == name))
  }
}
