\name{run}
\alias{run}
\title{Run an Experiment}
\description{
Runs an experiment on simulated participants: picture naming, infant habituation or a tlearn network.
}
\usage{
run(experiment = NULL, ..., folder = NULL, force = FALSE, threads = NULL,
    inputs = NULL)
}
\arguments{
\item{experiment}{An experiment file, a \file{run.json}, a list of the same keys, or the result of
  an earlier \code{run} or \code{\link{design}}.}
\item{\dots}{Keys that add to the experiment's or replace them, such as \code{seed = 1},
  \code{model.noise = 0.1} or \code{model = list(noise = 0.1)}. See \link{deltalab-keys}.}
\item{folder}{Where to keep the files that the command writes. Without it, the tables are only in
  the result, and the report is in R's temporary folder.}
\item{force}{Whether to replace an earlier result in \code{folder}. Files that you added stay.}
\item{threads}{How many processors to use. The default is all. Results do not depend on it.}
\item{inputs}{The folder of the experiment's input files, if they have moved.}
}
\details{
With a seed, the result is the same as the command's. Without one, the program draws one:
\code{set.seed} has no say. The result remembers it, so \code{run(result, folder = "kept")} keeps a
result that you have already seen.

A kept \file{run.json} holds the data frames that you gave, so \command{deltalab run run.json} can
rebuild the result. Remember that before you share one that was made from people's data.

Interrupting R stops the program. With a \code{folder}, the same call goes on from where it stopped.

The program's notes are messages of the class \code{deltalab_note}. Its warnings and errors have the
classes \code{deltalab_warning} and \code{deltalab_error}.
}
\value{A \link[=deltalab-result]{result}, with tables such as \code{trials} and \code{summary}.}
\seealso{\code{\link{init}} writes an experiment to start from.}
\examples{
if (!is.null(deltalab_program(required = FALSE))) {
  sets <- list(
    animals = c("horse", "pig", "sheep"),
    vehicles = c("car", "van", "bus"),
    music = c("drum", "guitar", "piano")
  )
  result <- run(
    vocabulary.norms = "builtin:everyday.csv", procedure.sets = sets,
    participants = 10, seed = 1
  )
  print(result)
  plot(run(result, sweep = list(model.learning_rate = c(0.25, 0.5, 0.75))))
}
}
