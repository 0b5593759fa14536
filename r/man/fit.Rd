\name{fit}
\alias{fit}
\title{Fit a Model to Naming or Looking Times}
\description{
Networks replay each person's trials, a straight line links them to the times, and the result is
tested on held-out people against simpler accounts.
}
\usage{
fit(experiment = NULL, data = NULL, free = NULL, ..., free_by_group = NULL,
    columns = NULL, folder = NULL, force = FALSE, threads = NULL,
    inputs = NULL)
}
\arguments{
\item{experiment}{As for \code{\link{run}}, or an earlier fit. Naming times with a column of sets
  need none.}
\item{data}{People's trials: a data frame, one or more files, or a folder of files.}
\item{free}{Keys to estimate, such as \code{"test.noise"}, or a list of their ranges, such as
  \code{list(test.noise = c(0.05, 1))}.}
\item{\dots}{\link[=deltalab-keys]{Keys} that change the experiment.}
\item{free_by_group}{As \code{free}, with a value for each group of infants.}
\item{columns}{A list of the keys of the section \code{data}, such as \code{list(rt = "latency")}.}
\item{folder, force, threads, inputs}{As for \code{\link{run}}.}
}
\details{
Naming times have a row for each trial, with the columns \code{participant}, \code{trial},
\code{word}, \code{rt}, \code{correct} and \code{set}. Keep errors and fillers in, since the
networks learn from them too. Looking times have the columns \code{participant}, \code{group},
\code{trial}, \code{item} and \code{looking}.

Read the messages: they say how the data were understood. Do not report an estimate whose
\code{identified} is 0. A kept \file{run.json} holds all of a data frame.
}
\value{
A \link[=deltalab-result]{result}. The table \code{fit} has the estimates, \code{comparison} the
tests on held-out people, and \code{trials} your trials with the model's predictions.
}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  experiment <- list(
    seed = 1, vocabulary.grid = list(rows = 4, columns = 3),
    procedure = list(kind = "continuous", lags = c(3, 3))
  )
  # Simulated trials stand in for people's.
  people <- run(experiment, participants = 8)$trials
  people$rt <- 500 + 20 * people$boosts + rnorm(nrow(people), sd = 5)
  people <- people[c("participant", "trial", "word", "set", "rt", "correct")]
  fitted <- fit(experiment, people, fit.networks = 16)
  plot(fitted)
  summary(fitted)
}
}
