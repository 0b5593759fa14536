# Runs a blocked-cyclic or continuous naming experiment, and fits a mixed model to its trials:
#
#   Rscript analyse.R [EXPERIMENT] [RESULTS]
#
# In an R session, source("analyse.R") leaves `trials` and `model` to go on with.
suppressPackageStartupMessages(library(lme4))

arguments <- commandArgs(trailingOnly = TRUE)
experiment <- if (length(arguments) >= 1) arguments[1] else "experiment.toml"
results <- if (length(arguments) >= 2) arguments[2] else "results"

# system2 hands its arguments to a shell, so they are quoted. --force replaces an earlier result.
paths <- shQuote(path.expand(c(results, experiment)))
status <- system2("deltalab", c("run", "--force", "-o", paths[1], paths[2]))
if (status != 0) stop("deltalab did not finish; its message is above", call. = FALSE)

# Only an empty cell is missing, so a word such as NA stays a word.
trials <- read.csv(file.path(results, "trials.csv"), na.strings = "", encoding = "UTF-8")
if (names(trials)[1] != "participant" || "phase" %in% names(trials)) {
  stop("these models are for one cohort in one phase; add the swept keys or phase to them",
       call. = FALSE)
}

# As with people, only correct responses have a naming time. Here it is counted in boosts.
trials <- subset(trials, correct == 1)

if ("condition" %in% names(trials)) {
  # Both are centred, so `related` is the interference, averaged over the cycles.
  trials$related <- ifelse(trials$condition == "homogeneous", 0.5, -0.5)
  trials$cycle_centred <- trials$cycle - mean(trials$cycle)
  formula <- boosts ~ related * cycle_centred + (1 + related | participant) + (1 + related | word)
} else if ("ordinal_position" %in% names(trials)) {
  trials <- subset(trials, filler == 0)
  trials$position <- trials$ordinal_position - mean(trials$ordinal_position)
  formula <- boosts ~ position + (1 | participant) + (1 + position | set) + (1 | word)
} else {
  stop("this is neither blocked-cyclic nor continuous naming; write a formula for it",
       call. = FALSE)
}

model <- lmer(formula, data = trials, control = lmerControl(optimizer = "bobyqa"))
cat("\n")
print(summary(model), correlation = FALSE)
write.csv(coef(summary(model)), file.path(results, "fixed_effects.csv"))
