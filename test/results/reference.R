# Works out a report's figures from an exported folder with R's own functions, and prints "path<TAB>value" lines.
folder <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) read.csv(file.path(folder, name), fileEncoding = "UTF-8-BOM", na.strings = "")
trials <- subset(read("trials.csv"), analysed == 1)
design <- read("conditions.csv")
conditions <- design$condition
say <- function(value, ...) {
  if (length(value) > 1) for (j in seq_along(value)) say(value[j], ..., j - 1)
  else if (is.finite(value)) cat(paste(..., sep = "."), "\t", sprintf("%.15g", value), "\n", sep = "")
}
# R refuses values that do not vary, where the report has null.
or_na <- function(value) tryCatch(value, error = function(error) NA)

# R's own exact tests take no ties, so every pattern of signs, and every way to part the people, is tried.
signed_rank_p <- function(d) {
  d <- round(d, 12)[round(d, 12) != 0]
  if (length(d) == 0) return(NA)
  sums <- as.matrix(expand.grid(rep(list(c(-1, 1)), length(d)))) %*% rank(abs(d))
  mean(abs(sums) >= abs(sum(sign(d) * rank(abs(d)))))
}
rank_sum_p <- function(a, b) {
  ranks <- rank(round(c(a, b), 12)) - (length(a) + length(b) + 1) / 2
  mean(abs(combn(ranks, length(a), sum)) >= abs(sum(ranks[seq_along(a)])))
}
holm <- function(p) p.adjust(p, "holm", n = length(p))
needed <- function(effect, type) {
  if (!is.finite(effect) || abs(effect) < 0.05 || abs(effect) > 3) return(NA)
  ceiling(power.t.test(delta = abs(effect), power = 0.8, type = type, tol = 1e-9)$n)
}

jackknife_error <- function(units, statistic) {
  without <- sapply(seq_along(units), function(j) statistic(do.call(rbind, units[-j])))
  sqrt(var(without) * (length(units) - 1)^2 / length(units))
}
jackknife_interval <- function(units, statistic) {
  statistic(do.call(rbind, units)) + qt(c(0.025, 0.975), length(units) - 1) * jackknife_error(units, statistic)
}
share_interval <- function(units, statistic) {
  share <- statistic(do.call(rbind, units))
  n <- share * (1 - share) / jackknife_error(units, statistic)^2
  level <- 2 * pnorm(qt(0.975, length(units) - 1)) - 1
  or_na(suppressWarnings(prop.test(share * n, n, conf.level = level, correct = FALSE))$conf.int)
}

