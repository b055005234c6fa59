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

trials <- subset(read_table("trials.csv"), analysed == 1 & phase %in% c("summary", "task"))
if (any(trials$scripted == 1)) cat("SCRIPTED DATA: some or all of these rows come from scripts, not people.\n")
# The study's first condition is the reference that the others are compared with.
trials$condition <- factor(trials$condition, levels = read_table("conditions.csv")$condition)
is_search <- "clicks" %in% names(trials)
trials$item <- if (is_search) trials$topic else paste(trials$topic, trials$page)

# People and items (pages for a topic, or search tasks) are crossed random effects. With enough people, try a slope
# for each of them too: (1 + condition | participant).
fit <- function(title, outcome, rows, family = NULL) {
  cat("\n==", title, "==\n")
  rows$y <- eval(outcome, rows)
  rows <- droplevels(rows[is.finite(rows$y), ])
  varies <- sapply(rows[c("participant", "item", "condition", "y")], function(values) length(unique(values)) > 1)
  if (!all(varies)) {
    lacking <- c("participants", "items", "conditions", "different values")[!varies]
    return(cat("Not fitted: it needs at least two ", paste(lacking, collapse = ", "), ".\n", sep = ""))
  }
  model <- function(formula) if (is.null(family)) lmer(formula, rows, REML = FALSE) else glmer(formula, rows, family)
  tryCatch({
    full <- model(y ~ condition + (1 | participant) + (1 | item))
    without <- model(y ~ 1 + (1 | participant) + (1 | item))
    print(summary(full), correlation = FALSE)
    cat("\nDoes the condition matter? A likelihood-ratio test:\n")
    print(anova(without, full))
  }, error = function(error) cat("Not fitted:", conditionMessage(error), "\n"))
}

if (is_search) {
  fit("Task time (log seconds)", quote(log(active_ms / 1000)), trials)
  fit("Clicks (Poisson)", quote(clicks), trials, poisson)
  fit("Precision", quote(precision), trials)
} else {
  fit("Accuracy (log odds of a correct answer)", quote(correct), trials, binomial)
  fit("Decision time (log seconds)", quote(log(active_ms / 1000)), subset(trials, valid_time == 1))
}
fit("Rating", quote(as.numeric(rating)), trials)
