# Works out a report's figures from an exported trials.csv with R's own functions, and prints "path<TAB>value" lines.
arguments <- commandArgs(trailingOnly = TRUE)
trials <- read.csv(arguments[1], fileEncoding = "UTF-8-BOM", na.strings = "", colClasses = c(topic = "character"))
conditions <- arguments[-1]
trials <- subset(trials, analysed == 1 & phase != "page")
say <- function(value, ...) cat(paste(..., sep = "."), "\t", sprintf("%.15g", value), "\n", sep = "")

# R's own exact test takes no ties, so every pattern of signs is tried.
signed_rank_p <- function(d) {
  d <- d[d != 0]
  sums <- as.matrix(expand.grid(rep(list(c(-1, 1)), length(d)))) %*% rank(abs(d))
  mean(abs(sums) >= abs(sum(sign(d) * rank(abs(d)))))
}

count <- function(t, said, truth) sum(t$relevant == said & t$truth == truth, na.rm = TRUE)
rate <- function(formula) function(t) {
  eval(formula, list(tp = count(t, 1, 1), fp = count(t, 1, 0), fn = count(t, 0, 1), tn = count(t, 0, 0)))
}
average <- function(formula) function(t) mean(eval(formula, t), na.rm = TRUE)
rates <- list(
  accuracy = rate(quote((tp + tn) / (tp + fp + fn + tn))),
  f = rate(quote(2 * tp / (2 * tp + fp + fn))),
  dPrime = rate(quote({
    share <- (tp + fn) / (tp + fp + fn + tn)
    qnorm((tp + share) / (tp + fn + 2 * share)) - qnorm((fp + 1 - share) / (fp + tn + 2 - 2 * share))
  }))
)

if ("clicks" %in% names(trials)) {
  measures <- lapply(alist(seconds = active_ms / 1000, clicks = clicks, precision = precision, rating = rating), average)
} else {
  seconds <- function(t) t$active_ms[t$valid_time == 1] / 1000
  measures <- c(rates, seconds = function(t) median(seconds(t)), rating = average(quote(rating)))
  for (j in seq_along(conditions)) {
    own <- subset(trials, condition == conditions[j])
    at <- paste0("judgments.conditions.", j - 1)
    for (name in names(rates)) say(rates[[name]](own), at, "pooled", name)
    say(count(own, 1, 0), at, "counts.fp")
    say(mean(seconds(own)), at, "meanSeconds")
    say(mean(own$words), at, "words")
  }
}

for (name in names(measures)) {
  Y <- sapply(conditions, function(one) {
    own <- subset(trials, condition == one)
    sapply(split(own, own$participant), measures[[name]])
  })
  for (j in seq_along(conditions)) say(mean(Y[, j], na.rm = TRUE), name, "conditions", j - 1, "mean")
  Y <- Y[complete.cases(Y), ]
  say(nrow(Y), name, "people")
  model <- lm(Y ~ 1)
  table <- anova(model, X = ~1, test = "Spherical")
  say(table$F[1], name, "anova.f")
  say(table$`Pr(>F)`[1], name, "anova.p")
  say(table$`G-G Pr`[1], name, "anova.pCorrected")
  if (ncol(Y) > 2) say(mauchly.test(model, X = ~1)$p.value, name, "anova.mauchly.p")
  say(friedman.test(round(Y, 12))$statistic, name, "friedman.chiSquared")

  differences <- combn(ncol(Y), 2, function(pair) round(Y[, pair[2]] - Y[, pair[1]], 12), simplify = FALSE)
  t_holm <- p.adjust(sapply(differences, function(d) t.test(d)$p.value), "holm")
  rank_holm <- p.adjust(sapply(differences, signed_rank_p), "holm")
  for (j in seq_along(differences)) {
    d <- differences[[j]]
    at <- paste(name, "pairs", j - 1, sep = ".")
    say(t.test(d)$conf.int[1], at, "t.interval.0")
    say(t_holm[j], at, "t.pHolm")
    say(rank_holm[j], at, "wilcoxon.pHolm")
    dz <- abs(mean(d) / sd(d))
    if (dz > 0.05) say(ceiling(power.t.test(delta = dz, power = 0.8, type = "paired", tol = 1e-9)$n), at, "peopleNeeded")
  }
}