# `groups` lists the conditions that one unit meets.
compare <- function(rows, unit, measure, groups, at) {
  all <- tapply(seq_len(nrow(rows)), rows[c(unit, "condition")], function(j) measure(rows[j, ]))
  say(colMeans(all[, unlist(groups), drop = FALSE], na.rm = TRUE), at, "means")
  Ys <- lapply(groups, function(own) na.omit(all[, own, drop = FALSE]))
  Y <- do.call(rbind, Ys)
  group <- factor(rep(seq_along(Ys), sapply(Ys, nrow)))
  say(nrow(Y), at, "people")
  if (any(sapply(Ys, nrow) < 2) || var(c(Y)) == 0) return()
  effect <- function(table, row, name) {
    if (!is.data.frame(table)) return()
    say(table$F[row], at, name, "f")
    say(table$`Pr(>F)`[row], at, name, "p")
    if (!is.null(table$`G-G Pr`)) say(table$`G-G Pr`[row], at, name, "pCorrected")
  }
  if (length(groups) == 1) {
    effect(or_na(anova(lm(Y ~ 1), X = ~1, test = "Spherical")), 1, "anova")
    if (ncol(Y) > 2 && nrow(Y) > ncol(Y)) say(mauchly.test(lm(Y ~ 1), X = ~1)$p.value, at, "anova.mauchly.p")
    say(friedman.test(round(Y, 12))$statistic, at, "friedman.chiSquared")
    if (ncol(Y) > 2) say(friedman.test(round(Y, 12))$p.value, at, "friedman.p")
    else say(or_na(binom.test(sum(round(Y[, 1] - Y[, 2], 12) > 0), sum(round(Y[, 1] - Y[, 2], 12) != 0))$p.value), at, "friedman.p")
  } else if (ncol(Y) == 1) {
    welch <- oneway.test(Y[, 1] ~ group)
    if (is.finite(welch$p.value)) for (part in list(c("statistic", "f"), c("p.value", "p"))) say(welch[[part[1]]], at, "welchAnova", part[2])
    if (length(groups) > 2) say(kruskal.test(round(Y[, 1], 12), group)$p.value, at, "kruskalWallis.p")
  } else {
    # Type III: each effect is dropped from the whole model, whose groups are coded to sum to zero.
    D <- model.matrix(~group, contrasts.arg = list(group = "contr.sum"))
    whole <- lm(Y ~ 0 + D)
    effect(anova(lm(rowMeans(Y) ~ group)), 1, "mixed.group")
    effect(or_na(anova(whole, lm(Y ~ 0 + D[, -1]), X = ~1, test = "Spherical")), 2, "mixed.level")
    effect(or_na(anova(whole, lm(Y ~ 1), X = ~1, test = "Spherical")), 2, "mixed.interaction")
    if (ncol(Y) > 2) say(mauchly.test(whole, X = ~1)$p.value, at, "mixed.mauchly.p")
  }

  two_of <- function(n) if (n > 1) combn(n, 2, simplify = FALSE)
  gaps <- do.call(c, lapply(Ys, function(Y) lapply(two_of(ncol(Y)), function(j) round(Y[, j[2]] - Y[, j[1]], 12))))
  samples <- do.call(c, lapply(1:ncol(Y), function(k) lapply(two_of(length(Ys)), function(j) lapply(Ys[j], `[`, , k))))
  by_means <- holm(c(
    unlist(lapply(gaps, function(d) or_na(t.test(d)$p.value))),
    unlist(lapply(samples, function(s) or_na(t.test(s[[2]], s[[1]])$p.value)))
  ))
  by_ranks <- holm(c(unlist(lapply(gaps, signed_rank_p)), unlist(lapply(samples, function(s) {
    if (var(unlist(s)) > 0) rank_sum_p(s[[1]], s[[2]]) else NA
  }))))
  for (j in seq_along(gaps)) {
    d <- gaps[[j]]
    say(or_na(t.test(d)$conf.int), at, "pairs", j - 1, "t.interval")
    say(by_means[j], at, "pairs", j - 1, "t.pHolm")
    say(by_ranks[j], at, "pairs", j - 1, "wilcoxon.pHolm")
    say(needed(mean(d) / sd(d), "paired"), at, "pairs", j - 1, "peopleNeeded")
  }
  for (j in seq_along(samples)) {
    a <- samples[[j]][[1]]
    b <- samples[[j]][[2]]
    if (var(a) + var(b) == 0) next
    pair <- paste(at, "groupPairs", j - 1, sep = ".")
    say(t.test(b, a)$conf.int, pair, "welch.interval")
    say(t.test(b, a)$parameter, pair, "welch.df")
    say(by_means[length(gaps) + j], pair, "welch.pHolm")
    say(wilcox.test(round(b, 12), round(a, 12), exact = FALSE)$statistic, pair, "mannWhitney.u")
    say(by_ranks[length(gaps) + j], pair, "mannWhitney.pHolm")
    d <- t.test(b, a, var.equal = TRUE)$statistic * sqrt(1 / length(a) + 1 / length(b))
    g <- d * (1 - 3 / (4 * (length(a) + length(b)) - 9))
    say(g, pair, "welch.g")
    say(needed(g, "two.sample"), pair, "peopleNeeded")
  }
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
measures <- list()

if ("clicks" %in% names(trials)) {
  measures <- lapply(alist(
    seconds = active_ms / 1000, clicks = clicks, precision = precision, rating = rating, found = marked_relevant,
    recall = marked_relevant / relevant_pages, firstRelevantSeconds = first_relevant_ms / 1000, success = success
  ), average)
} else if ("given_grade" %in% names(trials)) {
  # Krippendorff's α by its definition: the distances within pairs, over those between any two grades.
  alpha <- function(t) {
    item <- paste(t$topic, t$page)
    distance <- outer(rank(t$given_grade), rank(t$given_grade), "-")^2
    1 - (nrow(t) - 1) * sum(distance * outer(item, item, "==") / (c(table(item)[item]) - 1)) / sum(distance)
  }
  pairs <- Filter(function(t) nrow(t) > 1, split(trials, paste(trials$topic, trials$page)))
  say(alpha(do.call(rbind, pairs)), "assessment.agreement.ordinalAlpha")
  interval <- pmin(1, pmax(-1, jackknife_interval(pairs, alpha)))
  say(interval, "assessment.agreement.ordinalInterval")
  for (grade in 0:3) say(sum(trials$given_grade == grade), "assessment.grades", grade, "given")
} else if ("winner" %in% names(trials)) {
  trials$left <- c(left = 1, tie = 0.5, right = 0)[trials$answer]
  strength <- function(j) function(t) {
    X <- sapply(conditions, function(one) (t$condition == one) - (t$other_condition == one))
    all <- c(0, coef(glm(t$left ~ 0 + X[, -1], quasibinomial, epsilon = 1e-12)))
    all[j] - mean(all)
  }
  for (j in seq_along(conditions)) {
    say(strength(j)(trials), "preferences.strengths", j - 1, "strength")
    say(jackknife_interval(split(trials, trials$participant), strength(j)), "preferences.strengths", j - 1, "interval")
  }
  for (unit in list(c("participant", "preferences.pairs"), c("topic", "preferences.pairsOverTopics"))) {
    p <- sapply(seq_len(choose(length(conditions), 2)), function(j) {
      pair <- combn(conditions, 2)[, j]
      own <- subset(trials, condition %in% pair & other_condition %in% pair)
      share <- function(t) mean(ifelse(t$condition == pair[1], t$left, 1 - t$left))
      units <- split(own, own[[unit[1]]])
      say(sum(own$winner == pair[1], na.rm = TRUE), unit[2], j - 1, "wins")
      say(share(own), unit[2], j - 1, "share")
      say(share_interval(units, share), unit[2], j - 1, "interval")
      signed_rank_p(sapply(units, share) - 0.5)
    })
    for (j in seq_along(p)) say(holm(p)[j], unit[2], j - 1, "wilcoxon.pHolm")
  }
} else {
  trials <- subset(trials, phase == "summary")
  seconds <- function(t) t$active_ms[t$valid_time == 1] / 1000
  measures <- c(rates, seconds = function(t) median(seconds(t)), rating = average(quote(rating)))
  for (j in seq_along(conditions)) {
    own <- subset(trials, condition == conditions[j])
    at <- paste0("judgments.conditions.", j - 1)
    for (name in names(rates)) say(rates[[name]](own), at, "pooled", name)
    say(mean(sapply(split(own, own$topic), rates$accuracy)), at, "topicMeans.accuracy")
    say(share_interval(split(own, own$participant), rates$accuracy), at, "pooledIntervals.accuracy")
    say(jackknife_interval(split(own, own$participant), rates$dPrime), at, "pooledIntervals.dPrime")
    say(count(own, 1, 0), at, "counts.fp")
    say(mean(seconds(own)), at, "meanSeconds")
    say(mean(own$words), at, "words")
  }
}

groups <- if (any(!is.na(design$group))) unname(split(conditions, design$group)) else list(conditions)
if (length(groups) == 1 && any(!is.na(read("participants.csv")$group))) groups <- as.list(conditions)
for (name in names(measures)) {
  compare(trials, "participant", measures[[name]], groups, name)
  compare(trials, "topic", measures[[name]], list(unlist(groups)), paste0("topics.", name))
}

if (file.exists(file.path(folder, "responses.csv"))) {
  responses <- subset(read("responses.csv"), analysed == 1)
  sus <- function(t) {
    answers <- t$value[match(paste0("sus", 1:10), t$question)]
    2.5 * (20 + sum(answers * c(1, -1)))
  }
  compare(subset(responses, questionnaire == "usability"), "participant", sus, groups, "usability")
  compare(subset(responses, questionnaire == "load"), "participant", average(quote(value)), groups, "load")
}
